//! Keeps a template's write-only `env` out of the state of a Pod or an endpoint that copies it.

use std::collections::HashSet;

use parking_lot::Mutex;
use tfsmith_runtime::behaviour::{merged_map, write_only};
use tfsmith_runtime::engine::{Apply, Behaviour, Plan, Verb};
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::{Session, Store};
use tfsmith_runtime::{Diagnostic, Result, async_trait};

const TEMPLATE_ID: &str = "template_id";

/// The ids of objects with write-only entries. Terraform visits a template before any that refers to it.
const HOLDERS: Store<Mutex<HashSet<String>>> = Store::named("holders of write-only entries");

pub struct TemplateSecrets;

fn note(session: &Session, resource: &Resource, config: &Value, state: &Value) {
    if merged_map::maps(resource).any(|map| !write_only::secret(map, config).is_empty()) {
        HOLDERS.get(session).lock().extend(state["id"].as_str().map(str::to_owned));
    }
}

#[async_trait]
impl Behaviour for TemplateSecrets {
    /// An unconfigured map is stored whole, and the apply has no way to tell which of its entries are secret.
    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        note(plan.session, plan.resource, &plan.config, plan.prior);
        let template = &plan.config[TEMPLATE_ID];
        let copies_secrets = plan.verb != Verb::Delete
            && *template != plan.prior[TEMPLATE_ID]
            && template.as_str().is_some_and(|id| HOLDERS.get(plan.session).lock().contains(id));
        let is_stored_whole = |map: &&_| merged_map::owned(&plan.private, map).is_none();
        let maps =
            merged_map::maps(plan.resource).filter(|map| copies_secrets && plan.config[map.name].is_null());
        let refusal = |map: &str| {
            let detail = format!(
                "`{TEMPLATE_ID}` names an object with write-only values, and while `{map}` is unset, state holds all \
                 that is copied into it. Set `{map}`, if only to `{{}}`: the values are still copied, and state holds \
                 only your keys."
            );
            Diagnostic::error("Write-only values would reach state", detail).on(TEMPLATE_ID)
        };
        maps.filter(is_stored_whole).map(|map| refusal(map.name)).collect()
    }

    async fn finish(&self, apply: &mut Apply, _: &mut Value) -> Result<()> {
        note(&apply.session, apply.resource, &apply.config, &apply.state);
        Ok(())
    }
}
