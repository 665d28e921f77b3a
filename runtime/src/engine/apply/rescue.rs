//! Finds the object of a create whose outcome is unknown. Sending the create again could bill twice.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tfsmith_model::{Attribute, Resource, UpdateStyle, Value};
use tokio::sync::OwnedMutexGuard;
use tokio::time::Instant;

use super::Apply;
use crate::Result;
use crate::engine::equivalence::equivalent;
use crate::engine::{observe, remote};
use crate::http::{ApiError, Patience};
use crate::session::Session;

/// How long one list of the objects that existed before may stand in for a fresh one. A twin that someone
/// else makes in that time looks new.
const BASELINE_AGE: Duration = Duration::from_secs(10);
/// The longest search. `request_timeout` and `timeouts.create` can shorten it.
const SEARCH: Duration = Duration::from_secs(60);

type Keys = Arc<HashSet<String>>;

#[derive(Default)]
struct Baseline(tokio::sync::Mutex<Option<(Instant, Option<Keys>)>>);

#[derive(Default)]
struct Ledger {
    /// The keys that creates in this session have taken.
    claimed: HashSet<String>,
    /// Labels under which an earlier create may yet land.
    in_doubt: HashSet<Option<String>>,
}

/// One create in progress. Creates with the same label take turns, so a new object can only be this one's.
pub struct Creation {
    /// `None` if the type has no label, or this create leaves it to the API.
    label: Option<String>,
    /// What existed before, if the list could be read.
    baseline: Option<Keys>,
    ledger: Arc<Mutex<Ledger>>,
    _turn: OwnedMutexGuard<()>,
}

impl Creation {
    pub async fn begin(session: &Session, resource: &Resource, values: &Value) -> Self {
        let name = resource.schema.name;
        let given = resource.label.map(|label| &values[label]).filter(|it| it.is_known() && !it.is_empty());
        let label = given.map(|label| label.text().trim().to_owned());
        let _turn = session.shared::<tokio::sync::Mutex<()>>(&format!("{name} {label:?}")).lock_owned().await;
        let mut baseline = None;
        if let Some(list) = resource.list.filter(|_| !resource.create.operation.is_repeatable()) {
            let parent: Vec<_> = list.keys.iter().map(|(_, attribute)| values[attribute].text()).collect();
            let shared = session.shared::<Baseline>(&format!("{name} {parent:?}"));
            let mut shared = shared.0.lock().await;
            if shared.as_ref().is_none_or(|(taken, _)| taken.elapsed() > BASELINE_AGE) {
                let objects = remote::all(session, resource, values, Patience::Normal).await.ok();
                let keys = objects
                    .map(|objects| Arc::new(objects.iter().map(|it| remote::key_of(resource, it)).collect()));
                *shared = Some((Instant::now(), keys));
            }
            baseline = shared.as_ref().and_then(|(_, keys)| keys.clone());
        }
        Self { label, baseline, ledger: session.shared(name), _turn }
    }

    pub fn claim(self, key: String) {
        self.ledger().claimed.insert(key);
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Polls the list for the object. An empty list proves nothing while the request may be in flight.
    pub async fn rescue(&self, apply: &Apply, values: &Value, error: &ApiError) -> Result<Value> {
        let failed = apply.failed(error.clone());
        let (session, resource) = (&apply.session, apply.resource);
        if resource.create.operation.is_repeatable() {
            return Err(failed.and("The request may have taken effect. It is safe to apply again."));
        }
        // Without its label, this create didn't take turns with those that might look like it.
        let can_be_certain = self.ledger().in_doubt.insert(self.label.clone())
            && self.baseline.is_some()
            && self.label.is_some() == resource.label.is_some();
        let patience = session.client(error.operation).map_or(SEARCH, |client| client.timeout().min(SEARCH));
        let deadline = apply.deadline.min(Instant::now() + patience);
        let mut candidates = None;
        for polls in 0.. {
            let listed = remote::all(session, resource, values, Patience::Rescue).await;
            if resource.list.is_none() || listed.as_ref().is_err_and(|error| !error.is_transient()) {
                break;
            }
            candidates = listed.ok().map(|objects| self.candidates(resource, values, objects)).or(candidates);
            if let Some([(object, state)]) = candidates.as_deref()
                && can_be_certain
                && is_what_was_sent(resource, values, state)
            {
                self.ledger().in_doubt.remove(&self.label);
                return Ok(object.clone());
            }
            // After Ctrl-C the search is short, but not skipped.
            if Instant::now() >= deadline || session.stop.is_requested() && polls >= 4 {
                break;
            }
            tokio::time::sleep_until(deadline.min(Instant::now() + remote::poll_interval(polls))).await;
        }
        let ids =
            candidates.map(|found| found.iter().map(|(_, it)| remote::import_id(resource, it)).collect());
        Err(failed.and(self.findings(resource, ids)))
    }

    /// What the user needs in order to find the object. `ids` is `None` if no list could be read.
    fn findings(&self, resource: &Resource, ids: Option<Vec<String>>) -> String {
        let name = resource.schema.name;
        let called =
            resource.label.zip(self.label.as_ref()).map(|(key, it)| format!(" with the {key} {it:?}"));
        let called = called.unwrap_or_default();
        let finding = match ids.as_deref() {
            None => format!("No list could be read, so look for a new {name}{called} yourself."),
            Some([]) => format!("No new {name}{called} has been seen, but one may still appear."),
            Some(ids) => format!(
                "These may be its result, but none certainly is: {}. Another {name}{called} may still appear.",
                ids.join(", ")
            ),
        };
        let id = if let Some([only]) = ids.as_deref() { only } else { "ID" };
        format!(
            "The request may have taken effect, so it was not sent again. {finding}\n\n\
             An object that it made is not in state, and may be billing. Before you apply again, delete it, or \
             adopt it with `terraform import ADDRESS {id}`."
        )
    }

    /// The new, unclaimed objects with our label, each with its attributes.
    fn candidates(&self, resource: &Resource, values: &Value, objects: Vec<Value>) -> Vec<(Value, Value)> {
        let ledger = self.ledger();
        let is_new = |object: &Value| {
            let key = remote::key_of(resource, object);
            !ledger.claimed.contains(&key)
                && !self.baseline.as_ref().is_some_and(|known| known.contains(&key))
        };
        let read = |object: Value| {
            let state = observe::attributes(resource.schema.attributes, &object, values);
            (object, state)
        };
        let has_label = |(_, state): &(Value, Value)| {
            resource.label.zip(self.label.as_ref()).is_none_or(|(key, it)| state[key].text().trim() == it)
        };
        objects.into_iter().filter(is_new).map(read).filter(has_label).collect()
    }
}

/// Whether the object has every value that was sent and that it can report, of which there must be one.
fn is_what_was_sent(resource: &Resource, values: &Value, state: &Value) -> bool {
    let is_comparable = |it: &&Attribute| {
        !it.create.is_empty()
            && it.is_read_back()
            && !values[it.name].is_empty()
            && !values[it.name].is_unknown()
    };
    let expected = observe::settle(resource.schema.attributes, values, state);
    let agrees = |attribute: &Attribute| {
        let (sent, has) = (&expected[attribute.name], &state[attribute.name]);
        match attribute.update_style {
            UpdateStyle::Merge => sent.entries().iter().all(|(key, value)| has[key.as_str()] == *value),
            _ => equivalent(attribute, sent, has),
        }
    };
    let mut comparable = resource.schema.attributes.iter().filter(is_comparable).peekable();
    comparable.peek().is_some() && comparable.all(agrees)
}
