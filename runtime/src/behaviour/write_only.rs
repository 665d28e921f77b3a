//! Values that reach the API and never a plan or state: `NAME_wo`, sent again when `NAME_wo_version` changes.
//! For a merged map, `NAME_wo` holds more entries of the same map.
//!
//! The API returns such a map whole, to any workspace, and may copy it into other objects. So the object itself
//! says which entries are secret: beside `TOKEN` it has `TF_WRITE_ONLY_TOKEN`, and whoever reads it drops both.

use std::collections::BTreeMap;

use async_trait::async_trait;
use tfsmith_model::{Attribute, Map, Resource, Value};

use super::inherited;
use super::merged_map::{self, is_merged};
use crate::engine::{
    Apply, Behaviour, Comparison, DataReading, Decision, Edit, Field, Names, Occasion, Private, Reading,
    Slot, Step, UpdateNews, Verb,
};
use crate::mapping::from_api::raw;
use crate::mapping::to_api::{self, Purpose};
use crate::{Diagnostic, Result};

/// For each merged map, the keys that were set write-only and must stay out of state.
const SECRET_KEYS: Slot<BTreeMap<String, Names>> = Slot::named("secret_keys");
/// The maps whose write-only values may not have arrived.
const UNCONFIRMED: Slot<Names> = Slot::named("unconfirmed");

/// For each merged map, the write-only keys that the last refresh didn't find.
const LOST: Slot<BTreeMap<String, Names>> = Slot::named("lost_keys");

/// The maps that got their marks, and that can get them back without a restart.
const MARKED: Slot<Names> = Slot::named("marked");

const MARK: &str = "TF_WRITE_ONLY_";

pub struct WriteOnly;

/// The key whose presence says that `key` is secret. Its value changes with `NAME_wo_version`.
pub fn mark_of(key: &str) -> String {
    format!("{MARK}{key}")
}

pub fn is_mark(key: &str) -> bool {
    key.starts_with(MARK)
}

/// The keys that a map marks as secret, and the marks.
fn marked(entries: &Map) -> Names {
    let marks =
        entries.range(MARK.to_owned()..).map_while(|(mark, _)| Some([mark, mark.strip_prefix(MARK)?]));
    marks.flatten().map(str::to_owned).collect()
}

/// The marks for the write-only entries that a configuration gives a map.
fn marks(map: &Attribute, config: &Value) -> Map {
    let version = config[&map.write_only_version_name()].as_i64().unwrap_or_default();
    merged_map::keys(secret(map, config))
        .iter()
        .map(|key| (mark_of(key), format!("v{version}").into()))
        .collect()
}

/// Whether the object has write-only entries that it doesn't mark, and so would pass on as plain ones.
pub fn has_unmarked_keys(private: &Private, map: &Attribute, object: &Value) -> bool {
    let live = raw(map, object);
    secret_keys(private, map).iter().any(|key| !live[key.as_str()].is_null() && live[&mark_of(key)].is_null())
}

/// Drops the marked entries of every map in a value.
fn conceal(value: &mut Value) {
    match value {
        Value::List(items) => items.iter_mut().for_each(conceal),
        Value::Map(entries) => {
            marked(entries).iter().for_each(|key| drop(entries.remove(key)));
            entries.values_mut().for_each(conceal);
        }
        _ => {}
    }
}

fn attributes(resource: &Resource) -> impl Iterator<Item = &'static Attribute> + use<> {
    resource.schema.attributes.iter().filter(|attribute| attribute.has_write_only)
}

fn maps(resource: &Resource) -> impl Iterator<Item = &'static Attribute> + use<> {
    attributes(resource).filter(|attribute| is_merged(attribute))
}

/// The write-only value that a configuration gives an attribute.
pub fn secret<'a>(attribute: &Attribute, config: &'a Value) -> &'a Value {
    &config[&attribute.write_only_name()]
}

fn secret_keys(private: &Private, map: &Attribute) -> Names {
    private.get(&SECRET_KEYS).remove(map.name).unwrap_or_default()
}

/// Whether `ignore_changes` hides the value. Validation allows its version alone in no other way.
fn is_ignored(attribute: &Attribute, config: &Value) -> bool {
    secret(attribute, config).is_null() && !config[&attribute.write_only_version_name()].is_null()
}

fn is_rotated(attribute: &Attribute, prior: &Value, config: &Value) -> bool {
    let version = attribute.write_only_version_name();
    !config[&version].is_null() && config[&version] != prior[&version]
}

#[async_trait]
impl Behaviour for WriteOnly {
    fn applies_to(&self, resource: &Resource) -> bool {
        attributes(resource).next().is_some()
    }

    fn validate(&self, resource: &'static Resource, config: &Value) -> Vec<Diagnostic> {
        let clash = |attribute: &Attribute| {
            let plain = config[attribute.name].entries();
            let key = secret(attribute, config).entries().keys().find(|key| plain.contains_key(*key))?;
            let twin = attribute.write_only_name();
            let detail = format!("The key {key:?} is in both `{}` and `{twin}`.", attribute.name);
            Some(Diagnostic::error("Invalid combination of arguments", detail).on(&twin))
        };
        attributes(resource).filter_map(clash).collect()
    }

    fn observe(&self, reading: &mut Reading) {
        for map in maps(reading.resource) {
            let (mut hidden, live) = (secret_keys(reading.private, map), raw(map, &reading.object));
            if reading.occasion == Occasion::Apply && !map.disruptive && !marked(live.entries()).is_empty() {
                reading.private.edit(&MARKED, |maps| maps.extend([map.name.to_owned()]));
            }
            if reading.occasion == Occasion::Refresh && !live.is_null() {
                let had_marks = reading.private.get(&MARKED).contains(map.name);
                let is_lost = |key: &str| live[key].is_null() || (had_marks && live[&mark_of(key)].is_null());
                let lost: Names = hidden.iter().filter(|key| is_lost(key)).cloned().collect();
                reading.private.edit(&LOST, |all| {
                    all.insert(map.name.to_owned(), lost);
                    all.retain(|_, lost| !lost.is_empty());
                });
            }
            hidden.extend(marked(live.entries()));
            // A value that state or the plan has anyway is no secret, as when `NAME` overrides a template's key.
            let known = &reading.prior[map.name];
            if let Some(Value::Map(entries)) = reading.state.entries_mut().get_mut(map.name) {
                entries.retain(|key, value| !hidden.contains(key) || known[key.as_str()] == *value);
            }
        }
    }

    async fn supplement_data(&self, reading: &mut DataReading) {
        conceal(&mut reading.object);
    }

    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        if !attribute.has_write_only {
            return;
        }
        let secret = secret(attribute, comparison.config);
        if !is_merged(attribute) {
            if !secret.is_null() {
                *decision = Decision { planned: Value::Null, step: step_for_value(comparison, attribute) };
            }
        } else if entries_differ(comparison, attribute) {
            *decision = merged_map::sending(comparison, attribute);
        } else if let Value::Map(planned) = &mut decision.planned
            && comparison.config[attribute.name].is_null()
        {
            planned.retain(|key, _| secret[key.as_str()].is_null());
        }
    }

    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        for attribute in attributes(apply.resource).filter(|_| apply.verb == Verb::Create) {
            let secret = secret(attribute, &apply.config);
            if !secret.is_null() {
                let pointer = format!("/{}", attribute.name);
                apply.to_create.put(&pointer, secret.clone());
                if let Value::Map(_) = secret {
                    apply.to_create.put(&pointer, Value::Map(marks(attribute, &apply.config)));
                }
            }
        }
        Ok(())
    }

    async fn encode(&self, apply: &Apply, field: &mut Field) -> Result<()> {
        let map = field.attribute;
        if !map.has_write_only {
            return Ok(());
        }
        if !is_merged(map) {
            // It travels with another argument, as a password does with a new user name.
            if field.value.is_null() {
                field.value = to_api::fields(map, Purpose::Update, secret(map, &apply.config));
            }
            return Ok(());
        }
        let (sent_before, live) = (secret_keys(&apply.private, map), raw(map, field.object));
        let merged = field.value.entries_mut();
        let plain = merged_map::keys(&apply.config[map.name]);
        if !is_ignored(map, &apply.config) {
            for key in sent_before.difference(&plain) {
                merged.remove(key);
                merged.remove(&mark_of(key));
            }
        }
        plain.iter().for_each(|key| drop(merged.remove(&mark_of(key))));
        let version = map.write_only_version_name();
        let must_send = apply.planned[&version] != apply.state[&version]
            || apply.private.get(&UNCONFIRMED).contains(map.name);
        for (key, value) in secret(map, &apply.config).entries().iter().filter(|(_, value)| !value.is_null())
        {
            let held = &live[key.as_str()];
            let keeps_its_value = !must_send && sent_before.contains(key) && !held.is_null();
            merged.insert(key.clone(), if keeps_its_value { held } else { value }.clone());
        }
        merged.extend(marks(map, &apply.config));
        // The marks alone are not worth a restart, unless a new version asks for it.
        let unmarked =
            |entries: &Map| entries.clone().into_iter().filter(|(key, _)| !is_mark(key)).collect::<Map>();
        let asks_for_marks = must_send && has_unmarked_keys(&apply.private, map, field.object);
        if map.disruptive && !asks_for_marks && unmarked(merged) == unmarked(live.entries()) {
            *merged = live.entries().clone();
        }
        Ok(())
    }

    fn track_update(&self, apply: &mut Apply, edits: &[Edit], news: UpdateNews) {
        let edited = edits.iter().map(|edit| edit.attribute).filter(|attribute| attribute.has_write_only);
        match news {
            // Keys are noted before they are sent, so that a failure can't leak one.
            UpdateNews::Sending => {
                maps(apply.resource).for_each(|map| claim(&mut apply.private, map, &apply.config))
            }
            UpdateNews::Unclear => {
                let secret_keys = apply.private.get(&SECRET_KEYS);
                let maps =
                    edited.map(|map| map.name.to_owned()).filter(|name| secret_keys.contains_key(name));
                apply.private.edit(&UNCONFIRMED, |unconfirmed| unconfirmed.extend(maps));
            }
            UpdateNews::Accepted(_) => {
                for version in edited.map(Attribute::write_only_version_name) {
                    apply.state.set(&version, apply.planned[&version].clone());
                }
            }
        }
    }

    fn remember(&self, apply: &Apply, private: &mut Private) {
        private.set(&UNCONFIRMED, Names::new());
        private.set(&LOST, BTreeMap::new());
        for map in maps(apply.resource).filter(|map| !is_ignored(map, &apply.config)) {
            private.edit(&SECRET_KEYS, |keys| drop(keys.remove(map.name)));
            claim(private, map, &apply.config);
        }
    }
}

fn claim(private: &mut Private, map: &Attribute, config: &Value) {
    let secret = secret(map, config);
    if !secret.is_null() {
        private.edit(&SECRET_KEYS, |keys| {
            keys.entry(map.name.to_owned()).or_default().extend(merged_map::keys(secret))
        });
    }
}

fn step_for_value(comparison: &Comparison, attribute: &Attribute) -> Option<Step> {
    let Comparison { prior, config, private, .. } = *comparison;
    let (secret, is_rotated) = (secret(attribute, config), is_rotated(attribute, prior, config));
    let has_version = !prior[&attribute.write_only_version_name()].is_null();
    let differs = match &prior[attribute.name] {
        // The move from the stored form to the write-only one changes nothing if the value is the same.
        held @ Value::String(_) => held != secret,
        _ if inherited::adopts(comparison, attribute) && !has_version => {
            return is_rotated.then_some(Step::Adopt);
        }
        _ => is_rotated || (private.imported && !has_version),
    };
    differs.then(|| comparison.step_to(attribute, secret.clone()))
}

/// Whether the write-only entries call for an update, which may restart the object.
fn entries_differ(comparison: &Comparison, map: &Attribute) -> bool {
    let Comparison { prior, config, private, .. } = *comparison;
    let (secret, sent_before) = (secret(map, config), secret_keys(private, map));
    let is_rotated = is_rotated(map, prior, config);

    let lost = private.get(&LOST).remove(map.name).unwrap_or_default();
    let may_hold_anything = secret.is_unknown() && (is_rotated || !lost.is_empty() || sent_before.is_empty());
    let sets_a_key = secret.entries().iter().any(|(key, value)| match sent_before.contains(key) {
        true => is_rotated || lost.contains(key),
        // An entry that moves from `NAME` with its value needs only its mark.
        false => !value.is_null() && (prior[map.name][key.as_str()] != *value || !map.disruptive),
    });
    let is_dropped =
        |key: &String| config[map.name][key.as_str()].is_null() && secret[key.as_str()].is_null();
    let drops_a_key = !is_ignored(map, config) && sent_before.difference(&lost).any(is_dropped);
    may_hold_anything || sets_a_key || drops_a_key || private.get(&UNCONFIRMED).contains(map.name)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn a_marked_entry_is_hidden_with_no_record_of_it() {
        let case =
            Case::imported(json!({ "labels": { "A": "1", "KEY": "secret", "TF_WRITE_ONLY_KEY": "v0" } }));
        assert_eq!(case.state["labels"], json!({ "A": "1" }).into());
    }

    #[test]
    fn a_lost_entry_is_sent_again_and_stays_hidden_if_it_comes_back() {
        let config = json!({ "labels_wo": { "KEY": "secret" } });
        let mut case = Case::applied(config.clone(), json!({ "labels": { "KEY": "secret" } }));
        case.refresh(json!({ "labels": {} }));
        assert!(case.step("labels", config.clone()).is_some());
        case.refresh(json!({ "labels": { "KEY": "secret" } }));
        assert_eq!(case.step("labels", config), None);
        assert!(case.state["labels"].is_empty());
    }
}
