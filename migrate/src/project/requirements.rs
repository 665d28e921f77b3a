//! `terraform` blocks: which local names mean a provider, and which versions they allow.

use hcl_edit::expr::Expression;
use tfsmith_model::Provider;

use super::module::{Module, members};
use crate::syntax::nodes::{argument, entry};
use crate::syntax::source::Source;

/// An entry of `required_providers`.
pub struct Requirement<'a> {
    pub name: &'a str,
    source: Option<&'a str>,
    pub version: Option<&'a str>,
    /// `None` if it stands in a JSON file.
    pub file: Option<&'a Source>,
}

impl Requirement<'_> {
    pub fn is_for(&self, provider: &Provider) -> bool {
        self.source.is_some_and(|source| provider.has_address(source))
    }
}

pub fn in_file(file: &Source) -> impl Iterator<Item = Requirement<'_>> {
    let lists =
        file.body.get_blocks("terraform").flat_map(|block| block.body.get_blocks("required_providers"));
    lists.flat_map(|list| list.body.attributes()).map(move |attribute| {
        let text = |name| entry(attribute.value.as_object()?, name)?.as_str();
        Requirement {
            name: attribute.key.as_str(),
            source: text("source"),
            version: text("version"),
            file: Some(file),
        }
    })
}

impl Module {
    pub fn requirements(&self) -> impl Iterator<Item = Requirement<'_>> {
        let json =
            self.json_settings("required_providers").flat_map(members).map(|(name, entry)| Requirement {
                name,
                source: entry["source"].as_str(),
                version: entry["version"].as_str(),
                file: None,
            });
        self.files.iter().flat_map(in_file).chain(json)
    }

    pub fn requirements_for(&self, provider: &Provider) -> Vec<Requirement<'_>> {
        self.requirements().filter(|requirement| requirement.is_for(provider)).collect()
    }

    /// Each `required_version` in its HCL files.
    pub fn required_versions(&self) -> impl Iterator<Item = &str> {
        self.blocks("terraform")
            .filter_map(|(_, block)| argument(block, "required_version"))
            .filter_map(Expression::as_str)
    }

    /// The values of one setting of the `terraform` blocks in its JSON files.
    pub fn json_settings<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a serde_json::Value> {
        let settings = self.json.iter().flat_map(|file| members(&file.content["terraform"]));
        settings.filter(move |(setting, _)| *setting == name).map(|(_, value)| value)
    }
}
