//! A list that the API updates by edits: entries that a request doesn't name stay as they are.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Resource, UpdateStyle, Value};

use crate::Result;
use crate::engine::{Apply, Behaviour, Field};
use crate::mapping::from_api;
use crate::mapping::to_api::{self, Purpose};

pub struct EditList;

#[async_trait]
impl Behaviour for EditList {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource
            .schema
            .attributes
            .iter()
            .any(|attribute| matches!(attribute.update_style, UpdateStyle::Edits(..)))
    }

    async fn encode(&self, _: &Apply, field: &mut Field) -> Result<()> {
        let attribute = field.attribute;
        if let UpdateStyle::Edits(key, remove) = attribute.update_style {
            let live = from_api::attributes(std::slice::from_ref(attribute), field.object, &Value::Null);
            field.value = edits(attribute, key, remove, live[attribute.name].items(), field.wanted.items());
            field.idle = Some(Value::List(Vec::new()));
        }
        Ok(())
    }
}

/// The edits that turn the list `held` into `wanted`.
fn edits(attribute: &Attribute, key: &str, remove: &str, held: &[Value], wanted: &[Value]) -> Value {
    let encode = |entry: Value| {
        to_api::fields(attribute, Purpose::Update, &Value::List(vec![entry])).items()[0].clone()
    };
    let dropped = held.iter().filter(|old| wanted.iter().all(|new| new[key] != old[key]));
    let removals = dropped.map(|old| {
        let mut edit = encode(Value::from_iter([(key, old[key].clone())]));
        edit.set(remove, true);
        edit
    });
    let changed = wanted.iter().filter(|new| !held.contains(new));
    Value::List(removals.chain(changed.cloned().map(encode)).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use tfsmith_model::{Target, Type};

    use super::*;

    const fn member(name: &'static str, update: &'static [Target]) -> Attribute {
        Attribute { name, update, ..Attribute::BLANK }
    }

    #[test]
    fn only_entries_that_come_go_or_change_are_sent() {
        const MOUNT: Type = Type::Object(&[
            member("id", &[Target { at: "/id", ..Target::BLANK }]),
            member("path", &[Target { at: "/path", ..Target::BLANK }]),
        ]);
        let mounts = Attribute { kind: Type::List(&MOUNT), ..Attribute::BLANK };
        let held = Value::from(json!([{ "id": "goes", "path": "/a" }, { "id": "stays", "path": "/b" }]));
        let wanted = Value::from(json!([{ "id": "stays", "path": "/b" }, { "id": "comes", "path": "/a" }]));
        let expected = json!([{ "id": "goes", "remove": true }, { "id": "comes", "path": "/a" }]);
        assert_eq!(edits(&mounts, "id", "remove", held.items(), wanted.items()), expected.into());
    }
}
