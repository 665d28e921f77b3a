//! State from earlier providers: decoding it, finding objects that it lost, and guarding the first plan.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use tfsmith_model::history::{self, UPGRADED_FROM};
use tfsmith_model::setting::ACCEPT_UPGRADE_CHANGES;
use tfsmith_model::{Provider, Resource, Schema, Type, Value};

use super::intent::{Intent, Step};
use super::{observe, remote, warnings};
use crate::http::Patience;
use crate::session::Session;
use crate::{Diagnostic, Result};

const FAILED: &str = "Could not upgrade the stored state";

pub fn parse(json: &[u8]) -> Result<Value> {
    serde_json::from_slice(json)
        .map_err(|error| Diagnostic::error(FAILED, format!("It is not JSON: {error}.")))
}

pub fn state(schema: &Schema, version: i64, json: &[u8]) -> Result<Value> {
    let version = u32::try_from(version).unwrap_or(u32::MAX);
    let mut state =
        history::upgrade(schema, version, parse(json)?).map_err(|why| Diagnostic::error(FAILED, why))?;
    if version < schema.history.version() {
        retype(&Type::Object(schema.attributes), &mut state);
    }
    Ok(state)
}

/// Gives each plain value the type that its attribute has today.
fn retype(kind: &Type, value: &mut Value) {
    match (kind, value) {
        (Type::Object(members), Value::Map(entries)) => members
            .iter()
            .for_each(|it| entries.get_mut(it.name).into_iter().for_each(|entry| retype(&it.kind, entry))),
        (Type::Map(element), Value::Map(entries)) => entries.values_mut().for_each(|it| retype(element, it)),
        (Type::List(element) | Type::Set(element), Value::List(items)) => {
            items.iter_mut().for_each(|it| retype(element, it))
        }
        (
            Type::String | Type::Json | Type::Number | Type::Bool,
            value @ (Value::String(_) | Value::Number(_) | Value::Bool(_)),
        ) => *value = observe::scalar(kind, value),
        _ => {}
    }
}

/// Another provider may use the same type names for something else.
pub fn allow_move(provider: &Provider, address: &str, type_name: &str, target: &Resource) -> Result<()> {
    // OpenTofu gives only the last part of the address.
    let is_ours = address == provider.schema.name
        || address.to_lowercase().ends_with(&format!("/{}", provider.source.to_lowercase()));
    if is_ours && provider.resource(type_name).is_some_and(|source| source.schema.name == target.schema.name)
    {
        return Ok(());
    }
    let detail = format!("{type_name} of {address} is not a former name of {}.", target.schema.name);
    Err(Diagnostic::error("Unsupported move", detail))
}

pub fn has_lost_key(resource: &Resource, state: &Value) -> bool {
    resource.keys.iter().any(|key| state[key].is_empty())
}

pub fn lost_key(resource: &Resource, why: &str) -> Diagnostic {
    let name = resource.schema.name;
    Diagnostic::error(format!("This {name} has no id in state"), format!("An earlier provider lost the id. {why}")).and(
        "Nothing was changed. If the object still exists, run `terraform state rm ADDRESS` and then \
         `terraform import ADDRESS ID`. If it does not, `terraform state rm ADDRESS` alone lets Terraform create it.",
    )
}

/// `state`, with the key of the one object that matches it if its own key is null.
pub async fn identify<'a>(
    session: &Session,
    resource: &Resource,
    state: &'a Value,
) -> Result<Cow<'a, Value>> {
    let was_lost = has_lost_key(resource, state);
    let state =
        if was_lost { Cow::Owned(search(session, resource, state).await?) } else { Cow::Borrowed(state) };
    if !state[UPGRADED_FROM].is_null() || was_lost {
        // Two instances with one name can match the same object, and destroying either would destroy both.
        let seen = session.shared::<Mutex<HashMap<String, bool>>>(resource.schema.name);
        let id = remote::import_id(resource, &state);
        let other = seen.lock().unwrap_or_else(PoisonError::into_inner).insert(id.clone(), was_lost);
        if other.is_some_and(|other_was_lost| other_was_lost || was_lost) {
            return Err(lost_key(resource, &format!("It and another resource both match the object {id}.")));
        }
    }
    Ok(state)
}

async fn search(session: &Session, resource: &Resource, state: &Value) -> Result<Value> {
    #[derive(Default)]
    struct Candidates(Option<Vec<Value>>);

    let mut cache = session.cache::<Candidates>(resource.schema.name).await;
    if cache.0.is_none() {
        let objects = remote::all(session, resource, state, Patience::Normal).await;
        let objects = objects.map_err(|error| error.diagnostic("find", &resource.schema, state))?;
        cache.0 = Some(
            objects
                .iter()
                .map(|it| observe::attributes(resource.schema.attributes, it, &Value::Null))
                .collect(),
        );
    }
    let find_by = resource.schema.history.find_by;
    let clues: Vec<_> = find_by.iter().copied().filter(|name| !state[name].is_empty()).collect();
    let has_best_clue = clues.first() == find_by.first();
    let mut matches: Vec<_> = cache.0.iter().flatten().filter(|_| !clues.is_empty()).collect();
    for (index, clue) in clues.iter().enumerate() {
        // The lesser clues may be values that were never sent, so after the best one they only break ties.
        let narrowed: Vec<_> =
            matches.iter().copied().filter(|candidate| candidate[clue] == state[clue]).collect();
        if index == 0 || !has_best_clue || !narrowed.is_empty() {
            matches = narrowed;
        }
    }
    let sought: Vec<_> = clues.iter().map(|clue| format!("{clue} = {}", state[clue])).collect();
    let sought = if sought.is_empty() { "what state holds".to_owned() } else { sought.join(", ") };
    match matches[..] {
        [only] => {
            let mut identified = state.clone();
            resource.keys.iter().for_each(|key| identified.set(key, only[key].clone()));
            Ok(identified)
        }
        [] => Err(lost_key(resource, &format!("No object matches {sought}."))),
        _ => {
            let ids: Vec<_> =
                matches.iter().map(|candidate| remote::import_id(resource, candidate)).collect();
            Err(lost_key(resource, &format!("Several objects match {sought}: {}.", ids.join(", "))))
        }
    }
}

/// The earlier provider stored values that it never sent, so a difference in the first plan is more likely
/// an old discrepancy than a wish, and must not destroy anything unasked.
pub fn guard(session: &Session, resource: &Resource, prior: &Value, intent: &Intent) -> Option<Diagnostic> {
    if has_lost_key(resource, prior) {
        return Some(lost_key(resource, "A refresh can find it again, so plan without `-refresh=false`."));
    }
    let release = prior[UPGRADED_FROM].as_str()?;
    let id = if resource.keys.is_empty() {
        prior["id"].text().into_owned()
    } else {
        remote::import_id(resource, prior)
    };
    let accepted = session.settings[ACCEPT_UPGRADE_CHANGES].items();
    if accepted.contains(&"all".into()) || accepted.contains(&id.as_str().into()) {
        return None;
    }
    let mut causes: Vec<_> = intent.with_step(Step::Replace).collect();
    let mut effect = format!("replace it. {}", resource.data_loss.map_or("", |(_, loss)| loss));
    if causes.is_empty() {
        // A value that is still unknown is judged when Terraform plans again during the apply.
        let disruptive = intent.sent().filter(|(attribute, value)| attribute.disruptive && value.is_known());
        causes = disruptive.map(|(attribute, _)| attribute).collect();
        effect = format!("change it. {}", resource.disruption?);
    }
    let variable = session.provider.environment_variable(ACCEPT_UPGRADE_CHANGES);
    let or_variable =
        variable.map(|variable| format!(", or {variable}={id} in the environment")).unwrap_or_default();
    let summary =
        format!("The first plan after the upgrade would harm {}", remote::describe(resource, prior));
    let detail = format!(
        "The object differs from its configuration, perhaps because {release} stored a value without sending it. \
         Making them agree would {}",
        effect.trim_end()
    );
    let ways_forward = format!(
        "To keep the object as it is, set each argument to what the object has, or remove it, or list it in \
         `ignore_changes`. To accept the change, set `{ACCEPT_UPGRADE_CHANGES} = [{id:?}]` in the provider \
         block{or_variable}."
    );
    let values = warnings::both_values(&causes, prior, &intent.state);
    Some(Diagnostic::error(summary, detail).and(values).and(ways_forward).on(causes.first()?.name))
}
