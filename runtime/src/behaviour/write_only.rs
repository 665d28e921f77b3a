//! Values that reach the API and never a plan or state: `NAME_wo`, sent again when `NAME_wo_version` changes.
//! For a merged map, `NAME_wo` holds more entries of the same map.

use std::collections::BTreeMap;

use async_trait::async_trait;
use tfsmith_model::{Attribute, Resource, Value};

use super::inherited;
use super::merged_map::{self, is_merged};
use crate::engine::{
    Apply, Behaviour, Comparison, Decision, Edit, Field, Names, Occasion, Private, Reading, Slot, Step,
    UpdateNews, Verb,
};
use crate::mapping::from_api::raw;
use crate::{Diagnostic, Result};

/// For each merged map, the keys that were set write-only and must stay out of state.
const SECRET_KEYS: Slot<BTreeMap<String, Names>> = Slot::named("secret_keys");
/// The maps whose write-only values may not have arrived.
const UNCONFIRMED: Slot<Names> = Slot::named("unconfirmed");

pub struct WriteOnly;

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
            if reading.occasion == Occasion::Refresh {
                forget_lost(map, &reading.object, reading.private);
            }
            let secret_keys = secret_keys(reading.private, map);
            // A key on its way from `NAME` to `NAME_wo` is in state already, and stays until the move is applied.
            let is_configured = merged_map::owned(reading.private, map).is_some();
            let is_in_state = |key: &str| is_configured && !reading.prior[map.name][key].is_null();
            if let Some(Value::Map(entries)) = reading.state.entries_mut().get_mut(map.name) {
                entries.retain(|key, _| !secret_keys.contains(key) || is_in_state(key));
            }
        }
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
                apply.to_create.put(&format!("/{}", attribute.name), secret.clone());
            }
        }
        Ok(())
    }

    async fn encode(&self, apply: &Apply, field: &mut Field) -> Result<()> {
        let map = field.attribute;
        if !map.has_write_only || !is_merged(map) {
            return Ok(());
        }
        let (sent_before, live) = (secret_keys(&apply.private, map), raw(map, field.object));
        let merged = field.value.entries_mut();
        if !is_ignored(map, &apply.config) {
            merged.retain(|key, _| {
                !sent_before.contains(key) || !apply.config[map.name][key.as_str()].is_null()
            });
        }
        let version = map.write_only_version_name();
        let must_send = apply.planned[&version] != apply.state[&version]
            || apply.private.get(&UNCONFIRMED).contains(map.name);
        for (key, value) in secret(map, &apply.config).entries().iter().filter(|(_, value)| !value.is_null())
        {
            let held = &live[key.as_str()];
            let keeps_its_value = !must_send && sent_before.contains(key) && !held.is_null();
            merged.insert(key.clone(), if keeps_its_value { held } else { value }.clone());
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

/// Forgets write-only keys that the object has lost, so that the next plan sends them again.
fn forget_lost(map: &Attribute, object: &Value, private: &mut Private) {
    let live = raw(map, object);
    // A key whose write is unconfirmed may yet land, and must stay hidden if it does.
    if !live.is_null() && !private.get(&UNCONFIRMED).contains(map.name) {
        private.edit(&SECRET_KEYS, |keys| {
            keys.get_mut(map.name)
                .into_iter()
                .for_each(|keys| keys.retain(|key| !live[key.as_str()].is_null()));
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
        _ if inherited::adopts(private, attribute) && !has_version => {
            return is_rotated.then_some(Step::Adopt);
        }
        _ => is_rotated,
    };
    differs.then(|| comparison.step_to(attribute, secret.clone()))
}

/// Whether the write-only entries call for an update, which may restart the object.
fn entries_differ(comparison: &Comparison, map: &Attribute) -> bool {
    let Comparison { prior, config, private, .. } = *comparison;
    let (secret, sent_before) = (secret(map, config), secret_keys(private, map));
    let is_rotated = is_rotated(map, prior, config);

    let may_hold_anything = secret.is_unknown() && (is_rotated || sent_before.is_empty());
    let sets_a_key = secret.entries().iter().any(|(key, value)| match sent_before.contains(key) {
        true => is_rotated,
        false => !value.is_null() && prior[map.name][key.as_str()] != *value,
    });
    let is_dropped =
        |key: &String| config[map.name][key.as_str()].is_null() && secret[key.as_str()].is_null();
    let drops_a_key = !is_ignored(map, config) && sent_before.iter().any(is_dropped);
    may_hold_anything || sets_a_key || drops_a_key || private.get(&UNCONFIRMED).contains(map.name)
}
