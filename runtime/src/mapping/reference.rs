//! A field that is written as another object's id or name, and read as that object.

use tfsmith_model::{Attribute, Value};

/// What to store for `object`: the name by which `prior` refers to it, or else its most usual one.
pub fn name_of(attribute: &Attribute, object: &Value, prior: &Value) -> Value {
    let names = || attribute.refers_by.iter().map(|field| &object[field]).filter(|name| !name.is_empty());
    let held = if let Value::List(items) = prior { items } else { std::slice::from_ref(prior) };
    let is_held = |name: &&Value| held.iter().any(|held| !held.is_null() && held.text() == name.text());
    names().find(is_held).or_else(|| names().next()).cloned().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spelling_in_state_picks_between_name_and_id() {
        let attribute = Attribute { refers_by: &["name", "id"], ..Attribute::BLANK };
        let object = Value::from_iter([("id", 7.into()), ("name", "small".into())]);
        let name = |prior: Value| name_of(&attribute, &object, &prior).text().into_owned();
        assert_eq!([name("7".into()), name("large".into()), name(Value::Null)], ["7", "small", "small"]);
    }
}
