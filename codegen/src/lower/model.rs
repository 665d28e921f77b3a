//! What lowering gives.

use std::collections::{BTreeMap, BTreeSet};

use tfsmith_model::{Operation, Provider, Schema};

use super::coverage::Coverage;
use super::registry::HookOperation;
use crate::guides::Guide;
use crate::overrides::Kind;

/// Everything that the emitters print.
pub struct Model {
    pub provider: &'static Provider,
    /// Every operation that a type or a hook uses, sorted by name.
    pub operations: Vec<&'static Operation>,
    /// The operations that an override names, if only in `left_out`. The read of a parent may not be one.
    pub named_operations: BTreeSet<&'static str>,
    /// Each hook, and the types that name it.
    pub hooks: BTreeMap<&'static str, Vec<&'static str>>,
    pub hook_operations: BTreeMap<&'static str, HookOperation>,
    pub coverage: Coverage,
    /// The docs menu group of each type that has one.
    pub categories: BTreeMap<(Kind, &'static str), &'static str>,
    pub examples: BTreeMap<String, String>,
    pub guides: Vec<Guide>,
    /// What the provider does without.
    pub notices: Vec<String>,
}

impl Model {
    /// Every type, without aliases.
    pub fn schemas(&self) -> impl Iterator<Item = (Kind, &'static Schema)> {
        let Provider { resources, data_sources, actions, ephemeral_resources, .. } = *self.provider;
        let resources = resources.iter().map(|resource| (Kind::Resource, &resource.schema));
        let data_sources = data_sources.iter().map(|source| (Kind::DataSource, &source.schema));
        let actions = actions.iter().map(|action| (Kind::Action, &action.schema));
        let ephemeral = ephemeral_resources.iter().map(|source| (Kind::Ephemeral, &source.schema));
        resources.chain(data_sources).chain(actions).chain(ephemeral)
    }

    pub fn summary(&self) -> String {
        let Provider { source, version, resources, data_sources, actions, .. } = self.provider;
        let [resources, data_sources, actions] = [resources.len(), data_sources.len(), actions.len()];
        let ephemeral = match self.provider.ephemeral_resources.len() {
            0 => String::new(),
            1 => ", 1 ephemeral resource".to_owned(),
            count => format!(", {count} ephemeral resources"),
        };
        format!(
            "{source} {version}: {resources} resources, {data_sources} data sources, {actions} actions{ephemeral}"
        )
    }
}
