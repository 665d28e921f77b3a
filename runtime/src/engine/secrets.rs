//! Keeps one object's write-only entries out of the state of another that copies its map, as from a template.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use tfsmith_model::{Attribute, Resource, Schema, Source, UpdateStyle, Value};

use super::private::Private;
use super::remote;
use crate::Diagnostic;
use crate::session::Session;

/// The ids of objects with write-only entries. Terraform visits an object before any that refers to it.
#[derive(Default)]
struct Holders(Mutex<HashSet<String>>);

/// Whether a configuration gives a merged map write-only entries.
pub fn are_in(schema: &Schema, config: &Value) -> bool {
    merged(schema).any(|map| !config[&map.write_only_name()].is_empty())
}

/// Whether `ignore_changes` hides a write-only value. Validation allows its version alone in no other way.
pub fn are_ignored(attribute: &Attribute, config: &Value) -> bool {
    attribute.has_write_only
        && config[&attribute.write_only_name()].is_null()
        && !config[&attribute.write_only_version_name()].is_null()
}

/// Forgets write-only keys that the object has lost, so that the next plan sends them again.
pub(super) fn forget_lost(schema: &Schema, object: &Value, private: &mut Private) {
    // A key whose write is unconfirmed may yet land, and must stay hidden if it does.
    for map in merged(schema).filter(|map| !private.unconfirmed.contains(map.name)) {
        if let (Source::Api([pointer, ..]), Some(keys)) = (map.source, private.secret_keys.get_mut(map.name))
        {
            let live = object.at(pointer);
            keys.retain(|key| live.is_null() || !live[key.as_str()].is_null());
        }
    }
}

pub fn note(session: &Session, resource: &Resource, state: &Value) {
    let holders = session.shared::<Holders>("");
    holders.0.lock().unwrap_or_else(PoisonError::into_inner).insert(remote::key(resource, state));
}

/// An unconfigured map is stored whole, and the apply has no way to tell which of its entries are secret.
pub(super) fn guard(
    session: &Session,
    resource: &Resource,
    prior: &Value,
    config: &Value,
    private: &Private,
) -> Option<Diagnostic> {
    let schema = &resource.schema;
    if !prior.is_null() && are_in(schema, config) {
        note(session, resource, prior);
    }
    let map =
        merged(schema).find(|map| config[map.name].is_null() && !private.was_configured(map.name))?.name;
    let holders = session.shared::<Holders>("");
    let holders = holders.0.lock().unwrap_or_else(PoisonError::into_inner);
    let copies_secrets = |it: &&Attribute| {
        let is_new = config[it.name] != prior[it.name];
        is_new && !it.is_read_back() && config[it.name].as_str().is_some_and(|id| holders.contains(id))
    };
    let source = schema.attributes.iter().find(copies_secrets)?.name;
    let detail = format!(
        "`{source}` names an object with write-only values, and while `{map}` is unset, state holds all that is \
         copied into it. Set `{map}`, if only to `{{}}`: the values are still copied, and state holds only your keys."
    );
    Some(Diagnostic::error("Write-only values would reach state", detail).on(source))
}

fn merged(schema: &Schema) -> impl Iterator<Item = &'static Attribute> {
    schema.attributes.iter().filter(|attribute| attribute.update_style == UpdateStyle::Merge)
}
