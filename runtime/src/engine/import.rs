//! Taking over existing objects: import, `terraform query` and generated configuration.

use tfsmith_model::{Attribute, Mode, Nesting, Resource, Schema, Value};

use super::behaviour::Chain;
use super::context::{Occasion, Private, Reading};
use super::{filter, observe};
use crate::http::{Pager, Request};
use crate::mapping::{from_api, keys};
use crate::session::Session;
use crate::{Diagnostic, Result, remote};

/// The state to refresh: the keys, from an identity if there is one, or else from the import id.
pub fn import(resource: &Resource, id: &str, identity: Value) -> Result<Value> {
    let name = resource.schema.name;
    let fail = |detail| Err(Diagnostic::error(format!("Could not import {name}"), detail));
    if resource.keys.is_empty() {
        return fail("It stands for a call, not for an object, so there is nothing to import.".to_owned());
    }
    let mut state = identity;
    if state.is_null() {
        let parts = resource.key_attributes().zip(id.trim().splitn(resource.keys.len(), '/'));
        state = parts.map(|(key, part)| (key.name, from_api::scalar(&key.kind, &part.into()))).collect();
    }
    for key in resource.key_attributes() {
        match from_api::derived(key, &Value::Null) {
            _ if state[key.name].is_empty() => {
                return fail(format!("The id has the form `{}`.", resource.keys.join("/")));
            }
            Some(only) if only != state[key.name] => return fail(format!("Its id is always {only}.")),
            _ => {}
        }
    }
    fill_local_defaults(resource, &mut state);
    Ok(state)
}

fn fill_local_defaults(resource: &Resource, state: &mut Value) {
    for attribute in resource.schema.attributes.iter().filter(|it| it.send_default && !it.is_sent()) {
        state.set(attribute.name, attribute.default.map(|default| default.value()).unwrap_or_default());
    }
}

/// The state of every object that the `arguments` admit, up to `limit`, as far as the list shows it.
pub async fn list(
    chain: &Chain,
    session: &Session,
    resource: &'static Resource,
    arguments: &Value,
    limit: usize,
    found: &mut Vec<Diagnostic>,
) -> Result<Vec<Value>> {
    let call = resource.list.ok_or_else(|| Diagnostic::unknown_type(resource.schema.name))?;
    let mut pager = Pager::new(Request::for_call(&call, &Value::Null));
    let enough = if filter::any_is_given(resource.filters, arguments) { usize::MAX } else { limit };
    let objects = async { pager.collect(session.client(call.operation)?, enough).await }.await;
    let mut objects = objects.map_err(|error| error.diagnostic("list", &resource.schema, &Value::Null))?;
    objects.retain(|object| !remote::is_gone(resource, object));
    filter::retain(resource.filters, arguments, &mut objects)?;
    if objects.len() > limit || !pager.is_done {
        let detail = format!("It stopped at {limit}. To get them all, raise `limit` in the `list` block.");
        found
            .push(Diagnostic::warning(format!("The list of {} is incomplete", resource.schema.name), detail));
    }
    let state = |object: Value| {
        let private = &mut Private::default();
        let reading = Reading::new(session, resource, Occasion::List, object, &Value::Null, private);
        let mut state = observe::state(chain, reading);
        fill_local_defaults(resource, &mut state);
        state
    };
    Ok(objects.into_iter().take(limit).map(state).collect())
}

pub fn display_name(resource: &Resource, state: &Value) -> String {
    let label = resource.label.and_then(|label| state[label].as_str());
    label.map_or_else(|| keys::import_id(resource, state), str::to_owned)
}

/// A configuration that validates and that plans no change against `state`.
pub fn config_for(schema: &Schema, state: &Value) -> Value {
    let mut config = arguments(schema.attributes, state);
    // An object can report two arguments that exclude each other because they say the same thing.
    for rule in schema.rules {
        let is_optional = |name| schema.attribute(name).is_some_and(|it| it.mode == Mode::OptionalComputed);
        if rule.broken_when.holds(&config) && rule.at.strip_prefix('/').is_some_and(is_optional) {
            config.take(rule.at);
        }
    }
    config
}

fn arguments(declared: &[Attribute], object: &Value) -> Value {
    let argument = |attribute: &Attribute| {
        let (value, members) = (&object[attribute.name], attribute.kind.members());
        let is_needless = value.is_empty()
            || attribute.deprecated.is_some()
            || attribute.default.is_some_and(|default| default.value() == *value)
            || attribute.checks.iter().any(|check| !check.allows(value));
        match (attribute.mode, value, attribute.kind.nesting()) {
            (Mode::Computed, ..) => Value::Null,
            (Mode::OptionalComputed, ..) if is_needless => Value::Null,
            (_, Value::List(items), Some(_)) => {
                Value::List(items.iter().map(|item| arguments(members, item)).collect())
            }
            (_, Value::Map(_), Some(Nesting::Single)) => arguments(members, value),
            _ => value.clone(),
        }
    };
    declared.iter().map(|attribute| (attribute.name, argument(attribute))).collect()
}
