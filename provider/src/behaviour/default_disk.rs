//! Runpod refuses a Pod that has neither a `disk` nor a template, although its document calls both optional.

use generated::resources::runpod_pod;
use tfsmith_runtime::async_trait;
use tfsmith_runtime::engine::{Behaviour, Plan, Verb};
use tfsmith_runtime::model::Resource;

/// What REST v1 gave a Pod.
const GIGABYTES: f64 = 50.0;

pub struct DefaultDisk;

#[async_trait]
impl Behaviour for DefaultDisk {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_pod::DECLARATION.schema.name
    }

    /// Only a create, since an existing Pod may have any size, and a change would restart it.
    async fn amend_plan(&self, plan: &mut Plan) {
        if plan.verb == Verb::Create && plan.config["disk"].is_null() && plan.config["template_id"].is_null()
        {
            plan.intent.state.set("disk", GIGABYTES);
        }
    }
}
