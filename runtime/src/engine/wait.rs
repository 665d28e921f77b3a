//! Waits until an object is really there.
//!
//! A wait that ends early leaves a healthy object tainted. So a rate limit, a proxy's page and a server's error
//! are all waited out.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use tfsmith_model::{Value, Wait, dotted};
use tokio::time::{Instant, timeout_at};

use super::behaviour::Chain;
use super::context::{Apply, Verb, Verdict, Watch};
use crate::http::{Failure, Patience};
use crate::session::{Session, Store};
use crate::{Diagnostic, Result, remote};

/// How many polls in a row, about 25 s of them, may find nothing before the object is taken to be gone.
const NOT_FOUND_POLLS: u32 = 11;
/// How many polls in a row the API itself may refuse, as for a revoked key, before no later one is expected to work.
const REFUSED_POLLS: u32 = 2;
/// How long past the deadline the last poll may take.
const LAST_POLL: Duration = Duration::from_secs(10);

/// The wait that this configuration asks for.
pub fn rule(apply: &Apply) -> Option<&'static Wait> {
    apply.resource.waits.iter().find(|wait| wait.when.holds(&apply.config))
}

/// `object` is the latest that is known, or null.
pub async fn until_ready(chain: &Chain, apply: &mut Apply, object: Value) -> Result<Value> {
    let watches: Vec<_> = chain.iter().filter_map(|behaviour| behaviour.watch(apply, &object)).collect();
    match rule(apply) {
        None if watches.is_empty() => Ok(object),
        rule => Waiting::new(rule.unwrap_or(&Wait::BLANK), watches).run(apply, object).await,
    }
}

/// The object, as soon as a read finds it.
pub async fn until_readable(apply: &mut Apply) -> Result<Value> {
    Waiting::new(&Wait::BLANK, Vec::new()).run(apply, Value::Null).await
}

struct Waiting {
    rule: &'static Wait,
    watches: Vec<Box<dyn Watch>>,
    /// What the last read showed.
    status: String,
    /// Why the latest poll gave no object, if it didn't.
    obstacle: Option<String>,
    polls: u32,
    not_found: u32,
    refused: u32,
}

impl Waiting {
    fn new(rule: &'static Wait, watches: Vec<Box<dyn Watch>>) -> Self {
        let status = "It has not been seen yet.".to_owned();
        Self { rule, watches, status, obstacle: None, polls: 0, not_found: 0, refused: 0 }
    }

    async fn run(mut self, apply: &mut Apply, answer: Value) -> Result<Value> {
        let mut latest = Some(answer).filter(|answer| !answer.is_null());
        let mut should_pause = latest.is_some();
        let waiter = Waiter::join(&apply.session);
        loop {
            if let Some(object) = latest {
                match self.judge(apply, &object).await {
                    Verdict::Ready => return Ok(object),
                    Verdict::Failed(how) => return Err(self.explained(apply, apply.error(how)).await),
                    Verdict::Pending(status) => self.status = status,
                }
                apply.report(format!("Waiting. {}", self.status));
            }
            if should_pause
                && let Err(error) =
                    apply.pause_for(interval(self.polls, waiter.company()), &self.status).await
            {
                let error = self.obstacle.iter().fold(error, Diagnostic::and);
                return Err(may_be_sound(apply, self.explained(apply, error).await));
            }
            should_pause = true;
            latest = self.poll(apply).await?;
        }
    }

    async fn judge(&mut self, apply: &mut Apply, object: &Value) -> Verdict {
        let rule = self.rule;
        // The answer to a start may still show the failure that the start is meant to end.
        let has_failed = self.polls > 0 && rule.fail.is_some_and(|fail| fail.holds(object));
        let mut verdict = if rule.until.holds(object) {
            Verdict::Ready
        } else if has_failed {
            Verdict::Failed(format!("The object failed: it has {}.", report(rule, object)))
        } else {
            Verdict::Pending(format!(
                "It has {}, and the wait is until {}.",
                report(rule, object),
                rule.until
            ))
        };
        for watch in &mut self.watches {
            watch.judge(apply, object, &mut verdict).await;
        }
        verdict
    }

    /// The object, or `None` if a later poll may do better.
    async fn poll(&mut self, apply: &Apply) -> Result<Option<Value>> {
        self.polls += 1;
        let read = remote::fetch(&apply.session, apply.resource, &apply.state, Patience::Normal);
        let obstacle = match timeout_at(apply.deadline.max(Instant::now()) + LAST_POLL, read).await {
            Ok(Ok(Some(object))) => {
                (self.obstacle, self.not_found, self.refused) = (None, 0, 0);
                return Ok(Some(object));
            }
            Ok(Ok(None)) if self.not_found == NOT_FOUND_POLLS => {
                return Err(apply.error("The API no longer finds the object."));
            }
            Ok(Ok(None)) => {
                self.not_found += 1;
                "The API does not find it.".to_owned()
            }
            Ok(Err(error)) => {
                let is_lasting =
                    matches!(error.failure, Failure::Refused(_) | Failure::Invalid) && !error.is_transient();
                self.refused = if is_lasting { self.refused + 1 } else { 0 };
                if self.refused > REFUSED_POLLS {
                    return Err(may_be_sound(apply, apply.failed(&error)));
                }
                error.to_string()
            }
            Err(_) => "The last read got no answer.".to_owned(),
        };
        self.obstacle = Some(obstacle);
        Ok(None)
    }

    async fn explained(&self, apply: &Apply, mut error: Diagnostic) -> Diagnostic {
        for watch in self.watches.iter().filter(|_| !apply.session.stop.is_requested()) {
            error = watch.explain(apply).await.iter().fold(error, Diagnostic::and);
        }
        error
    }
}

/// Counts one wait among those in progress, for as long as it lives.
struct Waiter(Arc<AtomicU32>);

impl Waiter {
    fn join(session: &Session) -> Self {
        const WAITS: Store<AtomicU32> = Store::named("waits in progress");
        let waits = WAITS.get(session);
        waits.fetch_add(1, Ordering::Relaxed);
        Self(waits)
    }

    fn company(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for Waiter {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// A lone wait looks every three seconds, to end soon after the object is ready. Many share a rate limit, so ten look
/// every ten seconds, and fifty every sixteen to twenty.
fn interval(polls: u32, waits: u32) -> Duration {
    let longest = Duration::from_secs(waits.clamp(3, 20).into());
    let shortest = Duration::from_millis(400) * waits.saturating_sub(10);
    remote::poll_interval(polls).max(shortest).min(longest)
}

/// For a wait that ended although the object had not failed.
fn may_be_sound(apply: &Apply, error: Diagnostic) -> Diagnostic {
    match apply.verb {
        Verb::Create => error.and("If it turns out to be sound, `terraform untaint ADDRESS` keeps it."),
        _ => error,
    }
}

/// The fields that a wait looks at, such as `status STARTING, runtime absent`.
fn report(rule: &Wait, object: &Value) -> String {
    let field = |pointer: &str| {
        let value = object.at(pointer);
        let shown = match *value {
            Value::Null => "absent".into(),
            Value::Map(_) | Value::List(_) => "present".into(),
            _ => value.text(),
        };
        format!("{} {shown}", dotted(pointer))
    };
    let mut pointers: Vec<_> =
        [Some(rule.until), rule.fail].iter().flatten().flat_map(|it| it.pointers()).collect();
    pointers.sort_unstable();
    pointers.dedup();
    pointers.into_iter().map(field).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_wait_ends_soon_and_many_stay_within_a_quota() {
        assert_eq!(interval(30, 1), Duration::from_secs(3));
        let calls_a_minute = |polls, waits| 60.0 * f64::from(waits) / interval(polls, waits).as_secs_f64();
        assert!(
            [(30, 10), (0, 50), (30, 50)].iter().all(|&(polls, waits)| calls_a_minute(polls, waits) < 190.0)
        );
    }
}
