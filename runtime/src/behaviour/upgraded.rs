//! State from the provider that this one replaces: finding objects that it lost, and guarding the first plan.

use std::collections::HashMap;

use async_trait::async_trait;
use parking_lot::Mutex;
use tfsmith_model::history::UPGRADED_FROM;
use tfsmith_model::setting::ACCEPT_UPGRADE_CHANGES;
use tfsmith_model::{Attribute, OnChange, Resource, Value};

use crate::engine::{Behaviour, Comparison, Decision, Plan, Step, Verb};
use crate::http::Patience;
use crate::mapping::{from_api, keys};
use crate::session::{Cache, Session, Store};
use crate::{Diagnostic, Result, remote, words};

/// For each type, the ids of upgraded objects, each with whether it had to be searched for.
const IDENTIFIED: Store<Mutex<HashMap<String, bool>>> = Store::named("identified objects");
/// For each type, the attributes of every object in the account.
const CANDIDATES: Cache<Option<Vec<Value>>> = Cache::named("candidates for a lost id");

pub struct Upgraded;

#[async_trait]
impl Behaviour for Upgraded {
    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        if attribute.name == UPGRADED_FROM {
            *decision = Decision::plan(Value::Null);
        }
        // The call was made under the earlier provider, and must not be made again.
        let was_called = comparison.resource.is_imperative() && !comparison.prior[UPGRADED_FROM].is_null();
        let would_call_again = decision.step.is_some() && attribute.on_change == OnChange::InPlace;
        if was_called && would_call_again && !comparison.config[attribute.name].is_null() {
            decision.step = attribute.is_sent().then_some(Step::Adopt);
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        if plan.verb == Verb::Update { Vec::from_iter(guard(plan)) } else { Vec::new() }
    }

    async fn identify(
        &self,
        session: &Session,
        resource: &'static Resource,
        state: &mut Value,
    ) -> Result<()> {
        let was_lost = has_lost_key(resource, state);
        if was_lost {
            *state = search(session, resource, state).await?;
        }
        if !state[UPGRADED_FROM].is_null() || was_lost {
            // Two instances with one name can match the same object, and destroying either would destroy both.
            let id = keys::import_id(resource, state);
            let other = IDENTIFIED.get_for(session, resource.schema.name).lock().insert(id.clone(), was_lost);
            if other.is_some_and(|other_was_lost| other_was_lost || was_lost) {
                return Err(lost_key(
                    resource,
                    &format!("It and another resource both match the object {id}."),
                ));
            }
        }
        Ok(())
    }
}

fn has_lost_key(resource: &Resource, state: &Value) -> bool {
    resource.keys.iter().any(|key| state[key].is_empty())
}

fn lost_key(resource: &Resource, why: &str) -> Diagnostic {
    let name = resource.schema.name;
    Diagnostic::error(format!("This {name} has no id in state"), format!("An earlier provider lost the id. {why}")).and(
        "Nothing was changed. If the object still exists, run `terraform state rm ADDRESS` and then \
         `terraform import ADDRESS ID`. If it does not, `terraform state rm ADDRESS` alone lets Terraform create it.",
    )
}

async fn search(session: &Session, resource: &Resource, state: &Value) -> Result<Value> {
    let mut cache = CANDIDATES.lock(session, resource.schema.name).await;
    if cache.is_none() {
        let objects = remote::all(session, resource, state, Patience::Normal).await;
        let objects = objects.map_err(|error| error.diagnostic("find", &resource.schema, state))?;
        *cache = Some(
            objects
                .iter()
                .map(|it| from_api::attributes(resource.schema.attributes, it, &Value::Null))
                .collect(),
        );
    }
    let find_by = resource.schema.history.find_by;
    let clues: Vec<_> = find_by.iter().copied().filter(|name| !state[name].is_empty()).collect();
    let has_best_clue = clues.first() == find_by.first();
    let mut matches: Vec<_> = cache.iter().flatten().filter(|_| !clues.is_empty()).collect();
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
            let ids: Vec<_> = matches.iter().map(|candidate| keys::import_id(resource, candidate)).collect();
            Err(lost_key(resource, &format!("Several objects match {sought}: {}.", ids.join(", "))))
        }
    }
}

/// The earlier provider stored values that it never sent, so a difference in the first plan is more likely
/// an old discrepancy than a wish, and must not destroy anything unasked.
fn guard(plan: &Plan) -> Option<Diagnostic> {
    let Plan { session, resource, prior, ref intent, .. } = *plan;
    if has_lost_key(resource, prior) {
        return Some(lost_key(resource, "A refresh can find it again, so plan without `-refresh=false`."));
    }
    let release = prior[UPGRADED_FROM].as_str()?;
    let id = if resource.keys.is_empty() {
        prior["id"].text().into_owned()
    } else {
        keys::import_id(resource, prior)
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
    let summary = format!("The first plan after the upgrade would harm {}", words::describe(resource, prior));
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
    let values = words::both_values(&causes, prior, &intent.state);
    Some(Diagnostic::error(summary, detail).and(values).and(ways_forward).on(causes.first()?.name))
}
