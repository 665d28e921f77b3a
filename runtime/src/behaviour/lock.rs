//! A flag under which the object refuses changes and deletion. An update turns it off first, and on last.

use std::collections::HashSet;

use async_trait::async_trait;
use parking_lot::Mutex;
use tfsmith_model::{Attribute, Resource};

use super::run_state;
use crate::Diagnostic;
use crate::engine::{Behaviour, Edit, Plan, Stage, Verb};
use crate::mapping::keys;
use crate::session::Store;

/// For each type, the keys of the locked objects that were planned. The new half of a `-replace` gets no prior
/// state, so this is how it knows.
const LOCKED: Store<Mutex<HashSet<String>>> = Store::named("locked objects");

pub struct Lock;

#[async_trait]
impl Behaviour for Lock {
    fn applies_to(&self, resource: &Resource) -> bool {
        lock(resource).is_some()
    }

    async fn amend_plan(&self, plan: &mut Plan) {
        if lock(plan.resource).is_some_and(|lock| plan.prior[lock] == true.into()) {
            LOCKED
                .get_for(plan.session, plan.resource.schema.name)
                .lock()
                .insert(keys::key(plan.resource, plan.prior));
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        Vec::from_iter(if plan.is_in_place() { refusal(plan) } else { deletion(plan) })
    }

    fn stage(&self, edit: &Edit, stage: &mut Stage) {
        if edit.attribute.lock {
            *stage = if edit.value == true.into() { Stage::Last } else { Stage::First };
        }
    }
}

fn lock(resource: &Resource) -> Option<&'static str> {
    resource.schema.attributes.iter().find(|attribute| attribute.lock).map(|attribute| attribute.name)
}

/// The delete is made with the old state, so turning the lock off in the same change would come too late.
fn deletion(plan: &Plan) -> Option<Diagnostic> {
    let (name, lock) = (plan.resource.schema.name, lock(plan.resource)?);
    let key = if plan.verb == Verb::Create {
        plan.predecessor.clone()?
    } else {
        keys::key(plan.resource, plan.prior)
    };
    let fate = if plan.verb == Verb::Delete { "destroyed" } else { "replaced" };
    let detail = format!(
        "It can't be {fate} while `{lock}` is true. Apply `{lock} = false` by itself first, and then make this change."
    );
    let is_locked = LOCKED.get_for(plan.session, name).lock().contains(&key);
    is_locked.then(|| Diagnostic::error(format!("{name} {key} is locked"), detail))
}

fn refusal(plan: &Plan) -> Option<Diagnostic> {
    let stays_on = |name| plan.prior[name] == true.into() && plan.intent.state[name] == true.into();
    let lock = lock(plan.resource).filter(|lock| stays_on(*lock))?;
    let changed = disruption(plan).or_else(|| stop(plan))?.name;
    let detail =
        format!("`{changed}` can't change while `{lock}` is true. Set `{lock} = false` with this change.");
    Some(Diagnostic::error(format!("{} is locked", plan.object()), detail).on(changed))
}

fn disruption(plan: &Plan) -> Option<&'static Attribute> {
    let mut sent = plan.intent.sent();
    sent.find(|(attribute, value)| attribute.disruptive && value.is_known()).map(|(attribute, _)| attribute)
}

fn stop(plan: &Plan) -> Option<&'static Attribute> {
    let (attribute, transition) = run_state::planned_transition(plan)?;
    // Adding "stopped" to the configuration of an object that is stopped already makes no call. State has a run
    // state only once one is configured, so the plan can't tell.
    let is_first_wish = plan.prior[attribute.name].is_null();
    (transition.data_loss.is_some() && !is_first_wish).then_some(attribute)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn a_disruption_needs_the_lock_off_and_a_deletion_needs_it_off_before() {
        let mut case = Case::applied(json!({ "locked": true }), json!({ "locked": true, "size": 1 }));
        assert!(case.errors(json!({ "locked": true, "size": 2 }))[0].contains("`size` can't change"));
        assert!(case.errors(json!({ "locked": false, "size": 2 })).is_empty());
        assert!(case.errors(json!({ "locked": false, "mould": "new" }))[0].contains("can't be replaced"));
        assert!(case.errors(json!(null))[0].contains("can't be destroyed"));
    }
}
