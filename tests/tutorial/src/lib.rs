//! Serves `kanban.yaml` from memory. It stores whatever fields it is sent, so a new one needs no code.

use std::collections::BTreeMap;
use std::io;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::{Map, Value};

/// The only value of `X-Api-Key` that is taken.
pub const KEY: &str = "tutorial-key";

#[derive(Clone, Default)]
pub struct Kanban(Arc<Mutex<Store>>);

#[derive(Default)]
pub struct Store {
    /// By path.
    pub objects: BTreeMap<String, Value>,
    last_id: u64,
}

impl Kanban {
    /// Serves until the process ends.
    pub fn serve(self, listener: TcpListener) -> io::Result<()> {
        listener.set_nonblocking(true)?;
        let app = Router::new().fallback(answer).with_state(self);
        let served = async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await };
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(served)
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn answer(
    State(kanban): State<Kanban>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    if headers.get("x-api-key").is_none_or(|key| key != KEY) {
        return StatusCode::UNAUTHORIZED.into_response();
    }
    match kanban.store().perform(&method, uri.path(), &body) {
        Ok((status, value)) => (status, Json(value)).into_response(),
        Err(status) => status.into_response(),
    }
}

impl Store {
    /// An `Err` is an answer without a body.
    fn perform(
        &mut self,
        method: &Method,
        path: &str,
        body: &str,
    ) -> Result<(StatusCode, Value), StatusCode> {
        let is_collection = path == "/boards"
            || path
                .strip_suffix("/cards")
                .is_some_and(|board| !board.contains("cards") && self.objects.contains_key(board));
        let prefix = format!("{path}/");
        let mut children = self.objects.iter().filter(|(it, _)| it.strip_prefix(&prefix).is_some());
        match (method.as_str(), self.objects.get(path)) {
            ("GET", Some(object)) => Ok((StatusCode::OK, object.clone())),
            ("PUT", Some(object)) => {
                Ok((StatusCode::OK, self.put(path.to_owned(), object["id"].clone(), body)?))
            }
            ("DELETE", Some(_)) if children.next().is_some() => Err(StatusCode::CONFLICT),
            ("DELETE", Some(_)) => {
                self.objects.remove(path);
                Err(StatusCode::NO_CONTENT)
            }
            ("GET", None) if is_collection => {
                let items = children.filter(|(it, _)| !it[prefix.len()..].contains('/'));
                Ok((StatusCode::OK, items.map(|(_, object)| object.clone()).collect()))
            }
            ("POST", None) if is_collection => {
                self.last_id += 1;
                Ok((
                    StatusCode::CREATED,
                    self.put(format!("{prefix}{}", self.last_id), self.last_id.into(), body)?,
                ))
            }
            _ => Err(StatusCode::NOT_FOUND),
        }
    }

    /// The body becomes the whole object, so a field that it leaves out is lost.
    fn put(&mut self, path: String, id: Value, body: &str) -> Result<Value, StatusCode> {
        let mut object: Map<_, _> = serde_json::from_str(body).map_err(|_| StatusCode::BAD_REQUEST)?;
        if !object.contains_key(if path.contains("cards") { "title" } else { "name" }) {
            return Err(StatusCode::UNPROCESSABLE_ENTITY);
        }
        object.insert("id".to_owned(), id);
        self.objects.insert(path, object.clone().into());
        Ok(object.into())
    }
}
