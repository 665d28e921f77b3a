//! Finds the object of a create whose outcome is unknown. Sending the create again could make a second one.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tfsmith_model::{Api, Attribute, Resource, Value};
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};
use tokio::time::Instant;

use super::behaviour::Chain;
use super::context::Apply;
use super::request;
use crate::http::{ApiError, Patience};
use crate::mapping::{from_api, keys};
use crate::session::Store;
use crate::{Result, remote};

/// How long one list of the objects that existed before may stand in for a fresh one. A twin that someone
/// else makes in that time looks new.
const BASELINE_AGE: Duration = Duration::from_secs(10);
/// The longest search. `request_timeout` and `timeouts.create` can shorten it.
const SEARCH: Duration = Duration::from_secs(60);

/// For each type and label.
const TURNS: Store<AsyncMutex<()>> = Store::named("turns to create");
/// For each type and parent.
const BASELINES: Store<AsyncMutex<Option<Baseline>>> = Store::named("objects before a create");
/// For each type.
const CREATES: Store<Mutex<Creates>> = Store::named("creates so far");

#[derive(Clone)]
struct Baseline {
    taken: Instant,
    /// `None` if the list could not be read.
    keys: Option<Arc<HashSet<String>>>,
}

#[derive(Default)]
struct Creates {
    /// The keys that creates in this session have taken.
    claimed: HashSet<String>,
    /// Labels under which an earlier create may yet land.
    in_doubt: HashSet<Option<String>>,
}

/// Creates with the same label take turns, so that a new object can only be this one's.
pub struct Turn {
    /// `None` if the type has no label, or this create leaves it to the API.
    label: Option<String>,
    /// What existed before, if the list could be read.
    existing: Option<Arc<HashSet<String>>>,
    creates: Arc<Mutex<Creates>>,
    guard: Option<OwnedMutexGuard<()>>,
}

struct Candidate {
    object: Value,
    attributes: Value,
}

impl Turn {
    pub async fn take(apply: &Apply) -> Self {
        let Apply { session, resource, to_create, .. } = apply;
        let name = resource.schema.name;
        let given =
            resource.label.map(|label| &to_create[label]).filter(|it| it.is_known() && !it.is_empty());
        let label = given.map(|label| label.text().trim().to_owned());
        let guard = TURNS.get_for(session, &format!("{name} {label:?}")).lock_owned().await;
        Self {
            label,
            existing: existing(apply).await,
            creates: CREATES.get_for(session, name),
            guard: Some(guard),
        }
    }

    /// The object with this key is this create's, and the next may go.
    pub fn end(&mut self, key: String) {
        self.creates.lock().claimed.insert(key);
        self.guard = None;
    }

    /// Polls the list for the object. An empty list proves nothing while the request may be in flight.
    pub async fn find_created(&self, chain: &Chain, apply: &Apply, error: &ApiError) -> Result<Value> {
        let Apply { session, resource, to_create, .. } = apply;
        let failed = apply.failed(error);
        if resource.create.operation.is_repeatable() {
            return Err(failed.and("The request may have taken effect. It is safe to apply again."));
        }
        let is_only_doubt = self.creates.lock().in_doubt.insert(self.label.clone());
        // Without its label, this create didn't take turns with those that might look like it.
        let took_turns = self.label.is_some() == resource.label.is_some();
        let can_be_certain = is_only_doubt && took_turns && self.existing.is_some();

        let patience = session.client(error.operation).map_or(SEARCH, |client| client.timeout().min(SEARCH));
        let deadline = apply.deadline.min(Instant::now() + patience);
        let mut candidates = None;
        for polls in 0.. {
            match remote::all(session, resource, to_create, Patience::Rescue).await {
                Ok(objects) if resource.list.is_some() => candidates = Some(self.candidates(apply, objects)),
                Err(error) if error.is_transient() => {}
                _ => break,
            }
            if let Some([only]) = candidates.as_deref()
                && can_be_certain
                && is_what_was_sent(chain, apply, &only.object).await
            {
                self.creates.lock().in_doubt.remove(&self.label);
                return Ok(only.object.clone());
            }
            // After Ctrl-C the search is short, but not skipped.
            let is_cut_short = session.stop.is_requested() && polls >= 4;
            if is_cut_short || Instant::now() >= deadline {
                break;
            }
            tokio::time::sleep_until(deadline.min(Instant::now() + remote::poll_interval(polls))).await;
        }
        let id = |candidate: &Candidate| keys::import_id(resource, &candidate.attributes);
        Err(failed.and(self.findings(
            &apply.session.provider.api,
            resource,
            candidates.map(|found| found.iter().map(id).collect()),
        )))
    }

    /// What the user needs in order to find the object. `ids` is `None` if no list could be read.
    fn findings(&self, api: &Api, resource: &Resource, ids: Option<Vec<String>>) -> String {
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
        let risk = api.orphan_risk.map(|risk| format!(", and {risk}")).unwrap_or_default();
        let id = if let Some([only]) = ids.as_deref() { only } else { "ID" };
        format!(
            "The request may have taken effect, so it was not sent again. {finding}\n\n\
             An object that it made is not in state{risk}. Before you apply again, delete it, or \
             adopt it with `terraform import ADDRESS {id}`."
        )
    }

    /// The new, unclaimed objects with our label.
    fn candidates(&self, apply: &Apply, objects: Vec<Value>) -> Vec<Candidate> {
        let (resource, creates) = (apply.resource, self.creates.lock());
        let is_new = |object: &Value| {
            let key = keys::key_of(resource, object);
            !creates.claimed.contains(&key)
                && !self.existing.as_ref().is_some_and(|known| known.contains(&key))
        };
        let read = |object: Value| {
            let attributes = from_api::attributes(resource.schema.attributes, &object, &apply.to_create);
            Candidate { object, attributes }
        };
        let has_label = |candidate: &Candidate| {
            let label = resource.label.zip(self.label.as_ref());
            label.is_none_or(|(name, label)| candidate.attributes[name].text().trim() == label)
        };
        objects.into_iter().filter(is_new).map(read).filter(has_label).collect()
    }
}

/// The keys of the objects that exist before this create. A create that is safe to repeat needs none.
async fn existing(apply: &Apply) -> Option<Arc<HashSet<String>>> {
    let Apply { session, resource, to_create, .. } = apply;
    let list = resource.list.filter(|_| !resource.create.operation.is_repeatable())?;
    let parent: Vec<_> = list.keys.iter().map(|(_, attribute)| to_create[attribute].text()).collect();
    let baseline = BASELINES.get_for(session, &format!("{} {parent:?}", resource.schema.name));
    let mut baseline = baseline.lock().await;
    if baseline.as_ref().is_none_or(|baseline| baseline.taken.elapsed() > BASELINE_AGE) {
        let objects = remote::all(session, resource, to_create, Patience::Normal).await.ok();
        let keys = objects.map(|objects| objects.iter().map(|it| keys::key_of(resource, it)).collect());
        *baseline = Some(Baseline { taken: Instant::now(), keys: keys.map(Arc::new) });
    }
    baseline.as_ref()?.keys.clone()
}

/// Whether the object has every value that was sent and that it can report, of which there must be one.
async fn is_what_was_sent(chain: &Chain, apply: &Apply, object: &Value) -> bool {
    let is_comparable = |attribute: &&Attribute| {
        let sent = &apply.to_create[attribute.name];
        !attribute.create.is_empty() && attribute.is_read_back() && !sent.is_empty() && !sent.is_unknown()
    };
    let comparable: Vec<_> = apply.resource.schema.attributes.iter().filter(is_comparable).collect();
    for attribute in &comparable {
        if !request::has_arrived(chain, apply, attribute, &apply.to_create, object).await {
            return false;
        }
    }
    !comparable.is_empty()
}
