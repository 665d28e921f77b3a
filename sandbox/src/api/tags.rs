//! Tags: shared pairs of a key and a value, the resources that have them, and the lists' `filters`.

use serde::Deserialize;
use serde_json::{Value, json};

use super::cost_centers::resource_kind;
use super::{Call, Outcome, lists};
use crate::contract::Operation;
use crate::json::{copy, id, items, text, time};
use crate::problem::{Problem, refuse_if};
use crate::store::{Key, Kind, Object, Store};

const MAX_TAGS_PER_RESOURCE: usize = 25;

pub fn create(call: &mut Call) -> Outcome {
    let mut tag = call.draft(Kind::Tag, json!({"createdAt": time(call.now)}));
    write(call, &mut tag)?;
    let resources = items(&call.body["resources"]).iter();
    let taggings =
        resources.map(|resource| tagging(call.store, tag.id(), text(&resource["type"]), id(resource)));
    for tagging in taggings.collect::<Outcome<Vec<_>>>()? {
        call.store.put(tagging);
    }
    Ok(call.save(tag))
}

pub fn update(call: &mut Call) -> Outcome {
    let mut tag = call.target(Kind::Tag)?.clone();
    write(call, &mut tag)?;
    Ok(call.save(tag))
}

fn write(call: &Call, tag: &mut Object) -> Outcome<()> {
    copy(&mut tag.shown, call.body, &["key", "value"]);
    tag.shown["key"] = text(&tag.shown["key"]).trim().into();
    tag.shown["updatedAt"] = time(call.now);
    let is_same_pair =
        |other: &Object| ["key", "value"].iter().all(|part| other.shown[part] == tag.shown[part]);
    let exists = call.store.all(Kind::Tag).any(|other| other.serial != tag.serial && is_same_pair(other));
    refuse_if!(exists, 409 => "a tag with this key and value already exists");
    Ok(())
}

pub fn attach(call: &mut Call) -> Outcome {
    call.target(Kind::Tag)?;
    let tagging = tagging(call.store, &call.ids[0], &call.ids[1], &call.ids[2])?;
    call.store.put(tagging);
    Ok(Value::Null)
}

pub fn detach(call: &mut Call) -> Outcome {
    let id = tagging_id(call.target(Kind::Tag)?.id(), &call.ids[2]);
    resource_kind(&call.ids[1])?;
    let is_attached = call.store.get(Kind::Tagging, &id).is_some_and(|it| it.shown["type"] == call.ids[1]);
    refuse_if!(!is_attached, 404 => "{}/{} not found", call.ids[1], call.ids[2]);
    call.store.delete(Kind::Tagging, &id);
    Ok(Value::Null)
}

pub fn list_resources(call: &Call, operation: &Operation) -> Outcome {
    let taggings = call.store.children(Kind::Tagging, call.target(Kind::Tag)?.id()).rev();
    let resources = taggings.map(|it| json!({"id": it.shown["resourceId"], "type": it.shown["type"]}));
    lists::page_of(call, operation, "resources", resources.collect())
}

fn tagging_id(tag: &str, resource: &str) -> String {
    format!("{tag}:{resource}")
}

/// A tag's place on a resource, not yet stored.
fn tagging(store: &mut Store, tag: &str, resource_type: &str, resource: &str) -> Outcome<Object> {
    let exists = store.get(resource_kind(resource_type)?, resource).is_some();
    refuse_if!(!exists, 404 => "{resource_type}/{resource} not found");
    let id = tagging_id(tag, resource);
    if let Some(attached) = store.get(Kind::Tagging, &id) {
        return Ok(attached.clone());
    }
    let is_full = of(store, resource).count() >= MAX_TAGS_PER_RESOURCE;
    refuse_if!(is_full, 409 => "{resource_type}/{resource} already has {MAX_TAGS_PER_RESOURCE} tags");
    let shown = json!({"type": resource_type, "resourceId": resource});
    Ok(Object { parent: Some(tag.into()), ..store.draft(Kind::Tagging, Some(&id), shown) })
}

/// The tags on a resource, as its reads show them.
pub fn of(store: &Store, resource: &str) -> impl Iterator<Item = Value> {
    let taggings = store.matching(Kind::Tagging, Key::Using(resource.into()));
    let tags = taggings.filter_map(|tagging| store.get(Kind::Tag, tagging.parent.as_ref()?));
    tags.map(|tag| json!({"id": tag.id(), "key": tag.shown["key"], "value": tag.shown["value"]}))
}

/// A list's `filters`. Each condition must hold, for any of its values, or for any value if it has none.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filters {
    tags: Vec<Condition>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Condition {
    key: String,
    #[serde(default)]
    values: Vec<String>,
}

impl Filters {
    pub fn read(query: &Value) -> Outcome<Self> {
        let invalid = |reason: String| Problem::invalid(vec![format!("$.filters: {reason}")]);
        let filters: Self = serde_json::from_str(query["filters"].as_str().unwrap_or("{}"))
            .map_err(|error| invalid(error.to_string()))?;
        let mut keys = filters.tags.iter().map(|condition| condition.key.trim().to_lowercase());
        if filters.tags.len() > MAX_TAGS_PER_RESOURCE
            || keys.any(|key| key.is_empty() || key.starts_with("runpod:"))
        {
            return Err(invalid("too many conditions, or a blank or reserved key".into()));
        }
        Ok(filters)
    }

    pub fn admit(&self, store: &Store, object: &Object) -> bool {
        self.tags.iter().all(|Condition { key, values }| {
            let mut with_key = of(store, object.id()).filter(|tag| tag["key"] == *key);
            with_key.any(|tag| values.is_empty() || values.iter().any(|value| tag["value"] == *value))
        })
    }
}
