//! Recognises a read that still shows the run before a start or a restart.

use std::time::Duration;

use jiff::Timestamp;
use tfsmith_runtime::model::Value;

use super::boot;

/// Twice as long as an old run has been seen to linger. If a Pod looks old after that, it was not restarted.
pub const LONGEST_LINGER: Duration = Duration::from_secs(60);

pub struct OldRun {
    /// `startedAt` in the answer to the call. A restart may leave it as it was, so only an earlier one tells.
    started_at: Option<Timestamp>,
    /// The answer itself still showed the Pod as stopped.
    was_stopped: bool,
    /// Readings that are known to be old. The uptime of a stopped container may stand still, and a run that
    /// lasted 10 s would look new 10 s after the call.
    seen: Vec<Reading>,
}

#[derive(PartialEq)]
struct Reading {
    uptime: u64,
    public_ports: Vec<Value>,
}

impl Reading {
    /// The API and state name the two fields differently.
    fn of(runtime: &Value, uptime: &str, port: &str) -> Option<Self> {
        let public_ports = runtime["ports"].items().iter().map(|mapping| mapping[port].clone()).collect();
        Some(Self { uptime: runtime[uptime].as_f64()? as u64, public_ports })
    }
}

impl OldRun {
    /// `stored` is the `runtime` attribute from before the call, or null.
    pub fn new(answer: &Value, stored: &Value) -> Self {
        let stored =
            Reading::of(stored, "uptime_seconds", "public_port").filter(|it| !it.public_ports.is_empty());
        Self {
            started_at: started_at(answer),
            was_stopped: boot::is_stopped(answer),
            seen: Vec::from_iter(stored),
        }
    }

    pub fn is_shown_by(&mut self, pod: &Value, since_call: Duration) -> bool {
        if since_call > LONGEST_LINGER {
            return false;
        }
        let started_at = started_at(pod);
        if started_at.is_some() && started_at < self.started_at {
            return true;
        }
        if boot::is_stopped(pod) {
            return self.was_stopped && started_at == self.started_at;
        }
        let Some(reading) = Reading::of(&pod["runtime"], "uptime", "public") else { return false };
        // No container that the call started can have been up for longer than the call is ago.
        let is_old = reading.uptime > since_call.as_secs() || self.seen.contains(&reading);
        self.seen.extend(is_old.then_some(reading));
        is_old
    }
}

fn started_at(pod: &Value) -> Option<Timestamp> {
    pod["startedAt"].as_str()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn pod(status: &str, started: u8, uptime: Option<u32>) -> Value {
        let runtime = uptime.map(|uptime| json!({"uptime": uptime, "ports": [{"public": 40022}]}));
        let pod = json!({"status": status, "startedAt": format!("2026-01-01T00:00:0{started}Z"), "runtime": runtime});
        serde_json::from_value(pod).unwrap()
    }

    /// For each read, so many seconds after the call, whether it is of the old run.
    fn verdicts<const N: usize>(answer: Value, reads: [(u64, Value); N]) -> [bool; N] {
        let mut old = OldRun::new(&answer, &Value::Null);
        reads.map(|(seconds, pod)| old.is_shown_by(&pod, Duration::from_secs(seconds)))
    }

    #[test]
    fn an_uptime_from_before_the_call_is_old_even_once_that_much_time_has_passed() {
        let running = |uptime| pod("RUNNING", 5, Some(uptime));
        let reads = [(1, running(10)), (11, running(10)), (20, running(3))];
        assert_eq!(verdicts(running(10), reads), [true, true, false]);
    }

    #[test]
    fn a_pod_that_was_never_restarted_is_accepted_in_the_end() {
        let running = |uptime| pod("RUNNING", 5, Some(uptime));
        assert_eq!(verdicts(running(582), [(11, running(593)), (61, running(643))]), [true, false]);
    }

    #[test]
    fn a_stop_counts_only_if_it_is_of_the_new_run() {
        let stopped = |started| (1, pod("EXITED", started, None));
        assert_eq!(verdicts(pod("RUNNING", 5, None), [stopped(1), stopped(5)]), [true, false]);
        assert_eq!(verdicts(pod("EXITED", 1, None), [stopped(1), stopped(5)]), [true, false]);
    }
}
