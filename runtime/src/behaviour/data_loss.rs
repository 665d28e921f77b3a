//! Warns of the data that a replacement or a disruptive update destroys.

use async_trait::async_trait;
use tfsmith_model::Resource;

use crate::Diagnostic;
use crate::engine::{Behaviour, Plan};

pub struct DataLoss;

#[async_trait]
impl Behaviour for DataLoss {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.data_loss.is_some() || resource.disruption.is_some()
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        Vec::from_iter(if plan.is_in_place() { disruption(plan) } else { replacement(plan) })
    }
}

fn replacement(plan: &Plan) -> Option<Diagnostic> {
    let (_, loss) = plan.resource.data_loss.filter(|(holds_data, _)| holds_data.holds(plan.prior))?;
    let summary = format!("Replacing {} destroys data", plan.object());
    Plan::warn_of(&plan.replacing(), summary, |names| format!("A change to {names} replaces it. {loss}"))
}

fn disruption(plan: &Plan) -> Option<Diagnostic> {
    let disruption = plan.resource.disruption?;
    let causes: Vec<_> =
        plan.intent.sent().map(|(attribute, _)| attribute).filter(|it| it.disruptive).collect();
    let summary = format!("Updating {} destroys data", plan.object());
    Plan::warn_of(&causes, summary, |names| format!("The plan changes {names}. {disruption}"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn a_replacement_and_a_disruption_each_say_what_is_lost() {
        let mut case = Case::applied(json!({}), json!({ "size": 1 }));
        let mut warnings =
            |config| Vec::from_iter(case.plan(config).diagnostics.into_iter().map(|it| it.detail));
        assert_eq!(warnings(json!({ "size": 2 })), ["The plan changes `size`. That stops it."]);
        assert_eq!(
            warnings(json!({ "size": 2, "mould": "new" })),
            ["A change to `mould` replaces it. Its wear is forgotten."]
        );
        assert_eq!(warnings(json!({ "color": "red" })), [""; 0]);
    }
}
