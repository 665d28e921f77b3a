//! A cluster that has lost a Pod still reports the count that it was made with, and no call adds one.

use generated::resources::runpod_cluster;
use tfsmith_runtime::engine::{Behaviour, Plan, Reading, Slot};
use tfsmith_runtime::model::Resource;
use tfsmith_runtime::{Diagnostic, async_trait};

const POD_COUNT: &str = "pod_count";
const PODS_TOTAL: &str = "pods_total";

/// The count that the API reports, while the cluster has fewer.
const MADE_WITH: Slot<Option<i64>> = Slot::named("pods_made_with");

pub struct LostNodes;

#[async_trait]
impl Behaviour for LostNodes {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_cluster::DECLARATION.schema.name
    }

    /// Only a count that has fallen is drift. A new cluster may not have all its Pods yet.
    fn observe(&self, reading: &mut Reading) {
        let [total, before, made_with] =
            [&reading.state[PODS_TOTAL], &reading.prior[PODS_TOTAL], &reading.state[POD_COUNT]]
                .map(|count| count.as_i64());
        let has_fallen = total < before || reading.private.get(&MADE_WITH).is_some();
        let short = total.filter(|_| total < made_with && has_fallen);
        reading.private.set(&MADE_WITH, short.and(made_with));
        if let Some(total) = short {
            reading.state.set(POD_COUNT, total);
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let (has, wanted) = (&plan.prior[POD_COUNT], &plan.config[POD_COUNT]);
        if has.is_null() || has.as_i64() >= wanted.as_i64() || plan.private.get(&MADE_WITH).is_none() {
            return Vec::new();
        }
        let detail = format!(
            "`{POD_COUNT}` is {wanted}, and a cluster can't gain Pods, so the plan replaces it. To go on with what it \
             has, set `{POD_COUNT} = {has}`."
        );
        vec![
            Diagnostic::warning(format!("{} has {has} of {wanted} Pods", plan.object()), detail)
                .on(POD_COUNT),
        ]
    }
}
