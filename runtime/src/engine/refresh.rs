//! Brings a resource's state up to date.

use tfsmith_model::{Resource, Value};

use super::private::Private;
use super::{listing, remote, secrets, sides, upgrade};
use crate::session::Session;
use crate::{Diagnostic, Result};

/// The current state, or null if the object is gone.
pub async fn refresh(
    session: &Session,
    resource: &'static Resource,
    prior: &Value,
    private: &mut Private,
    found: &mut Vec<Diagnostic>,
) -> Result<Value> {
    if resource.is_imperative() || prior.is_null() {
        return Ok(prior.clone());
    }
    let prior = &*upgrade::identify(session, resource, prior).await?;
    let mut object = listing::take(session, resource, prior).await;
    let mut polls = 0;
    while object.is_none() {
        let fetched = remote::fetch_or_confirm_gone(session, resource, prior).await;
        object = fetched.map_err(|error| error.diagnostic("read", &resource.schema, prior))?;
        // The list can lag behind a create as well, and dropping the object now would make a second one.
        if object.is_some() || !private.is_brand_new() {
            break;
        }
        session.stop.sleep(remote::poll_interval(polls.min(3))).await;
        polls += 1;
    }
    private.unseen_since = None;
    private.count_refresh();
    Ok(match object {
        Some(object) => {
            secrets::forget_lost(&resource.schema, &object, private);
            sides::complete_state(session, resource, object, prior, private, found).await
        }
        None => Value::Null,
    })
}
