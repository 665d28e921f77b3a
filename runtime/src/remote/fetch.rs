//! Reading objects from the API.

use std::time::Duration;

use tfsmith_model::{Resource, Value};

use crate::http::{ApiError, Pager, Patience, Request};
use crate::mapping::from_api::object_in;
use crate::mapping::keys::{key, key_of};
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
        answer => object_in(&read, answer?),
    };
    if is_gone(resource, &object) || object.is_null() && read.operation.graphql.is_some() {
        return Ok(None);
    }
    let is_another = !resource.is_imperative() && key_of(resource, &object) != key;
    if is_another || !matches!(object, Value::Map(_)) {
        return Err(ApiError::invalid(
            read.operation,
            "The answer is not the object that was asked for. Check `base_url`, and the provider's `key` for this type.",
        ));
    }
    Ok(Some(object))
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

/// A quarter of a second, growing to ten, so that short waits end soon and long ones spare the quota.
pub fn poll_interval(polls: u32) -> Duration {
    Duration::from_secs_f64((0.25 * 1.7f64.powi(polls.min(20) as i32)).min(10.0))
}
