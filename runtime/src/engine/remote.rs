//! Reading one object from the API, and making sure that a missing one is really gone.

use std::collections::HashSet;
use std::time::Duration;

use tfsmith_model::{Call, Resource, Returns, Source, Value};

use super::observe;
use crate::http::{ApiError, Pager, Patience, Request};
use crate::session::Session;

/// The object that `attributes` identify, or `None` if the API says that there is none.
pub async fn fetch(
    session: &Session,
    resource: &Resource,
    attributes: &Value,
    patience: Patience,
) -> Result<Option<Value>, ApiError> {
    let key = key(resource, attributes);
    let Some(read) = resource.read.or(resource.watch) else {
        return match all(session, resource, attributes, patience).await {
            Err(error) if error.is_not_found() => Ok(None),
            objects => Ok(objects?.into_iter().find(|object| key_of(resource, object) == key)),
        };
    };
    let object = match session.send(&Request::for_call(&read, attributes).with(patience)).await {
        Err(error) if error.is_not_found() && !resource.is_singleton() => return Ok(None),
        answer => unwrap(&read, answer?),
    };
    if is_gone(resource, &object) || object.is_null() && read.operation.graphql.is_some() {
        return Ok(None);
    }
    if !matches!(object, Value::Map(_)) || !resource.is_imperative() && key_of(resource, &object) != key {
        return Err(ApiError::invalid(
            read.operation,
            "The answer is not the object that was asked for. Check `base_url`.",
        ));
    }
    Ok(Some(object))
}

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
        return is_in_census(session, resource, attributes).await;
    };
    let key = key(resource, attributes);
    match all(session, resource, attributes, Patience::Normal).await {
        // That says that the parent is gone, which needs proof in its turn.
        Err(error) if error.is_not_found() => is_in_census(session, parent, &parent_keys).await,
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

async fn is_in_census(session: &Session, resource: &Resource, attributes: &Value) -> Result<bool, ApiError> {
    #[derive(Default)]
    struct Census(Option<HashSet<String>>);

    let mut census = session.cache::<Census>(resource.schema.name).await;
    let key = key(resource, attributes);
    if census.0.as_ref().is_none_or(|keys| keys.contains(&key)) {
        let mut objects = Vec::new();
        if resource.is_listable() {
            objects = all(session, resource, attributes, Patience::Normal).await?;
        } else if let Some(witness) = resource.witness {
            Pager::new(Request::new(witness)).next(session.client(witness)?).await?;
        }
        census.0 = Some(objects.iter().map(|object| key_of(resource, object)).collect());
    }
    Ok(census.0.as_ref().is_some_and(|keys| keys.contains(&key)))
}

/// Every object in the resource's list, under the parent that `attributes` name.
pub async fn all(
    session: &Session,
    resource: &Resource,
    attributes: &Value,
    patience: Patience,
) -> Result<Vec<Value>, ApiError> {
    let Some(list) = resource.list else { return Ok(Vec::new()) };
    let mut pager = Pager::new(Request::for_call(&list, attributes).with(patience));
    let mut objects = pager.collect(session.client(list.operation)?, usize::MAX).await?;
    objects.retain(|object| !is_gone(resource, object));
    Ok(objects)
}

pub fn is_gone(resource: &Resource, object: &Value) -> bool {
    resource.gone_when.is_some_and(|gone| gone.holds(object))
}

/// The object in a call's answer, or null if the answer is something else.
pub fn unwrap(call: &Call, mut answer: Value) -> Value {
    match call.returns {
        Returns::Whole => answer,
        Returns::Inside(pointer) => answer.take(pointer),
        Returns::Key(_) | Returns::Nothing => Value::Null,
    }
}

/// The part of the identity that the API's object carries, as text. A parent's key is only in the path.
pub fn key(resource: &Resource, attributes: &Value) -> String {
    let carried = resource.key_attributes().filter(|key| matches!(key.source, Source::Api(_)));
    carried.map(|key| attributes[key.name].text()).collect::<Vec<_>>().join("/")
}

pub fn key_of(resource: &Resource, object: &Value) -> String {
    key(resource, &keys_of(resource, object))
}

pub fn keys_of(resource: &Resource, object: &Value) -> Value {
    let read = |key| observe::attributes(std::slice::from_ref(key), object, &Value::Null)[key.name].clone();
    resource.key_attributes().map(|key| (key.name, read(key))).collect()
}

/// What `terraform import` takes.
pub fn import_id(resource: &Resource, attributes: &Value) -> String {
    resource.keys.iter().map(|key| attributes[key].text()).collect::<Vec<_>>().join("/")
}

/// The type and the id, for messages.
pub fn describe(resource: &Resource, attributes: &Value) -> String {
    format!("{} {}", resource.schema.name, import_id(resource, attributes)).trim_end().to_owned()
}

/// A quarter of a second, growing to ten, so that short waits end soon and long ones spare the quota.
pub fn poll_interval(polls: u32) -> Duration {
    Duration::from_secs_f64((0.25 * 1.7f64.powi(polls.min(20) as i32)).min(10.0))
}
