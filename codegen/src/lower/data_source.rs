//! Lowers a data source: one object, a list, or a stream of events.

use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::{Attribute, DataSource, Lookup, Mode, Source, Type, Window, leak, leak_str};

use super::behaviour::{filter, shim, stream};
use super::binding::Mapping;
use super::keys::Keys;
use super::level::Level;
use super::lowering::Lowering;
use super::needs::Role;
use super::operations::Usage;
use super::roles::Roles;
use super::rules::{self, HowMany};
use super::views::Views;
use super::{conditions, history};
use crate::names::{RESERVED_NAMES, is_name};
use crate::openapi::{Field, Kind, Shape};
use crate::overrides::{self, At, Place, Text};

pub fn lower(mut lowering: Lowering, declared: &'static overrides::DataSource) -> Option<DataSource> {
    let context = lowering.context;
    let place = lowering.place;
    let mut roles = Roles::new(context, &declared.operations, &declared.shared);
    let read = roles.resolve(Role::Read, declared.operations.read.as_ref());
    let list = roles.resolve(Role::List, declared.operations.list.as_ref());
    roles.finish()?;
    let Some(main) = read.as_ref().or(list.as_ref()) else {
        let help = "add `operations: { read: NAME }` or `{ list: NAME }`";
        place.error("a data source needs an operation", help);
        return None;
    };
    for key in main.declared.keys.values() {
        key.place.useless("keys", "this call's parameters are the arguments, which `arguments` renames");
    }
    if let (Some(_), Some(name)) = (&read, declared.r#as) {
        name.place.useless("as", "it is for a data source that only lists");
    }
    if main.is_event_stream && !place.has(&["stream"]) {
        place.error("`stream` is missing", "add `stream`");
    }

    let mapping =
        Mapping::table(place, "arguments", &declared.arguments).ignoring(&declared.ignore_arguments);
    let arguments = lowering.attributes(&Views::of_request(&main.request), &mapping, &Level::top(false));

    let (stream, events) = declared.stream.as_ref().map(|it| stream::lower(&mut lowering, it)).unzip();
    let answer = if read.is_some() { main.reply.clone() } else { context.item_shape(main) };
    let Some(object) = events.or(answer) else {
        main.declared.place.error("this operation has no JSON answer", "use another operation");
        return None;
    };
    let mapping = Mapping::of(place, &declared.shared.fields);
    let mut attributes = match read {
        Some(_) => lowering.attributes(&Views::of_answer(named(&object)), &mapping, &Level::top(false)),
        None => listing(&mut lowering, main, object.clone(), &mapping, declared.r#as)?,
    };
    for argument in arguments {
        merge(&mut attributes, argument, place);
    }

    let item = read.is_none().then_some(&object);
    let (filter_arguments, filters) = filter::lower(&context.document, &declared.filters, item);
    filter_arguments.into_iter().for_each(|argument| lowering.add(&mut attributes, argument));

    let keys = Keys::infer(main, Some(main), &attributes, None);
    let lookup = match (&read, &list) {
        (Some(_), Some(list)) => lookup(&mut lowering, list, &keys, &mut attributes),
        _ => None,
    };
    let past = history::Of::DataSource(&declared.past);
    Some(DataSource {
        read: main.call,
        lookup,
        filters: filters.leak(),
        shims: shim::calls(&mut lowering, &keys),
        gone_when: declared
            .gone_when
            .as_ref()
            .map(|gone| conditions::on_object(&context.document, &object, gone)),
        stream,
        window: declared.window.as_ref().map(|declared| window(declared, &main.request)),
        hook: declared.hook.and_then(|hook| lowering.hook(hook)),
        schema: lowering.finish_type(attributes, &declared.shared, main.summary, past),
    })
}

/// An ephemeral resource is a data source with no state, and so with no history.
pub fn lower_ephemeral(
    lowering: Lowering,
    declared: &'static At<overrides::DataSource>,
) -> Option<DataSource> {
    for (key, place) in declared.written().filter(|(key, _)| ["was", "removed"].contains(&key.name)) {
        place.useless(key.name, "an ephemeral resource has no history");
    }
    lower(lowering, declared)
}

/// The answer as an object. A bare value gets the name `value`.
fn named(answer: &Rc<Shape>) -> Rc<Shape> {
    if !answer.fields.is_empty() {
        return answer.clone();
    }
    let mut object = Shape::of(Kind::Object);
    object.fields.insert("value".to_owned(), Field::from_shape(String::new(), answer.clone()));
    Rc::new(object)
}

/// An argument and a field with one name are one attribute.
fn merge(attributes: &mut Vec<Attribute>, argument: Attribute, place: Place) {
    let name = argument.name;
    let Some(field) = attributes.iter_mut().find(|attribute| attribute.name == name) else {
        attributes.push(argument);
        return;
    };
    if field.kind.notation() != argument.kind.notation() || field.kind.nesting().is_some() {
        place.error(
            format!("`{name}` is both an argument and a field of another type"),
            format!("rename the argument with `arguments: {{ NEW_NAME: {{ api: {name} }} }}`"),
        );
        return;
    }
    let mode = if argument.mode == Mode::Required { Mode::Required } else { Mode::OptionalComputed };
    let description = if argument.description.is_empty() { field.description } else { argument.description };
    let sensitive = field.sensitive || argument.sensitive;
    *field = Attribute { source: field.source, sensitive, mode, description, ..argument };
}

fn window(declared: &overrides::Window, request: &Shape) -> Window {
    let parameter = |name: Text| {
        if !request.fields.contains_key(name.value) {
            name.place.unknown("parameter", name.value, &Vec::from_iter(request.fields.keys()));
        }
        name.value
    };
    Window { start: parameter(declared.start), end: parameter(declared.end), days: declared.days }
}

/// The list, whose items `mapping` describes, and whatever stands beside it in the answer.
fn listing(
    lowering: &mut Lowering,
    list: &Usage,
    item: Rc<Shape>,
    mapping: &Mapping,
    declared_name: Option<Text>,
) -> Option<Vec<Attribute>> {
    let level = Level::top(false);
    let mut beside = Shape::clone(list.reply.as_ref()?);
    beside.kind = Kind::Object;
    let mut name = "items";
    if let Some(field) = list.items.iter().flatten().next() {
        beside.fields.remove(field);
        if is_name(&field.to_snake_case()) {
            name = leak_str(field.to_snake_case());
        }
    }
    let name = declared_name.map_or(name, |declared| declared.value);
    if !is_name(name) || RESERVED_NAMES.contains(&name) {
        lowering.place.error(format!("`{name}` can't name the list"), "choose another name with `as`");
    }
    let element = lowering.element_kind(Views::of_answer(item), mapping, &level.inside(name));

    // Counts and links beside the list take its name as a prefix where Terraform reserves their own.
    for reserved in RESERVED_NAMES {
        let field = beside.fields.remove(reserved);
        beside.fields.extend(field.map(|field| (format!("{name}_{reserved}"), field)));
    }
    let beside = Views::of_answer(Rc::new(beside));
    let mut attributes = lowering.attributes(&beside, &Mapping::none(lowering.place), &level);
    let list = Attribute {
        name,
        kind: Type::List(leak(element)),
        description: "Everything that was found.",
        source: Source::Api(leak([list.call.operation.items?])),
        ..Attribute::BLANK
    };
    lowering.add(&mut attributes, list);
    Some(attributes)
}

/// With a list beside the read, an object that has a name can be found by it.
fn lookup(
    lowering: &mut Lowering,
    list: &Usage,
    keys: &Keys,
    attributes: &mut [Attribute],
) -> Option<Lookup> {
    let key = keys.own?;
    let is_name = |it: &&Attribute| it.name == "name" && it.mode == Mode::Computed && it.kind == Type::String;
    let by = attributes.iter().find(is_name)?.name;
    if !attributes.iter().any(|it| it.name == key && it.is_read_back()) {
        list.declared.place.error(
            format!("no field of the object is `{key}`, so the list can't lead from a name to it"),
            format!("give the argument its field's name, as in `arguments: {{ id: {{ api: {key} }} }}`, or remove `list`"),
        );
    }
    for attribute in attributes.iter_mut().filter(|attribute| [by, key].contains(&attribute.name)) {
        attribute.mode = Mode::OptionalComputed;
    }
    lowering.rules.extend(rules::listed(HowMany::ExactlyOne, &[key, by].map(rules::pointer_to)));
    Some(Lookup { list: lowering.bare_call(list, keys), by, key })
}
