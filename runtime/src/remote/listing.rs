//! Serves many refreshes from one list.
//!
//! The size of the account and the number of refreshes to come are both unknown, so each page has to be
//! earned by two single reads. One object in a huge account costs one read, and no mix costs more than
//! one and a half times its single reads.

use std::collections::{HashMap, HashSet};

use tfsmith_model::{Attribute, Resource, Source, Value};

use super::fetch::is_gone;
use crate::http::{Pager, Patience, Request};
use crate::mapping::keys;
use crate::session::{Cache, LiveAttributes, Session};

const READS_PER_PAGE: u32 = 2;

const LISTINGS: Cache<Listing> = Cache::named("listings");

#[derive(Default)]
struct Listing {
    pager: Option<Pager>,
    has_failed: bool,
    misses: u32,
    /// What no refresh has taken yet.
    objects: HashMap<String, Value>,
    /// Objects that were read singly, and so need no place in a batch.
    missed: HashSet<String>,
    /// The keys of all other listed objects in their order, and each one's place in it.
    keys: Vec<Value>,
    places: HashMap<String, usize>,
}

/// The object as a list has it. `None` says nothing: only the object's own read can show that it is gone.
pub async fn take(session: &Session, resource: &Resource, attributes: &Value) -> Option<Value> {
    let list = resource.list.filter(|_| resource.is_listable())?;
    let key = keys::key(resource, attributes);
    let listing = &mut *LISTINGS.lock(session, resource.schema.name).await;
    let pager = listing
        .pager
        .get_or_insert_with(|| Pager::new(Request::for_call(&list, attributes).with(Patience::Brief)));
    if !listing.objects.contains_key(&key) && !pager.is_done && !listing.has_failed {
        listing.misses += 1;
        if listing.misses > READS_PER_PAGE || resource.read.is_none() {
            listing.misses = 0;
            let page = pager.next(session.client(list.operation).ok()?).await;
            listing.has_failed = page.is_err();
            let present = page.into_iter().flatten().filter(|object| !is_gone(resource, object));
            for object in present {
                let keys = keys::keys_of(resource, &object);
                let key = keys::key(resource, &keys);
                if !listing.missed.contains(&key) {
                    listing.places.insert(key.clone(), listing.keys.len());
                    listing.keys.push(keys);
                    listing.objects.insert(key, object);
                }
            }
        }
    }
    let object = listing.objects.remove(&key);
    listing.missed.extend(object.is_none().then_some(key));
    object
}

/// The keys of the `size` listed objects among which this one is. None, unless a list served it.
pub async fn batch(session: &Session, resource: &Resource, key: &str, size: usize) -> Vec<Value> {
    let listing = LISTINGS.lock(session, resource.schema.name).await;
    let batch = listing.places.get(key).and_then(|place| listing.keys.chunks(size).nth(place / size));
    batch.unwrap_or_default().to_vec()
}

/// Whether a listed object has everything that state needs.
pub fn serves(session: &Session, resource: &Resource) -> bool {
    fn needs(declared: &[Attribute], omitted: &str, with_live: bool) -> bool {
        declared.iter().filter(|attribute| with_live || !attribute.live).any(|attribute| {
            let Source::Api(pointers) = attribute.source else { return false };
            pointers.iter().any(|pointer| match (omitted.strip_prefix(pointer), attribute.kind.members()) {
                (Some(rest), members @ [_, ..]) if rest.starts_with('/') => needs(members, rest, with_live),
                (Some(rest), _) => rest.is_empty() || rest.starts_with('/'),
                (None, _) => pointer.strip_prefix(omitted).is_some_and(|rest| rest.starts_with('/')),
            })
        })
    }
    !resource.list_omits.iter().any(|omitted| {
        needs(resource.schema.attributes, omitted, session.live_attributes() != LiveAttributes::Never)
    })
}
