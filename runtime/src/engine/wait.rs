//! Waits until an object is really there.

use tfsmith_model::{Value, Wait, dotted};
use tokio::time::Instant;

use super::behaviour::Chain;
use super::context::Apply;
use crate::http::{ApiError, Patience};
use crate::{Result, remote};

/// How many polls, about 25 s of them, may find nothing before a new object is taken to be gone.
const NOT_FOUND_POLLS: u32 = 8;

/// The wait that this configuration asks for.
pub fn rule(apply: &Apply) -> Option<&'static Wait> {
    apply.resource.waits.iter().find(|wait| wait.when.holds(&apply.config))
}

/// `object` is the latest that is known, or null.
pub async fn until_ready(chain: &Chain, apply: &Apply, object: Value) -> Result<Value> {
    match rule(apply) {
        Some(rule) => until(chain, apply, rule, object).await,
        None => Ok(object),
    }
}

/// The object, as soon as a read finds it.
pub async fn until_readable(apply: &Apply) -> Result<Value> {
    until(&[], apply, &Wait::BLANK, Value::Null).await
}

async fn until(chain: &Chain, apply: &Apply, rule: &Wait, mut object: Value) -> Result<Value> {
    let mut not_found = 0;
    let mut status = "It has not been seen yet.".to_owned();
    // The answer to a start may still show the failure that the start is meant to end.
    let mut is_polled = false;
    for polls in 0.. {
        if !object.is_null() {
            if rule.until.holds(&object) {
                break;
            }
            status = format!("It has {}, and the wait is until {}.", report(rule, &object), rule.until);
            if is_polled && rule.fail.is_some_and(|fail| fail.holds(&object)) {
                return Err(apply.error(format!("The object failed: it has {}.", report(rule, &object))));
            }
            apply.report(format!("Waiting: {}", report(rule, &object)));
        }
        let since = Instant::now();
        if polls > 0 || !object.is_null() {
            apply.pause(polls, &status).await?;
        }
        match poll(chain, apply, rule, since).await {
            Ok(Some(current)) => {
                object = current;
                is_polled = true;
            }
            Ok(None) if not_found < NOT_FOUND_POLLS => not_found += 1,
            Ok(None) => return Err(apply.error("The API no longer finds the object.")),
            Err(error) if error.is_transient() => {
                object = Value::Null;
                status = error.to_string();
            }
            Err(error) => return Err(apply.failed(&error)),
        }
    }
    Ok(object)
}

async fn poll(chain: &Chain, apply: &Apply, rule: &Wait, since: Instant) -> Result<Option<Value>, ApiError> {
    for behaviour in chain {
        if let Some(object) = behaviour.poll(apply, rule, since).await {
            return Ok(Some(object));
        }
    }
    remote::fetch(&apply.session, apply.resource, &apply.state, Patience::Normal).await
}

/// The fields that a wait looks at, such as `status STARTING, runtime absent`.
fn report(rule: &Wait, object: &Value) -> String {
    let field = |pointer: &str| {
        let value = object.at(pointer);
        let shown = match *value {
            Value::Null => "absent".into(),
            Value::Map(_) | Value::List(_) => "present".into(),
            _ => value.text(),
        };
        format!("{} {shown}", dotted(pointer))
    };
    let mut pointers: Vec<_> =
        [Some(rule.until), rule.fail].iter().flatten().flat_map(|it| it.pointers()).collect();
    pointers.sort_unstable();
    pointers.dedup();
    pointers.into_iter().map(field).collect::<Vec<_>>().join(", ")
}
