//! What has happened on the account: its audit log, and an endpoint's metrics.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{Answer, Call, Outcome, lists, workers};
use crate::contract::Operation;
use crate::json::{has, id, lists, merge, remove, text, time};
use crate::problem::refuse_if;
use crate::store::Kind;

const DAY: SignedDuration = SignedDuration::from_hours(24);

/// Adds a write that succeeded to the audit log. The action is the `operationId`; the real names are unknown.
pub fn record(call: &mut Call, operation: &Operation, answer: &Answer) {
    let (Some(family), Answer::Json(_, body)) =
        (operation.scope.and_then(|it| it.strip_suffix(":write")), answer)
    else {
        return;
    };
    let entry = json!({
        "actorId": call.store.owner, "email": call.store.email(), "action": operation.id, "resourceType": family,
        "resourceId": call.ids.first().map_or(id(body), String::as_str), "value": null, "timestamp": time(call.now),
    });
    call.store.audit_log.push(entry);
}

pub fn audit_log(call: &Call, operation: &Operation) -> Outcome {
    let query = &call.query;
    refuse_if!(has(query, "actorIds") && !call.options.organization, "actorIds is only for organizations");
    let period = moment(&query["startTime"]).unwrap_or(Timestamp::MIN)
        ..=moment(&query["endTime"]).unwrap_or(Timestamp::MAX);
    let wanted = |entry: &&Value| {
        let is_among = |filter, field| !has(query, filter) || lists(&query[filter], text(&entry[field]));
        is_among("actorIds", "actorId")
            && is_among("actions", "action")
            && moment(&entry["timestamp"]).is_some_and(|at| period.contains(&at))
            && entry.to_string().contains(text(&query["search"]))
    };
    lists::page_of(
        call,
        operation,
        "auditLogs",
        call.store.audit_log.iter().rev().filter(wanted).cloned().collect(),
    )
}

pub fn request_metrics(call: &Call, operation: &Operation) -> Outcome {
    let record = json!({
        "requests": 12, "completed": 11, "failed": 1, "retries": 2,
        "executionTimeMs": durations(400), "delayTimeMs": durations(20),
    });
    metrics(call, operation, record)
}

pub fn cold_start_metrics(call: &Call, operation: &Operation) -> Outcome {
    metrics(call, operation, json!({"count": 2, "durationMs": durations(3000)}))
}

pub fn worker_metrics(call: &Call, operation: &Operation) -> Outcome {
    let mut record = workers::list(call)?["summary"].take();
    remove(&mut record, "total");
    metrics(call, operation, record)
}

/// An endpoint that has workers was busy in the first bucket of any period. One without has no records.
fn metrics(call: &Call, operation: &Operation, mut record: Value) -> Outcome {
    let has_workers = call.store.children(Kind::Worker, call.target(Kind::Endpoint)?.id()).next().is_some();
    let end = moment(&call.query["endTime"]).map_or(call.now, |end| end.min(call.now));
    let start = moment(&call.query["startTime"]).unwrap_or_else(|| end.saturating_sub(DAY).unwrap_or(end));
    refuse_if!(
        start >= end || start < call.now - DAY * 90,
        "startTime must be before endTime, and within 90 days"
    );
    record["time"] = time(start);
    let mut page = lists::page_of(call, operation, "records", Vec::from_iter(has_workers.then_some(record)))?;
    let interval = call.query["interval"].as_str().unwrap_or("1h");
    merge(&mut page, &json!({"startTime": time(start), "endTime": time(end), "interval": interval}));
    Ok(page)
}

fn durations(least: u32) -> Value {
    json!({
        "min": least, "p70": least * 2, "p90": least * 3, "p95": least * 4, "p98": least * 5, "max": least * 6,
        "total": least * 24,
    })
}

fn moment(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}
