//! Lets a volume be replaced while a Pod mounts it.
//!
//! Terraform deletes the old volume before it updates the Pod, and the API refuses that while it is mounted.
//! Only if the Pod is replaced as well does the Pod go first.

use std::collections::HashSet;

use parking_lot::Mutex;
use tfsmith_runtime::async_trait;
use tfsmith_runtime::engine::{Behaviour, Plan, Step};
use tfsmith_runtime::model::UpdateStyle;
use tfsmith_runtime::session::Store;

/// The ids of the objects that this plan replaces. Terraform plans a volume before any Pod that refers to it.
const REPLACED: Store<Mutex<HashSet<String>>> = Store::named("replaced objects");

pub struct Mounts;

#[async_trait]
impl Behaviour for Mounts {
    async fn amend_plan(&self, plan: &mut Plan) {
        let replaced = REPLACED.get(plan.session);
        let mut replaced = replaced.lock();
        replaced.extend(plan.predecessor.clone());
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
