//! What the API refuses in tags. It would say so only once the object exists.

use tfsmith_runtime::Diagnostic;
use tfsmith_runtime::model::Value;

const MAX_TAGS: usize = 25;
const MAX_LENGTH: usize = 191;
const RESERVED_PREFIX: &str = "runpod:";

/// `origin` names where the tags were written.
pub fn check(tags: &Value, origin: &str) -> Vec<Diagnostic> {
    let given: Vec<_> = tags.entries().iter().filter(|(_, value)| !value.is_null()).collect();
    let mut faults: Vec<_> = given
        .iter()
        .filter_map(|(key, value)| Some(format!("The tag {key:?} in {origin} {}.", fault(key, value)?)))
        .collect();
    if given.len() > MAX_TAGS {
        faults.push(format!("An object takes {MAX_TAGS} tags, and there are {} in {origin}.", given.len()));
    }
    faults.into_iter().map(|detail| Diagnostic::error("Invalid tags", detail).on(super::TAGS)).collect()
}

fn fault(key: &str, value: &Value) -> Option<String> {
    let is_too_long = |text: &str| text.chars().count() > MAX_LENGTH;
    if key.is_empty() || key.trim() != key {
        Some("needs a key that is not empty and has no whitespace at its ends".to_owned())
    } else if key.to_lowercase().starts_with(RESERVED_PREFIX) {
        Some(format!("starts with `{RESERVED_PREFIX}`, which Runpod keeps for itself"))
    } else if is_too_long(key) || value.as_str().is_some_and(is_too_long) {
        Some(format!("has a key or a value of more than {MAX_LENGTH} characters"))
    } else {
        None
    }
}
