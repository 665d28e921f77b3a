//! The second reads that serve attributes which the main object lacks.

use std::collections::HashMap;

use async_trait::async_trait;
use tfsmith_model::{Attribute, Freshness, Resource, Schema, Side, Value};

use crate::engine::{Behaviour, DataReading, Reading};
use crate::http::{ApiError, Patience, Request};
use crate::mapping::keys;
use crate::remote::listing;
use crate::session::{Cache, Session};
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
        !resource.sides.is_empty()
    }

    async fn supplement(&self, reading: &mut Reading) {
        let Reading { session, resource, prior, .. } = *reading;
        let is_read_once = |it: &Attribute| !it.is_settable() && it.freshness == Freshness::Follows(&[]);
        let is_settled =
            |it: &&Attribute| is_read_once(it) && prior[it.name].is_known() && !prior[it.name].is_null();
        for side in resource.sides {
            let mut served = served(&resource.schema, side);
            served.retain(|attribute| session.wants_live_attributes() || !attribute.live);
            let (settled, wanted): (Vec<_>, Vec<_>) = served.into_iter().partition(is_settled);
            reading.kept.extend(settled);
            if wanted.is_empty() {
                continue;
            }
            match read(session, resource, side, prior).await {
                Ok(answer) => reading.object.set(&format!("@{}", side.name), answer),
                Err(error) => {
                    reading.found.push(unavailable(&resource.schema, &wanted, &error));
                    // Null in an argument would plan a write for no reason.
                    let private = &reading.private;
                    let may_be_configured = |it: &&Attribute| {
                        it.is_settable() && (private.is_inherited() || private.was_configured(it.name))
                    };
                    reading.kept.extend(wanted.into_iter().filter(may_be_configured));
                }
            }
        }
    }

    async fn supplement_data(&self, reading: &mut DataReading) {
        let schema = &reading.source.schema;
        for side in reading.source.sides {
            match reading.session.send(&request(side, reading.arguments)).await {
                Ok(answer) => reading.object.set(&format!("@{}", side.name), answer),
                Err(error) => reading.found.push(unavailable(schema, &served(schema, side), &error)),
            }
        }
    }
}

fn served(schema: &Schema, side: &Side) -> Vec<&'static Attribute> {
    schema.attributes.iter().filter(|attribute| attribute.side() == Some(side.name)).collect()
}

fn request(side: &Side, attributes: &Value) -> Request {
    Request::for_call(&side.call, attributes).with(Patience::Brief)
}

fn unavailable(schema: &Schema, attributes: &[&Attribute], error: &ApiError) -> Diagnostic {
    let detail = format!(
        "Until this works, {} can't be refreshed, and any not configured is null.",
        words::names(attributes)
    );
    Diagnostic::warning(format!("Some attributes of {} could not be read", schema.name), error.to_string())
        .and(detail)
}

/// A GraphQL read also asks about other listed objects, whose refreshes then cost nothing.
async fn read(
    session: &Session,
    resource: &Resource,
    side: &Side,
    attributes: &Value,
) -> Result<Value, ApiError> {
    let operation = side.call.operation;
    if operation.graphql.is_some() {
        let mut answers = ANSWERS.lock(session, &format!("{} {}", resource.schema.name, side.name)).await;
        let key = keys::key(resource, attributes);
        if !answers.by_key.contains_key(&key) && !answers.has_failed {
            let batch = listing::batch(session, resource, &key, BATCH).await;
            if !batch.is_empty() {
                let requests: Vec<_> = batch.iter().map(|keys| request(side, keys)).collect();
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
    session.send(&request(side, attributes)).await
}
