//! How many of Terraform's questions are being answered. The protocol has no sign that a plan is complete, so a
//! check on all resources together can only wait until the questions stop.

use std::time::Duration;

use tokio::sync::watch;

#[derive(Default)]
pub struct Activity(watch::Sender<usize>);

/// A refresh, a plan or a data source's read, for as long as it lasts.
pub struct Question<'a>(&'a Activity);

impl Activity {
    pub fn begin(&self) -> Question<'_> {
        self.0.send_modify(|open| *open += 1);
        Question(self)
    }

    /// Returns once the caller's own question has been the only one for so long. Two callers would wait for each
    /// other, so only one may call it at a time.
    pub async fn lull(&self, length: Duration) {
        let mut open = self.0.subscribe();
        loop {
            let is_alone = *open.borrow_and_update() <= 1;
            if tokio::time::timeout(length, open.changed()).await.is_err() && is_alone {
                return;
            }
        }
    }
}

impl Drop for Question<'_> {
    fn drop(&mut self) {
        self.0.0.send_modify(|open| *open -= 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_lull_outlasts_a_slow_question() {
        let activity = Activity::default();
        let (_own, slow) = (activity.begin(), activity.begin());
        let mut lull = std::pin::pin!(activity.lull(Duration::from_millis(1)));
        assert!(tokio::time::timeout(Duration::from_millis(20), &mut lull).await.is_err());
        drop(slow);
        lull.await;
    }
}
