//! The part of a resource's page that says how to import it.

use serde::Serialize;
use tfsmith_model::{Attribute, Check, Resource, Source, Type, Value};

use super::facts::Owner;
use super::sections::{Entry, entry};

#[derive(Serialize)]
pub struct Import {
    id: String,
    /// Each key's entry, and a value for it in HCL.
    keys: Vec<(Entry, String)>,
    /// The length of the longest key's name, to align the values as `terraform fmt` does.
    width: usize,
}

/// `None` for a resource that can't be imported.
pub fn of(resource: &Resource) -> Option<Import> {
    let samples: Vec<_> = resource.key_attributes().map(|key| (key, sample(key))).collect();
    Some(Import {
        width: resource.keys.iter().map(|key| key.len()).max()?,
        id: samples.iter().map(|(_, value)| value.text()).collect::<Vec<_>>().join("/"),
        keys: samples.iter().map(|(key, value)| (entry(key, &[], Owner::Other), value.to_string())).collect(),
    })
}

fn sample(key: &Attribute) -> Value {
    let placeholder = Value::from(key.name.to_uppercase());
    let value = match (key.source, key.checks.first(), key.kind) {
        (Source::Format(only), ..) => only.into(),
        (_, Some(Check::OneOf([first, ..])), _) => first.value(),
        (.., Type::Number) => 1.into(),
        _ => return placeholder,
    };
    // The id stands in a shell command and in HCL, so a sample that needs quoting gives way to the key's name.
    let is_plain = value.text().chars().all(|it| it.is_ascii_alphanumeric() || "_-.".contains(it));
    if is_plain { value } else { placeholder }
}
