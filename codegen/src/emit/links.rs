//! Where each type and each attribute is in the docs.

use std::collections::BTreeMap;

use tfsmith_model::{Provider, Schema};

use crate::lower::{Kind, Model};

/// The path of a type's page below `docs/`.
pub fn page_path(provider: &Provider, folder: &str, name: &str) -> String {
    let short = name.strip_prefix(provider.schema.name).and_then(|name| name.strip_prefix('_'));
    short.map_or("index.md".to_owned(), |short| format!("{folder}/{short}.md"))
}

/// The id of an attribute's entry on its page.
pub fn anchor(path: &[&str]) -> String {
    format!("attr--{}", path.join("--"))
}

pub struct Links {
    provider: &'static Provider,
    schemas: BTreeMap<(Kind, &'static str), &'static Schema>,
}

impl Links {
    pub fn of(model: &Model) -> Self {
        let schemas = model.schemas().map(|(kind, schema)| ((kind, schema.name), schema)).collect();
        Self { provider: model.provider, schemas }
    }

    /// The page of a type that some text names. The words after the name tell a data source from its resource.
    pub fn mention(&self, name: &str, following: &str) -> Option<String> {
        let mut kinds = Kind::ALL.into_iter().filter(|kind| self.schemas.contains_key(&(*kind, name)));
        let named = kinds.clone().find(|kind| following.trim_start().starts_with(noun(*kind)));
        Some(page_path(self.provider, named.or_else(|| kinds.next())?.folder(), name))
    }

    /// The page of `TYPE`, or the entry of `TYPE.ATTRIBUTE`. `kind` is "provider", or a [`noun`].
    pub fn target(&self, kind: &str, address: &str) -> Option<String> {
        let steps: Vec<_> = address.split('.').collect();
        let (name, path) = steps.split_first()?;
        let (folder, schema) = match Kind::ALL.into_iter().find(|it| noun(*it) == kind) {
            Some(kind) => (kind.folder(), *self.schemas.get(&(kind, *name))?),
            None => ("", &self.provider.schema),
        };
        let mut attributes = schema.attributes;
        for step in path {
            attributes = attributes.iter().find(|attribute| attribute.name == *step)?.kind.members();
        }
        let page = page_path(self.provider, folder, name);
        Some(if path.is_empty() { page } else { format!("{page}#{}", anchor(path)) })
    }
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Resource => "resource",
        Kind::DataSource => "data source",
        Kind::Action => "action",
        Kind::Ephemeral => "ephemeral resource",
    }
}
