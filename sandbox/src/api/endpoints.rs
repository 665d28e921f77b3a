//! Creating and changing Serverless endpoints.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::hardware::{self, GPUS, Gpu};
use super::{Call, Outcome, container, mounts, placement, registries, templates, workers};
use crate::json::{
    copy, copy_sorted, has, id, items, lists, merge, number, remove, set_unless_empty, text, time,
};
use crate::problem::{Problem, refuse_if};
use crate::store::{Kind, Object, Store};

/// Stands for the account's limit, and bounds the workers that one request can make.
pub const MAX_WORKERS: f64 = 1000.0;

pub fn create(call: &mut Call) -> Outcome {
    let mut request = call.body.clone();
    refuse_if!(has(&request, "gpu") == has(&request, "cpu"), "exactly one of gpu or cpu must be set");
    let mut endpoint = call.draft(Kind::Endpoint, container::defaults());
    let defaults = json!({
        "type": request["type"], "userId": call.store.owner,
        "workers": {"min": 0, "max": 3, "idleTimeout": 10, "initTimeout": null},
        "timeout": if call.options.zero_timeout { 0 } else { 300_000 },
        "flashboot": "OFF", "mounts": {"network": [], "global": []},
        "createdAt": time(call.now),
    });
    merge(&mut endpoint.shown, &defaults);
    if has(&request, "gpu") {
        endpoint.shown["gpu"] = json!({"count": 1, "allowedCudaVersions": [], "minCudaVersion": null});
        if let Some(template) = templates::requested(call.store, &request, true)? {
            templates::inherit_cuda(&mut request["gpu"], template);
        }
    }
    write(call, endpoint, &request)
}

pub fn update(call: &mut Call) -> Outcome {
    let endpoint = call.target(Kind::Endpoint)?.clone();
    let other_family = if has(&endpoint.shown, "gpu") { "cpu" } else { "gpu" };
    refuse_if!(has(call.body, other_family), "an endpoint cannot change between GPU and CPU");
    write(call, endpoint, call.body)
}

fn write(call: &mut Call, mut endpoint: Object, request: &Value) -> Outcome {
    let before = endpoint.shown.clone();
    let shown = &mut endpoint.shown;
    container::apply(call.store, shown, templates::requested(call.store, request, true)?, request)?;
    if ["image", "registry"].iter().any(|key| shown[key] != before[key]) && shown["registry"].is_null() {
        registries::check_ecr_access(call.store, text(&shown["image"]))?;
    }
    copy(shown, request, &["name", "scaling", "timeout", "flashboot"]);
    apply_workers(shown, &request["workers"])?;
    if let Some(gpu) = request.get("gpu") {
        apply_gpu(&mut shown["gpu"], gpu)?;
    }
    if let Some(cpus) = request.get("cpu") {
        shown["cpu"] =
            items(cpus).iter().map(|cpu| Ok(hardware::cpu_instance(cpu)?.0)).collect::<Outcome>()?;
    }
    // The document can be read as "absent means empty", even in a PATCH. A client must survive that reading.
    shown["dataCenterIds"] = json!([]);
    copy_sorted(shown, request, &["dataCenterIds"]);
    placement::check_data_centers(&request["dataCenterIds"])?;
    apply_mounts(call.store, shown, request)?;

    copy(&mut endpoint.hidden, request, &["templateId"]);
    workers::roll_out(call, &mut endpoint, &before);
    Ok(call.save(endpoint))
}

fn apply_workers(shown: &mut Value, request: &Value) -> Outcome<()> {
    let by_delay = shown["scaling"]["type"] == "QUEUE_DELAY";
    refuse_if!(
        shown["type"] == "LOAD_BALANCER" && by_delay,
        "a LOAD_BALANCER endpoint must scale by REQUEST_COUNT"
    );
    if has(request, "idleTimeout") && !has_idle_timeout(shown) {
        let reason = "not applicable to a QUEUE endpoint that scales by REQUEST_COUNT";
        return Err(Problem::invalid(vec![format!("$.workers.idleTimeout: {reason}")]));
    }
    merge(&mut shown["workers"], request);
    let (min, max) = (number(&shown["workers"]["min"]), number(&shown["workers"]["max"]));
    refuse_if!(min > max, "workers.min cannot exceed workers.max");
    refuse_if!(max > MAX_WORKERS, "workers.max exceeds the account's limit of {MAX_WORKERS}");
    Ok(())
}

fn has_idle_timeout(shown: &Value) -> bool {
    !(shown["type"] == "QUEUE" && shown["scaling"]["type"] == "REQUEST_COUNT")
}

fn apply_gpu(gpu: &mut Value, request: &Value) -> Outcome<()> {
    copy(gpu, request, &["count", "minCudaVersion"]);
    copy_sorted(gpu, request, &["pools", "allowedCudaVersions"]);
    if gpu["minCudaVersion"] == "" {
        gpu["minCudaVersion"] = Value::Null;
    }
    placement::check_cuda_pair(gpu)?;
    let Some(pools) = request.get("pools") else { return Ok(()) };

    for pool in items(pools) {
        refuse_if!(!GPUS.iter().any(|gpu| gpu.pool == pool.as_str()), "unknown GPU pool {pool}");
    }
    // Pools and exclusions are one selection, so pools alone clear the exclusions.
    let mut excluded: Vec<_> = items(&request["excludedTypes"]).iter().map(|id| text(id).trim()).collect();
    excluded.sort_unstable();
    excluded.dedup();
    for id in &excluded {
        refuse_if!(
            !eligible_gpus(&json!({"pools": pools})).any(|gpu| gpu.id == *id),
            "{id:?} is not a GPU type in gpu.pools"
        );
    }
    set_unless_empty(gpu, "excludedTypes", excluded);
    refuse_if!(eligible_gpus(gpu).next().is_none(), "gpu.excludedTypes leaves no GPU type");
    Ok(())
}

/// The GPU types that an endpoint's workers can run on.
pub fn eligible_gpus(selection: &Value) -> impl Iterator<Item = &'static Gpu> {
    let pooled = GPUS.iter().filter(|gpu| gpu.pool.is_some_and(|pool| lists(&selection["pools"], pool)));
    pooled.filter(|gpu| !lists(&selection["excludedTypes"], gpu.id))
}

/// A list that is sent replaces its kind, unlike a Pod's.
fn apply_mounts(store: &Store, shown: &mut Value, request: &Value) -> Outcome<()> {
    let is_gpu = has(shown, "gpu");
    let mounts = &mut shown["mounts"];
    copy(mounts, &request["mounts"], &["network", "global"]);
    if let Some(ids) = request.get("networkVolumes") {
        let listed: Value = items(ids).iter().map(|id| json!({"volumeId": id})).collect();
        let differs = request["mounts"].get("network").is_some_and(|network| *network != listed);
        refuse_if!(differs, "networkVolumes and mounts.network must match");
        mounts["network"] = listed;
    }
    let mut network = items(&mounts["network"]).to_vec();
    let mut centers = HashSet::new();
    for mount in &network {
        let center =
            text(&mounts::find_volume(store, Kind::NetworkVolume, text(&mount["volumeId"]))?["dataCenter"]);
        refuse_if!(!centers.insert(center), "an endpoint can mount only one network volume in {center}");
    }
    for mount in items(&mounts["global"]) {
        mounts::find_volume(store, Kind::GlobalVolume, text(&mount["volumeId"]))?;
        refuse_if!(!is_gpu, "a global volume requires a GPU endpoint");
        refuse_if!(!network.is_empty(), "an endpoint cannot mount both network and global volumes");
    }
    mounts::sort(&mut network);
    mounts["network"] = network.into();
    Ok(())
}

/// The platform lowers an idle endpoint's `workers.max`: to 2 after three days, and to 0 after seven.
pub fn let_idle(store: &mut Store, id: &str, days: u32) -> Outcome<()> {
    let mut endpoint = store.find(Kind::Endpoint, id)?.clone();
    let max = number(&endpoint.shown["workers"]["max"]) as u64;
    endpoint.shown["workers"]["max"] = json!(match days {
        ..3 => max,
        3..7 => max.min(2),
        7.. => 0,
    });
    store.put(endpoint);
    Ok(())
}

pub fn show(endpoint: &Object, shown: &mut Value) {
    copy(shown, &endpoint.hidden, &["version"]);
    if !has_idle_timeout(shown) {
        remove(&mut shown["workers"], "idleTimeout");
    }
    shown["networkVolumes"] =
        items(&shown["mounts"]["network"]).iter().map(|mount| mount["volumeId"].clone()).collect();
    let id = id(shown);
    shown["requestUrls"] = if shown["type"] == "QUEUE" {
        let url = |path| format!("https://api.runpod.ai/v2/{id}/{path}");
        json!({
            "run": url("run"), "runSync": url("runsync"), "purgeQueue": url("purge-queue"),
            "health": url("health"),
            "status": url("status/{job_id}"), "stream": url("stream/{job_id}"),
            "cancel": url("cancel/{job_id}"), "retry": url("retry/{job_id}"),
        })
    } else {
        let base = format!("https://{id}.api.runpod.ai");
        let path = shown["env"]["HEALTH_CHECK_PATH"].as_str().unwrap_or("ping").trim_start_matches('/');
        json!({"health": format!("{base}/{path}"), "base": base})
    };
}
