//! Staying inside the API's quota, by the `RateLimit`, `RateLimit-Policy` and `Retry-After` headers.

use std::collections::HashMap;
use std::time::Duration;

use jiff::Timestamp;
use parking_lot::{Mutex, MutexGuard};
use reqwest::StatusCode;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use tokio::time::Instant;

/// Longer than any real window, and short enough to add to a clock.
const LONGEST_WAIT: u64 = 366 * 24 * 3600;

#[derive(Default)]
pub struct Pacer(Mutex<Budget>);

#[derive(Default)]
struct Budget {
    not_before: Option<Instant>,
    windows: HashMap<String, Window>,
}

struct Window {
    remaining: u64,
    resets: Instant,
    /// The quota and the length of the window.
    policy: Option<(u64, Duration)>,
}

impl Pacer {
    /// Waits until a call may be made, or returns at once with the wait if that would pass the deadline.
    pub async fn admit(&self, deadline: Instant) -> Result<(), Duration> {
        loop {
            let Some(turn) = self.budget().spend() else { return Ok(()) };
            if turn > deadline {
                return Err(turn - Instant::now());
            }
            tokio::time::sleep_until(turn).await;
        }
    }

    /// Learns from an answer, and says whether it named a time to come back.
    pub fn observe(&self, status: StatusCode, headers: &HeaderMap) -> bool {
        let (now, mut budget) = (Instant::now(), self.budget());
        let policies = members(headers, "ratelimit-policy", ["q", "w"]);
        for (name, [remaining, seconds]) in members(headers, "ratelimit", ["r", "t"]) {
            let resets = now + Duration::from_secs(seconds.min(LONGEST_WAIT));
            let policy = policies
                .get(&name)
                .map(|[quota, length]| (*quota, Duration::from_secs(*length.min(&LONGEST_WAIT))));
            // Answers arrive out of order, and calls in flight are already counted here, so the lower figure holds.
            let current = budget.windows.get(&name).filter(|window| window.resets > now);
            let (remaining, resets) = current
                .map_or((remaining, resets), |it| (it.remaining.min(remaining), it.resets.min(resets)));
            budget.windows.insert(name, Window { remaining, resets, policy });
        }
        let overloaded = matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE);
        let wait = retry_after(headers).filter(|wait| overloaded && !wait.is_zero());
        budget.not_before = budget.not_before.max(wait.map(|wait| now + wait));
        wait.is_some()
    }

    /// How far apart calls must be, never to use up any window. Zero if the API states no quota.
    pub fn steady_interval(&self) -> Duration {
        let interval = |(quota, length): (u64, Duration)| length.div_f64(quota.max(1) as f64);
        self.budget()
            .windows
            .values()
            .filter_map(|window| window.policy)
            .map(interval)
            .max()
            .unwrap_or_default()
    }

    fn budget(&self) -> MutexGuard<'_, Budget> {
        self.0.lock()
    }
}

impl Budget {
    /// Counts one call, or says when to ask again.
    fn spend(&mut self) -> Option<Instant> {
        let now = Instant::now();
        self.windows.retain(|_, window| {
            if let Some((quota, length)) = window.policy.filter(|_| window.resets <= now) {
                (window.remaining, window.resets) = (quota, now + length);
            }
            window.resets > now
        });
        let exhausted =
            self.windows.values().filter(|window| window.remaining == 0).map(|window| window.resets);
        let turn = exhausted.chain(self.not_before).max().filter(|turn| *turn > now);
        if turn.is_none() {
            self.windows.values_mut().for_each(|window| window.remaining -= 1);
        }
        turn
    }
}

/// The two named parameters of each member of a structured list header.
fn members(headers: &HeaderMap, header: &str, parameters: [&str; 2]) -> HashMap<String, [u64; 2]> {
    let lists =
        headers.get_all(header).iter().filter_map(|line| sfv::Parser::new(line).parse::<sfv::List>().ok());
    let member = |entry| {
        let sfv::ListEntry::Item(item) = entry else { return None };
        let number = |name: &str| u64::try_from(i64::from(item.params.get(name)?.as_integer()?)).ok();
        Some((
            item.bare_item.as_string()?.as_str().to_owned(),
            [number(parameters[0])?, number(parameters[1])?],
        ))
    };
    lists.flatten().filter_map(member).collect()
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?;
    let until_date = || {
        let date = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).ok()?;
        u64::try_from(date.as_second() - Timestamp::now().as_second()).ok()
    };
    Some(Duration::from_secs(text.parse().ok().or_else(until_date)?.min(LONGEST_WAIT)))
}

/// Half a second, doubling to 30 s, and jittered within its upper half so that parallel calls spread out.
pub fn backoff(retries: u32) -> Duration {
    let ceiling = Duration::from_millis(500 << retries.min(6)).min(Duration::from_secs(30));
    ceiling.mul_f64(0.5 + fastrand::f64() / 2.0)
}

pub fn come_back(wait: Duration) -> String {
    let seconds = wait.as_secs() + 1;
    let time = Timestamp::from_second(Timestamp::now().as_second() + seconds as i64).unwrap_or_default();
    format!(
        "The API's rate limit allows no call for another {seconds} seconds, which is past `request_timeout`. \
         Try again after {time}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The whole minutes, rounded, that the next call has to wait after this answer.
    fn minutes_to_wait(status: u16, lines: &[(&'static str, &str)]) -> u64 {
        let headers =
            lines.iter().map(|(name, line)| (name.parse().unwrap(), line.parse().unwrap())).collect();
        let pacer = Pacer::default();
        pacer.observe(StatusCode::from_u16(status).unwrap(), &headers);
        pacer.budget().spend().map_or(0, |turn| ((turn - Instant::now()).as_secs() + 30) / 60)
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let date = (Timestamp::now() + Duration::from_secs(600)).strftime("%a, %d %b %Y %T GMT").to_string();
        assert_eq!(minutes_to_wait(429, &[("retry-after", "120")]), 2);
        assert_eq!(minutes_to_wait(503, &[("retry-after", &date)]), 10);
        assert_eq!(minutes_to_wait(429, &[("retry-after", "soon")]), 0);
        assert_eq!(minutes_to_wait(202, &[("retry-after", "120")]), 0);
    }

    #[test]
    fn the_longest_spent_window_sets_the_wait() {
        let lines = [r#""minute";r=0;t=60, "day";r=5;t=6000"#, r#""hour";r=0;t=600"#, "not a list;;"];
        assert_eq!(minutes_to_wait(200, &lines.map(|line| ("ratelimit", line))), 10);
    }

    #[test]
    fn backoff_doubles_to_a_ceiling_and_is_jittered() {
        fastrand::seed(1);
        for (retries, ceiling) in [(0, 500), (1, 1000), (5, 16_000), (u32::MAX, 30_000)] {
            let [first, second] = [backoff(retries), backoff(retries)];
            assert!((ceiling / 2..=ceiling).contains(&first.as_millis()), "{first:?}");
            assert_ne!(first, second);
        }
    }
}
