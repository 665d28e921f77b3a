//! Lowers a data source: one object, a list, or a stream of events.

use std::rc::Rc;

use tfsmith_model::{
    Attribute, Condition, DataSource, Lookup, Mode, Source, Stream, Type, Window, leak, leak_str,
};

use super::attribute::Level;
use super::binding::Mapping;
use super::keys::Keys;
use super::operations::Usage;
use super::schema::{Lowering, SCHEMA_KEYS};
use super::{conditions, graphql, history, rules};
use crate::openapi::{Field, Kind, Shape};
use crate::overrides::Node;

const KEYS: &[&str] = &["arguments", "as", "gone_when", "hook", "ignore_arguments", "stream", "window"];

pub fn lower(mut lowering: Lowering) -> Option<DataSource> {
    let node =
        lowering.node.only(&[SCHEMA_KEYS, KEYS, history::TYPE_KEYS, crate::overrides::Kind::FAMILY_KEYS]);
    let [read, list] = ["read", "list"].map(|role| lowering.operation(role));
    if !lowering.has_all(&[("read", &read), ("list", &list)]) {
        return None;
    }
    let Some(main) = read.as_ref().or(list.as_ref()) else {
        node.error(
            "a data source needs an operation",
            "add `operations: { read: NAME }` or `{ list: NAME }`",
        );
        return None;
    };
    let (context, level) = (lowering.context, Level::top(false));
    let request = main.request.clone();
    let window = node.get("window").and_then(|window| self::window(&window, &request));
    let (attributes, ignore) = (node.table("arguments"), node.table("ignore_arguments"));
    let mapping = Mapping { table: "arguments", attributes, ignore, ..Mapping::none(node) };
    let arguments = lowering.attributes(&[None, Some(Rc::new(request)), None], &mapping, &level);

    let stream_node = if main.is_event_stream { node.require("stream") } else { node.get("stream") };
    let stream = stream_node.as_ref().and_then(|stream| lowering.stream(stream));
    let object = match (&stream, &read) {
        (Some((_, events)), _) => Some(events.clone()),
        (None, Some(read)) => read.reply.clone(),
        (None, None) => context.item_shape(main),
    };
    let Some(object) = object else {
        main.node.error("this operation has no JSON answer", "use another operation");
        return None;
    };
    let mut attributes = match read {
        None => lowering.list(main, object.clone())?,
        Some(_) if object.fields.is_empty() => {
            // The answer is a bare value, so it needs a name.
            let mut named = Shape::of(Kind::Object);
            named.fields.insert("value".to_owned(), Field::from_shape(String::new(), object.clone()));
            lowering.attributes(&[Some(Rc::new(named)), None, None], &Mapping::of(node), &level)
        }
        Some(_) => lowering.attributes(&[Some(object.clone()), None, None], &Mapping::of(node), &level),
    };
    for argument in arguments {
        merge(&mut attributes, argument, node);
    }

    let keys = Keys::infer(main, Some(main), &attributes, None);
    let lookup = list
        .as_ref()
        .filter(|_| read.is_some())
        .and_then(|list| lowering.lookup(list, &keys, &mut attributes));
    Some(DataSource {
        read: main.call,
        lookup,
        sides: lowering.side_calls(&keys),
        gone_when: node.get("gone_when").map(|gone| conditions::on_object(&context.document, &object, &gone)),
        stream: stream.map(|(stream, _)| stream),
        window,
        hook: node.get("hook").and_then(|hook| lowering.hook(&hook)),
        schema: lowering.finish(attributes, main.summary),
    })
}

/// An argument and a field with one name are one attribute.
fn merge(attributes: &mut Vec<Attribute>, argument: Attribute, node: &Node) {
    let name = argument.name;
    match attributes.iter_mut().find(|attribute| attribute.name == name) {
        None => attributes.push(argument),
        Some(field)
            if field.kind.notation() == argument.kind.notation() && field.kind.nesting().is_none() =>
        {
            let mode = if argument.mode == Mode::Required { Mode::Required } else { Mode::OptionalComputed };
            let description =
                if argument.description.is_empty() { field.description } else { argument.description };
            *field = Attribute { source: field.source, mode, description, ..argument };
        }
        Some(_) => node.error(
            format!("`{name}` is both an argument and a field of another type"),
            format!("rename the argument with `arguments: {{ NEW_NAME: {{ api: {name} }} }}`"),
        ),
    }
}

fn window(node: &Node, request: &Shape) -> Option<Window> {
    let parameter = |key| {
        let node = node.require(key)?;
        let name = node.as_text()?;
        if !request.fields.contains_key(name) {
            node.unknown("parameter", name, &Vec::from_iter(request.fields.keys()));
        }
        Some(name)
    };
    let days = node.only(&[&["start", "end", "days"]]).require("days")?.as_count()?;
    Some(Window { start: parameter("start")?, end: parameter("end")?, days })
}

impl Lowering<'_> {
    /// The list, whose items `attributes` describes, and whatever stands beside it in the answer.
    fn list(&mut self, list: &Usage, item: Rc<Shape>) -> Option<Vec<Attribute>> {
        let (node, level) = (self.node, Level::top(false));
        let mut envelope = Shape::clone(list.reply.as_ref()?);
        let field = list.items.iter().flatten().next().filter(|name| envelope.fields.remove(*name).is_some());
        let inferred =
            field.map(|name| heck::AsSnakeCase(name).to_string()).filter(|name| super::is_name(name));
        let name = node.text("as").unwrap_or_else(|| inferred.map_or("items", leak_str));
        if !super::is_name(name) || super::RESERVED_NAMES.contains(&name) {
            node.error(format!("`{name}` can't name the list"), "choose another name with `as`");
        }
        let element = match self.kind([Some(item), None, None], &Mapping::of(node), &level.inside(name)) {
            nested if nested.element().is_some() && nested.nesting().is_some() => Type::Json,
            element => element,
        };
        envelope.kind = Kind::Object;
        // Counts and links beside the list take its name as a prefix where Terraform reserves their own.
        for reserved in super::RESERVED_NAMES {
            let field = envelope.fields.remove(reserved);
            envelope.fields.extend(field.map(|field| (format!("{name}_{reserved}"), field)));
        }
        let mut attributes =
            self.attributes(&[Some(Rc::new(envelope)), None, None], &Mapping::none(node), &level);
        let source = Source::Api(leak([list.call.operation.items?]));
        let list = Attribute {
            name,
            kind: Type::List(leak(element)),
            description: "Everything that was found.",
            source,
            ..Attribute::BLANK
        };
        self.add(&mut attributes, list);
        Some(attributes)
    }

    /// With a list beside the read, an object that has a name can be found by it.
    fn lookup(&mut self, list: &Usage, keys: &Keys, attributes: &mut [Attribute]) -> Option<Lookup> {
        let is_findable = attributes
            .iter()
            .any(|it| it.name == "name" && it.mode == Mode::Computed && it.kind == Type::String);
        let (by, key) = ("name", keys.own.filter(|_| is_findable)?);
        for attribute in attributes.iter_mut().filter(|attribute| [by, key].contains(&attribute.name)) {
            attribute.mode = Mode::OptionalComputed;
        }
        self.rules
            .extend(rules::listed("exactly_one_of", &[key, by].map(|name| leak_str(format!("/{name}")))));
        Some(Lookup { list: self.bare_call(list, keys), by, key })
    }

    /// The stream's bounds, and the shape of the document that the runtime makes of its events.
    fn stream(&mut self, node: &Node) -> Option<(Stream, Rc<Shape>)> {
        node.only(&[&["event", "text", "limit", "unlimited_when", "idle", "deadline"]]);
        let event = graphql::shape(&node.require("event")?);
        let text = node.required_text("text");
        conditions::field_pointer(&self.context.document, &event, node, text);
        let mut attribute = |key| node.require(key).and_then(|name| Some(self.refer(&name, name.as_text()?)));
        let (limit, idle, deadline) = (attribute("limit")?, attribute("idle")?, attribute("deadline")?);
        let unlimited_when =
            node.get("unlimited_when").map_or(Condition::Any(&[]), |when| self.condition(&when));

        let mut events = Shape::of(Kind::Array);
        events.element = Some(Field::from_shape("/*".to_owned(), event));
        let mut document = Shape::of(Kind::Object);
        for (name, shape) in [("events", events), ("lastId", Shape::of(Kind::String))] {
            document.fields.insert(name.to_owned(), Field::from_shape(format!("/{name}"), Rc::new(shape)));
        }
        Some((Stream { text, limit, unlimited_when, idle, deadline }, Rc::new(document)))
    }
}
