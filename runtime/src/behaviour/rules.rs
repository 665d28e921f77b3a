//! The rules between attributes that only a plan can check.

use async_trait::async_trait;
use tfsmith_model::{Resource, Rule};

use crate::engine::{Behaviour, Plan, Verb};
use crate::{Diagnostic, validate};

pub struct Rules;

#[async_trait]
impl Behaviour for Rules {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.rules.iter().any(|rule| rule.on_create || rule.stored)
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let writes_in_place = plan.is_in_place() && plan.intent.sent().next().is_some();
        let objection = |rule: &Rule| {
            if rule.on_create && plan.verb == Verb::Create && rule.broken_when.holds(&plan.config) {
                return Some(validate::broken(rule));
            }
            let is_broken_by_object =
                rule.stored && writes_in_place && rule.broken_when.holds(&plan.intent.state);
            is_broken_by_object.then(|| {
                validate::broken(rule)
                    .and("The object already has one of them. Set that one to an empty value to clear it.")
            })
        };
        plan.resource.schema.rules.iter().filter_map(objection).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn a_stored_rule_sees_what_the_object_keeps_unconfigured() {
        let mut case = Case::applied(json!({}), json!({ "ratio": 2 }));
        assert!(case.errors(json!({ "color": "gold" }))[0].starts_with("A golden gear has no ratio."));
        assert!(case.errors(json!({ "color": "red" })).is_empty());
    }
}
