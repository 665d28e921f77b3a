//! Cost centers and the resources attached to them.

use serde_json::{Value, json};

use super::volumes::trimmed;
use super::{Call, Outcome, lists, tags};
use crate::contract::Operation;
use crate::json::{id, items, text};
use crate::problem::{Problem, refuse_if};
use crate::store::{Key, Kind, Object, Store};

const RESOURCE_TYPES: [(&str, Kind); 4] = [
    ("POD", Kind::Pod),
    ("CLUSTER", Kind::Cluster),
    ("SERVERLESS_ENDPOINT", Kind::Endpoint),
    ("NETWORK_VOLUME", Kind::NetworkVolume),
];

pub fn create(call: &mut Call) -> Outcome {
    let center = call.draft(Kind::CostCenter, json!({"value": trimmed(&call.body["value"])?}));
    let resources = items(&call.body["resources"]).iter();
    let attachments =
        resources.map(|resource| attachment(call.store, center.id(), text(&resource["type"]), id(resource)));
    for attachment in attachments.collect::<Outcome<Vec<_>>>()? {
        call.store.put(attachment);
    }
    Ok(call.save(center))
}

pub fn list(call: &Call, operation: &Operation) -> Outcome {
    let search = text(&call.query["search"]).to_lowercase();
    let wanted = |center: &Object| text(&center.shown["value"]).to_lowercase().contains(&search);
    lists::page(call, operation, "costCenters", (Kind::CostCenter, Key::All), wanted)
}

pub fn update(call: &mut Call) -> Outcome {
    let mut center = call.target(Kind::CostCenter)?.clone();
    center.shown["value"] = trimmed(&call.body["value"])?;
    Ok(call.save(center))
}

pub fn delete(call: &mut Call) -> Outcome {
    let id = call.target(Kind::CostCenter)?.id();
    refuse_if!(
        call.store.children(Kind::Attachment, id).next().is_some(),
        409 => "cost center still has resources"
    );
    call.delete(Kind::CostCenter)
}

pub fn attach(call: &mut Call) -> Outcome {
    call.target(Kind::CostCenter)?;
    let attachment = attachment(call.store, &call.ids[0], &call.ids[1], &call.ids[2])?;
    call.store.put(attachment);
    Ok(Value::Null)
}

pub fn detach(call: &mut Call) -> Outcome {
    let center = call.target(Kind::CostCenter)?.id();
    resource_kind(&call.ids[1])?;
    let attached = call.store.find(Kind::Attachment, &call.ids[2])?;
    if attached.parent.as_deref() != Some(center) || attached.shown["type"] != call.ids[1] {
        return Err(Kind::Attachment.not_found());
    }
    call.store.delete(Kind::Attachment, &call.ids[2]);
    Ok(Value::Null)
}

/// The attachment of a resource to a cost center, not yet stored.
fn attachment(store: &mut Store, center: &str, resource_type: &str, id: &str) -> Outcome<Object> {
    store.find(resource_kind(resource_type)?, id)?;
    if let Some(attached) = store.get(Kind::Attachment, id) {
        refuse_if!(
            attached.parent.as_deref() != Some(center),
            409 => "resource {id} is in another cost center"
        );
        return Ok(attached.clone());
    }
    Ok(Object {
        parent: Some(center.into()),
        ..store.draft(Kind::Attachment, Some(id), json!({"type": resource_type}))
    })
}

pub fn resource_kind(resource_type: &str) -> Outcome<Kind> {
    let kind = RESOURCE_TYPES.iter().find(|(name, _)| *name == resource_type).map(|(_, kind)| *kind);
    kind.ok_or_else(|| Problem::invalid(vec![format!("$.resourceType: unknown type {resource_type:?}")]))
}

/// Adds `tags` and `costCenter` to the kinds that have them.
pub fn show(store: &Store, object: &Object, shown: &mut Value) {
    if RESOURCE_TYPES.iter().all(|(_, kind)| *kind != object.kind) {
        return;
    }
    shown["tags"] = tags::of(store, object.id()).collect();
    let center = store.get(Kind::Attachment, object.id()).and_then(|attachment| attachment.parent.as_ref());
    if let Some(center) = center.and_then(|id| store.get(Kind::CostCenter, id)) {
        shown["costCenter"] = center.shown.clone();
    }
}
