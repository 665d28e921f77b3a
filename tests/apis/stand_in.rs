//! A server on loopback whose whole behaviour is one function.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard};

use axum::body::Bytes;
use axum::extract::Query;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

pub struct StandIn<S> {
    pub url: String,
    state: Arc<Mutex<S>>,
    heard: Arc<Mutex<Vec<Heard>>>,
}

#[derive(Clone, Debug)]
pub struct Heard {
    pub method: String,
    pub path: String,
    pub query: BTreeMap<String, String>,
    pub headers: HeaderMap,
    pub text: String,
    /// Null unless it is JSON.
    pub body: Value,
}

impl Heard {
    pub fn steps(&self) -> Vec<&str> {
        self.path.split('/').skip(1).collect()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn number(&self, parameter: &str) -> Option<usize> {
        self.query.get(parameter).map(|text| text.parse().unwrap())
    }
}

impl<S: Send + 'static> StandIn<S> {
    pub fn start(state: S, answer: fn(&mut S, &Heard) -> Response) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let this = Self { url, state: Arc::new(Mutex::new(state)), heard: Arc::default() };
        let (state, log) = (this.state.clone(), this.heard.clone());
        let handler = move |method: Method, uri: Uri, headers: HeaderMap, bytes: Bytes| async move {
            let heard = Heard {
                method: method.to_string(),
                path: uri.path().to_owned(),
                query: Query::try_from_uri(&uri).unwrap().0,
                headers,
                text: String::from_utf8_lossy(&bytes).into_owned(),
                body: serde_json::from_slice(&bytes).unwrap_or_default(),
            };
            log.lock().unwrap().push(heard.clone());
            answer(&mut state.lock().unwrap(), &heard)
        };
        std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                let listener = tokio::net::TcpListener::from_std(listener).unwrap();
                axum::serve(listener, axum::Router::new().fallback(handler)).await.unwrap();
            });
        });
        this
    }

    pub fn state(&self) -> MutexGuard<'_, S> {
        self.state.lock().unwrap()
    }

    /// The requests since this was last called.
    pub fn heard(&self) -> Vec<Heard> {
        std::mem::take(&mut self.heard.lock().unwrap())
    }

    /// Those among them that are no GET, as `METHOD PATH`.
    pub fn writes(&self) -> Vec<String> {
        let writes = self.heard().into_iter().filter(|heard| heard.method != "GET");
        writes.map(|heard| format!("{} {}", heard.method, heard.path)).collect()
    }
}

pub fn reply(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), axum::Json(body)).into_response()
}

pub fn empty(status: u16) -> Response {
    StatusCode::from_u16(status).unwrap().into_response()
}

pub fn refuse(status: u16, message: &str) -> Response {
    reply(status, json!({ "message": message }))
}

pub fn with_header(mut response: Response, name: &'static str, value: impl ToString) -> Response {
    response.headers_mut().append(name, value.to_string().parse().unwrap());
    response
}

/// Sets each field of `changes` in `object`.
pub fn merge(object: &mut Value, changes: &Value) {
    for (name, value) in changes.as_object().into_iter().flatten() {
        object[name] = value.clone();
    }
}
