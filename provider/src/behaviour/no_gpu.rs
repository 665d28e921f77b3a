//! A Pod whose host is full can be started with no GPU, to copy data off it. It then reads without `gpu` or with a
//! count of 0. Taking that for drift would replace the Pod, and destroy the very data that is being rescued.

use generated::resources::runpod_pod;
use tfsmith_runtime::engine::{Behaviour, Comparison, Decision, Reading, Step};
use tfsmith_runtime::model::{Attribute, Resource};

const OF_THE_GPUS: [&str; 5] =
    ["gpu_type_id", "gpu_count", "allocated_gpu_type_id", "gpu_vcpu_count", "memory_in_gb"];

pub struct NoGpu;

impl Behaviour for NoGpu {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_pod::DECLARATION.schema.name
    }

    fn observe(&self, reading: &mut Reading) {
        let pod = &reading.object;
        if !pod["cpu"].is_null() || pod["gpu"]["count"].as_f64().is_some_and(|count| count > 0.0) {
            return;
        }
        for name in OF_THE_GPUS {
            let stored = &reading.prior[name];
            if name == "gpu_count" || stored.is_known() && !stored.is_null() {
                reading.keep_prior(name);
            }
        }
    }

    /// A Pod that was imported in that state has nothing stored, so its configuration is believed.
    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        let prior = comparison.prior;
        let was_never_shown = prior["cpu_type_id"].is_null() && prior[attribute.name].is_null();
        if OF_THE_GPUS.contains(&attribute.name) && was_never_shown && decision.step == Some(Step::Replace) {
            decision.step = Some(Step::Adopt);
        }
    }
}
