//! All that a sandbox holds, and the one path by which a request acts on it.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::api::{self, Answer, Call, View};
use crate::contract::{self, Operation};
use crate::faults::{Fault, Faults};
use crate::problem::{Problem, refuse_if};
use crate::quota::Meter;
use crate::store::{Kind, Object, Store};
use crate::{Options, graphql};

/// What the server's thread and the controls share.
pub struct Shared {
    world: Mutex<World>,
    /// Wakes the open log streams.
    pub log_appended: watch::Sender<()>,
}

impl Shared {
    pub fn new(options: Options) -> Self {
        Self {
            world: Mutex::new(World { options, ..World::default() }),
            log_appended: watch::Sender::new(()),
        }
    }

    /// A control that panicked in a test has changed nothing, so its poison is ignored.
    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn append_log(&self, id: &str, line: &str) -> Result<(), Problem> {
        api::logs::append(&mut self.world().store, id, line)?;
        self.log_appended.send_replace(());
        Ok(())
    }
}

/// One entry of the request log.
#[derive(Clone, Debug, Serialize)]
pub struct LoggedRequest {
    /// The `operationId`, `graphql`, or empty for an unknown route.
    pub operation: String,
    /// The names, not the aliases, of a GraphQL request's root fields.
    pub fields: Vec<String>,
    pub method: String,
    pub path: String,
    /// The query string as it was sent.
    pub query: String,
    /// Null if there was none, and a string if it wasn't JSON.
    pub body: Value,
    /// Whether it asks for a change: a mutation, or a REST method other than GET.
    pub write: bool,
    /// None while it is in flight, and if its connection was dropped.
    pub status: Option<u16>,
    pub faults: Vec<Fault>,
}

/// A request, routed but not yet checked.
pub struct Request {
    pub method: String,
    pub path: String,
    pub query: String,
    pub body: Option<Value>,
    pub last_event_id: Option<String>,
    pub target: Target,
    pub faults: Vec<Fault>,
}

pub enum Target {
    Rest(&'static Operation, Vec<String>),
    Graphql(Result<graphql::Plan, String>),
    Unknown(Problem),
}

impl Request {
    pub fn new(method: &str, path_and_query: &str, body: Option<Value>) -> Self {
        let (path, query) = path_and_query.split_once('?').unwrap_or((path_and_query, ""));
        let target = match (method, path) {
            ("POST", "/graphql") => Target::Graphql(graphql::plan(body.as_ref().unwrap_or(&Value::Null))),
            _ => contract::route(method, path)
                .map_or_else(Target::Unknown, |(found, ids)| Target::Rest(found, ids)),
        };
        let (method, path, query) = (method.into(), path.into(), query.into());
        Self { method, path, query, body, last_event_id: None, target, faults: Vec::new() }
    }

    pub fn operation(&self) -> &'static str {
        match self.target {
            Target::Rest(operation, _) => &operation.id,
            Target::Graphql(_) => "graphql",
            Target::Unknown(_) => "",
        }
    }
}

#[derive(Default)]
pub struct World {
    pub options: Options,
    pub store: Store,
    pub faults: Faults,
    pub meter: Meter,
    /// The request log and the writes still to land, by number of arrival.
    pub requests: BTreeMap<u64, LoggedRequest>,
    pub late: BTreeMap<u64, Request>,
    pub arrivals: u64,
    pub violations: Vec<String>,
}

impl World {
    pub fn execute(&mut self, request: &Request) -> Result<Answer, Problem> {
        let mut call =
            Call::new(&mut self.store, &self.options, request.body.as_ref().unwrap_or(&Value::Null));
        call.faults = &request.faults;
        let (operation, ids) = match &request.target {
            Target::Rest(operation, ids) => (*operation, ids),
            Target::Graphql(plan) => return Ok(graphql::execute(plan, &mut call)),
            Target::Unknown(problem) => return Err(Problem::new(problem.status, &problem.detail)),
        };
        operation.check_body(request.body.as_ref())?;
        call.query = operation.read_query(&request.query)?;
        call.ids = ids;
        call.last_event_id = request.last_event_id.as_deref();
        let answer = api::handle(operation, &mut call)?;

        if let Answer::Json(status, body) = &answer
            && !self.options.unchecked_answers
            && let Err(errors) = operation.check_answer(*status, body)
        {
            return Err(self.violation(format!(
                "{} answered against the document: {}",
                operation.id,
                errors.join("; ")
            )));
        }
        Ok(answer)
    }

    /// Records a fault of the sandbox itself.
    pub fn violation(&mut self, what: String) -> Problem {
        eprintln!("SANDBOX BUG: {what}");
        let problem = Problem::new(500, format!("SANDBOX BUG: {what}"));
        self.violations.push(what);
        problem
    }

    /// Lets a late write take effect, if it hasn't yet. Nobody is left to hear the answer.
    pub fn land(&mut self, arrival: u64) {
        if let Some(request) = self.late.remove(&arrival) {
            let _ = self.execute(&request);
        }
    }

    pub fn clear_faults(&mut self) {
        self.faults = Faults::default();
        while let Some(&arrival) = self.late.keys().next() {
            self.land(arrival);
        }
        self.store.unseen.clear();
    }

    pub fn call(&mut self, method: &str, path: &str, body: Value) -> (u16, Value) {
        let request = Request::new(&method.to_uppercase(), path, Some(body).filter(|body| !body.is_null()));
        match self.execute(&request) {
            Ok(Answer::Json(status, body)) => (status, body),
            Ok(Answer::Logs(mut reader)) => {
                (200, reader.read(&self.store).iter().map(|line| line.data()).collect())
            }
            Err(problem) => (problem.status, problem.body()),
        }
    }

    pub fn objects(&self, kind: Kind) -> Vec<Value> {
        self.store.all(kind).map(|object| self.inspect(object)).collect()
    }

    pub fn object(&self, kind: Kind, id: &str) -> Result<Value, Problem> {
        Ok(self.inspect(self.store.find(kind, id)?))
    }

    fn inspect(&self, object: &Object) -> Value {
        let mut shown = View { store: &self.store, options: &self.options, now: Timestamp::now() }.of(object);
        shown["hidden"] = object.hidden.clone();
        if let Some(parent) = &object.parent {
            shown["hidden"]["parentId"] = json!(parent);
        }
        shown
    }

    pub fn seed(&mut self, kind: Kind, id: Option<&str>, body: &Value) -> Result<Value, Problem> {
        if let Some(id) = id {
            refuse_if!(
                id.is_empty() || self.store.get(kind, id).is_some(),
                409 => "the id {id:?} is empty or taken"
            );
        }
        refuse_if!(!body.is_object(), "the body must be a JSON object");
        let options = self.options.clone().without_delays();
        let mut call = Call::new(&mut self.store, &options, body);
        call.chosen_id = id;
        api::seed(kind, &mut call)
    }

    pub fn remove(&mut self, kind: Kind, id: &str) -> Result<(), Problem> {
        self.store.find(kind, id)?;
        self.store.delete(kind, id);
        Ok(())
    }

    pub fn set_stock(&mut self, gpu_type_id: &str, gpus: Option<u32>) -> Result<(), Problem> {
        api::hardware::gpu(gpu_type_id)?;
        match gpus {
            Some(gpus) => self.store.stock.insert(gpu_type_id.into(), gpus),
            None => self.store.stock.remove(gpu_type_id),
        };
        Ok(())
    }
}
