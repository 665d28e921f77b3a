//! A map, such as `env`, that the API replaces whole although others put keys in it too. Only the keys that the
//! configuration holds or held are changed, and the rest are read and sent back.

use std::collections::BTreeMap;

use async_trait::async_trait;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tfsmith_model::{Attribute, Resource, UpdateStyle, Value};

use crate::engine::{
    Apply, Behaviour, Comparison, Decision, Edit, Field, Names, Plan, Private, Reading, Slot, UpdateNews,
};
use crate::http::Request;
use crate::mapping::from_api::raw;
use crate::{Diagnostic, Result};

/// For each map that was ever configured, the keys that the configuration holds.
const OWNED: Slot<BTreeMap<String, Names>> = Slot::named("owned_keys");

pub struct MergedMap;

pub fn maps(resource: &Resource) -> impl Iterator<Item = &'static Attribute> + use<> {
    resource.schema.attributes.iter().filter(|attribute| is_merged(attribute))
}

pub fn is_merged(attribute: &Attribute) -> bool {
    attribute.update_style == UpdateStyle::Merge
}

/// The keys that the configuration holds, or `None` if the map was never configured.
pub fn owned(private: &Private, map: &Attribute) -> Option<Names> {
    private.get(&OWNED).remove(map.name)
}

/// The keys that have values.
pub fn keys(map: &Value) -> Names {
    map.entries().iter().filter(|(_, value)| !value.is_null()).map(|(key, _)| key.clone()).collect()
}

/// The decision for a map that has to be sent.
pub fn sending(comparison: &Comparison, map: &Attribute) -> Decision {
    let wanted = &comparison.config[map.name];
    let planned = if wanted.is_null() { Value::Unknown } else { wanted.clone() };
    Decision { planned, step: Some(comparison.step_to(map, wanted.clone())) }
}

#[async_trait]
impl Behaviour for MergedMap {
    fn applies_to(&self, resource: &Resource) -> bool {
        maps(resource).next().is_some()
    }

    fn recall(&self, resource: &'static Resource, state: &Value, private: &mut Private) {
        for map in maps(resource) {
            // Deleting the line of a key that is gone already plans nothing, so no apply would give the key up.
            private.edit(&OWNED, |owned| {
                if let Some(keys) = owned.get_mut(map.name) {
                    keys.retain(|key| !state[map.name][key.as_str()].is_null());
                }
            });
            let Some(flag) = map.configured_flag.map(Slot::<String>::named) else { continue };
            // terraform-plugin-framework stores each value as JSON in base64.
            if private.is_inherited() && private.get(&flag) == BASE64_STANDARD.encode("true") {
                claim(private, map, &state[map.name]);
            }
            private.set(&flag, String::new());
        }
    }

    /// A configured map holds only its own keys. An unconfigured one holds all.
    fn observe(&self, reading: &mut Reading) {
        for map in maps(reading.resource) {
            let held = &reading.prior[map.name];
            let owned = owned(reading.private, map);
            // State from another provider doesn't say whether the map is configured, so its keys are all there
            // is to go by.
            let is_inherited = reading.private.is_inherited() && !held.is_null();
            let Some(Value::Map(entries)) = reading.state.entries_mut().get_mut(map.name) else { continue };
            entries.retain(|key, _| match &owned {
                Some(owned) => owned.contains(key),
                None if map.hidden_keys.contains(&key.as_str()) => false,
                None => !is_inherited || held.entries().contains_key(key),
            });
        }
    }

    fn decide(&self, comparison: &Comparison, map: &Attribute, decision: &mut Decision) {
        if !is_merged(map) {
            return;
        }
        let (wanted, held) = (&comparison.config[map.name], &comparison.prior[map.name]);
        // A null entry means "no such key", which is how state has it after a refresh.
        let given = || wanted.entries().iter().filter(|(_, value)| !value.is_null());
        let sets_a_key = given().any(|(key, value)| held[key.as_str()] != *value);
        let is_still_given =
            |key: &str| !wanted[key].is_null() || !comparison.config[&map.write_only_name()][key].is_null();
        let owned = owned(comparison.private, map).unwrap_or_default();
        let drops_a_key = owned.iter().any(|key| !is_still_given(key) && !held[key.as_str()].is_null());

        *decision = if wanted.is_unknown() || sets_a_key || drops_a_key {
            sending(comparison, map)
        } else if wanted.is_null() || (!held.is_null() && given().eq(held.entries())) {
            Decision::plan(held.clone())
        } else {
            Decision::plan(wanted.clone())
        };
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        maps(plan.resource).filter(|_| plan.is_in_place()).filter_map(|map| untracked(plan, map)).collect()
    }

    /// Under `ignore_changes`, Terraform plans keys that nobody wrote, and those must not become ours.
    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        for map in maps(apply.resource) {
            let owned = owned(&apply.private, map).unwrap_or_default();
            let written = apply.written[map.name].entries();
            if let Some(Value::Map(entries)) = apply.config.entries_mut().get_mut(map.name) {
                entries.retain(|key, _| written.contains_key(key) || owned.contains(key));
            }
        }
        Ok(())
    }

    /// The live map, less the keys that the configuration dropped, plus those that it holds.
    async fn encode(&self, apply: &Apply, field: &mut Field) -> Result<()> {
        let map = field.attribute;
        if !is_merged(map) {
            return Ok(());
        }
        let live = raw(map, field.object).entries().clone();
        let mut merged = live.clone();
        if let Some(call) = map.refilled_by
            && call.keys.iter().any(|(_, key)| apply.changes(key))
        {
            let source = apply.session.send(&Request::for_call(&call, &apply.planned)).await;
            merged.extend(raw(map, &source.map_err(|error| apply.failed(&error))?).entries().clone());
        }
        for key in owned(&apply.private, map).unwrap_or_default() {
            merged.remove(&key);
        }
        merged.extend(
            apply.config[map.name].entries().clone().into_iter().filter(|(_, value)| !value.is_null()),
        );
        field.value = Value::Map(merged);
        field.idle = Some(Value::Map(live));
        Ok(())
    }

    /// Keys are noted before they are sent, so that a failure can't strand one.
    fn track_update(&self, apply: &mut Apply, _: &[Edit], news: UpdateNews) {
        if let UpdateNews::Sending = news {
            maps(apply.resource).for_each(|map| claim(&mut apply.private, map, &apply.config[map.name]));
        }
    }

    fn remember(&self, apply: &Apply, private: &mut Private) {
        // A map that was ever configured never goes back to holding every key, since those may be secret.
        private.edit(&OWNED, |owned| owned.values_mut().for_each(Names::clear));
        maps(apply.resource).for_each(|map| claim(private, map, &apply.config[map.name]));
    }
}

/// Records that the configuration holds these keys.
pub fn claim(private: &mut Private, map: &Attribute, configured: &Value) {
    if !configured.is_null() {
        private.edit(&OWNED, |owned| owned.entry(map.name.to_owned()).or_default().extend(keys(configured)));
    }
}

fn untracked(plan: &Plan, map: &Attribute) -> Option<Diagnostic> {
    let owned = owned(&plan.private, map).unwrap_or_default();
    let is_foreign = |key: &str| plan.config[&map.write_only_name()][key].is_null() && !owned.contains(key);
    let held = plan.prior[map.name].entries().keys().map(String::as_str);
    let leaving: Vec<_> =
        held.filter(|key| plan.intent.state[map.name][key].is_null() && is_foreign(key)).collect();
    if leaving.is_empty() {
        return None;
    }
    Plan::warn_of(&[map], format!("Keys of {} leave state but stay on the object", plan.object()), |names| {
        format!(
            "No apply of this configuration set {} in {names}, so Terraform only stops tracking them. To delete a \
             key, apply this, then configure the key and apply, and then remove it.",
            leaving.join(", ")
        )
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn state_holds_the_configured_keys_or_else_all() {
        let object = json!({ "labels": { "mine": "1", "theirs": "2" } });
        let stored = |config| Case::applied(config, object.clone()).state["labels"].clone();
        assert_eq!(stored(json!({ "labels": { "mine": "1" } })), json!({ "mine": "1" }).into());
        assert_eq!(stored(json!({})), object["labels"].clone().into());
    }

    #[test]
    fn a_key_that_was_gone_when_its_line_was_deleted_is_no_longer_ours() {
        let mine = json!({ "labels": { "a": "1" } });
        let mut case = Case::applied(mine.clone(), mine.clone());
        assert!(case.step("labels", json!({ "labels": {} })).is_some());
        case.refresh(json!({ "labels": {} }));
        case.refresh(mine);
        assert_eq!(case.step("labels", json!({ "labels": {} })), None);
    }
}
