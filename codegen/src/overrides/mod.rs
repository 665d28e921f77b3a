//! Sorts the override files into the types that they declare.

mod node;

use std::collections::BTreeMap;

pub use self::node::Node;
use crate::inputs::{Inputs, PROVIDER_FILE};
use crate::report::Report;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Resource,
    DataSource,
    Action,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Resource, Self::DataSource, Self::Action];
    /// The keys under which a family lists its members.
    pub const FAMILY_KEYS: &[&str] = &["resources", "data_sources", "actions"];

    /// The folder that holds this kind, in the overrides, the examples and the docs alike.
    pub fn folder(self) -> &'static str {
        ["resources", "data-sources", "actions"][self as usize]
    }
}

pub struct Overrides {
    pub provider: Node,
    pub graphql: Option<Node>,
    /// By kind and name, without the provider's prefix.
    pub types: BTreeMap<(Kind, String), Node>,
}

impl Overrides {
    pub fn read(inputs: &Inputs, report: &'static Report) -> Option<Self> {
        let root = |name: &str| inputs.overrides.get(name).map(|file| Node::root(*file, report));
        let mut overrides = Self { provider: root(PROVIDER_FILE)?, graphql: None, types: BTreeMap::new() };
        for (path, file) in &inputs.overrides {
            let node = Node::root(*file, report);
            let stem = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
            let (folder, name) = stem.split_once('/').unwrap_or(("", stem));
            match (folder, Kind::ALL.into_iter().find(|kind| kind.folder() == folder)) {
                _ if path == PROVIDER_FILE => {}
                ("", _) if name == "graphql" => overrides.graphql = Some(node),
                ("families", _) => overrides.add_family(&node),
                (_, Some(kind)) => {
                    for key in Kind::FAMILY_KEYS.iter().filter_map(|key| node.get(key)) {
                        key.error("only a family has members", "move this file to families/");
                    }
                    overrides.add(kind, name, node);
                }
                // A document or an overlay may be kept beside the overrides.
                _ if node.get("openapi").or(node.get("overlay")).is_some() => {}
                _ => node.error(
                    "this file is in no place that is read",
                    "move it to resources/, data-sources/, actions/ or families/",
                ),
            }
        }
        Some(overrides)
    }

    fn add_family(&mut self, family: &Node) {
        let before = self.types.len();
        for (kind, key) in Kind::ALL.into_iter().zip(Kind::FAMILY_KEYS) {
            for (name, member) in family.table(key) {
                self.add(kind, name, member.over(family));
            }
        }
        if self.types.len() == before {
            family.error(
                "this family has no members",
                "list them under `resources`, `data_sources` or `actions`",
            );
        }
    }

    fn add(&mut self, kind: Kind, name: &str, node: Node) {
        if !crate::lower::is_name(name) {
            node.error(
                format!("`{name}` can't name a type"),
                "use lowercase letters, digits and underscores",
            );
        } else if let Some(other) = self.types.insert((kind, name.to_owned()), node.clone()) {
            node.error(
                format!("`{name}` is declared twice"),
                format!("it is also in {}", other.problem("").file),
            );
        }
    }
}
