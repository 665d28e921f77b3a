//! Gives up on a service that is gone or hangs, so that a run doesn't pay for that once for each object.

use parking_lot::Mutex;

use super::error::{ApiError, Failure};

/// How many reads in a row may fail in a way that could be one object's own.
const FAILED_READS: u32 = 3;

#[derive(Default)]
pub struct Outage(Mutex<State>);

#[derive(Default)]
struct State {
    failed_reads: u32,
    /// The failure after which no request is sent.
    last_straw: Option<String>,
}

impl Outage {
    /// Why the next request is not worth sending, if it isn't.
    pub fn reason(&self) -> Option<String> {
        let state = self.0.lock();
        Some(format!(
            "It was not tried, since this run has given up on the service. {}",
            state.last_straw.as_ref()?
        ))
    }

    pub fn note_success(&self) {
        self.0.lock().failed_reads = 0;
    }

    pub fn note_failure(&self, error: &ApiError, has_hung: bool) {
        if matches!(error.failure, Failure::Stopped | Failure::Invalid) || error.is_rate_limited() {
            return;
        }
        let mut state = self.0.lock();
        // A mutation is mostly refused for what it says, which tells nothing about the service.
        state.failed_reads += u32::from(error.operation.is_read());
        if has_hung || error.status() == Some(410) || state.failed_reads >= FAILED_READS {
            state.last_straw.get_or_insert_with(|| error.to_string());
        }
    }
}
