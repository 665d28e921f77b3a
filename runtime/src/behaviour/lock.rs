//! A flag under which the object refuses changes. An update turns it off first, and on last.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Resource};

use super::run_state;
use crate::Diagnostic;
use crate::engine::{Behaviour, Edit, Plan, Stage};

pub struct Lock;

#[async_trait]
impl Behaviour for Lock {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.attributes.iter().any(|attribute| attribute.lock)
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        Vec::from_iter(refusal(plan).filter(|_| plan.is_in_place()))
    }

    fn stage(&self, edit: &Edit, stage: &mut Stage) {
        if edit.attribute.lock {
            *stage = if edit.value == true.into() { Stage::Last } else { Stage::First };
        }
    }
}

fn refusal(plan: &Plan) -> Option<Diagnostic> {
    let stays_on = |name| plan.prior[name] == true.into() && plan.intent.state[name] == true.into();
    let lock = plan.resource.schema.attributes.iter().find(|it| it.lock && stays_on(it.name))?.name;
    let changed = disruption(plan).or_else(|| stop(plan))?.name;
    let detail =
        format!("`{changed}` can't change while `{lock}` is true. Set `{lock} = false` with this change.");
    Some(Diagnostic::error(format!("{} is locked", plan.object()), detail).on(changed))
}

fn disruption(plan: &Plan) -> Option<&'static Attribute> {
    let mut sent = plan.intent.sent();
    sent.find(|(attribute, value)| attribute.disruptive && value.is_known()).map(|(attribute, _)| attribute)
}

fn stop(plan: &Plan) -> Option<&'static Attribute> {
    let (attribute, transition) = run_state::planned_transition(plan)?;
    // Adding "stopped" to the configuration of an object that is stopped already makes no call. State has a run
    // state only once one is configured, so the plan can't tell.
    let is_first_wish = plan.prior[attribute.name].is_null();
    (transition.data_loss.is_some() && !is_first_wish).then_some(attribute)
}
