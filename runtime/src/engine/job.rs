//! Follows the jobs that a write answers with. They are noted in private state until they end, so that a run
//! after Ctrl-C waits for the same jobs and doesn't start others.

use serde::{Deserialize, Serialize};
use tfsmith_model::{Jobs, Resource, Value};
use tokio::time::Instant;

use super::context::{Apply, Private, Slot, Verb};
use crate::http::{Answer, ApiError, Request};
use crate::mapping::{from_api, keys};
use crate::session::Session;
use crate::{Result, remote};

pub const UNFINISHED: Slot<Unfinished> = Slot::named("jobs");

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unfinished {
    /// For each job, the path parameters of its read.
    pub jobs: Vec<Value>,
    /// Whether they make the object.
    pub is_create: bool,
    /// Whether a read has found the first of them.
    pub is_seen: bool,
}

pub enum Ending {
    Succeeded,
    Failed(String),
    /// The time was up, or Terraform was interrupted.
    StillRunning(String),
}

/// The jobs in the answer's body, or else the one that a 202 points at.
pub fn named_in(session: &Session, request: &Request, answer: &Answer) -> Vec<Value> {
    let Some(Jobs { read, .. }) = session.provider.api.jobs else { return Vec::new() };
    let mut ids = Vec::new();
    for pointer in request.operation.jobs {
        match answer.body.at(pointer).into_owned() {
            Value::List(several) => ids.extend(several),
            one => ids.push(one),
        }
    }
    ids.retain(|id| !id.is_empty());
    if ids.is_empty() && answer.is_only_accepted() {
        ids.extend(answer.located_key(read.path).map(Value::from));
    }
    let path_of = |id| {
        let mut path: Value =
            read.path_parameters().map(|it| (it, request.parts["path"][it].clone())).collect();
        path.set(read.path_parameters().last().unwrap_or_default(), id);
        path
    };
    ids.into_iter().map(path_of).collect()
}

/// Waits for the jobs of a write that this apply has just made.
pub async fn await_all(apply: &mut Apply, jobs: Vec<Value>) -> Result<()> {
    let is_create = apply.verb == Verb::Create;
    apply.private.set(&UNFINISHED, Unfinished { jobs, is_create, is_seen: false });
    apply.report("Waiting for the API's job");
    let Apply { session, resource, state, private, deadline, .. } = apply;
    match follow(session, resource, state, private, *deadline).await {
        Ok(Ending::Succeeded) => Ok(()),
        Ok(Ending::Failed(why)) => Err(apply.error(why)),
        Ok(Ending::StillRunning(status)) => Err(apply.gave_up().and(status)),
        Err(error) => Err(apply.failed(&error)),
    }
}

/// Polls the unfinished jobs in turn. If only they know the object's key, it goes into `state`, which becomes
/// null if they end without one.
pub async fn follow(
    session: &Session,
    resource: &Resource,
    state: &mut Value,
    private: &mut Private,
    deadline: Instant,
) -> Result<Ending, ApiError> {
    let Some(rules) = &session.provider.api.jobs else { return Ok(Ending::Succeeded) };
    let mut polls = 0;
    let ending = loop {
        let Unfinished { jobs, is_seen, .. } = private.get(&UNFINISHED);
        let Some(path) = jobs.first() else { break Ending::Succeeded };
        let name =
            format!("The job {}", path[rules.read.path_parameters().last().unwrap_or_default()].text());
        let mut request = Request::new(rules.read);
        // A job is known to the server that started it.
        request.server = resource.create.operation.server.or(request.server);
        request.parts.set("path", path.clone());
        let has_ended = match session.send(&request).await.map(|mut answer| answer.take(rules.job)) {
            Ok(job) => {
                private.edit(&UNFINISHED, |unfinished| unfinished.is_seen = true);
                take_key(rules, resource, &job, state);
                if rules.fail.is_some_and(|fail| fail.holds(&job)) {
                    break Ending::Failed(failure(rules, &name, &job));
                }
                rules.until.holds(&job)
            }
            // The API has forgotten a job that it once knew, and the object's own read will tell what it did.
            Err(error) if error.is_not_found() && is_seen => true,
            Err(error) if error.is_transient() || session.stop.is_requested() => false,
            Err(error) => return Err(error),
        };
        if has_ended {
            private.edit(&UNFINISHED, |unfinished| drop(unfinished.jobs.remove(0)));
            continue;
        }
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() || session.stop.is_requested() {
            return Ok(Ending::StillRunning(format!("{name} goes on, and the next run will wait for it.")));
        }
        session.stop.sleep(remote::poll_interval(polls).min(left)).await;
        polls += 1;
    };
    private.set(&UNFINISHED, Unfinished::default());
    if state.is_null() || keys::are_complete(resource, state) {
        return Ok(ending);
    }
    *state = Value::Null;
    let nameless = "The job ended without naming the object that it made. If there is one, import it.";
    Ok(if let Ending::Succeeded = ending { Ending::Failed(nameless.to_owned()) } else { ending })
}

fn take_key(rules: &Jobs, resource: &Resource, job: &Value, state: &mut Value) {
    if let (Some(pointer), Some(key)) = (rules.creates, resource.key_attributes().last())
        && !state.is_null()
        && state[key.name].is_null()
    {
        state.set(key.name, from_api::scalar(&key.kind, &job.at(pointer)));
    }
}

fn failure(rules: &Jobs, name: &str, job: &Value) -> String {
    match rules.message.map(|pointer| job.at(pointer)).filter(|message| !message.is_empty()) {
        Some(message) => format!("{name} failed: {}", message.text()),
        None => format!("{name} failed, since {}.", rules.fail.unwrap_or(rules.until)),
    }
}
