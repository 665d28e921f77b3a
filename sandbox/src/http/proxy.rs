//! Runpod's HTTP proxy, at `/proxy/{pod}/{port}/…` instead of a host for each port. It needs no key.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::any;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::json::{items, lists};
use crate::store::Kind;
use crate::world::{Shared, World};

/// A request that came to the proxy.
#[derive(Clone, Debug, Serialize)]
pub struct ProxiedRequest {
    pub pod_id: String,
    pub port: u16,
    /// As the container sees it.
    pub path: String,
    pub headers: BTreeMap<String, String>,
    pub status: u16,
    /// Tells the Pod's runs apart, since each maps the port anew. Null if the port was not mapped.
    #[serde(skip)]
    mapping: Value,
}

#[derive(Deserialize)]
struct Destination {
    pod_id: String,
    port: u16,
    #[serde(default)]
    path: String,
}

pub fn router() -> Router<Arc<Shared>> {
    Router::new()
        .route("/proxy/{pod_id}/{port}/", any(forward))
        .route("/proxy/{pod_id}/{port}/{*path}", any(forward))
}

async fn forward(
    State(shared): State<Arc<Shared>>,
    Path(to): Path<Destination>,
    headers: HeaderMap,
) -> StatusCode {
    let mut world = shared.world();
    let pod = world.object(Kind::Pod, &to.pod_id).unwrap_or_default();
    let is_it = |mapping: &&Value| mapping["private"] == to.port && mapping["type"] == "http";
    let mapping = items(&pod["runtime"]["ports"]).iter().find(is_it).cloned().unwrap_or_default();
    let status = if !lists(&pod["ports"], &format!("{}/http", to.port)) {
        StatusCode::NOT_FOUND
    } else if mapping.is_null() || is_loading(&world, &to.pod_id, &mapping) {
        StatusCode::BAD_GATEWAY
    } else {
        StatusCode::OK
    };
    let headers = headers
        .iter()
        .map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into()));
    world.proxied.push(ProxiedRequest {
        pod_id: to.pod_id,
        port: to.port,
        path: format!("/{}", to.path),
        headers: headers.collect(),
        status: status.as_u16(),
        mapping,
    });
    status
}

fn is_loading(world: &World, pod_id: &str, mapping: &Value) -> bool {
    let of_this_run =
        world.proxied.iter().filter(|earlier| earlier.pod_id == pod_id && earlier.mapping == *mapping);
    of_this_run.count() < world.options.loading_requests as usize
}
