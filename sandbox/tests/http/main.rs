//! The sandbox as a client sees it, over HTTP.

mod accounts;
mod controls;
mod faults;
mod graphql;
mod live;
mod pods;
mod rules;
mod tour;

use std::io::{BufRead, BufReader};
use std::ops::Deref;

use runpod_sandbox::{Options, Sandbox};
use serde_json::{Value, json};
use ureq::http::{Request, Response};
use ureq::{Agent, Body};

const GPU: &str = "NVIDIA GeForce RTX 4090";
const NONE: Value = Value::Null;
const HOUR_MS: u32 = 3_600_000;

/// A sandbox with no delays, and a client for it.
struct Api(Sandbox);

impl Api {
    fn start() -> Self {
        Self(Sandbox::start(Options::default().without_delays()))
    }

    fn raw(&self, method: &str, path: &str, body: &Value) -> Result<Response<Body>, ureq::Error> {
        send(method, &format!("{}{path}", self.url()), &[("authorization", "Bearer key-1")], body)
    }

    fn send(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        read(self.raw(method, path, &body).unwrap())
    }

    #[track_caller]
    fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        let (status, answer) = self.send(method, path, body);
        assert!(status < 300, "{method} {path}: {answer}");
        answer
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.ok("GET", path, NONE)
    }

    /// Creates an object, and returns its id and its path.
    #[track_caller]
    fn create(&self, collection: &str, body: Value) -> (String, String) {
        let id = self.ok("POST", collection, body)["id"].as_str().unwrap().to_owned();
        (id.clone(), format!("{collection}/{id}"))
    }

    #[track_caller]
    fn refuses(&self, method: &str, path: &str, body: Value, status: u16, words: &str) {
        let (answered, problem) = self.send(method, path, body);
        assert!(
            answered == status && problem.to_string().contains(words),
            "{method} {path}: {answered} {problem}"
        );
    }

    fn events(&self, path: &str) -> impl Iterator<Item = String> + use<> {
        lines_of(self.raw("GET", path, &NONE).unwrap())
    }
}

impl Deref for Api {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

fn send(
    method: &str,
    url: &str,
    headers: &[(&str, &str)],
    body: &Value,
) -> Result<Response<Body>, ureq::Error> {
    let agent: Agent =
        Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None).build().into();
    let request = Request::builder().method(method).uri(url);
    let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    if body.is_null() {
        agent.run(request.body(()).unwrap())
    } else {
        agent.run(request.header("content-type", "application/json").body(body.to_string()).unwrap())
    }
}

fn read(mut response: Response<Body>) -> (u16, Value) {
    let text = response.body_mut().read_to_string().unwrap();
    (response.status().as_u16(), serde_json::from_str(&text).unwrap_or(json!(text)))
}

/// The `line` of each event of a log stream, or `broken` where it breaks.
fn lines_of(response: Response<Body>) -> impl Iterator<Item = String> {
    BufReader::new(response.into_body().into_reader()).lines().filter_map(|line| {
        let Ok(line) = line else { return Some("broken".into()) };
        let data: Value = serde_json::from_str(line.strip_prefix("data: ")?).unwrap();
        data["line"].as_str().map(Into::into)
    })
}

fn with(mut base: Value, fields: Value) -> Value {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    base
}

fn pod(fields: Value) -> Value {
    with(json!({"name": "p", "image": "i", "disk": 50, "gpu": {"id": GPU, "count": 1}}), fields)
}

fn endpoint(fields: Value) -> Value {
    let scaling = json!({"type": "QUEUE_DELAY", "queueDelay": 4});
    with(
        json!({"name": "e", "image": "i", "type": "QUEUE", "scaling": scaling, "gpu": {"pools": ["ADA_24"]}}),
        fields,
    )
}

fn cluster(fields: Value) -> Value {
    with(
        json!({
            "name": "c", "type": "SLURM", "compute": {"gpuTypeId": GPU, "gpuCountPerPod": 2, "podCount": 2},
        }),
        fields,
    )
}

fn volume() -> Value {
    json!({"name": "v", "size": 10, "dataCenter": "EU-RO-1"})
}

/// One field of each item of a list.
fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
