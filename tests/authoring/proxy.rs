//! A server in front of the small API, which records each request and can answer in its place.

use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub struct Proxy {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Proxy {
    /// `interfere` sees each request as `METHOD PATH BODY`, and may give a status that answers it.
    pub fn start(server: &str, interfere: impl Fn(&str) -> Option<u16> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let this =
            Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let shared = Arc::new((server.to_owned(), this.requests.clone(), interfere));
        let app = Router::new().fallback(async move |request: Request| {
            let (server, requests, interfere) = &*shared;
            let (head, body) = request.into_parts();
            let body = axum::body::to_bytes(body, usize::MAX).await.unwrap();
            let line = format!("{} {} {}", head.method, head.uri, String::from_utf8_lossy(&body));
            requests.lock().unwrap().push(line.clone());
            if let Some(status) = interfere(&line) {
                return StatusCode::from_u16(status).unwrap().into_response();
            }
            let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
            let onward = client.request(head.method, format!("{server}{}", head.uri)).headers(head.headers);
            Response::from(onward.body(body).send().await.unwrap()).into_response()
        });
        thread::spawn(|| {
            let served = async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await };
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(served)
        });
        this
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}
