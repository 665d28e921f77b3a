//! Merges an update into one place of a document without repeating anything.

use std::collections::HashMap;
use std::slice;

use serde_json::{Value, json};

use super::action::Overwrites;
use super::meaning;
use crate::pointer;

/// How many `$ref`s in a row are followed, which also ends a circle of them.
const MAX_HOPS: usize = 16;

/// Merges `update` into the value at `at`, and returns the pointers where more than wording was written.
pub(super) fn merge(
    document: &mut Value,
    at: &str,
    update: &Value,
    overwrites: &Overwrites,
) -> Result<Vec<String>, String> {
    // An earlier match of the same action may have replaced what held this one.
    let Some(current) = document.pointer(at) else { return Ok(Vec::new()) };
    let mut plan = Plan { document, overwrites, edits: Vec::new() };
    match (current, update) {
        (Value::Array(items), Value::Array(more)) => plan.list(at, items, more),
        (Value::Array(items), one) => plan.list(at, items, slice::from_ref(one)),
        _ if current.is_object() == update.is_object() && !update.is_array() => {
            plan.value(at, current, update)
        }
        _ => return Err(format!("cannot merge {} into {} at `{at}`", kind(update), kind(current))),
    }
    let edits = plan.edits;
    Ok(edits.into_iter().filter_map(|edit| edit.carry_out(document)).collect())
}

/// Edits are planned first, because telling parameters apart needs the whole document for their `$ref`s.
struct Plan<'a> {
    document: &'a Value,
    overwrites: &'a Overwrites,
    edits: Vec<Edit>,
}

enum Edit {
    Set(String, Value),
    Append(String, Value),
}

impl<'a> Plan<'a> {
    fn value(&mut self, at: &str, current: &'a Value, update: &'a Value) {
        match (current, update) {
            (Value::Object(current), Value::Object(update)) => {
                for (key, new) in update {
                    let at = pointer::child(at, key);
                    match current.get(key) {
                        Some(old) => self.value(&at, old, new),
                        // A `$ref` put beside an inline schema would be read in its place.
                        None if key == "$ref" && !self.may_overwrite(&current.clone().into()) => {}
                        None => self.edits.push(Edit::Set(at, new.clone())),
                    }
                }
            }
            (Value::Array(items), Value::Array(more)) => self.list(at, items, more),
            _ if current == update => {}
            _ => {
                let edit = Edit::Set(at.to_owned(), update.clone());
                if edit.is_wording() || self.may_overwrite(current) {
                    self.edits.push(edit);
                }
            }
        }
    }

    fn may_overwrite(&self, current: &Value) -> bool {
        match self.overwrites {
            Overwrites::Any => true,
            Overwrites::Only(values) => values.contains(current),
        }
    }

    fn list(&mut self, at: &str, items: &'a [Value], more: &'a [Value]) {
        let are_parameters = at.ends_with("/parameters");
        let document = self.document;
        let identity = |item| {
            let parameter = resolve(document, item);
            match (parameter.get("name"), parameter.get("in")) {
                (Some(name), Some(place)) if are_parameters => json!([name, place]),
                _ => meaning::of("", item),
            }
        };
        let mut known: HashMap<Value, usize> = items.iter().map(identity).zip(0..).collect();
        for new in more {
            let identity = identity(new);
            match known.get(&identity) {
                Some(&index) if are_parameters && index < items.len() => {
                    self.parameter(&format!("{at}/{index}"), &items[index], new);
                }
                Some(_) => {}
                None => {
                    known.insert(identity, items.len());
                    self.edits.push(Edit::Append(at.to_owned(), new.clone()));
                }
            }
        }
    }

    /// A shared parameter that has to change is copied in, so that its other users keep it as it is.
    fn parameter(&mut self, at: &str, current: &'a Value, update: &'a Value) {
        let shared = resolve(self.document, current);
        let first = self.edits.len();
        self.value(at, shared, resolve(self.document, update));
        if current.get("$ref").is_some() {
            if self.edits[first..].iter().all(Edit::is_wording) {
                self.edits.truncate(first);
            } else {
                self.edits.insert(first, Edit::Set(at.to_owned(), shared.clone()));
            }
        }
    }
}

impl Edit {
    fn is_wording(&self) -> bool {
        let Edit::Set(at, value) = self else { return false };
        meaning::is_wording(at.rsplit('/').next().unwrap_or_default(), value)
    }

    /// Makes the edit and returns its pointer, unless it is only wording.
    fn carry_out(self, document: &mut Value) -> Option<String> {
        let matters = !self.is_wording();
        let at = match self {
            Edit::Append(at, value) => {
                document.pointer_mut(&at)?.as_array_mut()?.push(value);
                at
            }
            Edit::Set(at, value) => {
                if let Some(old) = document.pointer_mut(&at) {
                    *old = value;
                } else {
                    let (parent, key) = pointer::split(&at)?;
                    document.pointer_mut(parent)?.as_object_mut()?.insert(key, value);
                }
                at
            }
        };
        matters.then_some(at)
    }
}

/// Follows local `$ref`s as far as they lead.
fn resolve<'a>(document: &'a Value, value: &'a Value) -> &'a Value {
    let follow = |value: &&'a Value| document.pointer(value.get("$ref")?.as_str()?.strip_prefix('#')?);
    std::iter::successors(Some(value), follow).take(MAX_HOPS).last().unwrap_or(value)
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Object(_) => "a mapping",
        Value::Array(_) => "a list",
        Value::Null => "null",
        _ => "a single value",
    }
}
