//! On request, sends a create or a start again until its timeout, while it is refused in a way that may pass.

use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use tfsmith_model::{Resource, Value};
use tokio::time::Instant;

use crate::Result;
use crate::engine::write::Recovery;
use crate::engine::{Apply, Behaviour, Refusal, Verb, Verdict, Watch};
use crate::http::ApiError;
use crate::session::Store;

const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// All that keep trying take one part in this many of the quota, which leaves the rest for everything else.
const QUOTA_PARTS: u32 = 2;

/// When the last round that was given a turn begins.
const LAST_TURN: Store<Mutex<Option<Instant>>> = Store::named("the last turn to try again");

pub struct KeepTrying;

#[async_trait]
impl Behaviour for KeepTrying {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.keep_trying.is_some()
    }

    /// A round is one try with each fallback value. The next begins with the first choice again.
    async fn meet_refusal(&self, apply: &mut Apply, refusal: &mut Refusal) -> Result<()> {
        if refusal.should_retry || apply.verb != Verb::Create || !apply.state.is_null() {
            return Ok(());
        }
        let fallback = apply.resource.fallback;
        let alternatives = fallback.map_or(0, |fallback| apply.planned[fallback.alternatives].items().len());
        // A refusal that cut the round short, such as for a low balance, holds for every value.
        let is_whole_round = refusal.earlier.len() == alternatives;
        let earlier_may_pass = is_whole_round && refusal.earlier.iter().any(|error| may_pass(apply, error));
        if earlier_may_pass || may_pass(apply, &refusal.error) {
            pause(apply, &refusal.error, alternatives + 1).await.map_err(|error| refusal.advise(error))?;
            if let Some(fallback) = fallback {
                apply.to_create.set(fallback.attribute, apply.planned[fallback.attribute].clone());
            }
            refusal.should_retry = true;
            refusal.starts_over = true;
        }
        Ok(())
    }

    async fn recover_call(&self, apply: &mut Apply, error: &ApiError, _: u32) -> Result<Option<Recovery>> {
        if !may_pass(apply, error) {
            return Ok(None);
        }
        pause(apply, error, 1).await?;
        Ok(Some(Recovery::SendAgain))
    }

    fn watch(&self, apply: &Apply, _: &Value) -> Option<Box<dyn Watch>> {
        is_requested(apply).then(|| Box::new(RestartClock(Instant::now())) as _)
    }
}

/// An object that was won in the last minute of its timeout still gets the whole of it to come up.
struct RestartClock(Instant);

#[async_trait]
impl Watch for RestartClock {
    async fn judge(&mut self, apply: &mut Apply, _: &Value, _: &mut Verdict) {
        apply.deadline = self.0 + apply.timeout;
    }
}

fn is_requested(apply: &Apply) -> bool {
    apply.resource.keep_trying.is_some_and(|declared| apply.planned[declared.argument] == true.into())
}

/// Whether the configuration asks to keep trying after this error.
pub fn may_pass(apply: &Apply, error: &ApiError) -> bool {
    let hints = apply.resource.keep_trying.map_or(&[][..], |declared| declared.on);
    let is_listed = error.hint.is_some_and(|hint| hints.contains(&hint.name));
    is_requested(apply) && (is_listed || error.is_rate_limited())
}

/// Sleeps until a round of so many requests may begin, or fails with `error` if the time is up.
pub async fn pause(apply: &Apply, error: &ApiError, requests: usize) -> Result<()> {
    let now = Instant::now();
    let waited = now - (apply.deadline - apply.timeout);
    let interval = apply.session.client(error.operation).map(|client| client.steady_interval());
    let share = interval.unwrap_or_default() * QUOTA_PARTS * requests as u32;
    let turn = next_turn(&mut LAST_TURN.get(&apply.session).lock(), now, waited, share);

    apply.report(format!("Trying again in {} s. {error}", (turn - now).as_secs()));
    while Instant::now() < turn {
        let paused = apply.pause(0, "Every try until then was refused.").await;
        paused.map_err(|gave_up| apply.failed(error).and(gave_up.detail))?;
    }
    Ok(())
}

/// The pause grows with the time `waited`. Rounds follow each other by their `share` of the quota, whosever they are.
fn next_turn(last: &mut Option<Instant>, now: Instant, waited: Duration, share: Duration) -> Instant {
    let after_the_last = last.unwrap_or(now).max(now) + share;
    *last = Some(after_the_last);
    after_the_last.max(now + (waited / 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pauses<const N: usize>(waited: [u64; N], share: u64) -> [u64; N] {
        let (now, mut last) = (Instant::now(), None);
        let turn =
            |waited| next_turn(&mut last, now, Duration::from_secs(waited), Duration::from_secs(share));
        waited.map(turn).map(|turn| (turn - now).as_secs())
    }

    #[test]
    fn the_pause_grows_to_a_bound() {
        assert_eq!(pauses([2, 20, 600], 0), [1, 10, 30]);
    }

    #[test]
    fn all_who_wait_share_the_quota() {
        assert_eq!(pauses([2; 4], 12), [12, 24, 36, 48]);
    }
}
