//! Refuses hardware and places that can't go together. Terraform deletes an object before it creates its
//! replacement, so finding that out from the API would be too late.

use std::collections::HashMap;
use std::num::NonZeroU16;

use generated::operations::{
    GET_GLOBAL_VOLUME, GET_NETWORK_VOLUME, GET_REGISTRY, GET_TEMPLATE, LIST_CPU_TYPES, LIST_DATA_CENTERS,
    LIST_GPU_TYPES,
};
use generated::resources::{runpod_cluster, runpod_network_volume, runpod_pod, runpod_serverless_endpoint};
use parking_lot::Mutex;
use tfsmith_runtime::behaviour::catalog;
use tfsmith_runtime::engine::{Behaviour, Plan, Verb};
use tfsmith_runtime::http::{Patience, Request};
use tfsmith_runtime::model::{Operation, Resource, Value};
use tfsmith_runtime::session::{Session, Store};
use tfsmith_runtime::{Diagnostic, async_trait};
use tokio::sync::OnceCell;

/// For each network volume's id.
const HOMES: Store<OnceCell<Value>> = Store::named("data centers of volumes");

/// For each network volume that this plan replaces, the data center of the new one.
const MOVES: Store<Mutex<HashMap<String, Value>>> = Store::named("data centers of new volumes");

pub struct Placement;

#[async_trait]
impl Behaviour for Placement {
    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let is = |resource: &Resource| resource.schema.name == plan.resource.schema.name;
        let is_new = plan.verb == Verb::Create;
        let sets = |name| is_new || (plan.is_in_place() && plan.intent.sends(name));
        let mut found = vec![sets("ports").then(|| ports(plan)).flatten()];
        if plan.predecessor.is_some() {
            found.push(missing_reference(plan).await);
        }
        if is(&runpod_pod::DECLARATION) {
            found.push(moved_volume(plan));
            if is_new {
                found.push(gpu_count(plan, "gpu_count").await);
                found.push(vcpu_count(plan).await);
            }
            if sets("network_volumes") {
                found.push(volumes(plan, "network_volumes", &plan.config["network_volumes"]).await);
            }
            if sets("global_networking") {
                found.push(global_networking(plan).await);
            }
        } else if is(&runpod_cluster::DECLARATION) && is_new {
            found.push(gpu_count(plan, "gpu_count_per_pod").await);
            found.push(volumes(plan, "mounts", &plan.config["mounts"]["network"]).await);
        } else if is(&runpod_serverless_endpoint::DECLARATION)
            && (sets("gpu_pools") || sets("excluded_types"))
        {
            found.push(exclusions(plan).await);
        } else if is(&runpod_network_volume::DECLARATION) && is_new {
            MOVES
                .get(plan.session)
                .lock()
                .extend(plan.predecessor.clone().zip(Some(plan.config["data_center"].clone())));
            found.push(storage(plan).await);
        }
        found.into_iter().flatten().collect()
    }
}

fn refusal(attribute: &str, detail: String) -> Option<Diagnostic> {
    Some(Diagnostic::error(format!("Runpod would refuse `{attribute}`"), detail).on(attribute))
}

/// `None` for an id that is unset or unknown, or that the catalog doesn't have.
async fn entry(session: &Session, list: &'static Operation, id: &Value) -> Option<Value> {
    id.as_str()?;
    catalog::entries(session, list).await.iter().find(|entry| entry["id"] == *id).cloned()
}

fn ports(plan: &Plan) -> Option<Diagnostic> {
    let is_valid = |port: &str| {
        let (number, protocol) = port.trim().split_once('/').unwrap_or_default();
        number.parse::<NonZeroU16>().is_ok()
            && ["http", "tcp", "udp"].iter().any(|it| protocol.eq_ignore_ascii_case(it))
    };
    let invalid =
        plan.config["ports"].items().iter().filter_map(Value::as_str).find(|port| !is_valid(port))?;
    let detail = format!("{invalid:?} must be a port and a protocol, such as `8888/http` or `22/tcp`.");
    Some(Diagnostic::error("Invalid value for ports", detail).on("ports"))
}

async fn gpu_count(plan: &Plan<'_>, attribute: &str) -> Option<Diagnostic> {
    let planned = &plan.intent.state;
    let count = planned[attribute].as_i64()?;
    let cloud = if planned["cloud"].is_null() { "SECURE" } else { planned["cloud"].as_str()? };
    let fallbacks = &planned["fallback_gpu_type_ids"];
    let mut limits = Vec::new();
    for id in [&planned["gpu_type_id"]].into_iter().chain(fallbacks.items()) {
        let most =
            entry(plan.session, &LIST_GPU_TYPES, id).await?["maxCount"][&cloud.to_lowercase()].as_i64()?;
        if count <= most || fallbacks.is_unknown() {
            return None;
        }
        limits.push(if most == 0 { format!("no {id}") } else { format!("at most {most} of {id}") });
    }
    refusal(
        attribute,
        format!("It asks for {count}, and a machine in the {cloud} cloud has {}.", limits.join(", and ")),
    )
}

async fn vcpu_count(plan: &Plan<'_>) -> Option<Diagnostic> {
    let (flavor, count) = (&plan.config["cpu_type_id"], plan.config["vcpu_count"].as_i64()?);
    let range = &entry(plan.session, &LIST_CPU_TYPES, flavor).await?["vcpu"];
    let (least, most) = (range["min"].as_i64()?, range["max"].as_i64()?);
    refusal("vcpu_count", format!("It asks for {count}, and {flavor} comes with {least} to {most}."))
        .filter(|_| !(least..=most).contains(&count))
}

/// The data centers that the object is in or may come to be in. Empty if that is not narrowed.
fn data_centers<'a>(plan: &'a Plan) -> &'a [Value] {
    match (&plan.prior["data_center_id"], &plan.config["data_center_ids"]) {
        (current @ Value::String(_), _) => std::slice::from_ref(current),
        (_, listed) if listed.is_known() => listed.items(),
        _ => &[],
    }
}

async fn volumes(plan: &Plan<'_>, attribute: &str, mounts: &Value) -> Option<Diagnostic> {
    let mut allowed = data_centers(plan).to_vec();
    let is_free = allowed.is_empty() && mounts.items().len() < 2;
    for id in mounts.items().iter().filter(|_| !is_free).filter_map(|mount| mount["volume_id"].as_str()) {
        let home = home_of(plan.session, id).await?;
        if !allowed.is_empty() && !allowed.contains(&home) {
            let detail = format!(
                "The volume {id} is in {home}, and can be mounted only there, not in {}.",
                Value::List(allowed)
            );
            return refusal(attribute, detail);
        }
        allowed = vec![home];
    }
    None
}

/// The new volume's id is still unknown, so the Pod is judged by the volume that it mounts now.
fn moved_volume(plan: &Plan) -> Option<Diagnostic> {
    let (allowed, moves) = (&plan.config["data_center_ids"], MOVES.get(plan.session));
    let moves = moves.lock();
    let mounted = plan.prior["network_volumes"].items().iter();
    let mut homes =
        mounted.filter_map(|mount| moves.get(&*mount["volume_id"].text())).filter(|home| home.is_known());
    let follows = !plan.config["network_volumes"].is_known() && allowed.is_known() && !allowed.is_empty();
    let home = homes.find(|home| follows && !allowed.items().contains(home))?;
    refusal(
        "data_center_ids",
        format!("The Pod's volume moves to {home}, and can be mounted only there, not in {allowed}."),
    )
}

/// For a replacement, an id of something that doesn't exist.
async fn missing_reference(plan: &Plan<'_>) -> Option<Diagnostic> {
    let config = &plan.config;
    let mounted = |name: &'static str, read| {
        config[name].items().iter().map(move |mount| (name, read, &mount["volume_id"]))
    };
    let references = [
        ("template_id", &GET_TEMPLATE, &config["template_id"]),
        ("registry", &GET_REGISTRY, &config["registry"]),
    ];
    let mut references = Vec::from(references);
    references.extend(
        mounted("network_volumes", &GET_NETWORK_VOLUME).chain(mounted("global_volumes", &GET_GLOBAL_VOLUME)),
    );
    for (attribute, read, id) in
        references.into_iter().filter(|(.., id)| id.as_str().is_some_and(|id| !id.is_empty()))
    {
        let mut request = Request::new(read).with(Patience::Brief);
        request.parts.put("/path/id", id.clone());
        if plan.session.send(&request).await.is_err_and(|error| error.is_not_found()) {
            return refusal(attribute, format!("The account has no {id}."));
        }
    }
    None
}

async fn home_of(session: &Session, volume: &str) -> Option<Value> {
    let read = || async {
        let mut request = Request::new(&GET_NETWORK_VOLUME).with(Patience::Brief);
        request.parts.put("/path/id", volume.into());
        session.send(&request).await.unwrap_or_default().take("/dataCenter")
    };
    Some(HOMES.get_for(session, volume).get_or_init(read).await.clone()).filter(|home| !home.is_null())
}

async fn global_networking(plan: &Plan<'_>) -> Option<Diagnostic> {
    let allowed = data_centers(plan);
    if plan.config["global_networking"] != true.into() || allowed.is_empty() {
        return None;
    }
    for id in allowed {
        if entry(plan.session, &LIST_DATA_CENTERS, id).await?["globalNetwork"] != false.into() {
            return None;
        }
    }
    refusal("global_networking", format!("None of {} has global networking.", Value::List(allowed.to_vec())))
}

async fn storage(plan: &Plan<'_>) -> Option<Diagnostic> {
    let (center, tier) = (&plan.config["data_center"], &plan.config["type"]);
    let tiers = entry(plan.session, &LIST_DATA_CENTERS, center).await?.take("/networkVolumeTypes");
    match tiers.items() {
        [] => refusal("data_center", format!("{center} has no network volumes.")),
        offered if tier.as_str().is_some() && !offered.contains(tier) => {
            refusal("type", format!("{center} has only {tiers}."))
        }
        _ => None,
    }
}

async fn exclusions(plan: &Plan<'_>) -> Option<Diagnostic> {
    let (pools, excluded) = (&plan.config["gpu_pools"], &plan.config["excluded_types"]);
    if excluded.is_empty() || !excluded.is_known() || !pools.is_known() {
        return None;
    }
    let catalog = catalog::entries(plan.session, &LIST_GPU_TYPES).await;
    let is_excluded = |gpu: &&Value| excluded.items().iter().any(|id| id.text().trim() == gpu["id"].text());
    let (pooled, others): (Vec<_>, Vec<_>) =
        catalog.iter().partition(|gpu| pools.items().contains(&gpu["pool"]));
    if let Some(stray) = others.into_iter().find(is_excluded) {
        let detail = format!(
            "{} is not in {pools}, so it can't be excluded from them. Its pool is {}.",
            stray["id"], stray["pool"]
        );
        return refusal("excluded_types", detail);
    }
    let leaves_none = !pooled.is_empty() && pooled.iter().all(is_excluded);
    refusal("excluded_types", format!("It leaves no GPU type in {pools}.")).filter(|_| leaves_none)
}
