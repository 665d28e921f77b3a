//! The signal that Terraform was interrupted.

use std::time::Duration;

use tokio::sync::watch;

#[derive(Clone, Default)]
pub struct Stop(watch::Sender<bool>);

impl Stop {
    pub fn request(&self) {
        self.0.send_replace(true);
    }

    pub fn is_requested(&self) -> bool {
        *self.0.borrow()
    }

    /// The future's output, unless a stop comes first.
    pub async fn or_stopped<F: Future>(&self, future: F) -> Option<F::Output> {
        let mut requested = self.0.subscribe();
        tokio::select! {
            biased;
            _ = requested.wait_for(|requested| *requested) => None,
            output = future => Some(output),
        }
    }

    /// Sleeps, and wakes early for a stop.
    pub async fn sleep(&self, duration: Duration) {
        self.or_stopped(tokio::time::sleep(duration)).await;
    }
}
