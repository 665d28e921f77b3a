//! What lowering gives.

use std::collections::{BTreeMap, BTreeSet};

use tfsmith_model::{Operation, Provider, Schema};

use super::registry::HookOperation;
use crate::overrides::Kind;

/// Everything that the emitters print.
pub struct Model {
    pub provider: &'static Provider,
    /// Every operation that a type or a hook uses, sorted by name.
    pub operations: Vec<&'static Operation>,
    /// The names of those that an override names, which the read of a parent may not be.
    pub named_operations: BTreeSet<&'static str>,
    /// Each hook, and the types that name it.
    pub hooks: BTreeMap<&'static str, Vec<&'static str>>,
    pub hook_operations: BTreeMap<&'static str, HookOperation>,
    /// The docs menu group of each type that has one.
    pub categories: BTreeMap<(Kind, &'static str), &'static str>,
    pub examples: BTreeMap<String, String>,
    /// What the provider does without.
    pub notices: Vec<String>,
}

impl Model {
    /// Every type, without aliases.
    pub fn schemas(&self) -> impl Iterator<Item = (Kind, &'static Schema)> {
        let Provider { resources, data_sources, actions, .. } = *self.provider;
        let resources = resources.iter().map(|resource| (Kind::Resource, &resource.schema));
        let data_sources = data_sources.iter().map(|source| (Kind::DataSource, &source.schema));
        resources.chain(data_sources).chain(actions.iter().map(|action| (Kind::Action, &action.schema)))
    }

    pub fn summary(&self) -> String {
        let Provider { source, version, resources, data_sources, actions, .. } = self.provider;
        let [resources, data_sources, actions] = [resources.len(), data_sources.len(), actions.len()];
        format!("{source} {version}: {resources} resources, {data_sources} data sources, {actions} actions")
    }
}
