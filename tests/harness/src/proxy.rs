//! A server in front of another, which records each request and can change it or its answer.

use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::Value;

pub struct Proxy {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

/// A request on its way to the server, and then the answer on its way back.
pub struct Exchange {
    pub method: String,
    /// With its query.
    pub path: String,
    /// Null if there is none.
    pub request: Value,
    /// Setting it on the way there answers in the server's place.
    pub status: Option<u16>,
    pub answer: Value,
}

impl Exchange {
    /// Whether `METHOD PATH` starts with this.
    pub fn is(&self, start: &str) -> bool {
        format!("{} {}", self.method, self.path).starts_with(start)
    }
}

impl Proxy {
    /// `refuse` sees each request as `METHOD PATH BODY`, and may give a status that answers it.
    pub fn start(server: &str, refuse: impl Fn(&str) -> Option<u16> + Send + Sync + 'static) -> Self {
        Self::rewriting(server, move |exchange| exchange.status = refuse(&line(exchange)), |_| {})
    }

    /// For a server that speaks JSON.
    pub fn rewriting(
        server: &str,
        there: impl Fn(&mut Exchange) + Send + Sync + 'static,
        back: impl Fn(&mut Exchange) + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let this =
            Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let shared = Arc::new((server.to_owned(), client, this.requests.clone(), there, back));
        let app = Router::new().fallback(async move |request: Request| {
            let (server, client, requests, there, back) = &*shared;
            let (mut head, body) = request.into_parts();
            let request = parse(&axum::body::to_bytes(body, usize::MAX).await.unwrap());
            let (method, path) = (head.method.to_string(), head.uri.to_string());
            let mut exchange = Exchange { method, path, request, status: None, answer: Value::Null };
            requests.lock().unwrap().push(line(&exchange));
            there(&mut exchange);
            if exchange.status.is_none() {
                head.headers.remove("content-length");
                let onward =
                    client.request(head.method, format!("{server}{}", exchange.path)).headers(head.headers);
                let response = onward.body(print(&exchange.request)).send().await.unwrap();
                exchange.status = Some(response.status().as_u16());
                exchange.answer = parse(&response.bytes().await.unwrap());
                back(&mut exchange);
            }
            let status = StatusCode::from_u16(exchange.status.unwrap()).unwrap();
            (status, [("content-type", "application/json")], print(&exchange.answer)).into_response()
        });
        thread::spawn(|| {
            let served = async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await };
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(served)
        });
        this
    }

    /// Each as `METHOD PATH BODY`, as the client sent it.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn line(Exchange { method, path, request, .. }: &Exchange) -> String {
    format!("{method} {path} {}", print(request)).trim_end().to_owned()
}

fn parse(body: &[u8]) -> Value {
    serde_json::from_slice(body).unwrap_or_default()
}

fn print(body: &Value) -> String {
    if body.is_null() { String::new() } else { body.to_string() }
}
