//! Warns before a second copy of a running Pod is made. If Terraform is killed while Pods boot, they run on and
//! state doesn't have them, so the next plan creates them again.

use std::collections::HashSet;
use std::time::Duration;

use generated::resources::runpod_pod;
use parking_lot::Mutex;
use tfsmith_runtime::engine::{Behaviour, Likeness, Plan, Reading, Verb};
use tfsmith_runtime::mapping::from_api;
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::Store;
use tfsmith_runtime::{Diagnostic, async_trait, remote};

/// Terraform plans new resources while it refreshes others, so a twin's own resource gets this long to show up.
const REFRESH_TIME: Duration = Duration::from_millis(500);

/// The Pods that this run has read or made, and those that it has warned of.
const ACCOUNTED_FOR: Store<Mutex<HashSet<String>>> = Store::named("Pods accounted for");

pub struct Twins;

#[async_trait]
impl Behaviour for Twins {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_pod::DECLARATION.schema.name
    }

    fn observe(&self, reading: &mut Reading) {
        ACCOUNTED_FOR.get(reading.session).lock().insert(reading.state["id"].text().into_owned());
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let (wanted, name) = (&plan.intent.state, &plan.config["name"]);
        if plan.verb != Verb::Create || plan.predecessor.is_some() || name.as_str().is_none() {
            return Vec::new();
        }
        let accounted_for = ACCOUNTED_FOR.get(plan.session);
        let Some(existing) = remote::existing(plan.session, plan.resource, wanted).await else {
            return Vec::new();
        };
        let is_twin = |pod: &&Value| {
            let is_stranger = pod["name"] == *name
                && pod["status"] == "RUNNING".into()
                && !accounted_for.lock().contains(&*pod["id"].text());
            is_stranger && {
                let found = from_api::attributes(plan.resource.schema.attributes, pod, wanted);
                Likeness::differing_arguments(plan.resource, wanted, &found).is_empty()
            }
        };
        let twins: Vec<_> =
            existing.objects.iter().filter(is_twin).map(|pod| pod["id"].text().into_owned()).collect();
        if !twins.is_empty() {
            plan.session.stop.sleep(REFRESH_TIME).await;
        }
        let Some(id) = twins.into_iter().find(|id| accounted_for.lock().insert(id.clone())) else {
            return Vec::new();
        };
        let detail = format!(
            "It has the name {name} and the same settings as the Pod that this plan creates, and it is billing. An \
             apply that was killed can leave one behind. Unless another resource manages it, delete it, or use it \
             instead:\n\n  terraform import ADDRESS {id}"
        );
        vec![Diagnostic::warning(format!("A Pod like this is already running: {id}"), detail).on("name")]
    }
}
