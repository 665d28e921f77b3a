//! What earlier releases called things, and how their stored state becomes today's.

pub mod command_line;
mod convert;
mod converter;
pub(crate) mod declarations;
mod facts;
mod fate;
mod former_object;
mod regroup;
mod term;

use std::collections::BTreeMap;

pub use converter::Converter;
pub use facts::{Blankness, Facts};
pub use fate::{Access, Fate, Successor, attribute_at, attributes_at, child_path, fate};
pub use former_object::FormerObject;
pub use term::{Code, Term};

use crate::{Predecessor, Release, Schema, Type, Value};

/// The computed attribute that marks state as just upgraded from a release that stored values it never
/// sent. An upgrade can't write private state, so the mark travels here until the first apply.
pub const UPGRADED_FROM: &str = "upgraded_from";

/// Turns state that was stored at `version` into today's attributes. Those left out become null.
pub fn upgrade(schema: &Schema, version: u32, mut stored: Value) -> Result<Value, String> {
    let history = &schema.history;
    if version > history.version() {
        return Err(format!("A newer release of the provider stored this state (schema version {version})."));
    }
    let predecessor = if version == 0 { stored_by_predecessor(schema, &stored) } else { None };
    // Any other state at version 0 has the shape of version 1.
    let next_revision = history.revised_in.get(version.saturating_sub(1) as usize).copied();
    if let Some(since) = predecessor.map(|predecessor| predecessor.before).or(next_revision) {
        convert_object(schema, since, "", &mut stored)?;
    }
    if let Some(predecessor) = predecessor {
        stored.set(UPGRADED_FROM, predecessor.name);
    }
    Ok(stored)
}

/// State holds a key for every attribute of its schema, so the keys tell who wrote it.
pub fn stored_by_predecessor(schema: &Schema, stored: &Value) -> Option<Predecessor> {
    let has = |name: &str| stored.entries().contains_key(name);
    let has_old_key = predecessor_keys(schema).into_iter().any(has);
    schema.history.predecessor.filter(|_| has_old_key || !schema.history.lacked.iter().all(|name| has(name)))
}

/// The attributes that only the predecessor had.
pub fn predecessor_keys(schema: &Schema) -> Vec<&'static str> {
    let history = &schema.history;
    let reads = history
        .origins
        .iter()
        .flat_map(|origin| origin.reads().map(|name| (origin.parent, name, origin.before)));
    let removals = history.removals.iter().map(|removal| (removal.parent, removal.name, removal.before));
    let mut last_seen = BTreeMap::new();
    for (_, name, before) in reads.chain(removals).filter(|(parent, ..)| parent.is_empty()) {
        last_seen.entry(name).and_modify(|last| *last = before.max(*last)).or_insert(before);
    }
    let first = history.predecessor.map(|predecessor| predecessor.before);
    last_seen.retain(|name, last| Some(*last) == first && schema.attribute(name).is_none());
    last_seen.into_keys().collect()
}

fn convert_object(schema: &Schema, since: Release, path: &str, object: &mut Value) -> Result<(), String> {
    if object.is_null() {
        return Ok(());
    }
    let stored = object.clone();
    let converter = Converter { schema, since, object: &stored };
    for origin in schema.history.origins_since(since).filter(|origin| origin.parent == path) {
        // An object is looked for by what was stored, never by what that implied.
        let telling = schema.history.find_by.contains(&origin.attribute);
        let term = if telling { converter.stated(origin) } else { converter.value(origin) }?;
        object.set(origin.attribute, term.value());
    }
    for attribute in attributes_at(schema, path).iter().filter(|attribute| attribute.kind.nesting().is_some())
    {
        let elements = match (attribute.kind, object.entries_mut().get_mut(attribute.name)) {
            (Type::Object(_), Some(single)) => vec![single],
            (_, Some(Value::List(items))) => items.iter_mut().collect(),
            (_, Some(Value::Map(entries))) => entries.values_mut().collect(),
            _ => Vec::new(),
        };
        let path = child_path(path, attribute.name);
        elements.into_iter().try_for_each(|element| convert_object(schema, since, &path, element))?;
    }
    Ok(())
}
