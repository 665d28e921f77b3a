//! What the provider remembers about an object beside its state.
//!
//! This is a stored format: add fields and slots, and never change one.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tfsmith_model::Value;

pub type Names = BTreeSet<String>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Private {
    /// The arguments that the last apply was given. `None` until the first, as after an import or upgrade.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub configured: Option<Names>,
    /// Whether it came by an import, and no apply has changed it since.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
    /// When the object was created, in Unix seconds, until a wait or the refresh before a plan has found it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unseen_since: Option<i64>,
    /// The object's key. Only a plan sets it, for the plan of a replacement, which gets no prior state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planned_for: Option<String>,
    /// The configuration that was planned, without write-only values. Only a plan sets it, for its apply.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub planned_config: Value,
    #[serde(flatten)]
    slots: serde_json::Map<String, serde_json::Value>,
}

/// One behaviour's part of the private state. Its default value is not stored.
pub struct Slot<T> {
    key: &'static str,
    holds: PhantomData<fn() -> T>,
}

impl<T> Slot<T> {
    pub const fn named(key: &'static str) -> Self {
        Self { key, holds: PhantomData }
    }
}

impl Private {
    /// Whatever can't be read, such as another provider's private state, counts as none.
    pub fn load(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).unwrap_or_default()
    }

    pub fn of_import() -> Self {
        Self { imported: true, ..Self::default() }
    }

    pub fn store(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn get<T: DeserializeOwned + Default>(&self, slot: &Slot<T>) -> T {
        self.slots.get(slot.key).and_then(|stored| T::deserialize(stored).ok()).unwrap_or_default()
    }

    pub fn set<T: Serialize + Default + PartialEq>(&mut self, slot: &Slot<T>, value: T) {
        match serde_json::to_value(&value) {
            Ok(stored) if value != T::default() => self.slots.insert(slot.key.to_owned(), stored),
            _ => self.slots.remove(slot.key),
        };
    }

    pub fn edit<T>(&mut self, slot: &Slot<T>, edit: impl FnOnce(&mut T))
    where
        T: Serialize + DeserializeOwned + Default + PartialEq,
    {
        let mut value = self.get(slot);
        edit(&mut value);
        self.set(slot, value);
    }

    /// Whether the object was imported or upgraded, and no apply has changed it since.
    pub fn is_inherited(&self) -> bool {
        self.configured.is_none()
    }

    pub fn was_configured(&self, name: &str) -> bool {
        self.configured.as_ref().is_some_and(|names| names.contains(name))
    }

    /// Whether the object is so new that the API may not show it yet.
    pub fn is_brand_new(&self) -> bool {
        const SECONDS_TO_APPEAR: i64 = 10;
        let age = |created: i64| jiff::Timestamp::now().as_second().saturating_sub(created);
        self.unseen_since.is_some_and(|created| (0..SECONDS_TO_APPEAR).contains(&age(created)))
    }
}
