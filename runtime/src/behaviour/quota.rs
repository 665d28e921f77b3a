//! Once a create has made its object, the writes that complete it wait for their turn under a rate limit for as
//! long as `timeouts` allows. Failing would taint a healthy object.

use async_trait::async_trait;

use crate::Result;
use crate::engine::{Apply, Behaviour, Refusal, Verb};

pub struct Quota;

#[async_trait]
impl Behaviour for Quota {
    async fn meet_refusal(&self, apply: &mut Apply, refusal: &mut Refusal) -> Result<()> {
        if apply.verb == Verb::Create && !apply.state.is_null() && refusal.error.is_rate_limited() {
            apply.pause(refusal.earlier.len() as u32, &refusal.error.to_string()).await?;
            refusal.should_retry = true;
        }
        Ok(())
    }
}
