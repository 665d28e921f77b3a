//! Keeps a read that lags a disruptive update from ending its wait. Such a read shows the object running happily
//! as it was before, whatever has become of it since.

use std::time::Duration;

use async_trait::async_trait;
use tfsmith_model::{Attribute, Resource, Value};
use tokio::time::Instant;

use crate::engine::{Apply, Behaviour, Edit, UpdateNews, Verdict, Watch};
use crate::mapping::equivalence::equivalent;
use crate::mapping::from_api;

/// After this long, a read that still differs is taken to show someone else's change.
const LONGEST_LAG: Duration = Duration::from_secs(60);

pub struct StaleReads;

impl Behaviour for StaleReads {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.disruption.is_some()
    }

    fn track_update(&self, apply: &mut Apply, edits: &[Edit], news: UpdateNews) {
        if matches!(news, UpdateNews::Sending) && edits.iter().any(|edit| edit.attribute.disruptive) {
            apply.disrupted_at = Some(Instant::now());
        }
    }

    fn watch(&self, apply: &Apply, answer: &Value) -> Option<Box<dyn Watch>> {
        let edited = apply.edits.iter().map(|edit| edit.attribute);
        let edited: Vec<_> = edited.filter(|it| it.disruptive && it.is_read_back()).collect();
        if edited.is_empty() || apply.disrupted_at.is_none() {
            return None;
        }
        let answered = attributes(apply, answer);
        Some(Box::new(UntilShown { edited, answered, is_answer: true, since: Instant::now() }))
    }
}

struct UntilShown {
    edited: Vec<&'static Attribute>,
    /// The attributes in the update's answer.
    answered: Value,
    is_answer: bool,
    since: Instant,
}

#[async_trait]
impl Watch for UntilShown {
    async fn judge(&mut self, apply: &mut Apply, object: &Value, verdict: &mut Verdict) {
        let read = attributes(apply, object);
        let lags = |attribute: &&Attribute| {
            let is_read_as =
                |values: &Value| equivalent(attribute, &values[attribute.name], &read[attribute.name]);
            !is_read_as(&self.answered) && !is_read_as(&apply.planned)
        };
        // Until one read shows the update, the next plan could see the old object and disrupt it again.
        let is_unconfirmed = std::mem::take(&mut self.is_answer) && *verdict == Verdict::Ready;
        if is_unconfirmed || self.edited.iter().any(lags) && self.since.elapsed() < LONGEST_LAG {
            *verdict = Verdict::Pending("The API does not show the update yet.".to_owned());
        }
    }
}

fn attributes(apply: &Apply, object: &Value) -> Value {
    from_api::attributes(apply.resource.schema.attributes, object, &Value::Null)
}
