//! When a Pod's create moves on to its next GPU type, and what the user is told if it did.

use generated::resources::runpod_pod;
use tfsmith_runtime::behaviour::fallback;
use tfsmith_runtime::engine::{Apply, Behaviour, Refusal, Verb};
use tfsmith_runtime::http::Failure;
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::{ApiError, Diagnostic, Result, async_trait, words};

pub struct OtherGpuTypes;

#[async_trait]
impl Behaviour for OtherGpuTypes {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_pod::DECLARATION.schema.name
    }

    async fn meet_refusal(&self, apply: &mut Apply, refusal: &mut Refusal) -> Result<()> {
        if another_type_may_cure(&refusal.error) {
            fallback::move_on(apply, refusal);
        }
        Ok(())
    }

    async fn follow_up(&self, apply: &mut Apply, pod: &mut Value) -> Result<()> {
        let (asked, got) = (&apply.planned["gpu_type_id"], &apply.to_create["gpu_type_id"]);
        if apply.verb == Verb::Create && asked != got {
            let summary =
                format!("{} got a fallback GPU type", words::describe(apply.resource, &apply.state));
            let price =
                pod["cost"].as_f64().map(|cost| format!(", at ${cost:.2} an hour")).unwrap_or_default();
            let detail = format!("Runpod refused {asked}, so it runs on {got}{price}.");
            apply.diagnostics.push(Diagnostic::warning(summary, detail).on("fallback_gpu_type_ids"));
        }
        Ok(())
    }
}

/// A lack of capacity is a 400 in several wordings, so every 400 counts. A 403 can be about one GPU pool, and some
/// plan limits are about one class of GPU.
fn another_type_may_cure(error: &ApiError) -> bool {
    matches!(error.failure, Failure::Refused(400 | 403))
        || error.hint.is_some_and(|hint| hint.name == "gpu_limit")
}
