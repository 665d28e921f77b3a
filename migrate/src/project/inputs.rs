//! The values that files and the environment give to a root module's variables.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tfsmith_model::Value;

use super::module::{JsonFile, Module, files_in};
use crate::syntax::nodes::literal;
use crate::syntax::source::Source;

impl Module {
    /// The value that a variable has when no flag sets it. It looks where Terraform does, the strongest
    /// place first.
    pub fn input(&self, name: &str) -> Option<Value> {
        let mut files = files_in(&self.dir).ok().filter(|_| self.is_root)?;
        files.retain(|path| has_ending(path, ".auto.tfvars"));
        files.splice(0..0, ["terraform.tfvars", "terraform.tfvars.json"].map(|file| self.dir.join(file)));
        for path in files.iter().rev().filter(|path| path.exists()) {
            if let Some(value) = assignments(path)?.remove(name) {
                return Some(value).filter(Value::is_known);
            }
        }
        let from_environment = env::var(format!("TF_VAR_{name}")).ok().map(Value::from);
        from_environment.or_else(|| literal(self.variable_setting(name, "default")?))
    }

    /// Every value that a `.tfvars` file gives, whether or not Terraform loads that file by itself. Files
    /// in the folders directly below count too, as in `envs/prod.tfvars`.
    pub fn all_inputs(&self) -> Vec<(String, Value)> {
        let below = fs::read_dir(&self.dir).into_iter().flatten().flatten().map(|entry| entry.path());
        let dirs: Vec<PathBuf> = below.filter(|path| path.is_dir()).chain([self.dir.clone()]).collect();
        let files = dirs.iter().flat_map(|dir| files_in(dir).unwrap_or_default());
        files
            .filter(|path| has_ending(path, ".tfvars"))
            .filter_map(|path| assignments(&path))
            .flatten()
            .collect()
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.to_string_lossy().trim_end_matches(".json").ends_with(ending)
}

fn assignments(path: &Path) -> Option<HashMap<String, Value>> {
    if path.extension().is_some_and(|extension| extension == "json") {
        return Some(Value::from(JsonFile::read(path).ok()?.content).entries().clone().into_iter().collect());
    }
    let file = Source::read(path).ok()?;
    let values = file
        .body
        .attributes()
        .map(|it| (it.key.as_str().to_owned(), literal(&it.value).unwrap_or(Value::Unknown)));
    Some(values.collect())
}
