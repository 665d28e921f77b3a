//! `required_providers`: which local names mean our provider, and which versions they allow.

use hcl_edit::expr::{Expression, Object};
use hcl_edit::structure::Block;
use tfsmith_model::{Provider, Release};

use crate::era::TODAY;
use crate::patch::Patch;
use crate::project::{Module, Project, members};
use crate::scope::Scope;
use crate::source::{key_name, span};

pub struct Requirement<'a> {
    pub name: &'a str,
    source: Option<&'a str>,
    pub version: Option<&'a str>,
    pub in_json: bool,
}

impl Requirement<'_> {
    pub fn is_for(&self, provider: &Provider) -> bool {
        self.source.is_some_and(|source| is_address_of(provider, source))
    }
}

pub fn is_address_of(provider: &Provider, address: &str) -> bool {
    let address = address.to_ascii_lowercase();
    let hosts = ["registry.terraform.io/", "registry.opentofu.org/"];
    hosts
        .iter()
        .find_map(|host| address.strip_prefix(host))
        .unwrap_or(&address)
        .eq_ignore_ascii_case(provider.source)
}

pub fn requirements(module: &Module) -> Vec<Requirement<'_>> {
    let lists = module.blocks("terraform").flat_map(|(_, block)| block.body.get_blocks("required_providers"));
    let native = lists.flat_map(|list| list.body.attributes()).map(|attribute| {
        let text = |name| entry(attribute.value.as_object()?, name)?.as_str();
        Requirement {
            name: attribute.key.as_str(),
            source: text("source"),
            version: text("version"),
            in_json: false,
        }
    });
    let settings = module.json.iter().flat_map(|file| members(&file.content["terraform"]));
    let json = settings.filter(|(name, _)| *name == "required_providers").flat_map(|(_, list)| members(list));
    let json = json.map(|(name, entry)| Requirement {
        name,
        source: entry["source"].as_str(),
        version: entry["version"].as_str(),
        in_json: true,
    });
    native.chain(json).collect()
}

/// Whether the provider's name means it in a module that doesn't say: so, unless the project says otherwise.
pub fn owns_name(provider: &Provider, project: &Project) -> bool {
    let mut all = project.modules.iter().flat_map(requirements);
    all.all(|requirement| requirement.name != provider.schema.name || requirement.is_for(provider))
}

fn entry<'a>(object: &'a Object, name: &str) -> Option<&'a Expression> {
    object.iter().find(|(key, _)| key_name(key) == Some(name)).map(|(_, value)| value.expr())
}

/// The releases that version constraints allow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Allowed {
    pub from: Release,
    pub below: Release,
}

impl Allowed {
    pub fn by<'a>(constraints: impl IntoIterator<Item = &'a str>) -> Self {
        let mut allowed = Self { from: (0, 0), below: TODAY };
        for constraint in constraints.into_iter().flat_map(|list| list.split(',')) {
            let (operator, version) =
                constraint.split_at(constraint.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0));
            let parts: Vec<u32> =
                version.trim().split(['.', '-']).map_while(|part| part.parse().ok()).collect();
            let Some(&major) = parts.first() else { continue };
            let release = (major, parts.get(1).copied().unwrap_or(0));
            let (from, below) = match operator.trim().trim_end_matches('v').trim() {
                "~>" if parts.len() < 3 => (release, (major.saturating_add(1), 0)),
                "" | "=" | "~>" => (release, after(release)),
                ">" | ">=" => (release, TODAY),
                "<" if parts.get(2).is_none_or(|patch| *patch == 0) => ((0, 0), release),
                "<" | "<=" => ((0, 0), after(release)),
                _ => continue,
            };
            allowed = Self { from: allowed.from.max(from), below: allowed.below.min(below) };
        }
        allowed
    }
}

pub fn after((major, minor): Release) -> Release {
    (major, minor.saturating_add(1))
}

/// The constraint to write in place of `current`, if the module is being migrated and `current` lets in
/// a release that wouldn't understand the result.
pub fn wanted(scope: &Scope, current: Option<&str>) -> Option<String> {
    let &(major, minor) = scope.context.releases.last()?;
    (scope.is_dated() && Allowed::by(current).from < (major, minor))
        .then(|| format!("\"~> {major}.{minor}\""))
}

/// Updates the pins in a `terraform` block.
pub fn update(scope: &Scope, block: &Block, patch: &mut Patch) {
    for attribute in block.body.get_blocks("required_providers").flat_map(|list| list.body.attributes()) {
        let Some(object) =
            attribute.value.as_object().filter(|_| scope.names.contains(attribute.key.as_str()))
        else {
            continue;
        };
        let version = entry(object, "version");
        let Some(pin) = wanted(scope, version.and_then(Expression::as_str)) else { continue };
        match (version, entry(object, "source").map(span)) {
            (Some(version), _) => patch.replace(span(version), pin),
            (None, Some(source)) if patch.line_end(source.end) < span(object).end => {
                patch.insert(
                    patch.line_end(source.end),
                    &format!("\n{}version = {pin}", patch.indent(source.start)),
                );
            }
            (None, Some(source)) => patch.insert(source.end, &format!(", version = {pin}")),
            (None, None) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_bound_the_releases() {
        for (constraint, from, below) in [
            ("1.0.8", (1, 0), (1, 1)),
            ("= v1.0.8", (1, 0), (1, 1)),
            ("~> 1.0", (1, 0), (2, 0)),
            ("~>1.2.3", (1, 2), (1, 3)),
            (">= 1.0, != 1.0.9, < 2.0.0", (1, 0), (2, 0)),
            ("<= 2.0.0", (0, 0), (2, 1)),
            (">= 2.0.0-rc1", (2, 0), TODAY),
            ("latest", (0, 0), TODAY),
        ] {
            assert_eq!(Allowed::by([constraint]), Allowed { from, below }, "{constraint}");
        }
    }
}
