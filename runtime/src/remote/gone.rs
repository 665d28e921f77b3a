//! Making sure that an object which the API doesn't find is really gone.

use std::collections::HashSet;

use tfsmith_model::{Resource, Value};

use super::fetch::{all, fetch, poll_interval};
use crate::http::{ApiError, Patience, Request};
use crate::mapping::keys::{key, key_of};
use crate::session::{Cache, Session};

/// For each type and parent, the keys that its list showed.
const LISTED_KEYS: Cache<Option<HashSet<String>>> = Cache::named("listed keys");

/// Like [`fetch`], but `None` only when the object's own list or its parent agrees. A wrong base URL gives a
/// 404 too, and so can an object that was only just created.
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
        let object = match fetch(session, resource, attributes, Patience::Normal).await {
            Err(error) if error.may_be_not_found() && is_api_there(session, resource, attributes).await => {
                None
            }
            fetched => fetched?,
        };
        if let (None, Some(name)) = (&object, session.provisional_credential) {
            let text = format!(
                "The provider's `{name}` is not known until apply, and the one in the environment doesn't find \
                 the object, so it stays in state. Apply what `{name}` depends on first."
            );
            return Err(ApiError::invalid(operation, text));
        }
        if object.is_some() || is_confirmed_gone(session, resource, attributes).await? {
            return Ok(object);
        }
    }
    let text = "The API answers \"not found\" for an object that its list or its parent still speaks for, so it \
                stays in state. Try again.";
    Err(ApiError::invalid(operation, text))
}

/// Whether the list or a parent answers, so that a bare "Not Found" is the API's and not a stranger's.
async fn is_api_there(session: &Session, resource: &Resource, attributes: &Value) -> bool {
    match resource.list {
        Some(_) => is_listed(session, resource, attributes).await.is_ok(),
        None => {
            nearest_parent(session, resource, attributes).await.is_ok_and(|parent| parent != Parent::None)
        }
    }
}

async fn is_confirmed_gone(
    session: &Session,
    resource: &Resource,
    attributes: &Value,
) -> Result<bool, ApiError> {
    if resource.list.is_none() {
        // Whichever parent answers, the base URL is right.
        return nearest_parent(session, resource, attributes).await.map(|_| true);
    }
    match is_listed(session, resource, attributes).await {
        // A list goes only with the object that it is under.
        Err(error) if error.is_not_found() && !resource.is_listable() => {
            Ok(nearest_parent(session, resource, attributes).await? != Parent::OwnerOfList)
        }
        listed => Ok(!listed?),
    }
}

async fn is_listed(session: &Session, resource: &Resource, attributes: &Value) -> Result<bool, ApiError> {
    let parent_keys =
        resource.list.iter().flat_map(|list| list.keys).map(|(_, name)| attributes[name].text());
    let list = format!("{} {:?}", resource.schema.name, Vec::from_iter(parent_keys));
    let mut listed = LISTED_KEYS.lock(session, &list).await;
    let key = key(resource, attributes);
    // An earlier list can show that an object is gone, but not that it is still there.
    if listed.as_ref().is_none_or(|keys| keys.contains(&key)) {
        let objects = all(session, resource, attributes, Patience::Normal).await?;
        *listed = Some(objects.iter().map(|object| key_of(resource, object)).collect());
    }
    Ok(listed.as_ref().is_some_and(|keys| keys.contains(&key)))
}

#[derive(PartialEq)]
enum Parent {
    /// The object that the resource's list is under.
    OwnerOfList,
    FurtherUp,
    /// Each is gone or declined, which the API has said in its own words.
    None,
}

/// The first that answers, going up the object's path. A top-level collection that is not found is an error.
async fn nearest_parent(
    session: &Session,
    resource: &Resource,
    attributes: &Value,
) -> Result<Parent, ApiError> {
    for parent in resource.parents {
        let owns_list = resource.list.is_some_and(|list| list.keys.len() == parent.keys.len());
        match session.send(&Request::for_call(parent, attributes)).await {
            Ok(_) if owns_list => return Ok(Parent::OwnerOfList),
            Ok(_) => return Ok(Parent::FurtherUp),
            Err(error) if error.is_declined() || error.is_not_found() && !parent.keys.is_empty() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Parent::None)
}
