//! Follows an object whose key a write has changed.

use tfsmith_model::{Attribute, Value};

use super::context::{Apply, Edit};
use crate::http::Patience;
use crate::mapping::equivalence::equivalent;
use crate::mapping::keys;
use crate::{Result, remote, words};

/// Stores the keys that the answer to a write gives the object. It fails if they are not the planned ones, since
/// state would then have to name an object that doesn't exist, or somebody else's.
pub fn take_keys(apply: &mut Apply, answered: &Value, expected: &Value) -> Result<()> {
    let mut unplanned: Vec<&Attribute> = Vec::new();
    for key in apply.resource.key_attributes().filter(|key| !answered[key.name].is_empty()) {
        let (has, expected) = (&answered[key.name], &expected[key.name]);
        let is_as_expected = equivalent(key, expected, has);
        apply.state.set(key.name, if is_as_expected { expected.clone() } else { has.clone() });
        if !is_as_expected && !apply.planned[key.name].is_unknown() {
            unplanned.push(key);
        }
    }
    let Some(first) = unplanned.first() else { return Ok(()) };
    let error = apply.error("The API gave the object another key than was planned. State holds the API's.");
    Err(error.and(words::both_values(&unplanned, answered, expected)).on(first.name))
}

/// The state's keys as they are once these edits have arrived.
pub fn keys_after(apply: &Apply, edits: &[Edit]) -> Value {
    let key = |name: &&'static str| {
        let edit = edits.iter().find(|edit| edit.attribute.name == *name);
        (*name, edit.map_or(&apply.state[name], |edit| &edit.value).clone())
    };
    apply.resource.keys.iter().map(key).collect()
}

/// The keys that the object has after edits whose answer doesn't say. While the old ones still lead to it, the
/// new ones may be somebody else's.
pub async fn find_keys(apply: &Apply, edits: &[Edit]) -> Value {
    let (old, new) = (keys_after(apply, &[]), keys_after(apply, edits));
    if keys::import_id(apply.resource, &old) == keys::import_id(apply.resource, &new) {
        return old;
    }
    match remote::fetch(&apply.session, apply.resource, &apply.state, Patience::Rescue).await {
        Ok(Some(_)) => old,
        Err(error) if error.is_transient() => old,
        // The old key is not found, or it redirects.
        _ => new,
    }
}
