//! Nothing is updated or deleted on a key that a read hasn't confirmed.
//!
//! An issue has an `id` and a `number`, and only one of them belongs in `/issues/{index}`. With the wrong one a
//! delete hits someone else's issue, and a refresh finds nothing and plans a second.

use async_trait::async_trait;
use tfsmith_model::{Resource, Value};

use crate::engine::{Apply, Behaviour, Private, Slot, Verb, wait};
use crate::mapping::keys;
use crate::session::Session;
use crate::{Diagnostic, Result, remote, words};

/// The object was made, and its read did not find it.
const NEVER_FOUND: Slot<bool> = Slot::named("never_found");

pub struct ConfirmedKey;

#[async_trait]
impl Behaviour for ConfirmedKey {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.read.is_some() && !resource.is_singleton()
    }

    async fn resume(
        &self,
        session: &Session,
        resource: &'static Resource,
        state: &mut Value,
        private: &mut Private,
    ) -> Result<Option<Diagnostic>> {
        if private.get(&NEVER_FOUND) {
            confirm(session, resource, state, private).await?;
        }
        Ok(None)
    }

    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        let is_written = match apply.verb {
            Verb::Update => true,
            Verb::Delete => apply.resource.delete.is_some_and(|call| call.when.holds(&apply.state)),
            Verb::Create | Verb::Invoke => false,
        };
        // A refresh confirms only an evident key, since it may have found the object in a list.
        let was_never_read = apply.private.unseen_since.is_some();
        let has_key = keys::are_complete(apply.resource, &apply.state);
        if is_written && has_key && (apply.resource.has_doubtful_key || was_never_read) {
            confirm(&apply.session, apply.resource, &apply.state, &mut apply.private).await?;
        }
        Ok(())
    }

    /// Just after the create, "not found" can't yet mean that someone has deleted the object.
    async fn follow_up(&self, apply: &mut Apply, _object: &mut Value) -> Result<()> {
        if apply.verb == Verb::Create && apply.resource.has_doubtful_key {
            apply.private.set(&NEVER_FOUND, true);
            wait::until_readable(apply).await.map_err(|error| error.and(doubt(apply.resource)))?;
            apply.private.set(&NEVER_FOUND, false);
            apply.private.unseen_since = None;
        }
        Ok(())
    }
}

/// Fails if the key leads to another object, or if it has never led to any.
async fn confirm(session: &Session, resource: &Resource, state: &Value, private: &mut Private) -> Result<()> {
    let object = words::describe(resource, state);
    let kept = format!("Nothing was changed, and {object} stays in state.");
    let found = remote::fetch_or_confirm_gone(session, resource, state).await;
    match found.map_err(|error| error.diagnostic("read", &resource.schema, state).and(&kept))? {
        None if private.get(&NEVER_FOUND) => {
            let way_out = "If you have deleted it yourself, run `terraform state rm` on the resource.";
            Err(Diagnostic::error(format!("{object} has never been found"), doubt(resource))
                .and(kept)
                .and(way_out))
        }
        _ => {
            private.set(&NEVER_FOUND, false);
            Ok(())
        }
    }
}

fn doubt(resource: &Resource) -> String {
    format!(
        "The API made the object, but does not find it by its `{}`. The provider's `key` may name the wrong field.",
        resource.keys.last().unwrap_or(&"id")
    )
}
