//! GraphQL operations, declared in `graphql.yaml` and then used like the document's own.

use std::rc::Rc;

use tfsmith_model::{GraphQl, Method, child_pointer, leak_str};

use super::fields::pointer_along;
use crate::openapi::{Field, Kind, Location, Parameter, Shape, Signature};
use crate::overrides::{self, At, Scalar};

/// The variable that stands for the object's key, as `{id}` does in a path.
const KEY: &str = "id";

pub fn lower(declared: &At<overrides::GraphQl>) -> Option<(Signature, GraphQl)> {
    let ((Some(path), None) | (None, Some(path))) = (&declared.query, &declared.mutation) else {
        declared.place.error("an operation is a `query` or a `mutation`", "give it one of the two");
        return None;
    };
    check_variables(declared, path);

    let mut parameters = Vec::new();
    let mut body = Shape::of(Kind::Object);
    for (&name, variable) in &declared.variables {
        let shape = variable.fields.as_ref().map_or_else(|| scalar(variable.r#type), shape);
        let mut field = Field::from_shape(child_pointer(if name == KEY { "/path" } else { "" }, name), shape);
        field.required = variable.r#type.ends_with('!');
        if name == KEY {
            let name = name.to_owned();
            parameters.push(Parameter { name, location: Location::Path, field, is_joined: false });
        } else {
            body.fields.insert(name.to_owned(), field);
        }
    }

    let inner = declared.returns.as_ref().map(selection).unwrap_or_default();
    let closing = " }".repeat(path.len().saturating_sub(1));
    let graphql = GraphQl {
        mutation: declared.mutation.is_some(),
        variables: declared.variables.iter().map(|(name, it)| (*name, it.r#type)).collect::<Vec<_>>().leak(),
        selection: leak_str(format!("{}{inner}{closing}", path.join(" { "))),
        result: pointer_along(path.iter().skip(1).map(|field| leading_name(field))),
    };
    let signature = Signature {
        method: Method::Post,
        path: "",
        summary: None,
        parameters,
        body: Some(Field::from_shape("/body".to_owned(), Rc::new(body))),
        other_body: None,
        reply: declared.returns.as_ref().map(|returns| Field::from_shape(String::new(), shape(returns))),
        is_event_stream: false,
        answers_with_text: false,
        scope: None,
    };
    Some((signature, graphql))
}

/// The variables that are declared must be those that are used.
fn check_variables(declared: &overrides::GraphQl, path: &At<Vec<&str>>) {
    let used: Vec<_> = path.iter().flat_map(|field| field.split('$').skip(1)).map(leading_name).collect();
    for (name, variable) in declared.variables.iter().filter(|(name, _)| !used.contains(name)) {
        variable.place.error(format!("the operation never uses `${name}`"), "use it, or remove it");
    }
    for name in used.into_iter().filter(|name| !declared.variables.contains_key(name)) {
        path.place.unknown("variable", name, &Vec::from_iter(declared.variables.keys()));
    }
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

pub fn shape(declared: &overrides::Shape) -> Rc<Shape> {
    Rc::new(match declared {
        overrides::Shape::Scalar(Scalar::String) => Shape::of(Kind::String),
        overrides::Shape::Scalar(Scalar::Number) => Shape::of(Kind::Number),
        overrides::Shape::Scalar(Scalar::Bool) => Shape::of(Kind::Bool),
        overrides::Shape::Scalar(Scalar::Json) => Shape::of(Kind::Any),
        overrides::Shape::Object(fields) => {
            let mut object = Shape::of(Kind::Object);
            for (&name, field) in fields {
                object
                    .fields
                    .insert(name.to_owned(), Field::from_shape(child_pointer("", name), shape(field)));
            }
            object
        }
        overrides::Shape::List(item) => {
            let mut list = Shape::of(Kind::Array);
            list.element = item.as_ref().map(|item| Field::from_shape("/*".to_owned(), shape(item)));
            list
        }
    })
}

fn selection(declared: &overrides::Shape) -> String {
    match declared {
        overrides::Shape::Scalar(_) => String::new(),
        overrides::Shape::List(item) => item.as_deref().map(selection).unwrap_or_default(),
        overrides::Shape::Object(fields) => {
            let fields: Vec<_> =
                fields.iter().map(|(name, inner)| format!("{name}{}", selection(inner))).collect();
            format!(" {{ {} }}", fields.join(" "))
        }
    }
}
