//! The second reads that serve attributes which the main object lacks.

use std::collections::HashMap;

use tfsmith_model::{Attribute, Freshness, Resource, Schema, Side, Value};

use super::private::Private;
use super::{listing, observe, remote, warnings};
use crate::Diagnostic;
use crate::http::{ApiError, Patience, Request};
use crate::session::Session;

/// How many objects one GraphQL request asks about.
const BATCH: usize = 50;

/// A resource's whole state: the main object, the side reads that are worth making, and no unwanted gauges.
pub async fn complete_state(
    session: &Session,
    resource: &'static Resource,
    mut object: Value,
    prior: &Value,
    private: &mut Private,
    found: &mut Vec<Diagnostic>,
) -> Value {
    let with_live = session.wants_live_attributes();
    let mut kept: Vec<&Attribute> = Vec::new();
    for side in resource.sides {
        let served = served(&resource.schema, side).filter(|attribute| with_live || !attribute.live);
        // A value that never changes is read once.
        let is_settled = |it: &&Attribute| {
            !it.is_settable()
                && it.freshness == Freshness::Follows(&[])
                && prior[it.name].is_known()
                && !prior[it.name].is_null()
        };
        let (settled, wanted): (Vec<&Attribute>, Vec<_>) = served.partition(is_settled);
        kept.extend(settled);
        if wanted.is_empty() {
            continue;
        }
        match read(session, resource, side, prior).await {
            Ok(answer) => object.set(&format!("@{}", side.name), answer),
            Err(error) => {
                found.push(unavailable(&resource.schema, &wanted, &error));
                // Null in an argument would plan a write for no reason.
                let is_argument = |it: &&Attribute| {
                    it.is_settable() && (private.is_inherited() || private.was_configured(it.name))
                };
                kept.extend(wanted.into_iter().filter(is_argument));
            }
        }
    }
    let mut state = observe::state(resource, &object, prior, private);
    for attribute in kept.into_iter().filter(|attribute| prior[attribute.name].is_known()) {
        state.set(attribute.name, prior[attribute.name].clone());
    }
    if !with_live {
        drop_live(resource.schema.attributes, &mut state);
    }
    state
}

/// Adds each side read to a data source's object.
pub async fn attach(
    session: &Session,
    schema: &Schema,
    sides: &[Side],
    attributes: &Value,
    object: &mut Value,
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for side in sides {
        match session.send(&request(side, attributes)).await {
            Ok(answer) => object.set(&format!("@{}", side.name), answer),
            Err(error) => found.push(unavailable(schema, &served(schema, side).collect::<Vec<_>>(), &error)),
        }
    }
    found
}

fn served(schema: &Schema, side: &Side) -> impl Iterator<Item = &'static Attribute> {
    schema.attributes.iter().filter(|attribute| attribute.side() == Some(side.name))
}

fn request(side: &Side, attributes: &Value) -> Request {
    Request::for_call(&side.call, attributes).with(Patience::Brief)
}

fn unavailable(schema: &Schema, attributes: &[&Attribute], error: &ApiError) -> Diagnostic {
    let detail = format!(
        "Until this works, {} can't be refreshed, and any not configured is null.",
        warnings::names(attributes)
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
    #[derive(Default)]
    struct Answers {
        by_key: HashMap<String, Value>,
        has_failed: bool,
    }

    let operation = side.call.operation;
    if operation.graphql.is_some() {
        let mut answers = session.cache::<Answers>(&format!("{} {}", resource.schema.name, side.name)).await;
        let key = remote::key(resource, attributes);
        if !answers.by_key.contains_key(&key) && !answers.has_failed {
            let batch = listing::batch(session, resource, &key, BATCH).await;
            if !batch.is_empty() {
                let requests: Vec<_> = batch.iter().map(|keys| request(side, keys)).collect();
                // One object's error fails a whole batch, so after a failure each is asked about alone.
                match session.client(operation)?.send_batch(&requests).await {
                    Ok(results) => answers
                        .by_key
                        .extend(batch.iter().map(|keys| remote::key(resource, keys)).zip(results)),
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

fn drop_live(declared: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in declared {
        match entries.get_mut(attribute.name) {
            Some(value) if attribute.live => *value = Value::Null,
            Some(value) => drop_live(attribute.kind.members(), value),
            None => {}
        }
    }
}
