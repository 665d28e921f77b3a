//! Which objects exist before a create, and which have appeared since. If the list starts with the newest, its
//! first few are enough, however large the account is.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tfsmith_model::{Resource, Value};
use tokio::time::Instant;

use super::fetch::is_gone;
use crate::http::{ApiError, Pager, Patience, Request};
use crate::mapping::keys::key_of;
use crate::session::{Session, Store};

/// How many of the newest objects are read at a time.
const NEWEST: usize = 50;
/// How long one list may stand in for a fresh one. A twin that someone else makes in that time looks new.
const LONGEST_AGE: Duration = Duration::from_secs(10);

/// For each type and parent.
const LISTS: Store<tokio::sync::Mutex<Option<Listed>>> = Store::named("objects before a create");

struct Listed {
    at: Instant,
    /// `None` if the list could not be read.
    existing: Option<Arc<Existing>>,
}

pub struct Existing {
    pub objects: Vec<Value>,
    keys: HashSet<String>,
    /// Whether older objects were left unread.
    is_partial: bool,
}

pub struct Made {
    pub objects: Vec<Value>,
    /// False if some may be older, and were just not seen before.
    pub are_all_new: bool,
}

/// The objects, or the newest ones, under the parent that `attributes` name. `None` if they can't be listed.
pub async fn existing(session: &Session, resource: &Resource, attributes: &Value) -> Option<Arc<Existing>> {
    let parent: Vec<_> =
        resource.list?.keys.iter().map(|(_, attribute)| attributes[attribute].text()).collect();
    let listed = LISTS.get_for(session, &format!("{} {parent:?}", resource.schema.name));
    let mut listed = listed.lock().await;
    if listed.as_ref().is_none_or(|listed| listed.at.elapsed() > LONGEST_AGE) {
        let existing = read(session, resource, attributes).await.map(Arc::new);
        *listed = Some(Listed { at: Instant::now(), existing });
    }
    listed.as_ref()?.existing.clone()
}

async fn read(session: &Session, resource: &Resource, attributes: &Value) -> Option<Existing> {
    let mut pager = pager(resource, attributes, Patience::Normal)?;
    let enough = if resource.lists_newest_first { NEWEST } else { usize::MAX };
    let objects = pager.collect(session.client(resource.list?.operation).ok()?, enough).await.ok()?;
    let keys = objects.iter().map(|object| key_of(resource, object)).collect();
    Some(Existing { objects, keys, is_partial: !pager.is_done })
}

/// The objects that are not among those `before`. It asks even after Ctrl-C, since the answer may save an orphan.
pub async fn made_since(
    session: &Session,
    resource: &Resource,
    attributes: &Value,
    before: Option<&Existing>,
) -> Result<Made, ApiError> {
    let (Some(list), Some(mut pager)) = (resource.list, pager(resource, attributes, Patience::Rescue)) else {
        return Ok(Made { objects: Vec::new(), are_all_new: false });
    };
    let is_old =
        |object: &Value| before.is_some_and(|before| before.keys.contains(&key_of(resource, object)));
    let is_partial = before.is_some_and(|before| before.is_partial);
    let (mut objects, mut has_reached_old) = (Vec::new(), false);
    while !pager.is_done && !has_reached_old {
        let mut page = pager.next(session.client(list.operation)?).await?;
        if let Some(first_old) = page.iter().position(is_old).filter(|_| is_partial) {
            page.truncate(first_old);
            has_reached_old = true;
        }
        objects.extend(page);
    }
    // A pager that starts over gives some objects twice.
    let mut seen = HashSet::new();
    objects.retain(|object| {
        !is_old(object) && !is_gone(resource, object) && seen.insert(key_of(resource, object))
    });
    Ok(Made { objects, are_all_new: before.is_some() && (has_reached_old || !is_partial) })
}

fn pager(resource: &Resource, attributes: &Value, patience: Patience) -> Option<Pager> {
    let list = resource.list?;
    let mut request = Request::for_call(&list, attributes).with(patience);
    if let Some(size) = list.operation.paging.size.filter(|_| resource.lists_newest_first) {
        request.parts.put(size.parameter, (NEWEST as i64).into());
    }
    Some(Pager::new(request))
}
