//! What the provider remembers about an object beside its state.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use tfsmith_model::{Attribute, OnChange, Schema, UpdateStyle, Value};

use super::secrets;

type Names = BTreeSet<String>;

/// This is a stored format: add fields, and never change one.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Private {
    /// The arguments that the last apply was given. `None` until the first, as after an import or upgrade.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub configured: Option<Names>,
    /// For each merged map, the keys that the configuration holds.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub owned_keys: BTreeMap<String, Names>,
    /// For each merged map, the keys that were set write-only and must stay out of state.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub secret_keys: BTreeMap<String, Names>,
    /// Attributes whose write-only values may not have arrived.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unconfirmed: Names,
    /// For each change that the API doesn't show yet, the value that its `pending_until` attribute had.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub pending: BTreeMap<String, Value>,
    /// When the object was created, in Unix seconds, until a read has found it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unseen_since: Option<i64>,
    /// Whether it came by an import, and no apply has changed it since.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
    /// How many stored refreshes an inherited object has had, counting no further than matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refreshes: Option<u8>,
    /// The object's key. Only a plan sets it, for the plan of a replacement, which gets no prior state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planned_for: Option<String>,
    /// Write-only arguments that `ignore_changes` hid from the plan. Only a plan sets them, for its apply.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub ignored: Names,
}

impl Private {
    /// Reads our own private state, or what matters in an earlier provider's.
    pub fn load(bytes: &[u8], schema: &Schema, state: &Value) -> Self {
        let mut private: Self = serde_json::from_slice(bytes).unwrap_or_default();
        // When it plans the new half of a replacement, Terraform hands over the old half's private state.
        if state.is_null() {
            return Self { planned_for: private.planned_for, ..Self::default() };
        }
        if private.is_inherited() {
            // terraform-plugin-framework stores each value as JSON in base64.
            let theirs: Value = serde_json::from_slice(bytes).unwrap_or_default();
            let is_set = |flag| theirs[flag] == BASE64_STANDARD.encode("true").into();
            for attribute in schema.attributes.iter().filter(|it| it.configured_flag.is_some_and(is_set)) {
                private.owned_keys.insert(attribute.name.into(), keys(&state[attribute.name]));
            }
        }
        private
    }

    pub fn store(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// Whether the object was imported or upgraded, and no apply has changed it since.
    pub fn is_inherited(&self) -> bool {
        self.configured.is_none()
    }

    /// An apply with no change tells a provider nothing, so a second refresh is the only sign that an
    /// inherited object's first plan is over.
    fn is_in_first_plan(&self) -> bool {
        self.is_inherited() && self.refreshes < Some(2)
    }

    pub fn is_newly_imported(&self) -> bool {
        self.imported && self.is_in_first_plan()
    }

    /// Whether a value that the API can't report is taken as true instead of being sent. What would replace
    /// the object is still adopted after the first plan, since a refresh may have come before that.
    pub fn adopts(&self, attribute: &Attribute) -> bool {
        self.is_in_first_plan() || self.is_inherited() && attribute.on_change != OnChange::InPlace
    }

    pub fn count_refresh(&mut self) {
        if self.is_inherited() {
            self.refreshes = Some(match self.refreshes {
                // An import's own read belongs to no plan.
                None if self.imported => 0,
                None | Some(0) => 1,
                Some(_) => 2,
            });
        }
    }

    /// Whether the object is so new that the API may not show it yet.
    pub fn is_brand_new(&self) -> bool {
        const SECONDS_TO_APPEAR: i64 = 10;
        let age = |created: i64| jiff::Timestamp::now().as_second().saturating_sub(created);
        self.unseen_since.is_some_and(|created| (0..SECONDS_TO_APPEAR).contains(&age(created)))
    }

    pub fn was_configured(&self, name: &str) -> bool {
        self.configured.as_ref().is_some_and(|names| names.contains(name))
            || self.owned_keys.contains_key(name)
    }

    pub fn owned(&self, name: &str) -> impl Iterator<Item = &str> {
        self.owned_keys.get(name).into_iter().flatten().map(String::as_str)
    }

    pub fn secrets(&self, name: &str) -> impl Iterator<Item = &str> {
        self.secret_keys.get(name).into_iter().flatten().map(String::as_str)
    }

    /// The record of a configuration that was applied in full.
    pub fn applied(&self, schema: &Schema, config: &Value) -> Self {
        let configured = config.entries().iter().filter(|(_, value)| !value.is_null());
        let configured = Some(configured.map(|(name, _)| name.clone()).collect());
        let (pending, unseen_since) = (self.pending.clone(), self.unseen_since);
        let mut applied = Self { configured, pending, unseen_since, ..Self::default() };
        // A map that was ever configured never goes back to holding every key, since those may be secret.
        applied.owned_keys.extend(self.owned_keys.keys().map(|name| (name.clone(), Names::new())));
        for attribute in schema.attributes.iter().filter(|it| secrets::are_ignored(it, config)) {
            applied
                .secret_keys
                .extend(self.secret_keys.get_key_value(attribute.name).map(|(a, b)| (a.clone(), b.clone())));
        }
        applied.claim_keys(schema, config);
        applied
    }

    /// Notes the configuration's keys before they are sent, so that a failure can neither leak nor strand one.
    pub fn claim_keys(&mut self, schema: &Schema, config: &Value) {
        for attribute in schema.attributes.iter().filter(|it| it.update_style == UpdateStyle::Merge) {
            let plain = (&mut self.owned_keys, &config[attribute.name]);
            let secret = (&mut self.secret_keys, &config[&attribute.write_only_name()]);
            for (record, map) in [plain, secret].into_iter().filter(|(_, map)| !map.is_null()) {
                record.entry(attribute.name.into()).or_default().extend(keys(map));
            }
        }
    }
}

fn keys(map: &Value) -> Names {
    map.entries().keys().cloned().collect()
}
