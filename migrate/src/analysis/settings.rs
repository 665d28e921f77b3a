//! The values of the provider's settings, as far as they can be told without Terraform.

use std::collections::BTreeMap;
use std::env;

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use tfsmith_model::{Provider, Value, setting};

use crate::project::module::{Module, members};
use crate::project::tree::Project;
use crate::syntax::nodes::{argument, label, name_under, scalar};

pub enum Setting {
    /// The same in every run.
    Fixed(Value),
    /// A root variable's value in a run without flags. Another run may pass another.
    Variable(Value),
    Unknown,
}

impl Setting {
    /// Follows a literal, a root module's variable, or a local that is one of those.
    pub fn of(module: &Module, expression: &Expression) -> Self {
        let local = name_under("local", expression)
            .and_then(|name| module.blocks("locals").filter_map(|(_, locals)| argument(locals, name)).last());
        let expression = local.unwrap_or(expression);
        let variable = || module.input(name_under("var", expression)?).map(Self::Variable);
        scalar(expression).map(Self::Fixed).or_else(variable).unwrap_or(Self::Unknown)
    }
}

pub fn is_refused(provider: &Provider, name: &str, value: &Value) -> bool {
    let settings = Value::from_iter([(name, value.clone())]);
    provider.schema.rules.iter().any(|rule| rule.broken_when.holds(&settings))
}

/// A refused value goes only if what takes its place is what the user meant: the default in place of
/// the former default, or the environment's value. So no request goes somewhere new.
pub fn is_droppable(provider: &Provider, name: &str, value: &Value) -> bool {
    let Some(removal) = provider.schema.history.removal("", name) else { return false };
    let has_successor = provider
        .environment_variable(name)
        .is_some_and(|variable| env::var(variable).is_ok_and(|set| !set.is_empty()));
    let was_default = removal.harmless.iter().any(|harmless| harmless.value() == *value);
    is_refused(provider, name, value) && (was_default || has_successor)
}

/// The key and URL of the project's provider block, the one without an alias if there is a choice.
/// `None` if the URL is one that a person has yet to replace.
pub fn of_project(provider: &Provider, project: &Project) -> Result<Option<Value>, String> {
    let unknown = || format!("Only Terraform can work out the provider's `{}`.", setting::BASE_URL);
    if project.modules.iter().any(|module| is_configured_in_json(provider, module)) {
        return Err(unknown());
    }
    let modules = project.roots().chain(&project.modules);
    let blocks =
        modules.flat_map(|module| provider_blocks(provider, module).map(move |block| (module, block)));
    let mut settings = Value::Map(BTreeMap::new());
    let Some((module, chosen)) = blocks.min_by_key(|(_, block)| alias(block).is_some()) else {
        return Ok(Some(settings));
    };
    for name in [setting::API_KEY, setting::BASE_URL] {
        let is_same = |block: &&Block| label(block, 0) == label(chosen, 0) && alias(block) == alias(chosen);
        // The last is that of an override file, if there is one.
        let written =
            provider_blocks(provider, module).filter(is_same).filter_map(|it| argument(it, name)).last();
        match written.map(|value| Setting::of(module, value)) {
            Some(Setting::Fixed(value)) if is_droppable(provider, name, &value) => {}
            Some(Setting::Fixed(value) | Setting::Variable(value)) if is_refused(provider, name, &value) => {
                return Ok(None);
            }
            Some(Setting::Fixed(value) | Setting::Variable(value)) if !value.is_empty() => {
                settings.set(name, value)
            }
            // Any key reads a catalog, but it may go only where the configuration sends it.
            Some(Setting::Unknown) if name == setting::BASE_URL => return Err(unknown()),
            _ => {}
        }
    }
    Ok(Some(settings))
}

fn alias(block: &Block) -> Option<&str> {
    argument(block, "alias")?.as_str()
}

fn local_names<'a>(provider: &Provider, module: &'a Module) -> Vec<&'a str> {
    let names: Vec<_> = module.requirements_for(provider).iter().map(|ours| ours.name).collect();
    if names.is_empty() { vec![provider.schema.name] } else { names }
}

fn provider_blocks<'a>(provider: &Provider, module: &'a Module) -> impl Iterator<Item = &'a Block> + use<'a> {
    let names = local_names(provider, module);
    module.blocks("provider").map(|(_, block)| block).filter(move |block| names.contains(&label(block, 0)))
}

fn is_configured_in_json(provider: &Provider, module: &Module) -> bool {
    let names = local_names(provider, module);
    let blocks = module.json.iter().flat_map(|file| members(&file.content["provider"]));
    let mut settings = blocks.filter(|(name, _)| names.contains(name)).flat_map(|(_, block)| members(block));
    settings.any(|(name, _)| name == setting::BASE_URL)
}
