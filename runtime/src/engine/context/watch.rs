//! A behaviour's part in one wait.

use async_trait::async_trait;
use tfsmith_model::Value;

use super::apply::Apply;

/// How a wait stands. Each text is a sentence for the user.
#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    Ready,
    Pending(String),
    Failed(String),
}

/// It lives as long as the wait, so it can compare one read with those before.
#[async_trait]
pub trait Watch: Send + Sync {
    /// Amends the verdict on the write's answer, and then on each read.
    async fn judge(&mut self, apply: &mut Apply, object: &Value, verdict: &mut Verdict);

    /// More paragraphs for the error, once the wait has failed or timed out.
    async fn explain(&self, _apply: &Apply) -> Vec<String> {
        Vec::new()
    }
}
