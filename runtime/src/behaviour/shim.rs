//! The second reads that serve attributes which the main object lacks.

use std::collections::HashMap;

use async_trait::async_trait;
use tfsmith_model::{Attribute, Freshness, Resource, Schema, Shim, Value};

use super::gauges;
use crate::engine::{Behaviour, DataReading, Reading};
use crate::http::{ApiError, Patience, Request};
use crate::mapping::keys;
use crate::remote::listing;
use crate::session::{Cache, LiveAttributes, Session, scope};
use crate::{Diagnostic, words};

/// How many objects one GraphQL request asks about.
const BATCH: usize = 50;

/// For each type and shim.
const ANSWERS: Cache<Answers> = Cache::named("batched answers");

#[derive(Default)]
struct Answers {
    by_key: HashMap<String, Value>,
    has_failed: bool,
}

pub struct Shims;

#[async_trait]
impl Behaviour for Shims {
    fn applies_to(&self, resource: &Resource) -> bool {
        !resource.shims.is_empty()
    }

    async fn supplement(&self, reading: &mut Reading) {
        let Reading { session, resource, prior, .. } = *reading;
        for shim in resource.shims {
            let mut served = served(&resource.schema, shim);
            served.retain(|attribute| session.live_attributes() != LiveAttributes::Never || !attribute.live);
            let (wanted, spared): (Vec<&Attribute>, Vec<_>) =
                served.into_iter().partition(|it| is_worth_reading(reading, it));
            reading.kept.extend(spared);
            if wanted.is_empty() {
                continue;
            }
            match read(session, resource, shim, prior).await {
                Ok(answer) => reading.object.set(&format!("@{}", shim.name), answer),
                Err(error) => {
                    let is_configured = wanted.iter().any(|it| reading.private.was_configured(it.name));
                    reading.found.extend(unavailable(
                        session,
                        &resource.schema,
                        &wanted,
                        &error,
                        is_configured,
                    ));
                    reading.kept.extend(wanted);
                }
            }
        }
    }

    async fn supplement_data(&self, reading: &mut DataReading) {
        let (session, schema) = (reading.session, &reading.source.schema);
        for shim in reading.source.shims {
            match read_alone(session, shim, reading.arguments).await {
                Ok(answer) => reading.object.set(&format!("@{}", shim.name), answer),
                Err(error) => {
                    reading.found.extend(unavailable(session, schema, &served(schema, shim), &error, false))
                }
            }
        }
    }
}

fn is_worth_reading(reading: &Reading, attribute: &Attribute) -> bool {
    let stored = &reading.prior[attribute.name];
    let is_stored = stored.is_known() && !stored.is_null();
    if attribute.is_settable() {
        // One that is configured is in state, or else the plan sends it anyway.
        return is_stored
            || reading.private.is_inherited()
            || reading.session.live_attributes() == LiveAttributes::Always;
    }
    let stands = attribute.freshness == Freshness::Stable || (attribute.gauge && gauges::are_kept(reading));
    !(is_stored && stands)
}

fn served(schema: &Schema, shim: &Shim) -> Vec<&'static Attribute> {
    schema.attributes.iter().filter(|attribute| attribute.shim() == Some(shim.name)).collect()
}

/// GraphQL serves only what is deprecated, which must not hold up a run. Other reads wait their turn like any.
fn request(shim: &Shim, attributes: &Value) -> Request {
    let patience = if shim.call.operation.graphql.is_some() { Patience::Brief } else { Patience::Normal };
    Request::for_call(&shim.call, attributes).with(patience)
}

/// The warning for a failed read. Losing GraphQL matters only to a configuration that sets what it serves.
fn unavailable(
    session: &Session,
    schema: &Schema,
    attributes: &[&Attribute],
    error: &ApiError,
    is_configured: bool,
) -> Option<Diagnostic> {
    if error.operation.graphql.is_some() && !is_configured {
        return None;
    }
    let effect = format!(
        "Until this works, {} of {} can't be refreshed: a stored value is kept, and any other is null.",
        words::names(attributes),
        schema.name
    );
    if error.missing_scope().is_some() {
        return scope::warn_once(session, error, &effect);
    }
    let summary = format!("Some attributes of {} could not be read", schema.name);
    Some(Diagnostic::warning(summary, error.to_string()).and(effect))
}

/// A GraphQL read also asks about other listed objects, whose refreshes then cost nothing.
async fn read(
    session: &Session,
    resource: &Resource,
    shim: &Shim,
    attributes: &Value,
) -> Result<Value, ApiError> {
    let operation = shim.call.operation;
    if operation.graphql.is_some() {
        let mut answers = ANSWERS.lock(session, &format!("{} {}", resource.schema.name, shim.name)).await;
        let key = keys::key(resource, attributes);
        if !answers.by_key.contains_key(&key) && !answers.has_failed {
            let batch = listing::batch(session, resource, &key, BATCH).await;
            if !batch.is_empty() {
                let requests: Vec<_> = batch.iter().map(|keys| request(shim, keys)).collect();
                // One object's error fails a whole batch, so after a failure each is asked about alone.
                match session.client(operation)?.send_batch(&requests).await {
                    Ok(results) => {
                        answers.by_key.extend(batch.iter().map(|keys| keys::key(resource, keys)).zip(results))
                    }
                    Err(_) => answers.has_failed = true,
                }
            }
        }
        if let Some(answer) = answers.by_key.remove(&key) {
            return Ok(answer);
        }
    }
    read_alone(session, shim, attributes).await
}

/// The object itself was just found, so "not found" says that it has nothing of this kind.
async fn read_alone(session: &Session, shim: &Shim, attributes: &Value) -> Result<Value, ApiError> {
    match session.send(&request(shim, attributes)).await {
        Err(error) if error.is_not_found() && error.operation.graphql.is_none() => Ok(Value::Null),
        answer => answer,
    }
}
