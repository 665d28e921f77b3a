//! What identifies an object.

use tfsmith_model::{Attribute, Resource, Source, Value};

use super::from_api;

/// The part of the identity that the API's object carries, as text. A parent's key is only in the path.
pub fn key(resource: &Resource, attributes: &Value) -> String {
    let carried = resource.key_attributes().filter(|key| matches!(key.source, Source::Api(_)));
    let plain = |key: &Attribute| key.spelling.plain(&attributes[key.name].text()).into_owned();
    carried.map(plain).collect::<Vec<_>>().join("/")
}

/// Whether the attributes say which object this is.
pub fn are_complete(resource: &Resource, attributes: &Value) -> bool {
    resource.keys.iter().all(|key| !attributes[key].is_null())
}

pub fn key_of(resource: &Resource, object: &Value) -> String {
    key(resource, &keys_of(resource, object))
}

pub fn keys_of(resource: &Resource, object: &Value) -> Value {
    let read = |key| from_api::attributes(std::slice::from_ref(key), object, &Value::Null)[key.name].clone();
    resource.key_attributes().map(|key| (key.name, read(key))).collect()
}

/// What `terraform import` takes.
pub fn import_id(resource: &Resource, attributes: &Value) -> String {
    resource.keys.iter().map(|key| attributes[key].text()).collect::<Vec<_>>().join("/")
}
