//! A number, such as a volume's size, that the API refuses to lower.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Source, Value, dotted};

use super::asked_replacement;
use crate::Diagnostic;
use crate::engine::{Behaviour, Plan};

pub struct GrowOnly;

#[async_trait]
impl Behaviour for GrowOnly {
    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        if plan.is_in_place() && !plan.intent.changes.is_empty() {
            shrinkage(plan.resource.schema.attributes, &plan.intent.state, plan.prior, "", &mut found);
        }
        found.into_iter().map(|error| asked_replacement::waive(plan, error)).collect()
    }
}

fn shrinkage(
    declared: &[Attribute],
    planned: &Value,
    prior: &Value,
    parent: &str,
    found: &mut Vec<Diagnostic>,
) {
    for attribute in declared.iter().filter(|it| it.is_settable() && matches!(it.source, Source::Api(_))) {
        let (planned, prior) = (&planned[attribute.name], &prior[attribute.name]);
        let pointer = || format!("{parent}/{}", attribute.name);
        if attribute.grow_only && planned.as_f64().zip(prior.as_f64()).is_some_and(|(new, old)| new < old) {
            let name = dotted(&pointer());
            let detail = format!(
                "`{name}` is {prior} and can't go down to {planned}. To start again with a smaller one, and lose \
                 what this one holds, add `-replace=ADDRESS`."
            );
            found.push(Diagnostic::error(format!("{name} can only grow"), detail).at(pointer()));
        }
        if let members @ [_, ..] = attribute.kind.members() {
            shrinkage(members, planned, prior, &pointer(), found);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn a_smaller_number_is_refused_unless_the_object_is_replaced() {
        let mut case = Case::applied(json!({ "ratio": 2 }), json!({ "ratio": 2 }));
        let mut is_refused = |config| case.plan(config).diagnostics.iter().any(|it| it.is_error);
        assert!(is_refused(json!({ "ratio": 1 })));
        assert!(!is_refused(json!({ "ratio": 3 })));
        assert!(!is_refused(json!({ "ratio": 1, "mould": "new" })));
    }
}
