//! A change that the API accepts at once but shows only later, for instance at the object's next start.

use std::collections::BTreeMap;

use tfsmith_model::{Resource, Value};

use crate::engine::{Apply, Behaviour, Edit, Reading, Slot, UpdateNews};

/// For each change that the API doesn't show yet, the value that its `pending_until` attribute had.
const PENDING: Slot<BTreeMap<String, Value>> = Slot::named("pending");

pub struct Pending;

impl Behaviour for Pending {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.attributes.iter().any(|attribute| attribute.pending_until.is_some())
    }

    fn observe(&self, reading: &mut Reading) {
        let mut pending = reading.private.get(&PENDING);
        pending.retain(|name, then| {
            let marker =
                reading.resource.schema.attribute(name).and_then(|attribute| attribute.pending_until);
            marker.is_some_and(|marker| reading.state[marker] == *then)
                && reading.prior[name.as_str()].is_known()
        });
        pending.keys().for_each(|name| reading.keep_prior(name));
        reading.private.set(&PENDING, pending);
    }

    fn track_update(&self, apply: &mut Apply, edits: &[Edit], news: UpdateNews) {
        let UpdateNews::Accepted(observed) = news else { return };
        let marked = |edit: &Edit| {
            Some((edit.attribute.name.to_owned(), observed[edit.attribute.pending_until?].clone()))
        };
        apply.private.edit(&PENDING, |pending| pending.extend(edits.iter().filter_map(marked)));
    }
}
