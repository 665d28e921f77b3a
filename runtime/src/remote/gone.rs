//! Making sure that an object which the API doesn't find is really gone.

use std::collections::HashSet;

use tfsmith_model::{Resource, Value};

use super::fetch::{all, fetch, poll_interval};
use crate::http::{ApiError, Pager, Patience, Request};
use crate::mapping::keys::{key, key_of};
use crate::session::{Cache, Session};

/// For each type, the keys that its list showed.
const LISTED_KEYS: Cache<Option<HashSet<String>>> = Cache::named("listed keys");

/// Like [`fetch`], but `None` only when a list agrees. A wrong base URL gives a 404 too, and so can an
/// object that was only just created.
pub async fn fetch_or_confirm_gone(
    session: &Session,
    resource: &Resource,
    attributes: &Value,
) -> Result<Option<Value>, ApiError> {
    const ATTEMPTS: u32 = 5;
    let operation = resource.read.or(resource.list).unwrap_or(resource.create).operation;
    for attempt in 0..ATTEMPTS {
        if attempt > 0 {
            session.stop.sleep(poll_interval(attempt - 1)).await;
        }
        let object = fetch(session, resource, attributes, Patience::Normal).await?;
        if object.is_none() && session.has_provisional_key {
            let text = "The provider's `api_key` is not known until apply, and the key in the environment doesn't \
                        find the object, so it stays in state. Apply what `api_key` depends on first.";
            return Err(ApiError::invalid(operation, text));
        }
        if object.is_some() || !is_listed(session, resource, attributes).await? {
            return Ok(object);
        }
    }
    let text = "The API answers \"not found\" for an object that its list still shows, so it stays in state. Try again.";
    Err(ApiError::invalid(operation, text))
}

/// Whether the API lists the object. It fails unless a list answers as it should.
async fn is_listed(session: &Session, resource: &Resource, attributes: &Value) -> Result<bool, ApiError> {
    let Some((parent, parent_keys)) = parent(session, resource, attributes) else {
        return is_in_top_level_list(session, resource, attributes).await;
    };
    let key = key(resource, attributes);
    match all(session, resource, attributes, Patience::Normal).await {
        // That says that the parent is gone, which needs proof in its turn.
        Err(error) if error.is_not_found() => is_in_top_level_list(session, parent, &parent_keys).await,
        objects => Ok(objects?.iter().any(|object| key_of(resource, object) == key)),
    }
}

/// For an object that is listed under another, that one's type and key.
fn parent(session: &Session, resource: &Resource, attributes: &Value) -> Option<(&'static Resource, Value)> {
    let ([(_, parent_key)], witness) = (resource.list?.keys, resource.witness?) else { return None };
    // A witness may also be just any list, but a parent's is at the start of its children's path.
    resource.list?.operation.path.strip_prefix(witness.path)?.strip_prefix("/{")?;
    let lists_parents = |it: &&Resource| it.list.is_some_and(|list| list.operation.name == witness.name);
    let parent = session.provider.resources.iter().copied().find(lists_parents)?;
    Some((parent, Value::from_iter([(*parent.keys.first()?, attributes[parent_key].clone())])))
}

async fn is_in_top_level_list(
    session: &Session,
    resource: &Resource,
    attributes: &Value,
) -> Result<bool, ApiError> {
    let mut listed = LISTED_KEYS.lock(session, resource.schema.name).await;
    let key = key(resource, attributes);
    // An earlier list can show that an object is gone, but not that it is still there.
    if listed.as_ref().is_none_or(|keys| keys.contains(&key)) {
        let mut objects = Vec::new();
        if resource.is_listable() {
            objects = all(session, resource, attributes, Patience::Normal).await?;
        } else if let Some(witness) = resource.witness {
            Pager::new(Request::new(witness)).next(session.client(witness)?).await?;
        }
        *listed = Some(objects.iter().map(|object| key_of(resource, object)).collect());
    }
    Ok(listed.as_ref().is_some_and(|keys| keys.contains(&key)))
}
