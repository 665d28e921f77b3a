//! Finds the object of a create whose outcome is unknown. Sending the create again could make a second one.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tfsmith_model::Value;
use tokio::time::{sleep, timeout_at};

use super::behaviour::Chain;
use super::context::{Apply, Likeness};
use crate::Result;
use crate::http::ApiError;
use crate::mapping::{from_api, keys};
use crate::remote::{self, Existing};
use crate::session::Store;

/// The longest search. `request_timeout` and `timeouts.create` can shorten it.
const SEARCH: Duration = Duration::from_secs(60);
/// How long a search goes on after Ctrl-C.
const SEARCH_AFTER_STOP: Duration = Duration::from_secs(4);

/// For each type.
const CREATES: Store<Mutex<Creates>> = Store::named("creates so far");

/// `None` if the type has no label, or a create leaves it to the API.
type Label = Option<String>;

/// What the creates of one session know of each other, so that none adopts another's object.
#[derive(Default)]
struct Creates {
    /// The keys that they have taken.
    claimed: HashSet<String>,
    /// Those that await their answer, by a number that each request gets.
    in_flight: HashMap<u64, Label>,
    requests: u64,
    /// Those with no clear answer, whose objects may yet appear, and what each asked for.
    in_doubt: Vec<(Label, Value)>,
}

/// One create's means of finding its object.
pub struct Rescue {
    label: Label,
    /// What existed before, if the list could be read.
    existing: Option<Arc<Existing>>,
    creates: Arc<Mutex<Creates>>,
    request: Option<u64>,
}

impl Rescue {
    pub async fn prepare(apply: &Apply) -> Self {
        let Apply { session, resource, to_create, .. } = apply;
        let given =
            resource.label.map(|label| &to_create[label]).filter(|it| it.is_known() && !it.is_empty());
        let existing = match resource.create.operation.is_repeatable() {
            true => None,
            false => timeout_at(apply.deadline, remote::existing(session, resource, to_create))
                .await
                .unwrap_or_default(),
        };
        let label = given.map(|label| label.text().trim().to_owned());
        Self { label, existing, creates: CREATES.get_for(session, resource.schema.name), request: None }
    }

    pub fn note_sending(&mut self) {
        let creates = &mut *self.creates.lock();
        creates.requests += 1;
        creates.in_flight.insert(creates.requests, self.label.clone());
        self.request = Some(creates.requests);
    }

    pub fn note_answer(&mut self) {
        if let Some(request) = self.request.take() {
            self.creates.lock().in_flight.remove(&request);
        }
    }

    /// The object with this key is this create's.
    pub fn claim(&mut self, key: String) {
        self.creates.lock().claimed.insert(key);
        self.note_answer();
    }

    /// Polls the list for the object. An empty list proves nothing while the request may be in flight.
    pub async fn find_created(&mut self, chain: &Chain, apply: &Apply, error: &ApiError) -> Result<Value> {
        let (session, failed) = (&apply.session, apply.failed(error));
        self.note_answer();
        if apply.resource.create.operation.is_repeatable() {
            return Err(failed.and("The request may have taken effect. It is safe to apply again."));
        }
        self.creates.lock().in_doubt.push((self.label.clone(), apply.to_create.clone()));

        let patience = session.client(error.operation).map_or(SEARCH, |client| client.timeout().min(SEARCH));
        let interrupted = async {
            session.stop.or_stopped(std::future::pending::<()>()).await;
            sleep(SEARCH_AFTER_STOP).await;
        };
        let mut candidates = None;
        let found = tokio::select! {
            found = self.search(chain, apply, &mut candidates) => found,
            () = sleep(patience.min(apply.timeout)) => None,
            () = interrupted => None,
        };
        found.ok_or_else(|| failed.and(self.findings(apply, candidates)))
    }

    /// Keeps `ids` up to date with the candidates, for when the search is cut off.
    async fn search(&self, chain: &Chain, apply: &Apply, ids: &mut Option<Vec<String>>) -> Option<Value> {
        let Apply { session, resource, to_create, .. } = apply;
        resource.list?;
        for polls in 0.. {
            match remote::made_since(session, resource, to_create, self.existing.as_deref()).await {
                Ok(made) => {
                    let id = |object: &Value| keys::import_id(resource, &attributes(apply, object));
                    *ids = Some(self.candidates(apply, &made.objects).into_iter().map(id).collect());
                    self.await_rivals().await;
                    let candidates = self.candidates(apply, &made.objects);
                    *ids = Some(candidates.iter().copied().map(id).collect());
                    if made.are_all_new
                        && let Some(object) = self.adopt(chain, apply, &candidates).await
                    {
                        return Some(object);
                    }
                }
                Err(error) if error.is_transient() || error.is_rate_limited() => {}
                Err(_) => break,
            }
            sleep(remote::poll_interval(polls)).await;
        }
        None
    }

    /// Whether a create with that label could make an object with ours.
    fn is_rival(&self, label: &Label) -> bool {
        label.is_none() || *label == self.label
    }

    /// A listed object may belong to a create that is yet to hear of it.
    async fn await_rivals(&self) {
        let latest = self.creates.lock().requests;
        while self
            .creates
            .lock()
            .in_flight
            .iter()
            .any(|(request, label)| *request <= latest && self.is_rival(label))
        {
            sleep(Duration::from_millis(20)).await;
        }
    }

    /// The unclaimed objects with our label.
    fn candidates<'a>(&self, apply: &Apply, objects: &'a [Value]) -> Vec<&'a Value> {
        let has_label = |object: &Value| {
            let label = apply.resource.label.zip(self.label.as_ref());
            label.is_none_or(|(name, label)| attributes(apply, object)[name].text().trim() == label)
        };
        let creates = self.creates.lock();
        let is_unclaimed = |object: &Value| !creates.claimed.contains(&keys::key_of(apply.resource, object));
        objects.iter().filter(|object| is_unclaimed(object) && has_label(object)).collect()
    }

    /// Takes a candidate if the creates in doubt can explain them all. Those must all have asked for the same, so
    /// that it doesn't matter which gets which.
    async fn adopt(&self, chain: &Chain, apply: &Apply, candidates: &[&Value]) -> Option<Value> {
        let mut lookalikes = Vec::new();
        for object in candidates {
            if is_what_was_asked(chain, apply, object).await {
                lookalikes.push(*object);
            }
        }
        let creates = &mut *self.creates.lock();
        let is_unclaimed =
            |object: &&&Value| !creates.claimed.contains(&keys::key_of(apply.resource, object));
        let rivals: Vec<_> = creates.in_doubt.iter().filter(|(label, _)| self.is_rival(label)).collect();
        let are_explained = candidates.iter().filter(is_unclaimed).count() <= rivals.len();
        let are_alike = rivals.iter().all(|(_, asked)| *asked == apply.to_create);
        let can_be_told = self.label.is_some() == apply.resource.label.is_some();
        let object =
            *lookalikes.iter().find(is_unclaimed).filter(|_| are_explained && are_alike && can_be_told)?;

        let ours = creates.in_doubt.iter().position(|(_, asked)| *asked == apply.to_create)?;
        creates.in_doubt.remove(ours);
        creates.claimed.insert(keys::key_of(apply.resource, object));
        Some(object.clone())
    }

    /// What the user needs in order to find the object. `ids` is `None` if no list could be read.
    fn findings(&self, apply: &Apply, ids: Option<Vec<String>>) -> String {
        let name = apply.resource.schema.name;
        let called =
            apply.resource.label.zip(self.label.as_ref()).map(|(key, it)| format!(" with the {key} {it:?}"));
        let called = called.unwrap_or_default();
        let finding = match ids.as_deref() {
            None => format!("No list could be read, so look for a new {name}{called} yourself."),
            Some([]) => format!("No new {name}{called} has been seen, but one may still appear."),
            Some(ids) => format!(
                "These may be its result, but none certainly is: {}. Another {name}{called} may still appear.",
                ids.join(", ")
            ),
        };
        let risk =
            apply.session.provider.api.orphan_risk.map(|risk| format!(", and {risk}")).unwrap_or_default();
        let id = if let Some([only]) = ids.as_deref() { only } else { "ID" };
        format!(
            "The request may have taken effect, so it was not sent again. {finding}\n\n\
             An object that it made is not in state{risk}. Before you apply again, delete it, or \
             adopt it with `terraform import ADDRESS {id}`."
        )
    }
}

impl Drop for Rescue {
    fn drop(&mut self) {
        self.note_answer();
    }
}

fn attributes(apply: &Apply, object: &Value) -> Value {
    from_api::attributes(apply.resource.schema.attributes, object, &apply.to_create)
}

/// Whether the object differs in nothing that it shows from what the create would have made.
async fn is_what_was_asked(chain: &Chain, apply: &Apply, object: &Value) -> bool {
    let Apply { session, resource, to_create: wanted, .. } = apply;
    let found = attributes(apply, object);
    let mut likeness = Likeness::new(session, resource, wanted, &found);
    for behaviour in chain {
        behaviour.tell_apart(&mut likeness).await;
    }
    Likeness::comparable(resource, wanted).next().is_some() && likeness.differences.is_empty()
}
