//! Which types a run tests, and the example of each.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use tfsmith_model::{Provider, Resource, Schema, closest};
use tfsmith_terraform::Feature;

#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Resource(&'static Resource),
    DataSource(&'static Schema),
    Ephemeral(&'static Schema),
    Action(&'static Schema),
}

impl Subject {
    pub fn type_name(self) -> &'static str {
        match self {
            Self::Resource(Resource { schema, .. })
            | Self::DataSource(schema)
            | Self::Ephemeral(schema)
            | Self::Action(schema) => schema.name,
        }
    }

    /// The word that its block starts with.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Resource(_) => "resource",
            Self::DataSource(_) => "data",
            Self::Ephemeral(_) => "ephemeral",
            Self::Action(_) => "action",
        }
    }

    /// How an address starts: `acme_gear`, `data.acme_gear` or `action.acme_spin`.
    pub fn address(self) -> String {
        match self {
            Self::Resource(_) => self.type_name().to_owned(),
            _ => format!("{}.{}", self.keyword(), self.type_name()),
        }
    }

    /// What older versions of Terraform lack for it.
    pub fn feature(self) -> Option<Feature> {
        match self {
            Self::Resource(_) | Self::DataSource(_) => None,
            Self::Ephemeral(_) => Some(Feature::Ephemeral),
            Self::Action(_) => Some(Feature::Actions),
        }
    }

    fn example_file(self) -> String {
        let stem = match self {
            Self::DataSource(_) => "data-source",
            Self::Ephemeral(_) => "ephemeral-resource",
            Self::Resource(_) | Self::Action(_) => self.keyword(),
        };
        format!("{stem}s/{}/{stem}.tf", self.type_name())
    }
}

pub struct Case {
    pub(crate) subject: Subject,
    /// Its path below the examples folder.
    pub(crate) example_file: String,
    pub(crate) example: Option<String>,
    /// The example after a change, where the author has written one.
    pub(crate) changed: Option<String>,
    /// The user asked for this very type.
    pub(crate) is_named: bool,
}

impl Case {
    /// The cases of the types that `wanted` names, or of all types. `examples` is by path below their folder.
    pub fn select(
        provider: &Provider,
        examples: &BTreeMap<String, String>,
        wanted: &[String],
    ) -> Result<Vec<Self>> {
        let resources = provider.resources.iter().map(|it| Subject::Resource(it));
        let data_sources = provider.data_sources.iter().map(|it| Subject::DataSource(&it.schema));
        let ephemeral = provider.ephemeral_resources.iter().map(|it| Subject::Ephemeral(&it.schema));
        let actions = provider.actions.iter().map(|it| Subject::Action(&it.schema));
        let mut subjects: Vec<_> = resources.chain(data_sources).chain(ephemeral).chain(actions).collect();
        if !wanted.is_empty() {
            subjects = wanted.iter().map(|name| find(provider, &subjects, name)).collect::<Result<_>>()?;
        }
        let case = |subject: Subject| Self {
            subject,
            example_file: subject.example_file(),
            example: examples.get(&subject.example_file()).cloned(),
            changed: examples.get(&change_file(subject)).cloned(),
            is_named: !wanted.is_empty(),
        };
        Ok(subjects.into_iter().map(case).collect())
    }

    pub fn name(&self) -> String {
        self.subject.address()
    }
}

/// Where, below the examples folder, an author may write the configuration to change to.
pub(crate) fn change_file(subject: Subject) -> String {
    format!("changes/{}.tf", subject.address())
}

/// A bare name means the resource, if there is one. The provider's prefix may be left out.
fn find(provider: &Provider, subjects: &[Subject], name: &str) -> Result<Subject> {
    let prefixed = format!("{}_{name}", provider.schema.name);
    let is_meant = |it: &&Subject| it.address() == name || [name, &prefixed].contains(&it.type_name());
    subjects.iter().find(is_meant).copied().with_context(|| {
        let addresses: Vec<_> = subjects.iter().map(|it| it.address()).collect();
        let near =
            [name, &prefixed].into_iter().find_map(|it| closest(it, addresses.iter().map(String::as_str)));
        let help = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
        format!("the provider has no type `{name}`{help}")
    })
}
