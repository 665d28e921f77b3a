//! An attribute, such as "running or stopped", that is reached through calls of its own.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Call, Resource, Transition, Value};
use tokio::time::Instant;

use super::keep_trying;
use crate::engine::write::{self, Recovery, Write};
use crate::engine::{Apply, Behaviour, Comparison, Decision, Plan, Reading, Verb, Verdict, Watch, wait};
use crate::http::{ApiError, Request};
use crate::{Diagnostic, Result};

/// How often a call such as start or stop is tried while the object is not ready for it.
const TRIES: u32 = 8;

pub struct RunState;

#[async_trait]
impl Behaviour for RunState {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.run_state.is_some()
    }

    /// State keeps the wish while the object is in that state or on its way, and otherwise shows the status.
    fn observe(&self, reading: &mut Reading) {
        let Some(run_state) = reading.resource.run_state else { return };
        let wanted = &reading.prior[run_state.attribute];
        let is_elsewhere = towards(reading.resource, wanted).is_none()
            || needed(reading.resource, wanted, &reading.object).is_some();
        if wanted.as_str().is_some() && is_elsewhere {
            reading.state.set(run_state.attribute, reading.object.at(run_state.status).into_owned());
        }
    }

    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        if comparison.resource.run_state.is_some_and(|run_state| run_state.attribute == attribute.name) {
            decision.step =
                comparison.new_value(attribute).map(|wanted| comparison.step_to(attribute, wanted));
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let warning = |(attribute, transition): (&Attribute, &Transition)| {
            let summary = format!("Making {} {} destroys data", plan.object(), transition.to.value().text());
            Some(Diagnostic::warning(summary, transition.data_loss?).on(attribute.name))
        };
        Vec::from_iter(planned_transition(plan).filter(|_| plan.is_in_place()).and_then(warning))
    }

    async fn follow_up(&self, apply: &mut Apply, object: &mut Value) -> Result<()> {
        if let Some(transition) = due(apply, object).filter(|_| is_planned(apply)) {
            make(apply, transition, object).await?;
        }
        Ok(())
    }

    fn watch(&self, apply: &Apply, answer: &Value) -> Option<Box<dyn Watch>> {
        let was_moved_by_others = !is_planned(apply) && due(apply, answer).is_some();
        was_moved_by_others.then(|| Box::new(LeaveAsItIs) as _)
    }
}

/// Brings the object to a run state that the configuration doesn't name.
pub async fn bring_to(apply: &mut Apply, wanted: &Value, object: &mut Value) -> Result<()> {
    match needed(apply.resource, wanted, object) {
        Some(transition) => make(apply, transition, object).await,
        None => Ok(()),
    }
}

async fn make(apply: &mut Apply, transition: &'static Transition, object: &mut Value) -> Result<()> {
    apply.is_disrupted = true;
    *object = write::perform(apply, &mut Move { transition, tries: 0, pauses: 0 }).await?;
    Ok(())
}

/// Whether the plan showed a change of the run state. If someone has started or stopped the object since the
/// plan, undoing that is for the next plan to show.
fn is_planned(apply: &Apply) -> bool {
    apply.verb == Verb::Create || apply.resource.run_state.is_some_and(|it| apply.changes(it.attribute))
}

fn due(apply: &Apply, object: &Value) -> Option<&'static Transition> {
    needed(apply.resource, &apply.planned[apply.resource.run_state?.attribute], object)
}

/// No call is made, so there is nothing to wait for.
struct LeaveAsItIs;

#[async_trait]
impl Watch for LeaveAsItIs {
    async fn judge(&mut self, _: &mut Apply, _: &Value, verdict: &mut Verdict) {
        *verdict = Verdict::Ready;
    }
}

/// The run state that the plan changes, and the transition to its new value.
pub fn planned_transition(plan: &Plan) -> Option<(&'static Attribute, &'static Transition)> {
    let name = plan.resource.run_state?.attribute;
    let (attribute, wanted) = plan.intent.sent().find(|(attribute, _)| attribute.name == name)?;
    Some((attribute, towards(plan.resource, wanted)?))
}

fn towards(resource: &Resource, wanted: &Value) -> Option<&'static Transition> {
    resource.run_state?.transitions.iter().find(|transition| transition.to.value() == *wanted)
}

/// The transition to `wanted`, unless the object is there or on its way.
fn needed(resource: &Resource, wanted: &Value, object: &Value) -> Option<&'static Transition> {
    let status = object.at(resource.run_state?.status);
    towards(resource, wanted).filter(|transition| transition.from.iter().any(|from| from.value() == *status))
}

struct Move {
    transition: &'static Transition,
    /// Not counting those that met a rate limit.
    tries: u32,
    pauses: u32,
}

impl Move {
    /// The status shows whether the call arrived, so trying again is safe.
    async fn look_again(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        self.tries += u32::from(!error.is_rate_limited());
        if self.tries == TRIES {
            return Err(apply.failed(&error));
        }
        apply.pause(self.pauses, &error.to_string()).await?;
        self.pauses += 1;
        let object = wait::until_readable(apply).await?;
        Ok(match needed(apply.resource, &self.transition.to.value(), &object) {
            Some(_) => Recovery::SendAgain,
            None => Recovery::Done(object),
        })
    }
}

#[async_trait]
impl Write for Move {
    fn call(&self) -> &Call {
        &self.transition.call
    }

    fn request(&mut self, apply: &mut Apply) -> Request {
        apply.disrupted_at = Some(Instant::now());
        Request::for_call(&self.transition.call, &apply.state)
    }

    async fn rescue(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        self.look_again(apply, error).await
    }

    async fn meet_refusal(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        // A hint means a known cause, which waiting doesn't cure.
        let is_not_ready = matches!(error.status(), Some(404 | 409)) && error.hint.is_none();
        if is_not_ready || error.is_rate_limited() {
            self.look_again(apply, error).await
        } else if keep_trying::may_pass(apply, &error) {
            keep_trying::pause(apply, &error, 1).await?;
            Ok(Recovery::SendAgain)
        } else {
            Err(apply.failed(&error))
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn a_wish_stands_until_the_object_has_left_that_state() {
        let off = json!({ "power": "off" });
        let mut case = Case::applied(off.clone(), json!({ "status": "slowing" }));
        assert_eq!(case.step("power", off.clone()), None);
        case.refresh(json!({ "status": "on" }));
        assert_eq!(case.plan(off).diagnostics[0].detail, "It stops turning.");
    }
}
