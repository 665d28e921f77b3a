//! Other values to try for one attribute when a create is refused. The one that the object got is never drift.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Resource, Value};

use crate::Result;
use crate::engine::{Apply, Behaviour, Comparison, Decision, Reading, Refusal, Verb};
use crate::http::ApiError;

pub struct Fallback;

#[async_trait]
impl Behaviour for Fallback {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.fallback.is_some()
    }

    fn observe(&self, reading: &mut Reading) {
        let Some(fallback) = reading.resource.fallback else { return };
        let is_unchanged = reading.prior[fallback.outcome] == reading.state[fallback.outcome];
        if is_unchanged && !reading.prior[fallback.attribute].is_null() {
            reading.keep_prior(fallback.attribute);
        }
    }

    /// Asking for the value that the object got changes nothing.
    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        let Comparison { resource, prior, config, private } = *comparison;
        let Some(fallback) = resource.fallback.filter(|it| it.attribute == attribute.name) else { return };
        let (wanted, actual) = (&config[attribute.name], &prior[fallback.outcome]);
        let may_have_fallen_back =
            private.is_inherited() && config[fallback.alternatives].items().contains(actual);
        if !wanted.is_null() && (wanted == actual || may_have_fallen_back) {
            decision.step = None;
        }
    }

    async fn meet_refusal(&self, apply: &mut Apply, refusal: &mut Refusal) -> Result<()> {
        let Some(fallback) = of_create(apply) else { return Ok(()) };
        if !refusal.earlier.is_empty() {
            let tried = [&apply.planned[fallback.attribute]]
                .into_iter()
                .chain(apply.planned[fallback.alternatives].items());
            let answers = refusal.earlier.iter().chain([&refusal.error]);
            let lines: Vec<_> = tried.zip(answers).map(|(value, answer)| line(value, answer)).collect();
            refusal.advice.push(format!(
                "The answer for each `{}`:\n{}",
                fallback.attribute,
                lines.join("\n")
            ));
        }
        if refusal.error.hint.is_some_and(|hint| hint.name == fallback.on) {
            move_on(apply, refusal);
        }
        Ok(())
    }
}

/// Has a refused create sent again with the next value, if one is left. It is for a provider's own behaviour that
/// knows more refusals than one hint can describe.
pub fn move_on(apply: &mut Apply, refusal: &mut Refusal) {
    if let Some(fallback) = of_create(apply)
        && let Some(next) = apply.planned[fallback.alternatives].items().get(refusal.earlier.len())
    {
        apply.to_create.set(fallback.attribute, next.clone());
        refusal.should_retry = true;
    }
}

/// The fallback, while the object is still to be made. A create's later writes can't change what it got.
fn of_create(apply: &Apply) -> Option<tfsmith_model::Fallback> {
    apply.resource.fallback.filter(|_| apply.verb == Verb::Create && apply.state.is_null())
}

fn line(value: &Value, answer: &ApiError) -> String {
    let status = answer.status().map(|status| format!("{status} ")).unwrap_or_default();
    format!("  {value}: {status}{}", answer.text)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;
    use crate::engine::Step;

    #[test]
    fn the_value_that_the_object_got_is_no_drift_and_can_be_asked_for() {
        let config = json!({ "metal": "gold", "other_metals": ["tin"] });
        let mut case = Case::applied(config.clone(), json!({ "metal": "tin" }));
        case.state.set("metal", "gold");
        case.refresh(json!({ "metal": "tin" }));
        assert_eq!(case.step("metal", config), None);
        assert_eq!(case.step("metal", json!({ "metal": "tin" })), None);
        assert_eq!(case.step("metal", json!({ "metal": "iron" })), Some(Step::Replace));
    }
}
