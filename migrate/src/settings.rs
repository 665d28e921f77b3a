//! The provider block: settings that are no longer valid, and those with which to read a catalog.

use std::collections::BTreeMap;
use std::env;

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use tfsmith_model::{Loss, Provider, Removal, Value, setting};

use crate::lift::scalar;
use crate::project::{JsonFile, Module, Project, files_in};
use crate::references::Walker;
use crate::source::{Source, argument, label, name_under, span};
use crate::{Level, pins};

impl<'a> Walker<'_, 'a> {
    pub fn provider_block(&mut self, block: &'a Block) {
        let provider = self.scope.context.provider;
        if let Some(version) = argument(block, "version")
            && let Some(pin) = pins::wanted(self.scope, version.as_str())
        {
            self.patch.replace(span(version), pin);
        }
        for removal in
            provider.schema.history.removals.iter().filter(|removal| removal.loss == Loss::RefusedValues)
        {
            let Some(attribute) = block.body.get_attribute(removal.name) else { continue };
            let Removal { name, advice, .. } = *removal;
            match resolve(self.scope.module, &attribute.value) {
                Some(value) if is_dropped(provider, name, &value) => {
                    self.patch.delete(span(attribute));
                    self.tell(Level::Note, attribute, format!("`{name}` is dropped. {advice}"));
                }
                Some(value) if !is_refused(provider, name, &value) => {}
                None if self.scope.since > removal.before => {}
                _ => self.tell(Level::Action, attribute, format!("Check `{name}`. {advice}")),
            }
        }
        self.arguments(block, &provider.schema, self.scope.since);
    }
}

fn is_refused(provider: &Provider, name: &str, value: &Value) -> bool {
    let settings = Value::from_iter([(name, value.clone())]);
    provider.schema.rules.iter().any(|rule| rule.broken_when.holds(&settings))
}

/// A refused setting goes only if what takes its place is what the user meant: the default in place of
/// the former default, or the environment's value. So no request goes somewhere new.
fn is_dropped(provider: &Provider, name: &str, value: &Value) -> bool {
    let Some(removal) = provider.schema.history.removal("", name) else { return false };
    let has_successor = provider
        .environment_variable(name)
        .is_some_and(|variable| env::var(variable).is_ok_and(|set| !set.is_empty()));
    let was_default = removal.harmless.iter().any(|harmless| harmless.value() == *value);
    is_refused(provider, name, value) && (was_default || has_successor)
}

/// The key and URL of the project's provider block, the one without an alias if there is a choice.
pub fn of_project(provider: &Provider, project: &Project) -> Result<Value, String> {
    let blocks = project.roots().chain(&project.modules).flat_map(|module| {
        let mut names: Vec<_> = pins::requirements(module)
            .into_iter()
            .filter(|ours| ours.is_for(provider))
            .map(|ours| ours.name)
            .collect();
        names.extend(names.is_empty().then_some(provider.schema.name));
        module
            .blocks("provider")
            .filter(move |(_, block)| names.contains(&label(block, 0)))
            .map(move |(_, block)| (module, block))
    });
    let mut settings = Value::Map(BTreeMap::new());
    let Some((module, block)) = blocks.min_by_key(|(_, block)| block.body.has_attribute("alias")) else {
        return Ok(settings);
    };
    for name in [setting::API_KEY, setting::BASE_URL] {
        match argument(block, name).map(|value| resolve(module, value)) {
            Some(Some(value)) if !value.is_empty() && !is_dropped(provider, name, &value) => {
                settings.set(name, value)
            }
            // Any key reads a catalog, but it may go only where the configuration sends it.
            Some(None) if name == setting::BASE_URL => {
                return Err(format!("Only Terraform can work out the provider's `{name}`."));
            }
            _ => {}
        }
    }
    Ok(settings)
}

/// The value of a literal, or of a root module's variable or a local that is one.
fn resolve(module: &Module, expression: &Expression) -> Option<Value> {
    let direct = |expression| scalar(expression).or_else(|| variable(module, name_under("var", expression)?));
    direct(expression).or_else(|| {
        let name = name_under("local", expression)?;
        direct(module.blocks("locals").find_map(|(_, locals)| argument(locals, name))?)
    })
}

/// Looks where Terraform does when no flag sets the variable, the strongest place first.
fn variable(module: &Module, name: &str) -> Option<Value> {
    let (_, declared) =
        module.blocks("variable").find(|(_, block)| module.is_root && label(block, 0) == name)?;
    let mut files = files_in(&module.dir).ok()?;
    files.retain(|path| path.to_string_lossy().trim_end_matches(".json").ends_with(".auto.tfvars"));
    files.splice(0..0, ["terraform.tfvars", "terraform.tfvars.json"].map(|file| module.dir.join(file)));
    for path in files.iter().rev().filter(|path| path.exists()) {
        if path.extension().is_some_and(|extension| extension == "json") {
            if let Some(value) = JsonFile::read(path).ok()?.content.get(name) {
                return Some(value.clone().into());
            }
        } else if let Some(attribute) = Source::read(path).ok()?.body.get_attribute(name) {
            return scalar(&attribute.value);
        }
    }
    env::var(format!("TF_VAR_{name}"))
        .ok()
        .map(Value::from)
        .or_else(|| scalar(argument(declared, "default")?))
}
