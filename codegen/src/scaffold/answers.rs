//! What an operation's answer holds: an object, one in an envelope, or a list.

use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::leak_str;

use crate::lower::{Survey, Usage};
use crate::openapi::{Kind, Shape};

/// The field of an answer that wraps the object called `noun`, if one does.
pub fn envelope(survey: &Survey, reply: &Shape, noun: &str) -> Option<&'static str> {
    const WRAPPERS: [&str; 5] = ["data", "item", "payload", "response", "result"];
    let is_wrapper = |name: &str| {
        let name = name.to_snake_case();
        reply.fields.len() == 1 || WRAPPERS.contains(&name.as_str()) || ends_with_words(noun, &name)
    };
    let mut wrappers = reply.fields.iter().filter(|(name, _)| is_wrapper(name));
    let (name, _) = wrappers.find(|(_, field)| !survey.document().shape(field).fields.is_empty())?;
    (field_called(reply, "id").is_none()).then(|| leak_str(name))
}

/// The object that an operation answers with, out of any envelope.
pub fn object(survey: &Survey, operation: &str, noun: &str) -> Option<Rc<Shape>> {
    let reply = survey.usage(operation, false, None)?.reply?;
    let inner = envelope(survey, &reply, noun).map(|name| survey.document().shape(&reply.fields[name]));
    Some(inner.unwrap_or(reply)).filter(|object| !object.fields.is_empty())
}

/// Whether the answer is a list, with nothing beside it that would make it an object of its own.
pub fn is_list(survey: &Survey, operation: &str) -> bool {
    let Some(Usage { reply: Some(reply), items, .. }) = survey.usage(operation, false, None) else {
        return false;
    };
    let arrays = reply.fields.values().filter(|it| survey.document().shape(it).kind == Kind::Array);
    let is_object = ["id", "name"].iter().any(|name| field_called(&reply, name).is_some());
    items.is_some() || reply.kind == Kind::Array || arrays.count() == 1 && !is_object
}

/// Whether it needs nothing but its path.
pub fn is_bare(usage: &Usage) -> bool {
    usage.request.fields.values().all(|field| !field.required || field.places[0].starts_with("/path/"))
}

/// Whether a request takes the whole object, with the fields that only the server sets.
pub fn mirrors(request: &Shape, object: &Shape) -> bool {
    object.fields.keys().all(|name| request.fields.contains_key(name))
}

/// The field that becomes the attribute `name`.
pub fn field_called<'a>(shape: &'a Shape, name: &str) -> Option<&'a String> {
    shape.fields.keys().find(|field| field.to_snake_case() == name)
}

/// `zone_rrset` ends with the word `rrset`, but not with `set`.
pub fn ends_with_words(name: &str, ending: &str) -> bool {
    format!("_{name}").ends_with(&format!("_{ending}"))
}
