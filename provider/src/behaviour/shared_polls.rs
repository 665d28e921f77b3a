//! Serves many waits from one request. Runpod lists the newest objects first, so one page shows those that boot.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use tfsmith_runtime::async_trait;
use tfsmith_runtime::engine::{Apply, Behaviour};
use tfsmith_runtime::http::{Pager, Patience, Request};
use tfsmith_runtime::mapping::keys;
use tfsmith_runtime::model::{Resource, Value, Wait};
use tfsmith_runtime::remote::{self, listing};
use tfsmith_runtime::session::Store;
use tokio::time::Instant;

/// From this many waits on one type, one list is cheaper than a read each.
const WAITS_WORTH_A_LIST: usize = 3;
/// A wait that hasn't polled for this long has ended.
const LONGEST_PAUSE: Duration = Duration::from_secs(11);

/// For each type, when each waiting object was last polled.
const WAITING: Store<Mutex<HashMap<String, Instant>>> = Store::named("waiting objects");
const FIRST_PAGES: Store<tokio::sync::Mutex<Option<Page>>> = Store::named("first pages");

struct Page {
    asked_at: Instant,
    objects: HashMap<String, Value>,
}

pub struct SharedPolls;

#[async_trait]
impl Behaviour for SharedPolls {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.is_listable() && !resource.waits.is_empty()
    }

    async fn poll(&self, apply: &Apply, rule: &Wait, since: Instant) -> Option<Value> {
        let key = keys::key(apply.resource, &apply.state);
        if count_waits(apply, &key) < WAITS_WORTH_A_LIST {
            return None;
        }
        let object = listed(apply, &key, since).await?;
        let mut as_far_as_listed = object.clone();
        apply.resource.list_omits.iter().for_each(|omitted| as_far_as_listed.put(omitted, Value::Unknown));
        let is_over = rule.until.test(&as_far_as_listed)?;
        (!is_over || listing::serves(&apply.session, apply.resource)).then_some(object)
    }

    async fn finish(&self, apply: &mut Apply, _: &mut Value) -> tfsmith_runtime::Result<()> {
        WAITING
            .get_for(&apply.session, apply.resource.schema.name)
            .lock()
            .remove(&keys::key(apply.resource, &apply.state));
        Ok(())
    }
}

fn count_waits(apply: &Apply, key: &str) -> usize {
    let waiting = WAITING.get_for(&apply.session, apply.resource.schema.name);
    let mut waiting = waiting.lock();
    waiting.insert(key.to_owned(), Instant::now());
    waiting.retain(|_, polled| polled.elapsed() < LONGEST_PAUSE);
    waiting.len()
}

/// The object, from a first page that was asked for after `since`.
async fn listed(apply: &Apply, key: &str, since: Instant) -> Option<Value> {
    let Apply { session, resource, .. } = apply;
    let list = resource.list?;
    let page = FIRST_PAGES.get_for(session, resource.schema.name);
    let mut page = page.lock().await;
    if page.as_ref().is_none_or(|page| page.asked_at < since) {
        let asked_at = Instant::now();
        let mut pager = Pager::new(Request::for_call(&list, &apply.state).with(Patience::Brief));
        let objects = pager.next(session.client(list.operation).ok()?).await.unwrap_or_default();
        let present = objects.into_iter().filter(|object| !remote::is_gone(resource, object));
        let objects = present.map(|object| (keys::key_of(resource, &object), object)).collect();
        *page = Some(Page { asked_at, objects });
    }
    page.as_mut()?.objects.remove(key)
}
