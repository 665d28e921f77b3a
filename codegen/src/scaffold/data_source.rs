//! Drafts a data source for each GET.

use std::collections::BTreeSet;

use heck::ToSnakeCase;
use serde_json::{Map, Value as Json, json};
use tfsmith_model::Method;

use super::Reasons;
use super::attributes::{self, View};
use super::draft::{Draft, envelope, field_called, key_attribute};
use super::paths::{self, Paths, plural};
use super::resource::is_bare;
use crate::lower::{Kind, RESERVED_NAMES, Survey, Usage};
use crate::openapi::{self, Document, Shape};

pub fn drafts(
    survey: &Survey,
    paths: &Paths,
    covered: &BTreeSet<String>,
    reasons: &mut Reasons,
) -> Vec<Draft> {
    let reads =
        paths.patterns().filter_map(|pattern| Some((pattern, paths.operation(Method::Get, pattern)?)));
    let mut reads: Vec<_> = reads.filter(|(_, operation)| !covered.contains(*operation)).collect();
    // One object has the first claim to a name.
    reads.sort_by_key(|(pattern, _)| paths::collection(pattern).is_none());
    let mut drafts = Vec::new();
    for (pattern, operation) in reads {
        match draft(survey, paths, pattern, operation) {
            Ok(draft) => drafts.push(draft),
            Err(reason) => drop(reasons.insert(operation.to_owned(), reason.to_owned())),
        }
    }
    drafts
}

/// Whether the answer is a list, with nothing beside it that would make it an object of its own.
pub fn is_list(survey: &Survey, operation: &str) -> bool {
    let Some(Usage { reply: Some(reply), items, .. }) = survey.usage(operation, false, None) else {
        return false;
    };
    let arrays = reply.fields.values().filter(|it| survey.document().shape(it).kind == openapi::Kind::Array);
    let is_object = ["id", "name"].iter().any(|name| field_called(&reply, name).is_some());
    items.is_some() || reply.kind == openapi::Kind::Array || arrays.count() == 1 && !is_object
}

fn draft(survey: &Survey, paths: &Paths, pattern: &str, operation: &str) -> Result<Draft, &'static str> {
    let (document, name) = (survey.document(), paths.name(pattern));
    let plain = survey.usage(operation, false, None).ok_or("its answer has no one list to page through")?;
    if plain.is_event_stream {
        return Err("it answers with a stream of events, which needs `stream`");
    }
    let reply = plain.reply.as_ref().ok_or("it has no JSON answer")?;
    let collection = paths::collection(pattern);
    let lists = is_list(survey, operation) && (collection.is_none() || reply.fields.len() <= 1);
    let envelope = envelope(survey, reply, &name).filter(|_| !lists);
    let usage = survey.usage(operation, lists, envelope).ok_or("its answer has no one list")?;
    let noun = name.rsplit('_').next().filter(|noun| crate::lower::is_name(noun)).unwrap_or("api");
    let mut arguments = attributes::overrides(document, &[View::request(&usage.request)], Some(noun));
    let mut operations = vec![(if lists { "list" } else { "read" }, operation)];

    let (mut list_name, mut attributes) = (None, Map::new());
    if let Some(item) = survey.item_shape(&usage).filter(|_| lists) {
        attributes = attributes::overrides(document, &[View::answer(&item)], None);
        let field = usage.items.iter().flatten().next().map(|field| field.to_snake_case());
        list_name = field.is_some_and(|field| RESERVED_NAMES.contains(&field.as_str())).then_some("items");
    } else if let Some(object) = usage.reply.as_ref().filter(|_| !lists) {
        attributes = attributes::overrides(document, &[View::answer(object)], Some(noun));
        let key = collection.and_then(|_| key_argument(document, &usage, object, &mut arguments));
        let list =
            collection.and_then(|it| paths.operation(Method::Get, it)).filter(|it| is_list(survey, it));
        let finds_by_name = |list: &&str| {
            let item = survey.usage(list, true, None).filter(is_bare).and_then(|it| survey.item_shape(&it));
            let has = |shape: &Shape, name: &str| field_called(shape, name).is_some();
            let key = key.as_deref().filter(|key| *key != "name" && has(object, "name"));
            item.zip(key).is_some_and(|(item, key)| has(&item, key) && has(&item, "name"))
        };
        operations.extend(list.filter(finds_by_name).map(|list| ("list", list)));
    }
    rename_clashes(document, &usage.request, usage.reply.as_ref().unwrap_or(reply), &mut arguments);

    let mut list_field = usage.items.iter().flatten();
    let is_countable =
        paths.has_items(pattern) || list_field.any(|it| plural(&name).ends_with(&it.to_snake_case()));
    let names = if lists && is_countable {
        vec![plural(&name), format!("{name}_list")]
    } else {
        vec![name.clone(), format!("{name}_details")]
    };
    let used = operations.iter().map(|(_, name)| name.to_string()).collect();
    let mut draft = Draft::new(survey, Kind::DataSource, names, used);
    draft.set(
        "operations",
        operations.iter().map(|&(role, name)| (role.into(), name.into())).collect::<serde_yaml::Mapping>(),
    );
    draft.set("envelope", envelope);
    draft.set("as", list_name);
    draft.set("arguments", arguments);
    draft.set("attributes", attributes);
    Ok(draft)
}

/// Makes the path's last parameter and the field that it stands for one attribute, and returns its name.
fn key_argument(
    document: &Document,
    usage: &Usage,
    object: &Shape,
    arguments: &mut Map<String, Json>,
) -> Option<String> {
    let parameter = &usage.path_parameters.last()?.field;
    let key = key_attribute(object, parameter)?;
    let [argument, field] = [&usage.request.fields[parameter], &object.fields[field_called(object, &key)?]];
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
    for (parameter, argument) in &request.fields {
        let name = parameter.to_snake_case();
        let Some(field) = field_called(answer, &name).filter(|_| !RESERVED_NAMES.contains(&name.as_str()))
        else {
            continue;
        };
        let [ours, theirs] = [argument, &answer.fields[field]].map(|it| document.shape(it).kind);
        if ours != theirs || matches!(ours, openapi::Kind::Array | openapi::Kind::Object) {
            let mut keys = arguments.remove(&name).unwrap_or_default();
            keys["api"] = json!(parameter);
            arguments.insert(format!("{name}_filter"), keys);
        }
    }
}
