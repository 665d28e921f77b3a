//! What belongs to an endpoint: its releases, workers and builds.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::boot::Fate;
use super::hardware::DATA_CENTERS;
use super::{Call, Outcome, View, boot, endpoints, lists};
use crate::json::{after, copy, items, merge, number, remove, text, time};
use crate::store::{Kind, Object};

/// The settings whose change cuts a release: their names in its diff, and their places in an endpoint.
const RELEASED: [(&str, &str); 15] = [
    ("template.imageName", "/image"),
    ("template.dockerArgs", "/args"),
    ("template.containerDiskInGb", "/disk"),
    ("template.env", "/env"),
    ("template.ports", "/ports"),
    ("template.containerRegistryAuthId", "/registry"),
    ("gpuIds", "/gpu/pools"),
    ("gpuCount", "/gpu/count"),
    ("locations", "/dataCenterIds"),
    ("excludedGpuTypes", "/gpu/excludedTypes"),
    ("allowedCudaVersions", "/gpu/allowedCudaVersions"),
    ("minCudaVersion", "/gpu/minCudaVersion"),
    ("instanceIds", "/cpu"),
    ("networkVolumeIds", "/mounts/network"),
    ("globalVolumeIds", "/mounts/global"),
];

/// Cuts a release if a write calls for one, and keeps `workers.min` workers on the newest.
pub fn roll_out(call: &mut Call, endpoint: &mut Object, before: &Value) {
    let version = number(&endpoint.hidden["version"]) as u64;
    let change = |(field, place): &(&str, &str)| {
        let (old, new) = (before.pointer(place).filter(|_| version > 0), endpoint.shown.pointer(place));
        let was_and_is_unset = old.is_none() && new.is_none_or(Value::is_null);
        (old != new && !was_and_is_unset).then(|| json!({"field": field, "old": old, "new": new}))
    };
    let diff: Vec<_> = RELEASED.iter().filter_map(change).collect();
    if !diff.is_empty() {
        cut_release(call, endpoint, None, diff);
    }

    // Seeded workers stay as they are, so that a test can have stale ones.
    let standing =
        call.store.children(Kind::Worker, endpoint.id()).filter(|worker| worker.hidden["standing"] == true);
    let standing: Vec<_> = standing.cloned().collect();
    let wanted = number(&endpoint.shown["workers"]["min"]) as usize;
    standing.iter().skip(wanted).for_each(|surplus| call.store.delete(Kind::Worker, surplus.id()));
    for index in 0..wanted {
        let (mut worker, starts) = match standing.get(index) {
            Some(worker) if worker.shown["version"] == endpoint.hidden["version"] => continue,
            Some(worker) => {
                let mut worker = worker.clone();
                worker.hidden["replaces"] = call.view().of(&worker);
                (worker, after(call.now, call.options.rollout_ms))
            }
            None => (new_worker(call, None, endpoint), call.now),
        };
        let ready = after(starts, call.options.rollout_ms);
        merge(&mut worker.hidden, &json!({"standing": true, "starts": time(starts), "ready": time(ready)}));
        merge(&mut worker.shown, &configuration(endpoint));
        worker.shown["status"] = json!(match boot::fate(call, text(&endpoint.shown["image"])) {
            Fate::Hangs => "INITIALIZING",
            fate if fate.comes_up() => "IDLE",
            _ => "UNHEALTHY",
        });
        call.store.put(worker);
    }
}

fn cut_release(call: &mut Call, endpoint: &mut Object, build_id: Option<&str>, diff: Vec<Value>) {
    endpoint.hidden["version"] = json!(number(&endpoint.hidden["version"]) as u64 + 1);
    let shown = json!({
        "version": endpoint.hidden["version"],
        "source": if build_id.is_some() { "GIT_BUILD" } else { "MANUAL" },
        "buildId": build_id, "createdByUserId": call.store.owner, "createdAt": time(call.now), "diff": diff,
    });
    let release = call.store.draft(Kind::Release, None, shown);
    call.store.put(Object { parent: Some(endpoint.id().into()), ..release });
}

/// What a worker takes from its endpoint's current release.
fn configuration(endpoint: &Object) -> Value {
    let shown = &endpoint.shown;
    json!({
        "version": endpoint.hidden["version"], "image": shown["image"],
        "gpuCount": number(&shown["gpu"]["count"]) as u64,
        "gpuTypeId": endpoints::eligible_gpus(&shown["gpu"]).next().map(|gpu| gpu.id),
        "dataCenterId": shown["dataCenterIds"][0].as_str().unwrap_or(DATA_CENTERS[0].id),
    })
}

fn new_worker(call: &mut Call, id: Option<&str>, endpoint: &Object) -> Object {
    let mut worker = call.store.draft(Kind::Worker, id, configuration(endpoint));
    merge(&mut worker.shown, &json!({"status": "IDLE", "startedAt": time(call.now)}));
    Object { parent: Some(endpoint.id().into()), ..worker }
}

/// The endpoint that a seeded body names, and the body's other fields.
fn seeded(call: &Call) -> Outcome<(Object, Value)> {
    let mut fields = call.body.clone();
    remove(&mut fields, "endpointId");
    remove(&mut fields, "id");
    Ok((call.store.find(Kind::Endpoint, text(&call.body["endpointId"]))?.clone(), fields))
}

pub fn seed_worker(call: &mut Call) -> Outcome {
    let (endpoint, fields) = seeded(call)?;
    let mut worker = new_worker(call, call.chosen_id, &endpoint);
    merge(&mut worker.shown, &fields);
    Ok(call.save(worker))
}

/// A completed build also cuts a release.
pub fn seed_build(call: &mut Call) -> Outcome {
    let (mut endpoint, fields) = seeded(call)?;
    let now = time(call.now);
    let defaults = json!({
        "status": "COMPLETED", "commitHash": "1a2b3c4", "commitMessage": "Update the handler",
        "branch": "main",
        "commitDate": now, "imageName": endpoint.shown["image"], "startedAt": now, "completedAt": now,
        "error": null,
    });
    let mut build = call.draft(Kind::Build, defaults);
    merge(&mut build.shown, &fields);
    build.parent = Some(endpoint.id().into());
    if build.shown["status"] == "COMPLETED" {
        cut_release(call, &mut endpoint, Some(build.id()), Vec::new());
        let before = endpoint.shown.clone();
        roll_out(call, &mut endpoint, &before);
        call.store.put(endpoint);
    }
    Ok(call.save(build))
}

/// The worker or build that the path names second.
pub fn child<'a>(call: &'a Call, kind: Kind) -> Outcome<&'a Object> {
    let endpoint = call.target(Kind::Endpoint)?;
    let child =
        call.store.get(kind, &call.ids[1]).filter(|child| child.parent.as_deref() == Some(endpoint.id()));
    child.ok_or_else(|| kind.not_found())
}

pub fn list(call: &Call) -> Outcome {
    let endpoint = call.target(Kind::Endpoint)?;
    let mut body = lists::whole(call, "workers", call.store.children(Kind::Worker, endpoint.id()));
    let workers = items(&body["workers"]);
    let mut summary = json!({"total": workers.len()});
    for status in ["RUNNING", "IDLE", "INITIALIZING", "THROTTLED", "UNHEALTHY"] {
        summary[status.to_lowercase()] =
            workers.iter().filter(|worker| worker["status"] == status).count().into();
    }
    merge(&mut body, &json!({"summary": summary, "endpointVersion": endpoint.hidden["version"]}));
    Ok(body)
}

/// Adds to a page of releases what describes the endpoint now.
pub fn with_rollout(call: &Call, mut page: Value) -> Outcome {
    let endpoint = call.target(Kind::Endpoint)?;
    let total = call.store.children(Kind::Worker, endpoint.id()).count();
    let latest = workers_on(call.view(), endpoint.id(), &endpoint.hidden["version"]);
    page["endpointVersion"] = endpoint.hidden["version"].clone();
    page["rollout"] = json!({
        "inProgress": latest < total, "workersOnLatest": latest, "workersTotal": total,
        "percentOnLatest": (latest * 100).checked_div(total).unwrap_or(100),
    });
    Ok(page)
}

fn workers_on(view: View, endpoint_id: &str, version: &Value) -> usize {
    let workers = view.store.children(Kind::Worker, endpoint_id);
    workers.filter(|worker| view.of(worker)["version"] == *version).count()
}

pub fn show_release(view: View, release: &Object, shown: &mut Value) {
    shown["workerCount"] =
        workers_on(view, release.parent.as_deref().unwrap_or_default(), &shown["version"]).into();
}

pub fn show_worker(view: View, worker: &Object, shown: &mut Value) {
    let is_before = |moment| text(&worker.hidden[moment]).parse().is_ok_and(|at: Timestamp| view.now < at);
    if is_before("starts") {
        merge(shown, &worker.hidden["replaces"]);
    } else if is_before("ready") {
        shown["status"] = json!("INITIALIZING");
    }
    let endpoint = worker.parent.as_ref().and_then(|id| view.store.get(Kind::Endpoint, id));
    shown["isStale"] = json!(endpoint.is_some_and(|endpoint| endpoint.hidden["version"] != shown["version"]));
    let uptime = |since| {
        if view.options.moving_gauges { view.now.duration_since(since).as_secs().max(0) } else { 3600 }
    };
    shown["uptimeSeconds"] = json!(text(&shown["startedAt"]).parse().ok().map(uptime));
    copy(shown, &worker.shown, &["uptimeSeconds"]);
}
