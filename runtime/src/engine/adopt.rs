//! Taking over existing objects: import, `terraform query` and generated configuration.

use tfsmith_model::{Attribute, Mode, Resource, Schema, Value};

use super::intent::{Intent, Step};
use super::private::Private;
use super::{observe, remote, warnings};
use crate::http::{Pager, Request};
use crate::session::Session;
use crate::{Diagnostic, Result};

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
        state = parts.map(|(key, part)| (key.name, observe::scalar(&key.kind, &part.into()))).collect();
    }
    for key in resource.key_attributes() {
        match observe::derived(key, &Value::Null) {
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

/// Refuses to import an object only to destroy it.
pub fn guard(resource: &Resource, prior: &Value, private: &Private, intent: &Intent) -> Option<Diagnostic> {
    let causes: Vec<_> = intent.with_step(Step::Replace).collect();
    let first = causes.first().filter(|_| private.is_newly_imported())?;
    let summary =
        format!("The first plan after importing {} would replace it", remote::describe(resource, prior));
    let error = Diagnostic::error(summary, warnings::both_values(&causes, prior, &intent.state));
    let ways_forward = "To keep the object, set each argument to what it has and apply; later changes are planned as \
         usual. If it is in state already and you do want it replaced, run `terraform taint ADDRESS` first.";
    Some(error.and(ways_forward).on(first.name))
}

/// The state of every object, up to `limit`, as far as the list shows it.
pub async fn list(
    session: &Session,
    resource: &'static Resource,
    limit: usize,
    found: &mut Vec<Diagnostic>,
) -> Result<Vec<Value>> {
    let call = resource.list.ok_or_else(|| Diagnostic::unknown_type(resource.schema.name))?;
    let mut pager = Pager::new(Request::for_call(&call, &Value::Null));
    let objects = async { pager.collect(session.client(call.operation)?, limit).await }.await;
    let mut objects = objects.map_err(|error| error.diagnostic("list", &resource.schema, &Value::Null))?;
    objects.retain(|object| !remote::is_gone(resource, object));
    if objects.len() > limit || !pager.is_done {
        let detail = format!("It stopped at {limit}. To get them all, raise `limit` in the `list` block.");
        found
            .push(Diagnostic::warning(format!("The list of {} is incomplete", resource.schema.name), detail));
    }
    let state = |object: &Value| {
        let mut state = observe::state(resource, object, &Value::Null, &mut Private::default());
        fill_local_defaults(resource, &mut state);
        state
    };
    Ok(objects.iter().take(limit).map(state).collect())
}

pub fn display_name(resource: &Resource, state: &Value) -> String {
    let label = resource.label.and_then(|label| state[label].as_str());
    label.map_or_else(|| remote::import_id(resource, state), str::to_owned)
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
            (_, Value::Map(_), Some("single")) => arguments(members, value),
            _ => value.clone(),
        }
    };
    declared.iter().map(|attribute| (attribute.name, argument(attribute))).collect()
}
