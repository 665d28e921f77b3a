//! An argument under which no plan may destroy or replace the object. State holds it, so it outlives the block.

use std::collections::HashSet;

use async_trait::async_trait;
use parking_lot::Mutex;
use tfsmith_model::{DELETION_PROTECTION, Resource, Value};

use crate::engine::{Apply, Behaviour, Plan, Verb};
use crate::mapping::keys;
use crate::session::Store;
use crate::{Diagnostic, Result, words};

/// For each type, the keys of the protected objects that were planned. The new half of a `-replace` has no prior
/// state to tell it.
const PROTECTED: Store<Mutex<HashSet<String>>> = Store::named("protected objects");

pub struct Protection;

#[async_trait]
impl Behaviour for Protection {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.is_protectable
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let name = plan.resource.schema.name;
        let protected = PROTECTED.get_for(plan.session, name);
        let mut protected = protected.lock();
        if let Some(key) = plan.predecessor.as_ref().filter(|key| protected.contains(*key)) {
            return vec![refusal(&format!("{name} {key}"), "The plan replaces it.")];
        }
        if !is_on(plan.prior) {
            return Vec::new();
        }
        protected.insert(keys::key(plan.resource, plan.prior));
        let threat = match plan.verb {
            Verb::Delete => "The plan destroys it.".to_owned(),
            _ if plan.is_in_place() => return Vec::new(),
            _ => format!("A change to {} replaces it.", words::names(&plan.replacing())),
        };
        vec![refusal(&plan.object(), &threat)]
    }

    /// Terraform plans a tainted object's replacement without showing the object, so only the apply can refuse.
    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        if apply.verb == Verb::Delete && is_on(&apply.prior) {
            let object = words::describe(apply.resource, &apply.prior);
            return Err(refusal(
                &object,
                "It was not deleted. If it is tainted, `terraform untaint` keeps it.",
            ));
        }
        Ok(())
    }

    /// It begins when the create has succeeded. The tainted object that a failed one leaves must be replaceable.
    async fn follow_up(&self, apply: &mut Apply, _: &mut Value) -> Result<()> {
        if apply.verb == Verb::Create {
            apply.state.set(DELETION_PROTECTION, Value::Null);
        }
        Ok(())
    }
}

fn is_on(state: &Value) -> bool {
    state[DELETION_PROTECTION] == true.into()
}

fn refusal(object: &str, threat: &str) -> Diagnostic {
    Diagnostic::error(format!("{object} is protected from deletion"), threat).and(format!(
        "To allow that, first apply `{DELETION_PROTECTION} = false` by itself. If its block was deleted, put it back \
         for that apply."
    ))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn the_stored_value_decides() {
        let mut case = Case::applied(json!({ "deletion_protection": true }), json!({}));
        assert!(case.errors(json!(null))[0].starts_with("The plan destroys it."));
        assert!(case.errors(json!({ "mould": "new" }))[0].starts_with("A change to `mould` replaces it."));
        assert!(case.errors(json!({ "color": "red" })).is_empty());
    }
}
