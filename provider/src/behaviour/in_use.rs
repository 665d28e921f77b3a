//! Explains a delete that Runpod refuses because something still uses the object.

use tfsmith_runtime::engine::{Apply, Behaviour, Refusal, Verb};
use tfsmith_runtime::{Result, async_trait};

pub struct InUse;

#[async_trait]
impl Behaviour for InUse {
    /// Terraform deletes an object before it updates those that refer to it, which is the usual cause.
    async fn meet_refusal(&self, apply: &mut Apply, refusal: &mut Refusal) -> Result<()> {
        if apply.verb == Verb::Delete && matches!(refusal.error.status(), Some(400 | 409)) {
            let advice = "If another resource still uses it, apply that resource's change first, or set \
                          `create_before_destroy` in this one's `lifecycle`.";
            refusal.advice.push(advice.to_owned());
        }
        Ok(())
    }
}
