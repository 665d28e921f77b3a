//! All that a sandbox holds, and the one path by which a request acts on it.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::api::logs::{Line, Reader};
use crate::api::{self, Answer, Call, View};
use crate::contract::{self, Operation};
use crate::faults::{Fault, Faults};
use crate::http::proxy::ProxiedRequest;
use crate::json::{after, remove};
use crate::keys::{ApiKey, MAIN_ACCOUNT};
use crate::lag::{self, Lag, Stale};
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
        Self { world: Mutex::new(World::new(options)), log_appended: watch::Sender::new(()) }
    }

    /// A control that panicked in a test has changed nothing, so its poison is ignored.
    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn append_log(&self, id: &str, line: &str) -> Result<(), Problem> {
        api::logs::append(self.world().store_mut(), id, line)?;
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
    /// The id of the account that its key acts for.
    pub account: String,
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
    pub key: ApiKey,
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
            _ if path.starts_with("/v1/") => Target::Unknown(Problem::new(410, "REST v1 has been retired.")),
            _ => contract::route(method, path)
                .map_or_else(Target::Unknown, |(found, ids)| Target::Rest(found, ids)),
        };
        let (method, path, query) = (method.into(), path.into(), query.into());
        let key = ApiKey::new("", MAIN_ACCOUNT);
        Self { key, method, path, query, body, last_event_id: None, target, faults: Vec::new() }
    }

    pub fn operation(&self) -> &'static str {
        match self.target {
            Target::Rest(operation, _) => &operation.id,
            Target::Graphql(_) => "graphql",
            Target::Unknown(_) => "",
        }
    }
}

/// What no other account can see or use up.
#[derive(Default)]
pub struct Account {
    pub store: Store,
    pub meter: Meter,
    lag: Lag,
}

#[derive(Default)]
pub struct World {
    pub options: Options,
    accounts: BTreeMap<String, Account>,
    pub faults: Faults,
    /// The request log and the writes still to land, by number of arrival.
    pub requests: BTreeMap<u64, LoggedRequest>,
    pub late: BTreeMap<u64, Request>,
    pub arrivals: u64,
    pub proxied: Vec<ProxiedRequest>,
    pub violations: Vec<String>,
}

impl World {
    fn new(options: Options) -> Self {
        let mut world = Self { options, ..Self::default() };
        world.account(MAIN_ACCOUNT);
        world
    }

    /// An account, which is opened at its first use.
    pub fn account(&mut self, id: &str) -> &mut Account {
        let others = self.accounts.len();
        let open = || Account { store: Store::new(id, others), ..Account::default() };
        self.accounts.entry(id.into()).or_insert_with(open)
    }

    /// The main account's objects.
    fn store(&self) -> &Store {
        &self.accounts[MAIN_ACCOUNT].store
    }

    pub fn store_mut(&mut self) -> &mut Store {
        &mut self.account(MAIN_ACCOUNT).store
    }

    pub fn read_log(&mut self, reader: &mut Reader) -> Vec<Line> {
        let store = &self.account(&reader.account).store;
        reader.read(store)
    }

    /// Executes a client's request, which unlike a control's can meet an object as it was before a write.
    pub fn serve(&mut self, request: &Request) -> Result<Answer, Problem> {
        let Target::Rest(_, ids) = &request.target else { return self.execute(request) };
        let (id, now, options) = (ids.first().map(String::as_str), Timestamp::now(), self.options.clone());
        let Account { store, lag, .. } = self.account(&request.key.account);
        if request.method == "GET" {
            if let Some((kind, reads @ 1..)) = id.and_then(|id| store.unseen.get_mut(id)) {
                *reads -= 1;
                return Err(kind.not_found());
            }
            let answer = lag::read_with(store, lag.seen_by(id, now), |store| run(store, &options, request));
            return self.checked(request, answer?);
        }
        let reads = request.faults.iter().find_map(|fault| match *fault {
            Fault::StaleReads { reads } => Some(reads),
            _ => None,
        });
        if let Some(object) = id.and_then(|id| store.any(id)).cloned() {
            lag.add(Stale { object, until: after(now, options.read_lag_ms), reads: reads.unwrap_or(0) }, now);
        }
        self.execute(request)
    }

    fn execute(&mut self, request: &Request) -> Result<Answer, Problem> {
        let options = self.options.clone();
        let answer = run(&mut self.account(&request.key.account).store, &options, request)?;
        self.checked(request, answer)
    }

    /// An answer that the document allows, or else a recorded violation.
    fn checked(&mut self, request: &Request, answer: Answer) -> Result<Answer, Problem> {
        if let (Target::Rest(operation, _), Answer::Json(status, body)) = (&request.target, &answer)
            && !self.options.unchecked_answers
            && let Err(errors) = operation.check_answer(*status, body)
        {
            let errors = errors.join("; ");
            return Err(self.violation(format!("{} answered against the document: {errors}", operation.id)));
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
        for account in self.accounts.values_mut() {
            account.store.unseen.clear();
            account.lag = Lag::default();
        }
    }

    pub fn call(&mut self, account: &str, method: &str, path: &str, body: Value) -> (u16, Value) {
        let mut request =
            Request::new(&method.to_uppercase(), path, Some(body).filter(|body| !body.is_null()));
        request.key.account = account.into();
        match self.execute(&request) {
            Ok(Answer::Json(status, body)) => (status, body),
            Ok(Answer::Markdown(text)) => (200, text.into()),
            Ok(Answer::Logs(mut reader)) => {
                (200, self.read_log(&mut reader).iter().map(|line| line.data()).collect())
            }
            Err(problem) => (problem.status, problem.body()),
        }
    }

    pub fn objects(&self, kind: Kind) -> Vec<Value> {
        self.store().all(kind).map(|object| self.inspect(object)).collect()
    }

    pub fn object(&self, kind: Kind, id: &str) -> Result<Value, Problem> {
        Ok(self.inspect(self.store().find(kind, id)?))
    }

    fn inspect(&self, object: &Object) -> Value {
        let mut shown =
            View { store: self.store(), options: &self.options, now: Timestamp::now() }.of(object);
        shown["hidden"] = object.hidden.clone();
        if let Some(parent) = &object.parent {
            shown["hidden"]["parentId"] = json!(parent);
        }
        shown
    }

    pub fn seed(&mut self, kind: Kind, id: Option<&str>, body: &Value) -> Result<Value, Problem> {
        if let Some(id) = id {
            refuse_if!(
                id.is_empty() || self.store().get(kind, id).is_some(),
                409 => "the id {id:?} is empty or taken"
            );
        }
        refuse_if!(!body.is_object(), "the body must be a JSON object");
        let options = self.options.clone().without_delays();
        let mut body = body.clone();
        // The API would refuse it, and a test that seeds a Pod seldom cares about its disk.
        if kind == Kind::Pod && body.get("disk").is_none() && body.get("templateId").is_none() {
            body["disk"] = json!(50);
        }
        let mut call = Call::new(self.store_mut(), &options, &body);
        call.chosen_id = id;
        api::seed(kind, &mut call)
    }

    pub fn remove(&mut self, kind: Kind, id: &str) -> Result<(), Problem> {
        self.store().find(kind, id)?;
        self.store_mut().delete(kind, id);
        Ok(())
    }

    pub fn set_stock(&mut self, gpu_type_id: &str, gpus: Option<u32>) -> Result<(), Problem> {
        api::hardware::gpu(gpu_type_id)?;
        match gpus {
            Some(gpus) => self.store_mut().stock.insert(gpu_type_id.into(), gpus),
            None => self.store_mut().stock.remove(gpu_type_id),
        };
        Ok(())
    }
}

/// Checks a request, and hands it to its handler.
fn run(store: &mut Store, options: &Options, request: &Request) -> Result<Answer, Problem> {
    let mut call = Call::new(store, options, request.body.as_ref().unwrap_or(&Value::Null));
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
    let mut answer = api::handle(operation, &mut call)?;
    api::activity::record(&mut call, operation, &answer);
    // The catalog's `tags` are another thing: plain words that describe an item.
    if let Answer::Json(_, body) = &mut answer
        && request.key.scopes.is_some()
        && operation.scope != Some("catalog:read")
    {
        hide_labels(body, &request.key);
    }
    Ok(answer)
}

/// An object shows its tags and its cost center only to a key that may read those.
fn hide_labels(answer: &mut Value, key: &ApiKey) {
    let is_labelled = answer.get("id").is_some();
    for (field, scope) in [("tags", "tags:read"), ("costCenter", "billing:read")] {
        if is_labelled && !key.has_scope(scope) {
            remove(answer, field);
        }
    }
    let lists = answer.as_object_mut().into_iter().flatten().filter_map(|(_, value)| value.as_array_mut());
    lists.flatten().for_each(|item| hide_labels(item, key));
}
