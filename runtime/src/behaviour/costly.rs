//! A number that the bill grows with. If nobody configured it, it is never reset, so a plan says when it has risen.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Resource};

use crate::Diagnostic;
use crate::engine::{Behaviour, Plan};

pub struct Costly;

#[async_trait]
impl Behaviour for Costly {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.attributes.iter().any(|attribute| attribute.costly)
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let has_risen = |attribute: &&Attribute| {
            let default = attribute.default.and_then(|default| default.value().as_f64());
            let kept = plan.intent.state[attribute.name].as_f64();
            attribute.costly && plan.config[attribute.name].is_null() && default.is_some() && kept > default
        };
        let risen: Vec<_> = plan.resource.schema.attributes.iter().filter(has_risen).collect();
        if risen.is_empty() || !plan.is_in_place() {
            return Vec::new();
        }
        let line = |attribute: &&Attribute| {
            let default = attribute.default.unwrap_or(tfsmith_model::Literal::Null).value();
            format!("\n  {} = {}  # the default is {default}", attribute.name, plan.prior[attribute.name])
        };
        let lines: String = risen.iter().map(line).collect();
        let summary = format!("{} costs more than its configuration says", plan.object());
        Vec::from_iter(Plan::warn_of(&risen, summary, |names| {
            format!(
                "The configuration doesn't set {names}, so Terraform leaves what was set elsewhere. Write this to \
                 keep it, or write the default to go back:\n{lines}"
            )
        }))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn only_an_unconfigured_rise_is_warned_of() {
        let mut case = Case::applied(json!({}), json!({ "size": 4 }));
        assert!(case.plan(json!({})).diagnostics[0].detail.contains("size = 4  # the default is 1"));
        assert_eq!(case.plan(json!({ "size": 4 })).diagnostics, []);
        case.refresh(json!({ "size": 1 }));
        assert_eq!(case.plan(json!({})).diagnostics, []);
    }
}
