//! The library's controls over HTTP, under `/_sandbox/`. They need no key and are not logged.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::api::{boot, endpoints, logs};
use crate::json::merge;
use crate::problem::{Problem, refuse_if};
use crate::world::Shared;
use crate::{Chaos, Fate, Kind, MAIN_ACCOUNT, Rule};

type Sandbox = State<Arc<Shared>>;
type Control<T = ()> = Result<T, Problem>;

pub fn router() -> Router<Arc<Shared>> {
    let controls = Router::new()
        .route("/call", post(call))
        .route("/objects/{kind}", get(objects).post(seed_many))
        .route("/objects/{kind}/{id}", get(object).put(seed).delete(remove))
        .route("/logs/{id}", put(seed_logs).post(append_log))
        .route("/fate/{id}", put(set_fate))
        .route("/idle/{id}", put(let_idle))
        .route("/stock/{id}", put(set_stock))
        .route("/options", get(options).patch(configure))
        .route("/faults", post(inject).delete(async |shared: Sandbox| shared.world().clear_faults()))
        .route("/chaos", put(chaos))
        .route("/requests", get(requests).delete(async |shared: Sandbox| shared.world().requests.clear()))
        .route("/proxied", get(async |shared: Sandbox| Json(shared.world().proxied.clone())))
        .route("/violations", get(async |shared: Sandbox| Json(shared.world().violations.clone())));
    Router::new().nest("/_sandbox", controls)
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (StatusCode::from_u16(self.status).unwrap_or(StatusCode::BAD_REQUEST), Json(self.body()))
            .into_response()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ApiCall {
    method: String,
    path: String,
    #[serde(default)]
    body: Value,
    account: Option<String>,
}

async fn call(shared: Sandbox, Json(call): Json<ApiCall>) -> Json<Value> {
    let account = call.account.as_deref().unwrap_or(MAIN_ACCOUNT);
    let (status, body) = shared.world().call(account, &call.method, &call.path, call.body);
    Json(json!({"status": status, "body": body}))
}

async fn objects(shared: Sandbox, Path(kind): Path<Kind>) -> Json<Vec<Value>> {
    Json(shared.world().objects(kind))
}

async fn object(shared: Sandbox, Path((kind, id)): Path<(Kind, String)>) -> Control<Json<Value>> {
    shared.world().object(kind, &id).map(Json)
}

async fn seed(
    shared: Sandbox,
    Path((kind, id)): Path<(Kind, String)>,
    body: Json<Value>,
) -> Control<Json<Value>> {
    shared.world().seed(kind, Some(&id), &body).map(Json)
}

async fn seed_many(
    shared: Sandbox,
    Path(kind): Path<Kind>,
    bodies: Json<Vec<Value>>,
) -> Control<Json<Value>> {
    let mut world = shared.world();
    bodies.iter().map(|body| Ok(world.seed(kind, None, body)?["id"].take())).collect::<Control<_>>().map(Json)
}

async fn remove(shared: Sandbox, Path((kind, id)): Path<(Kind, String)>) -> Control {
    shared.world().remove(kind, &id)
}

async fn seed_logs(shared: Sandbox, Path(id): Path<String>, Json(count): Json<usize>) -> Control {
    logs::seed(shared.world().store_mut(), &id, count)
}

async fn append_log(shared: Sandbox, Path(id): Path<String>, Json(line): Json<String>) -> Control {
    shared.append_log(&id, &line)
}

async fn set_fate(shared: Sandbox, Path(id): Path<String>, Json(fate): Json<Fate>) -> Control {
    boot::set_fate(shared.world().store_mut(), &id, fate)
}

async fn let_idle(shared: Sandbox, Path(id): Path<String>, Json(days): Json<u32>) -> Control {
    endpoints::let_idle(shared.world().store_mut(), &id, days)
}

async fn set_stock(shared: Sandbox, Path(id): Path<String>, Json(gpus): Json<Option<u32>>) -> Control {
    shared.world().set_stock(&id, gpus)
}

async fn options(shared: Sandbox) -> Json<Value> {
    Json(json!(shared.world().options))
}

async fn configure(shared: Sandbox, Json(changes): Json<Value>) -> Control {
    refuse_if!(!changes.is_object(), "the body must be a JSON object");
    let mut world = shared.world();
    let mut options = json!(world.options);
    merge(&mut options, &changes);
    world.options =
        serde_json::from_value(options).map_err(|error| Problem::bad_request(error.to_string()))?;
    Ok(())
}

async fn inject(shared: Sandbox, Json(rule): Json<Rule>) -> Control {
    shared.world().faults.add(rule)
}

async fn chaos(shared: Sandbox, Json(chaos): Json<Chaos>) -> Control {
    shared.world().faults.set_chaos(chaos)
}

async fn requests(shared: Sandbox) -> Json<Value> {
    Json(shared.world().requests.values().map(|request| json!(request)).collect())
}
