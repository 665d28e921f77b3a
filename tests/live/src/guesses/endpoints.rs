//! Guesses about endpoints, their workers and the volumes that they mount.

use anyhow::{Context, Result, ensure};
use reqwest::Method;
use serde_json::{Value, json};

use super::{Finding, Guess, guess};
use crate::api::{items, text};
use crate::hardware::WORKERS;
use crate::lab::Lab;

pub const GUESSES: &[Guess] = &[
    guess("Order", "Ports come back sorted", |lab| sorted(lab, "/ports")),
    guess("Order", "Pools come back sorted", |lab| sorted(lab, "/gpu/pools")),
    guess("Order", "Data centers come back sorted", |lab| sorted(lab, "/dataCenterIds")),
    guess("Order", "CUDA versions come back sorted", |lab| sorted(lab, "/gpu/allowedCudaVersions")),
    guess("Order", "Mounts come back sorted", |lab| sorted(lab, "/mounts/network")),
    guess("Defaults", "An endpoint's `disk` is 50", |lab| {
        let disk = &lab.get(&lab.endpoint()?.path)?["disk"];
        Finding::holds_if(*disk == 50, disk)
    }),
    guess("Endpoint PATCH", "Leaving out `dataCenterIds` clears them", patch_clears_data_centers),
    guess("Statuses", "An unknown data center is a 400", |lab| {
        refused(lab, json!({ "dataCenterIds": ["XX-NONE-9"] }))
    }),
    guess("Statuses", "An unknown volume is a 400", |lab| {
        refused(lab, json!({ "networkVolumes": ["nosuchid00"] }))
    }),
    guess("Statuses", "An unknown registry is a 400", |lab| {
        refused(lab, json!({ "registry": "nosuchid00" }))
    }),
    guess("Workers", "An account may have 1,000", |lab| {
        let limit = &lab.get("/v2/account/limits")?["serverlessWorkers"]["limit"];
        Finding::holds_if(*limit == 1000, limit)
    }),
    guess("Workers", "An endpoint has `workers.min` of them", |lab| {
        let has_all =
            lab.wait_for(|| Ok((versions(lab)?.len() == WORKERS as usize).then_some(())))?.is_some();
        Finding::holds_if(has_all, format!("it had {} of {WORKERS}", versions(lab)?.len()))
    }),
    guess("Workers", "They move to a new release together", |lab| {
        let finding = workers_move_together(lab);
        // They are the dearest thing that the run rents.
        lab.call(Method::DELETE, &lab.working_endpoint()?.path, Value::Null)?;
        finding
    }),
];

fn sorted(lab: &Lab, pointer: &str) -> Result<Finding> {
    let endpoint = lab.get(&lab.endpoint()?.path)?;
    let list = endpoint.pointer(pointer).map(items).unwrap_or_default();
    ensure!(list.len() == 2, "{} of the 2 that were sent came back", list.len());
    let is_sorted = list.is_sorted_by_key(|item| item.as_str().unwrap_or(text(&item["volumeId"])));
    Finding::holds_if(is_sorted, "they stayed in the order sent")
}

fn patch_clears_data_centers(lab: &Lab) -> Result<Finding> {
    let request = lab.endpoint_request(json!({ "dataCenterIds": lab.hardware.data_centers }));
    let ((endpoint, _), name) = (lab.create("/v2/serverless", request)?, lab.name());
    lab.patch(&endpoint, json!({ "name": name }))?;
    let patched = lab.read_until(&endpoint, |it| it["name"] == name)?.context("the PATCH never showed")?;
    Finding::holds_if(items(&patched["dataCenterIds"]).is_empty(), "they were kept")
}

fn refused(lab: &Lab, more: Value) -> Result<Finding> {
    Finding::status(&lab.call(Method::POST, "/v2/serverless", lab.endpoint_request(more))?, 400)
}

/// The release that each worker is on.
fn versions(lab: &Lab) -> Result<Vec<u64>> {
    let workers = lab.get(&format!("{}/workers", lab.working_endpoint()?.path))?;
    Ok(items(&workers["workers"]).iter().map(|it| it["version"].as_u64().unwrap_or_default()).collect())
}

fn workers_move_together(lab: &Lab) -> Result<Finding> {
    let old = versions(lab)?.into_iter().max().context("there are no workers")?;
    lab.patch(&lab.working_endpoint()?, json!({ "env": { "RELEASE": "2" } }))?;
    let moving = lab.wait_for(|| Ok(Some(versions(lab)?).filter(|now| now.iter().any(|it| *it > old))))?;
    let moving = moving.context("no worker moved in time")?;
    Finding::holds_if(
        moving.iter().all(|it| *it > old),
        format!("their releases were {moving:?} for a while"),
    )
}
