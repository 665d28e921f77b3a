//! A number, such as a volume's size, that the API refuses to lower.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Source, Value, dotted};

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
        found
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
                 what this one holds, run `terraform taint` on the resource."
            );
            found.push(Diagnostic::error(format!("{name} can only grow"), detail).at(pointer()));
        }
        if let members @ [_, ..] = attribute.kind.members() {
            shrinkage(members, planned, prior, &pointer(), found);
        }
    }
}
