//! The server: takes each request through the key check, the quota and its faults.

mod controls;
pub mod proxy;
mod reply;

use std::sync::Arc;
use std::time::Duration;
use std::{io, net, thread};

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::Response;
use axum::serve::ListenerExt;
use jiff::Timestamp;
use serde_json::Value;
use tokio::sync::oneshot;

use crate::faults::{Fault, When};
use crate::keys::{ApiKey, MAIN_ACCOUNT};
use crate::options::Graphql;
use crate::problem::{Problem, refuse_if};
use crate::quota::Headers;
use crate::world::{LoggedRequest, Request, Shared, Target, World};
use reply::Reply;

const BODY_LIMIT: usize = 1_048_576;
pub const POD_BODY_LIMIT: usize = 102_400;
/// A body over its limit is still read up to this size, so that the client gets to hear the 413.
const READ_LIMIT: usize = 32 * BODY_LIMIT;

/// Serves in a new thread until the sender of `stopped` is dropped.
pub fn spawn(
    listener: net::TcpListener,
    shared: Arc<Shared>,
    stopped: oneshot::Receiver<()>,
) -> io::Result<thread::JoinHandle<()>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    // This fails only on a connection that is already closed.
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let app = controls::router().merge(proxy::router()).fallback(receive).with_state(shared);
    thread::Builder::new().name("runpod-sandbox".into()).spawn(move || {
        runtime.spawn(axum::serve(listener, app).into_future());
        let _ = runtime.block_on(stopped);
    })
}

async fn receive(State(shared): State<Arc<Shared>>, head: Parts, body: Body) -> Response {
    let Ok(bytes) = to_bytes(body, READ_LIMIT).await else {
        return Reply::from(Problem::new(413, "request body too large")).into_response(&shared);
    };
    let envelope = Envelope::read(&head, &bytes);
    let body = (!bytes.is_empty()).then(|| {
        serde_json::from_slice(&bytes).unwrap_or_else(|_| Value::from(String::from_utf8_lossy(&bytes)))
    });
    let path = head.uri.path_and_query().map_or("", |path| path.as_str());
    let mut request = Request::new(head.method.as_str(), path, body);
    request.last_event_id = header(&head, "last-event-id").map(Into::into);

    // In a task of its own, a request takes effect even if its client hangs up.
    let reply = tokio::spawn(process(Arc::clone(&shared), envelope, request)).await;
    reply
        .unwrap_or_else(|panic| shared.world().violation(format!("{path}: {panic}")).into())
        .into_response(&shared)
}

/// What the headers say about a request.
struct Envelope {
    key: String,
    is_json: bool,
    size: usize,
}

impl Envelope {
    fn read(head: &Parts, body: &[u8]) -> Self {
        let bearer =
            header(head, "authorization").and_then(|value| value.strip_prefix("Bearer ")).map(Into::into);
        let query = head.uri.query().filter(|_| head.uri.path() == "/graphql").unwrap_or_default();
        let in_query = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "api_key");
        Self {
            key: bearer.or(in_query.map(|(_, key)| key.into_owned())).unwrap_or_default(),
            is_json: header(head, "content-type").is_some_and(|value| value.starts_with("application/json")),
            size: body.len(),
        }
    }
}

fn header<'a>(head: &'a Parts, name: &str) -> Option<&'a str> {
    head.headers.get(name)?.to_str().ok()
}

async fn process(shared: Arc<Shared>, envelope: Envelope, mut request: Request) -> Reply {
    let mut headers = Headers::new();
    let (arrival, admitted, mut latency, graphql) = {
        let mut world = shared.world();
        let declared = world.options.key.iter().rfind(|declared| declared.key == envelope.key);
        request.key = declared.cloned().unwrap_or_else(|| ApiKey::new(&envelope.key, MAIN_ACCOUNT));
        let admitted = admit(&mut world, &envelope, &request, &mut headers);
        (
            arrive(&mut world, &mut request, admitted.is_ok()),
            admitted,
            world.options.latency_ms,
            world.options.graphql,
        )
    };
    if graphql == Graphql::Hangs && request.operation() == "graphql" {
        return std::future::pending().await;
    }
    let mut answer_delay = 0;
    for fault in &request.faults {
        match *fault {
            Fault::Latency { ms } => latency = latency.saturating_add(ms),
            Fault::SlowAnswer { ms } => answer_delay = ms,
            _ => {}
        }
    }

    pause(latency).await;
    let mut reply = admitted.map_or_else(Reply::from, |()| answer(&shared, arrival, &envelope.key, request));
    pause(answer_delay).await;

    if let Some(logged) = shared.world().requests.get_mut(&arrival) {
        logged.status = reply.status();
    }
    reply.headers.extend(headers);
    reply
}

/// The checks that come before the handler, in the service's order.
fn admit(
    world: &mut World,
    envelope: &Envelope,
    request: &Request,
    headers: &mut Headers,
) -> Result<(), Problem> {
    let is_retired = request.operation() == "graphql" && world.options.graphql == Graphql::Off;
    refuse_if!(is_retired, 410 => "The GraphQL API has been retired.");
    let is_declared = world.options.key.contains(&request.key);
    let wrong_key = !is_declared && world.options.api_key.as_ref().is_some_and(|key| *key != envelope.key);
    refuse_if!(envelope.key.is_empty() || wrong_key, 401 => "missing or invalid API key");
    if request.path.starts_with("/v2/") {
        let quotas = world.options.quota.clone();
        world.account(&request.key.account).meter.admit(&quotas, Timestamp::now(), headers)?;
    }
    if let Target::Rest(operation, _) = request.target {
        let is_allowed = operation.scope.is_none_or(|scope| request.key.has_scope(scope));
        refuse_if!(!is_allowed, 403 => "this API key is not allowed to do this");
    }
    let limit = if request.operation() == "createPod" { POD_BODY_LIMIT } else { BODY_LIMIT };
    refuse_if!(envelope.size > limit, 413 => "request body exceeds {limit} bytes");
    if envelope.size > 0 && !envelope.is_json {
        return Err(Problem::invalid(vec!["$: Content-Type must be application/json".into()]));
    }
    Ok(())
}

/// Draws the request's faults, logs it, and returns its number.
fn arrive(world: &mut World, request: &mut Request, admitted: bool) -> u64 {
    let (family, fields, write) = match &request.target {
        Target::Graphql(Ok(plan)) => ("graphql", plan.root_fields(), plan.is_mutation),
        Target::Graphql(Err(_)) => ("graphql", Vec::new(), false),
        _ => ("rest", Vec::new(), request.method != "GET"),
    };
    if admitted {
        let names = ["any", family, request.operation()].into_iter().chain(fields.iter().map(String::as_str));
        request.faults = world.faults.draw(&names.collect::<Vec<_>>());
    }
    world.arrivals += 1;
    let logged = LoggedRequest {
        operation: request.operation().into(),
        fields,
        account: request.key.account.clone(),
        method: request.method.clone(),
        path: request.path.clone(),
        query: request.query.clone(),
        body: request.body.clone().unwrap_or_default(),
        write,
        status: None,
        faults: request.faults.clone(),
    };
    world.requests.insert(world.arrivals, logged);
    world.arrivals
}

fn answer(shared: &Arc<Shared>, arrival: u64, key: &str, request: Request) -> Reply {
    let mut world = shared.world();
    let failure = request.faults.iter().find_map(|fault| Some((fault, fault.failure()?)));
    let Some((fault, when)) = failure else {
        return Reply::new(world.serve(&request), &request.faults);
    };
    let real = (when == When::After).then(|| Reply::new(world.serve(&request), &request.faults));
    let reply = Reply::failure(fault, &request, key, real);
    if let When::Late { ms } = when {
        world.late.insert(arrival, request);
        let shared = Arc::clone(shared);
        tokio::spawn(async move {
            pause(ms).await;
            shared.world().land(arrival);
        });
    }
    reply
}

async fn pause(milliseconds: u32) {
    // Even a sleep of zero waits for the timer's next tick.
    if milliseconds > 0 {
        tokio::time::sleep(Duration::from_millis(milliseconds.into())).await;
    }
}
