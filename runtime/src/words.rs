//! How messages name objects, attributes and values.

use tfsmith_model::{Attribute, Resource, Value};

use crate::mapping::keys;

/// The type and the id. Terraform folds warnings with the same summary into one, so a summary should hold this.
pub fn describe(resource: &Resource, attributes: &Value) -> String {
    format!("{} {}", resource.schema.name, keys::import_id(resource, attributes)).trim_end().to_owned()
}

pub fn names(attributes: &[&Attribute]) -> String {
    attributes.iter().map(|attribute| format!("`{}`", attribute.name)).collect::<Vec<_>>().join(", ")
}

/// A value as a message may show it. A map shows only its keys, since its values are often secrets.
pub fn shown(attribute: &Attribute, value: &Value) -> String {
    let is_sensitive = attribute.sensitive || attribute.kind.members().iter().any(|member| member.sensitive);
    match value {
        // Terraform hides a value that comes from a sensitive variable, but doesn't tell a provider so.
        _ if is_sensitive || attribute.unquoted && !value.is_empty() => "(sensitive)".to_owned(),
        Value::Map(entries) if attribute.kind.element().is_some() => {
            format!("{{{}}}", entries.keys().map(|key| format!("{key} = …")).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

/// One line for each attribute, with the value that the object has and the one that is configured.
pub fn both_values(attributes: &[&Attribute], prior: &Value, planned: &Value) -> String {
    let line = |attribute: &&Attribute| {
        let [has, wants] = [prior, planned].map(|values| shown(attribute, &values[attribute.name]));
        format!("  {}\n    the object has:     {has}\n    the plan asks for:  {wants}", attribute.name)
    };
    attributes.iter().map(line).collect::<Vec<_>>().join("\n")
}
