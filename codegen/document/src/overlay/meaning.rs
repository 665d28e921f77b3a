//! What a part of an OpenAPI document says, apart from its wording and the order of its sets.

use serde_json::Value;

use crate::pointer;

/// Whether an entry is only for people. A property that happens to be named `description` is a mapping.
pub(super) fn is_wording(key: &str, value: &Value) -> bool {
    matches!(key, "description" | "summary") && value.is_string()
}

/// Whether two documents say different things at one pointer.
pub(super) fn differs(before: &Value, after: &Value, at: &str) -> bool {
    match (before.pointer(at), after.pointer(at)) {
        (Some(before), Some(after)) => {
            let key = pointer::keys(at).next_back().unwrap_or_default();
            of(&key, before) != of(&key, after)
        }
        (before, after) => before.is_some() != after.is_some(),
    }
}

/// A form of the value under `key` that is equal for all values that say the same.
pub(super) fn of(key: &str, value: &Value) -> Value {
    match value {
        Value::Object(map) => {
            let facts = map.iter().filter(|(key, value)| !is_wording(key, value));
            facts.map(|(key, value)| (key.clone(), of(key, value))).collect()
        }
        Value::Array(items) => {
            let mut items: Vec<Value> = items.iter().map(|item| of("", item)).collect();
            if matches!(key, "required" | "enum" | "type" | "parameters") {
                items.sort_by_cached_key(Value::to_string);
            }
            Value::Array(items)
        }
        scalar => scalar.clone(),
    }
}
