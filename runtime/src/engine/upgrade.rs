//! Decodes the state that an earlier release or another provider stored.

use tfsmith_model::{Provider, Resource, Schema, Type, Value, history};

use crate::mapping::from_api;
use crate::{Diagnostic, Result};

const FAILED: &str = "Could not upgrade the stored state";

pub fn parse(json: &[u8]) -> Result<Value> {
    serde_json::from_slice(json)
        .map_err(|error| Diagnostic::error(FAILED, format!("It is not JSON: {error}.")))
}

pub fn state(schema: &Schema, version: i64, json: &[u8]) -> Result<Value> {
    let version = u32::try_from(version).unwrap_or(u32::MAX);
    let mut state =
        history::upgrade(schema, version, parse(json)?).map_err(|why| Diagnostic::error(FAILED, why))?;
    if version < schema.history.version() {
        retype(&Type::Object(schema.attributes), &mut state);
    }
    if version == 0 && !state[history::UPGRADED_FROM].is_null() {
        hide_secrets(schema, &mut state);
    }
    Ok(state)
}

/// Terraform remembers by its path that a value came from a sensitive variable, and a rename changes the path. If
/// the object never got the value, the first refresh would so print it as a change. That refresh replaces it anyway.
fn hide_secrets(schema: &Schema, state: &mut Value) {
    for origin in schema.history.origins.iter().filter(|origin| origin.parent.is_empty()) {
        let may_be_untrue = origin.sources.iter().any(|it| it.never_read && it.name != origin.attribute);
        let may_be_secret = schema.attribute(origin.attribute).is_some_and(|today| today.unquoted);
        if may_be_untrue && may_be_secret && state[origin.attribute].as_str().is_some() {
            state.set(origin.attribute, "(hidden until the first refresh)");
        }
    }
}

/// Gives each plain value the type that its attribute has today.
fn retype(kind: &Type, value: &mut Value) {
    match (kind, value) {
        (Type::Object(members), Value::Map(entries)) => members
            .iter()
            .for_each(|it| entries.get_mut(it.name).into_iter().for_each(|entry| retype(&it.kind, entry))),
        (Type::Map(element), Value::Map(entries)) => entries.values_mut().for_each(|it| retype(element, it)),
        (Type::List(element) | Type::Set(element), Value::List(items)) => {
            items.iter_mut().for_each(|it| retype(element, it))
        }
        (
            Type::String | Type::Json | Type::Number | Type::Bool,
            value @ (Value::String(_) | Value::Number(_) | Value::Bool(_)),
        ) => *value = from_api::scalar(kind, value),
        _ => {}
    }
}

/// Another provider may use the same type names for something else.
pub fn allow_move(provider: &Provider, address: &str, type_name: &str, target: &Resource) -> Result<()> {
    // OpenTofu gives only the last part of the address.
    let is_ours = address == provider.schema.name || provider.has_address(address);
    if is_ours && provider.resource(type_name).is_some_and(|source| source.schema.name == target.schema.name)
    {
        return Ok(());
    }
    let detail = format!("{type_name} of {address} is not a former name of {}.", target.schema.name);
    Err(Diagnostic::error("Unsupported move", detail))
}
