//! What deleting an argument from a configuration does: it is reset once, and then left alone.

use async_trait::async_trait;
use tfsmith_model::{Attribute, OnRemoval, Resource, Value};

use crate::Diagnostic;
use crate::engine::{Behaviour, Comparison, Decision, Plan, Private, Step};
use crate::mapping::equivalence::equivalent;

pub struct Removal;

/// Whether removing the argument would change an object that has this value.
pub fn would_reset(attribute: &Attribute, value: &Value) -> bool {
    matches!(attribute.on_removal, OnRemoval::Reset(reset) if !equivalent(attribute, &reset.value(), value))
}

#[async_trait]
impl Behaviour for Removal {
    /// Deleting `replicas = 0` plans nothing, so no apply would ever take it out of the record. It must not be
    /// enforced when someone sets 3 later.
    fn recall(&self, resource: &'static Resource, state: &Value, private: &mut Private) {
        let Some(configured) = &mut private.configured else { return };
        for attribute in resource.schema.attributes {
            if matches!(attribute.on_removal, OnRemoval::Reset(_))
                && !would_reset(attribute, &state[attribute.name])
            {
                configured.remove(attribute.name);
            }
        }
    }

    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        let Comparison { prior, config, private, .. } = *comparison;
        let is_removed = config[attribute.name].is_null() && private.was_configured(attribute.name);
        let still_exists = || attribute.only_when.test(config) != Some(false);
        let is_local = attribute.send_default && !attribute.is_sent();
        if !is_removed || !still_exists() || is_local || decision.planned.is_unknown() {
            return;
        }
        let held = &prior[attribute.name];
        match attribute.on_removal {
            OnRemoval::Reset(reset) if would_reset(attribute, held) => {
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
        if !plan.is_in_place() || plan.intent.changes.is_empty() {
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;
    use crate::engine::Step;

    #[test]
    fn a_removed_argument_is_reset_only_if_it_was_in_effect() {
        let mut case = Case::applied(json!({ "color": "red" }), json!({ "color": "red" }));
        assert_eq!(case.step("color", json!({})), Some(Step::Send("grey".into())));

        let mut case = Case::applied(json!({ "color": "grey" }), json!({ "color": "grey" }));
        case.refresh(json!({ "color": "red" }));
        assert_eq!(case.step("color", json!({})), None);
    }

    #[test]
    fn what_the_api_cannot_undo_is_stuck() {
        let mut case = Case::applied(json!({ "ratio": 2 }), json!({ "ratio": 2 }));
        assert_eq!(case.step("ratio", json!({})), Some(Step::Stuck));
    }
}
