//! The runtime's features, one in each file, and the order in which the engine asks them.

mod asked_replacement;
pub mod catalog;
mod confirmed_key;
mod contradiction;
mod costly;
mod data_loss;
mod edit_list;
pub mod fallback;
#[cfg(test)]
pub(crate) mod fixture;
mod gauges;
mod grow_only;
mod hook;
pub mod inherited;
mod interrupted_job;
mod keep_trying;
mod lock;
mod lost_key;
pub mod merged_map;
mod outcome;
mod pending;
mod protection;
mod quota;
mod removal;
mod repeated;
mod rules;
pub mod run_state;
mod shim;
mod shown_once;
mod singleton;
mod stale_reads;
mod successor;
mod upgraded;
pub mod write_only;

pub use hook::{Hook, HookCall, HookTable};

use crate::engine::{Behaviour, Behaviours};

/// A later one has the last word. For instance `WriteOnly` adds its entries to the map that `MergedMap` has made.
const BUILT_IN: &[&dyn Behaviour] = &[
    &interrupted_job::InterruptedJob,
    &confirmed_key::ConfirmedKey,
    &catalog::Catalogs,
    &rules::Rules,
    &removal::Removal,
    &merged_map::MergedMap,
    &write_only::WriteOnly,
    &inherited::Inherited,
    &repeated::Repeated,
    &costly::Costly,
    &edit_list::EditList,
    &run_state::RunState,
    &stale_reads::StaleReads,
    &quota::Quota,
    &fallback::Fallback,
    &lock::Lock,
    &protection::Protection,
    &grow_only::GrowOnly,
    &pending::Pending,
    &singleton::Singleton,
    &outcome::Outcome,
    &successor::Successor,
    &data_loss::DataLoss,
    &shown_once::ShownOnce,
    &shim::Shims,
    &gauges::Gauges,
    &lost_key::LostKey,
    &upgraded::Upgraded,
    &asked_replacement::AskedReplacement,
    &contradiction::Contradiction,
];

/// These come after a provider's own too, since they act only where all others have given up.
const LAST_RESORTS: &[&dyn Behaviour] = &[&keep_trying::KeepTrying];

/// What a provider's crate adds to its generated declarations.
#[derive(Default)]
pub struct Extensions {
    hooks: HookTable,
    behaviours: Vec<&'static dyn Behaviour>,
}

impl Extensions {
    /// Adds a behaviour, which the engine asks after its own and after those that were added before.
    pub fn with(mut self, behaviour: &'static dyn Behaviour) -> Self {
        self.behaviours.push(behaviour);
        self
    }
}

impl From<HookTable> for Extensions {
    fn from(hooks: HookTable) -> Self {
        Self { hooks, behaviours: Vec::new() }
    }
}

impl From<Extensions> for Behaviours {
    fn from(extensions: Extensions) -> Self {
        let hooks: &dyn Behaviour = tfsmith_model::leak(hook::Hooks(extensions.hooks));
        Self([BUILT_IN, &[hooks], &extensions.behaviours, LAST_RESORTS].concat())
    }
}
