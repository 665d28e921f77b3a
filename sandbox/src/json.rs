//! Short ways to read and edit JSON that a schema has already checked, so that absent can mean empty.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

pub fn id(object: &Value) -> &str {
    text(&object["id"])
}

/// Whether a string is among a list's items.
pub fn lists(list: &Value, item: &str) -> bool {
    items(list).iter().any(|listed| listed == item)
}

/// Whether the key is present, even as null.
pub fn has(object: &Value, key: &str) -> bool {
    object.get(key).is_some()
}

/// Copies those of the keys that `source` has.
pub fn copy(target: &mut Value, source: &Value, keys: &[&str]) {
    for key in keys {
        if let Some(value) = source.get(key) {
            target[key] = value.clone();
        }
    }
}

/// Copies lists of strings in sorted order, since the API promises none.
pub fn copy_sorted(target: &mut Value, source: &Value, keys: &[&str]) {
    for key in keys.iter().filter(|key| has(source, key)) {
        let mut list: Vec<_> = items(&source[key]).iter().map(text).collect();
        list.sort_unstable();
        target[key] = json!(list);
    }
}

/// Copies every key of `source`.
pub fn merge(target: &mut Value, source: &Value) {
    for (key, value) in entries(source) {
        target[key] = value.clone();
    }
}

pub fn remove(object: &mut Value, key: &str) {
    if let Some(object) = object.as_object_mut() {
        object.remove(key);
    }
}

/// Sets a list that the API leaves out when it is empty.
pub fn set_unless_empty<T: Into<Value>>(object: &mut Value, key: &str, list: Vec<T>) {
    if list.is_empty() { remove(object, key) } else { object[key] = list.into() }
}

/// A time with milliseconds, as the service sends it.
pub fn time(at: Timestamp) -> Value {
    json!(format!("{at:.3}"))
}

pub fn after(start: Timestamp, milliseconds: u32) -> Timestamp {
    start + SignedDuration::from_millis(milliseconds.into())
}

/// An amount of dollars, without the noise of binary arithmetic.
pub fn dollars(amount: f64) -> Value {
    // Adding zero turns the -0.0 of an empty sum into 0.0.
    json!((amount * 1e6).round() / 1e6 + 0.0)
}
