//! Start, stop, restart and terminate, by an action or by `runpod_pod_action`. A call succeeds if the Pod is where
//! the call would put it, whether it was there already or the answer was lost.

use std::collections::HashMap;

use generated::operations::POD_ACTION;
use parking_lot::Mutex;
use tfsmith_runtime::engine::write::Recovery;
use tfsmith_runtime::engine::{Apply, Behaviour, Verb, Watch};
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::Store;
use tfsmith_runtime::{ApiError, Result, async_trait};
use tokio::time::Instant;

use super::boot;
use super::old_run::LONGEST_LINGER;
use super::pod::NewRun;

/// How often a start or a stop is sent while reads say that it is still needed.
const TRIES: u32 = 5;

/// By id, each Pod as it was before its restart. Nothing else can show that a lost restart arrived.
const BEFORE_RESTART: Store<Mutex<HashMap<String, Value>>> = Store::named("Pods before a restart");

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Start,
    Stop,
    Restart,
    Terminate,
}

impl Action {
    fn of(apply: &Apply) -> Option<Self> {
        let fixed = apply.resource.create.fixed.iter().find(|(pointer, _)| *pointer == "/body/action");
        match fixed.map_or_else(|| apply.planned["action"].clone(), |(_, action)| action.value()).as_str()? {
            "start" => Some(Self::Start),
            "stop" => Some(Self::Stop),
            "restart" => Some(Self::Restart),
            "terminate" => Some(Self::Terminate),
            _ => None,
        }
    }
}

pub struct PodCalls;

#[async_trait]
impl Behaviour for PodCalls {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.create.operation.name == POD_ACTION.name
    }

    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        let id = &apply.planned["pod_id"];
        if apply.verb != Verb::Delete
            && Action::of(apply) == Some(Action::Restart)
            && let Ok(pod) = boot::read(apply, id).await
        {
            BEFORE_RESTART.get(&apply.session).lock().insert(id.text().into_owned(), pod);
        }
        Ok(())
    }

    async fn recover_call(
        &self,
        apply: &mut Apply,
        error: &ApiError,
        tries: u32,
    ) -> Result<Option<Recovery>> {
        let is_lost = error.may_have_happened();
        // A 409 with a hint is a limit of the plan. Any other says that the status forbids the call.
        let is_conflict = error.status() == Some(409);
        match Action::of(apply) {
            Some(Action::Restart) if is_conflict && error.hint.is_some() => Err(apply
                .failed(error)
                .and("A restart that meets a limit leaves the Pod stopped. Start it once there is room.")),
            Some(Action::Restart) if is_lost => find_restart(apply, error).await,
            Some(Action::Terminate) if is_lost => {
                let is_gone = match boot::read(apply, &apply.planned["pod_id"]).await {
                    Ok(pod) => pod["status"].as_str() == Some("TERMINATED"),
                    Err(error) => error.is_not_found(),
                };
                Ok(is_gone.then_some(Recovery::Done(Value::Null)))
            }
            Some(action @ (Action::Start | Action::Stop))
                if is_lost || is_conflict && error.hint.is_none() =>
            {
                look_again(apply, error, action, tries).await
            }
            _ => Ok(None),
        }
    }

    fn watch(&self, apply: &Apply, answer: &Value) -> Option<Box<dyn Watch>> {
        matches!(Action::of(apply), Some(Action::Start | Action::Restart))
            .then(|| NewRun::watch(apply, answer))
    }
}

/// A second start or stop does no harm, so it is sent until a read shows that it isn't needed.
async fn look_again(
    apply: &mut Apply,
    error: &ApiError,
    action: Action,
    tries: u32,
) -> Result<Option<Recovery>> {
    if let Ok(pod) = boot::read(apply, &apply.planned["pod_id"]).await
        && boot::is_stopped(&pod) == (action == Action::Stop)
    {
        if tries == 1 && !error.may_have_happened() {
            // The call began no run, so the current one is the one to wait for.
            apply.disrupted_at = None;
        }
        return Ok(Some(Recovery::Done(pod)));
    }
    if tries == TRIES {
        return Ok(None);
    }
    apply.pause(tries, &error.to_string()).await?;
    Ok(Some(Recovery::SendAgain))
}

/// A second restart would wipe the disk again, so this only looks for a sign of the first.
async fn find_restart(apply: &Apply, error: &ApiError) -> Result<Option<Recovery>> {
    let id = &apply.planned["pod_id"];
    let Some(before) = BEFORE_RESTART.get(&apply.session).lock().remove(&*id.text()) else { return Ok(None) };
    let uptime = |pod: &Value| pod["runtime"]["uptime"].as_f64();
    let is_newer = |pod: &Value| {
        pod["startedAt"] != before["startedAt"] || uptime(pod).is_some() && uptime(pod) < uptime(&before)
    };
    let deadline = apply.deadline.min(Instant::now() + LONGEST_LINGER);
    for polls in 0.. {
        if let Some(pod) = boot::read(apply, id).await.ok().filter(is_newer) {
            return Ok(Some(Recovery::Done(pod)));
        }
        if Instant::now() >= deadline || apply.pause(polls, &error.to_string()).await.is_err() {
            break;
        }
    }
    Ok(None)
}
