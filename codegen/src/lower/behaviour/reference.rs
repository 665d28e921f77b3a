//! Fields that are written as another object's id or name, and read as that object.

use crate::evidence::key::is_id;
use crate::lower::binding::Binding;
use crate::openapi::{Document, Kind, Shape};

const NAMES: [&str; 6] = ["name", "slug", "login", "username", "key", "email"];
const IDS: [&str; 3] = ["id", "uuid", "pk"];

/// Lets `team_id` be read from the object `team`, and `team_ids` from `teams`.
pub fn read_ids_from_objects(document: &Document, bindings: &mut [Binding]) {
    for index in 0..bindings.len() {
        let Binding { name, fields, .. } = &bindings[index];
        let object = name.strip_suffix("_id").map(str::to_owned);
        let object = object.or(name.strip_suffix("_ids").map(|stem| format!("{stem}s")));
        let Some(object) = object.filter(|_| fields.read.is_empty()) else { continue };
        let Some(sibling) = bindings.iter().find(|it| it.name == object && !it.is_sent()) else { continue };
        let mut linked = bindings[index].clone();
        linked.fields.read = sibling.fields.read.clone();
        if !refers_by(document, &linked).is_empty() {
            bindings[index] = linked;
        }
    }
}

/// The fields of the object that is read which may hold what is written, the likeliest first. None for an
/// attribute that is no reference.
pub fn refers_by(document: &Document, binding: &Binding) -> &'static [&'static str] {
    let sent = binding.fields.create.first().or(binding.fields.update.first());
    let Some((sent, read)) = sent.zip(binding.fields.read.first()) else { return &[] };
    // What is in the path is part of the identity, which must not depend on a spelling.
    if sent.places.iter().any(|place| place.starts_with("/path/")) {
        return &[];
    }
    let item = |shape: &Shape| shape.element.as_ref().map(|element| document.shape(element));
    let (sent, read) = match (sent.shape.kind, read.shape.kind, item(&sent.shape).zip(item(&read.shape))) {
        (Kind::Array, Kind::Array, Some(items)) => items,
        _ => (sent.shape.clone(), read.shape.clone()),
    };
    let candidates = match sent.kind {
        Kind::Number => IDS.to_vec(),
        Kind::String if binding.name.trim_end_matches('s').rsplit('_').next().is_some_and(is_id) => {
            IDS.to_vec()
        }
        Kind::String => [&NAMES[..], &IDS].concat(),
        _ => Vec::new(),
    };
    let fits = |name: &&str| {
        let kind = read.fields.get(*name).map(|field| document.shape(field).kind);
        kind == Some(sent.kind) || kind == Some(Kind::Number)
    };
    candidates.into_iter().filter(fits).collect::<Vec<_>>().leak()
}
