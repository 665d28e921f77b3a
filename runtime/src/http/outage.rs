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

#[cfg(test)]
mod tests {
    use tfsmith_model::{Method, Operation};

    use super::*;

    const READ: &Operation = &Operation::BLANK;
    const WRITE: &Operation = &Operation { method: Method::Post, ..Operation::BLANK };

    #[test]
    fn only_failed_reads_in_a_row_or_a_hang_end_a_service() {
        let outage = Outage::default();
        let fail = |operation| outage.note_failure(&ApiError::unclear(operation, "retired"), false);
        [READ, READ, WRITE, WRITE].into_iter().for_each(fail);
        outage.note_success();
        [READ, READ].into_iter().for_each(fail);
        assert_eq!(outage.reason(), None);
        fail(READ);
        assert!(outage.reason().is_some_and(|reason| reason.ends_with("retired")));

        let outage = Outage::default();
        outage.note_failure(&ApiError::unclear(WRITE, "no answer"), true);
        assert!(outage.reason().is_some());
    }
}
