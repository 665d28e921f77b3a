//! Other values to try for one attribute when a create is refused. The one that the object got is never drift.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Resource};

use crate::Result;
use crate::engine::{Apply, Behaviour, Comparison, Decision, Reading, Refusal, Verb};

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
        if let Some(fallback) = apply.resource.fallback
            && apply.verb == Verb::Create
            && refusal.error.hint.is_some_and(|hint| hint.name == fallback.on)
            && let Some(next) = apply.planned[fallback.alternatives].items().get(refusal.earlier.len())
        {
            apply.to_create.set(fallback.attribute, next.clone());
            refusal.should_retry = true;
        }
        Ok(())
    }
}
