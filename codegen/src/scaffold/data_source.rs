//! Drafts a data source from a GET.

use heck::ToSnakeCase;
use serde_json::{Map, Value as Json, json};
use tfsmith_model::Method;

use super::answers::{envelope, field_called, is_bare, is_list};
use super::attributes::{self, View};
use super::draft::Draft;
use super::paths::{self, Paths};
use crate::evidence::key::{self, Finding};
use crate::lower::{RESERVED_NAMES, Survey, Usage};
use crate::openapi::{self, Document, Shape};

/// Whether the GET at `pattern` gives a list of objects, and not one object with a list in it.
pub fn lists(survey: &Survey, pattern: &str, operation: &str) -> bool {
    let fields =
        || survey.usage(operation, false, None).and_then(|it| it.reply).map_or(0, |it| it.fields.len());
    is_list(survey, operation) && (!paths::is_item(pattern) || fields() <= 1)
}

pub fn draft(survey: &Survey, paths: &Paths, operation: &str, name: &str) -> Result<Draft, &'static str> {
    let document = survey.document();
    let pattern = paths::pattern(&document.routes[operation]);
    let plain = survey.usage(operation, false, None).ok_or("its answer has no one list to page through")?;
    if plain.is_event_stream {
        return Err("it answers with a stream of events, which needs `stream`");
    }
    let reply = plain.reply.as_ref().ok_or("it has no JSON answer")?;
    let lists = lists(survey, &pattern, operation);
    let envelope = envelope(survey, reply, name).filter(|_| !lists);
    let usage = survey.usage(operation, lists, envelope).ok_or("its answer has no one list")?;
    let mut arguments = attributes::overrides(document, &[View::request(&usage.request)], name);
    let mut operations = vec![(if lists { "list" } else { "read" }, json!(operation))];

    let (mut list_name, mut attributes) = (None, Map::new());
    if let Some(item) = survey.item_shape(&usage).filter(|_| lists) {
        attributes = attributes::item_overrides(document, &item, name);
        let field = usage.items.iter().flatten().next().map(|field| field.to_snake_case());
        list_name = field.is_some_and(|field| RESERVED_NAMES.contains(&field.as_str())).then_some("items");
    } else if let Some(object) = usage.reply.as_ref().filter(|_| !lists) {
        attributes = attributes::overrides(document, &[View::answer(object)], name);
        let collection = paths.collection(&pattern);
        let key = collection.and_then(|_| key_argument(document, &usage, object, &mut arguments));
        let list = collection.and_then(|it| paths.operation(Method::Get, it));
        let list = list.zip(key).filter(|(list, key)| finds_by_name(survey, list, key, object));
        operations.extend(list.map(|(list, _)| ("list", json!(list))));
    }
    rename_clashes(document, &usage.request, usage.reply.as_ref().unwrap_or(reply), &mut arguments);

    let mut draft = Draft::of_type(survey, operations);
    draft.set("envelope", envelope);
    draft.set("as", list_name);
    draft.set("ignore_arguments", attributes::optional_headers([&usage.request]));
    draft.set("arguments", arguments);
    draft.set("attributes", attributes);
    Ok(draft)
}

/// Whether the list leads from an object's name to its key.
fn finds_by_name(survey: &Survey, list: &str, key: &str, object: &Shape) -> bool {
    let has = |shape: &Shape, name: &str| field_called(shape, name).is_some();
    let item = || survey.item_shape(&survey.usage(list, true, None).filter(is_bare)?);
    key != "name"
        && has(object, "name")
        && is_list(survey, list)
        && item().is_some_and(|it| has(&it, key) && has(&it, "name"))
}

/// Makes the path's last parameter and the field that it stands for one attribute, and returns its name.
fn key_argument(
    document: &Document,
    usage: &Usage,
    object: &Shape,
    arguments: &mut Map<String, Json>,
) -> Option<String> {
    let route = &document.routes[usage.call.operation.name];
    let Finding::Field(found, _) = key::find_own(document, route, object)? else { return None };
    let (parameter, key) = (&usage.path_parameters.last()?.field, found.name);
    let [argument, field] = [&usage.request.fields[parameter], object.fields.get(&found.path)?];
    let name = parameter.to_snake_case();
    let is_free =
        key == name || field_called(&usage.request, &key).is_none() && !arguments.contains_key(&name);
    if !is_free || document.shape(argument).kind != document.shape(field).kind {
        return None;
    }
    arguments.extend((key != name).then(|| (key.clone(), json!({ "api": parameter }))));
    Some(key)
}

/// An argument and a field share an attribute only if both are plain values of one type.
fn rename_clashes(document: &Document, request: &Shape, answer: &Shape, arguments: &mut Map<String, Json>) {
    for (parameter, argument) in &View::request(request).shape.fields {
        let name = parameter.to_snake_case();
        let Some(field) = field_called(answer, &name).filter(|_| !RESERVED_NAMES.contains(&name.as_str()))
        else {
            continue;
        };
        let [ours, theirs] = [argument, &answer.fields[field]].map(|it| document.shape(it).kind);
        if ours != theirs || matches!(ours, openapi::Kind::Array | openapi::Kind::Object) {
            let mut keys = arguments.remove(&name).unwrap_or_default();
            keys["api"] = json!(parameter);
            let role = if argument.places[0].starts_with("/path/") { "key" } else { "filter" };
            arguments.insert(format!("{name}_{role}"), keys);
        }
    }
}
