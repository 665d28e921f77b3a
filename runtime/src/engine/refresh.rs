//! Brings a resource's state up to date.

use tfsmith_model::{Resource, Value};

use super::private::Private;
use super::{listing, remote, sides, upgrade};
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
    let object = match listing::take(session, resource, prior).await {
        Some(listed) => Some(listed),
        None => (remote::fetch_or_confirm_gone(session, resource, prior).await)
            .map_err(|error| error.diagnostic("read", &resource.schema, prior))?,
    };
    Ok(match object {
        Some(object) => sides::complete_state(session, resource, object, prior, private, found).await,
        None => Value::Null,
    })
}
