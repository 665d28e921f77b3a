//! GraphQL operations, declared in `graphql.yaml` and then used like the document's own.

use std::rc::Rc;

use tfsmith_model::{GraphQl, Method, child_pointer, leak_str};

use crate::openapi::{Field, Kind, Location, Parameter, Shape, Signature};
use crate::overrides::Node;

/// The variable that stands for the object's key, as `{id}` does in a path.
const KEY: &str = "id";

pub fn lower(node: &Node) -> Option<(Signature, GraphQl)> {
    node.only(&[&["query", "mutation", "variables", "returns"]]);
    let mutation = node.get("mutation").is_some();
    let fields = node.require(if mutation { "mutation" } else { "query" })?;
    let path: Vec<_> = fields.items().iter().filter_map(Node::as_text).collect();

    let (mut variables, mut parameters, mut body) = (Vec::new(), Vec::new(), Shape::of(Kind::Object));
    for (name, variable) in node.table("variables") {
        if !path.iter().any(|field| field.contains(&format!("${name}"))) {
            variable.error(format!("the operation never uses `${name}`"), "use it, or remove it");
        }
        let (type_name, shape) = match variable.json().is_object() {
            true => (
                variable.only(&[&["type", "fields"]]).required_text("type"),
                shape(&variable.require("fields")?),
            ),
            false => variable.as_text().map(|type_name| (type_name, scalar(type_name)))?,
        };
        variables.push((name, type_name));
        let mut field = Field::from_shape(child_pointer(if name == KEY { "/path" } else { "" }, name), shape);
        field.required = type_name.ends_with('!');
        if name == KEY {
            parameters.push(Parameter {
                name: name.to_owned(),
                location: Location::Path,
                field,
                is_joined: false,
            });
        } else {
            body.fields.insert(name.to_owned(), field);
        }
    }
    for used in path.iter().flat_map(|field| field.split('$').skip(1)).map(leading_name) {
        if !variables.iter().any(|(name, _)| *name == used) {
            fields.unknown("variable", used, &variables.iter().map(|(name, _)| *name).collect::<Vec<_>>());
        }
    }

    let returns = node.get("returns");
    let inner = returns.as_ref().map(selection).unwrap_or_default();
    let graphql = GraphQl {
        mutation,
        variables: variables.leak(),
        selection: leak_str(format!(
            "{}{inner}{}",
            path.join(" { "),
            " }".repeat(path.len().saturating_sub(1))
        )),
        result: leak_str(
            path.iter().skip(1).fold(String::new(), |at, field| child_pointer(&at, leading_name(field))),
        ),
    };
    let signature = Signature {
        method: Method::Post,
        path: "",
        summary: None,
        parameters,
        body: Some(Field::from_shape("/body".to_owned(), Rc::new(body))),
        other_body: None,
        reply: returns.map(|returns| Field::from_shape(String::new(), shape(&returns))),
        is_event_stream: false,
    };
    Some((signature, graphql))
}

fn leading_name(text: &str) -> &str {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap_or(text)
}

fn scalar(type_name: &str) -> Rc<Shape> {
    Rc::new(Shape::of(match type_name.trim_end_matches('!') {
        "Int" | "Float" => Kind::Number,
        "Boolean" => Kind::Bool,
        _ => Kind::String,
    }))
}

/// A shape as the overrides write it: a type's name, a map of fields, or a list of one shape.
pub fn shape(node: &Node) -> Rc<Shape> {
    const NAMES: [&str; 4] = ["string", "number", "bool", "json"];
    let mut shape = Shape::default();
    if node.json().is_object() {
        shape.kind = Kind::Object;
        let field = |(name, node): (&str, Node)| {
            (name.to_owned(), Field::from_shape(child_pointer("", name), self::shape(&node)))
        };
        shape.fields = node.entries().into_iter().map(field).collect();
    } else if node.json().is_array() {
        shape.kind = Kind::Array;
        shape.element =
            node.items().first().map(|item| Field::from_shape("/*".to_owned(), self::shape(item)));
    } else if let Some(name) = node.as_text() {
        match NAMES.iter().position(|known| *known == name) {
            Some(index) => shape.kind = [Kind::String, Kind::Number, Kind::Bool, Kind::Any][index],
            None => node.unknown("type", name, &NAMES),
        }
    }
    Rc::new(shape)
}

fn selection(node: &Node) -> String {
    if node.json().is_array() {
        return node.items().first().map(selection).unwrap_or_default();
    }
    if !node.json().is_object() {
        return String::new();
    }
    let fields: Vec<_> =
        node.entries().iter().map(|(name, inner)| format!("{name}{}", selection(inner))).collect();
    format!(" {{ {} }}", fields.join(" "))
}
