//! Rate limits in fixed, clock-aligned windows, and the headers that report them.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::str::FromStr;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

/// One window of the rate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quota {
    pub calls: u32,
    pub seconds: NonZeroU32,
}

impl Quota {
    /// So many calls in each window of so many seconds, one at least.
    pub fn new(calls: u32, seconds: u32) -> Self {
        Self { calls, seconds: NonZeroU32::new(seconds).unwrap_or(NonZeroU32::MIN) }
    }

    fn name(self) -> String {
        match self.seconds.get() {
            60 => "minute".into(),
            3600 => "hour".into(),
            86400 => "day".into(),
            seconds => format!("{seconds}s"),
        }
    }
}

impl FromStr for Quota {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(calls, seconds)| {
                Some(Self { calls: calls.parse().ok()?, seconds: seconds.parse().ok()? })
            })
            .ok_or("expected CALLS/SECONDS, such as 180/60")
    }
}

pub type Headers = Vec<(&'static str, String)>;

/// For each quota, the number of its current window and the calls made in it.
#[derive(Default)]
pub struct Meter(HashMap<Quota, (i64, u32)>);

impl Meter {
    /// Counts one call, or refuses it. Either way, adds the headers of the answer.
    pub fn admit(&mut self, quotas: &[Quota], now: Timestamp, headers: &mut Headers) -> Result<(), Problem> {
        if quotas.is_empty() {
            return Ok(());
        }
        let windows = quotas.iter().map(|&quota| {
            let length = i64::from(quota.seconds.get());
            let window = now.as_second() / length;
            let used =
                self.0.get(&quota).filter(|(counted, _)| *counted == window).map_or(0, |(_, used)| *used);
            (quota, window, used, length - now.as_second() % length)
        });
        let windows: Vec<_> = windows.collect();
        let spent =
            windows.iter().filter(|(quota, _, used, _)| *used >= quota.calls).max_by_key(|(.., reset)| reset);

        let (mut limits, mut policies) = (Vec::new(), Vec::new());
        for &(quota, window, used, reset) in &windows {
            let used = used + u32::from(spent.is_none());
            self.0.insert(quota, (window, used));
            limits.push(format!("\"{}\";r={};t={reset}", quota.name(), quota.calls - used));
            policies.push(format!("\"{}\";q={};w={}", quota.name(), quota.calls, quota.seconds));
        }
        headers.extend([("ratelimit", limits.join(", ")), ("ratelimit-policy", policies.join(", "))]);

        let Some((quota, .., reset)) = spent else { return Ok(()) };
        headers.push(("retry-after", reset.to_string()));
        Err(Problem::new(429, format!("rate limit exceeded for the {} window", quota.name())))
    }
}
