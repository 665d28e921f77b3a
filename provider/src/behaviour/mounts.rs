//! Lets a volume be replaced while a Pod mounts it.
//!
//! Terraform deletes the old volume before it updates the Pod, and the API refuses that while it is mounted.
//! Only if the Pod is replaced as well does the Pod go first.

use std::collections::{HashMap, HashSet};

use generated::resources::runpod_network_volume;
use parking_lot::Mutex;
use tfsmith_runtime::async_trait;
use tfsmith_runtime::engine::{Behaviour, Occasion, Plan, Reading, Step, Verb};
use tfsmith_runtime::model::{Resource, UpdateStyle, Value};
use tfsmith_runtime::session::Store;

/// The ids of the objects that this plan replaces. Terraform plans a volume before any Pod that refers to it.
const REPLACED: Store<Mutex<HashSet<String>>> = Store::named("replaced objects");

/// The names of the volumes that were refreshed and not yet planned, by id.
const UNPLANNED: Store<Mutex<HashMap<String, Value>>> = Store::named("unplanned volumes");

pub struct Mounts;

fn is_volume(resource: &Resource) -> bool {
    resource.schema.name == runpod_network_volume::DECLARATION.schema.name
}

/// The volume that this plan replaces. Terraform plans a tainted one as if it were new, so it is known by its name.
fn replaced_by(plan: &Plan) -> Option<String> {
    let unplanned = UNPLANNED.get(plan.session);
    let mut unplanned = unplanned.lock();
    unplanned.remove(&*plan.prior["id"].text());
    let namesake =
        unplanned.iter().find(|(_, name)| plan.verb == Verb::Create && **name == plan.config["name"]);
    plan.predecessor.clone().or(namesake.map(|(id, _)| id.clone()))
}

#[async_trait]
impl Behaviour for Mounts {
    fn observe(&self, reading: &mut Reading) {
        if reading.occasion == Occasion::Refresh && is_volume(reading.resource) {
            UNPLANNED
                .get(reading.session)
                .lock()
                .insert(reading.state["id"].text().into_owned(), reading.state["name"].clone());
        }
    }

    async fn amend_plan(&self, plan: &mut Plan) {
        let replaced = REPLACED.get(plan.session);
        let mut replaced = replaced.lock();
        replaced.extend(if is_volume(plan.resource) { replaced_by(plan) } else { plan.predecessor.clone() });
        for change in &mut plan.intent.changes {
            let (UpdateStyle::Edits(id, _), Step::Send(wanted)) =
                (change.attribute.update_style, &change.step)
            else {
                continue;
            };
            let mounts_a_new_volume =
                wanted.is_unknown() || wanted.items().iter().any(|mount| mount[id].is_unknown());
            let mounted = plan.prior[change.attribute.name].items();
            if mounts_a_new_volume && mounted.iter().any(|mount| replaced.contains(&*mount[id].text())) {
                change.step = Step::Replace;
            }
        }
    }
}
