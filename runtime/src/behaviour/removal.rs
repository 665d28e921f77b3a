//! What deleting an argument from a configuration does.

use async_trait::async_trait;
use tfsmith_model::{Attribute, OnRemoval, Value};

use crate::Diagnostic;
use crate::engine::{Behaviour, Comparison, Decision, Plan, Step};
use crate::mapping::equivalence::equivalent;

pub struct Removal;

#[async_trait]
impl Behaviour for Removal {
    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        let Comparison { prior, config, private, .. } = *comparison;
        let is_removed = config[attribute.name].is_null() && private.was_configured(attribute.name);
        let still_exists = attribute.only_when.test(config) != Some(false);
        let is_local = attribute.send_default && !attribute.is_sent();
        if !is_removed || !still_exists || is_local || decision.planned.is_unknown() {
            return;
        }
        let held = &prior[attribute.name];
        match attribute.on_removal {
            OnRemoval::Reset(reset) if !equivalent(attribute, &reset.value(), held) => {
                let reset = reset.value();
                let reads_as_null = !attribute.is_computed() || (attribute.null_if_empty && reset.is_empty());
                decision.planned = if reads_as_null { Value::Null } else { reset.clone() };
                decision.step = Some(Step::Send(reset));
            }
            OnRemoval::Keep if !held.is_empty() && attribute.default.is_none_or(|it| it.value() != *held) => {
                decision.step = Some(Step::Stuck);
            }
            _ => {}
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        if !plan.is_in_place() {
            return Vec::new();
        }
        let stuck: Vec<_> = plan.intent.with_step(Step::Stuck).collect();
        let summary = format!("A removed argument stays in effect on {}", plan.object());
        Vec::from_iter(Plan::warn_of(&stuck, summary, |names| {
            format!(
                "The API can't clear {names} in place, so the object keeps its current value. Put it back in the \
                 configuration, or be rid of it by replacing the object with `terraform apply -replace`."
            )
        }))
    }
}
