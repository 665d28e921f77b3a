//! Finds an object again whose id the provider that this one replaces has lost.

use std::collections::HashMap;

use async_trait::async_trait;
use jiff::Timestamp;
use parking_lot::Mutex;
use tfsmith_model::history::UPGRADED_FROM;
use tfsmith_model::{Resource, Value};

use crate::engine::{Behaviour, Occasion, Plan, Reading, Verb};
use crate::http::Patience;
use crate::mapping::{from_api, keys};
use crate::session::{Cache, Session, Store};
use crate::{Diagnostic, Result, remote, words};

/// For each type, the ids of upgraded objects, each with whether it had to be searched for.
const IDENTIFIED: Store<Mutex<HashMap<String, bool>>> = Store::named("identified objects");
/// For each type, the attributes of every object in the account.
const CANDIDATES: Cache<Option<Vec<Value>>> = Cache::named("candidates for a lost id");

pub struct LostKey;

#[async_trait]
impl Behaviour for LostKey {
    async fn identify(
        &self,
        session: &Session,
        resource: &'static Resource,
        state: &mut Value,
    ) -> Result<()> {
        let was_lost = is_lost(resource, state);
        if was_lost {
            *state = search(session, resource, state).await?;
        }
        if !state[UPGRADED_FROM].is_null() || was_lost {
            // Two instances with one name can match the same object, and destroying either would destroy both.
            let id = keys::import_id(resource, state);
            let other = IDENTIFIED.get_for(session, resource.schema.name).lock().insert(id.clone(), was_lost);
            if other.is_some_and(|other_was_lost| other_was_lost || was_lost) {
                return Err(refusal(
                    resource,
                    &format!("It and another resource both match the object {id}."),
                ));
            }
        }
        Ok(())
    }

    fn observe(&self, reading: &mut Reading) {
        let Reading { session, resource, prior, occasion, .. } = *reading;
        if occasion != Occasion::Refresh {
            return;
        }
        let id = keys::import_id(resource, prior);
        if IDENTIFIED.get_for(session, resource.schema.name).lock().get(&id) == Some(&true) {
            reading.found.push(report(resource, prior));
        }
    }

    /// The id is still lost here only if there was no refresh.
    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let Plan { session, resource, prior, verb, .. } = *plan;
        match verb {
            Verb::Update if is_lost(resource, prior) => {
                vec![refusal(resource, "A refresh can find it again, so plan without `-refresh=false`.")]
            }
            Verb::Delete if is_lost(resource, prior) => {
                let found = search(session, resource, prior).await;
                vec![found.map_or_else(|error| error, |found| report(resource, &found))]
            }
            _ => Vec::new(),
        }
    }
}

fn is_lost(resource: &Resource, state: &Value) -> bool {
    resource.keys.iter().any(|key| state[key].is_empty())
}

fn refusal(resource: &Resource, why: &str) -> Diagnostic {
    let name = resource.schema.name;
    Diagnostic::error(format!("This {name} has no id in state"), format!("An earlier provider lost the id. {why}")).and(
        "Nothing was changed. If the object still exists, run `terraform state rm ADDRESS` and then \
         `terraform import ADDRESS ID`. If it does not, `terraform state rm ADDRESS` alone lets Terraform create it.",
    )
}

fn report(resource: &Resource, state: &Value) -> Diagnostic {
    let detail = format!(
        "An earlier provider lost the id, and this is the only object with the {} that state holds. If it is not \
         yours, run `terraform state rm ADDRESS` before you apply.",
        list(&clues(resource, state))
    );
    Diagnostic::warning(format!("Recovered the id of {}", words::describe(resource, state)), detail)
}

/// The attributes to search by, the most telling first.
fn clues(resource: &Resource, state: &Value) -> Vec<&'static str> {
    resource.schema.history.find_by.iter().copied().filter(|name| !state[name].is_empty()).collect()
}

fn list(clues: &[&str]) -> String {
    clues.iter().map(|clue| format!("`{clue}`")).collect::<Vec<_>>().join(", ")
}

async fn search(session: &Session, resource: &Resource, state: &Value) -> Result<Value> {
    let mut cache = CANDIDATES.lock(session, resource.schema.name).await;
    if cache.is_none() {
        let objects = remote::all(session, resource, state, Patience::Normal).await;
        let objects = objects.map_err(|error| error.diagnostic("find", &resource.schema, state))?;
        let attributes = |object| from_api::attributes(resource.schema.attributes, object, &Value::Null);
        *cache = Some(objects.iter().map(attributes).collect());
    }
    let found = only_match(resource, state, cache.as_deref().unwrap_or_default())
        .map_err(|why| refusal(resource, &why))?;
    let mut identified = state.clone();
    resource.keys.iter().for_each(|key| identified.set(key, found[key].clone()));
    Ok(identified)
}

/// Any clue that disagrees rules a candidate out. A namesake with another `created_at` is somebody else's
/// object, which Terraform would one day destroy.
fn only_match<'a>(resource: &Resource, state: &Value, candidates: &'a [Value]) -> Result<&'a Value, String> {
    let clues = clues(resource, state);
    let Some(best) = clues.first() else { return Err("State holds nothing to find it by.".to_owned()) };
    let disagreeing = |candidate: &Value| -> Vec<_> {
        clues.iter().copied().filter(|clue| !agree(&candidate[clue], &state[clue])).collect()
    };
    let namesakes = candidates.iter().filter(|candidate| agree(&candidate[best], &state[best]));
    let (matches, near): (Vec<_>, Vec<_>) =
        namesakes.partition(|candidate| disagreeing(candidate).is_empty());
    let sought = format!("the {} that state holds", list(&clues));
    let id = |candidate| keys::import_id(resource, candidate);
    match matches[..] {
        [only] => Ok(only),
        [] => {
            let near = near
                .iter()
                .map(|it| format!(" {} has that `{best}`, but another {}.", id(it), list(&disagreeing(it))));
            Err(format!("No object matches {sought}.{}", near.collect::<String>()))
        }
        _ => Err(format!(
            "Several objects match {sought}: {}.",
            matches.into_iter().map(id).collect::<Vec<_>>().join(", ")
        )),
    }
}

/// Two APIs may print one moment differently, and to a different precision.
fn agree(left: &Value, right: &Value) -> bool {
    // Go prints a time as `2026-01-31 09:30:00.5 +0000 UTC`.
    let second = |value: &Value| {
        Some(value.as_str()?.replace(" +0000 UTC", "Z").parse::<Timestamp>().ok()?.as_second())
    };
    left == right || second(left).is_some_and(|moment| Some(moment) == second(right))
}

#[cfg(test)]
mod tests {
    use tfsmith_model::{History, Schema};

    use super::*;

    const GEAR: Resource = Resource {
        schema: Schema { history: History { find_by: &["name", "made"], ..History::BLANK }, ..Schema::BLANK },
        keys: &["id"],
        ..Resource::BLANK
    };

    fn gear(id: &str, name: &str, made: &str) -> Value {
        Value::from_iter([("id", id.into()), ("name", name.into()), ("made", Value::from(made))])
    }

    #[test]
    fn a_clue_that_disagrees_is_a_veto() {
        let state = gear("", "a", "2026-01-31 09:30:00.5 +0000 UTC");
        let candidates =
            [gear("newer", "a", "2026-02-01T00:00:00Z"), gear("own", "a", "2026-01-31T09:30:00Z")];
        assert_eq!(only_match(&GEAR, &state, &candidates), Ok(&candidates[1]));
        let why = only_match(&GEAR, &state, &candidates[..1]).unwrap_err();
        assert!(why.contains("newer has that `name`, but another `made`"), "{why}");
    }

    #[test]
    fn with_no_clue_nothing_matches() {
        assert!(only_match(&GEAR, &gear("", "", ""), &[gear("any", "", "")]).is_err());
    }
}
