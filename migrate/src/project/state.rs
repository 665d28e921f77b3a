//! What a root module's state and lock file say about the release that it last ran with.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use tfsmith_model::history::{Term, stored_by_predecessor};
use tfsmith_model::{Provider, Release};

use super::constraint::Allowed;
use super::module::{JsonFile, Module};
use crate::notice::Notice;
use crate::syntax::nodes::{argument, label};
use crate::syntax::source::Source;

pub const LOCK_FILE: &str = ".terraform.lock.hcl";

pub struct State {
    pub path: PathBuf,
    pub workspace: Option<String>,
    /// Our objects at schema version 0, which this provider has not stored yet.
    pub inherited: Vec<Instance>,
}

pub struct Instance {
    pub address: String,
    pub is_tainted: bool,
    /// The release that it is older than, if the provider's predecessor stored it.
    pub older_than: Option<Release>,
}

impl State {
    /// The states of a root module, read from `given` or else from where the module keeps them.
    pub fn of(provider: &Provider, root: &Module, given: Option<&Path>) -> Result<Vec<Self>, Notice> {
        let files = given.map_or_else(|| local_files(root), |file| vec![(file.to_owned(), None)]);
        let read = |(path, workspace): (PathBuf, _)| {
            // State is Terraform's own, and may be larger than any file that a person writes.
            let text = fs::read_to_string(&path).map_err(|error| Notice::error(&path, error))?;
            let state = JsonFile::parse(&path, text)?.content;
            let Some(resources) = state["resources"].as_array() else {
                return Err(Notice::error(
                    &path,
                    "This is not a state file. `terraform state pull` prints one.",
                ));
            };
            let inherited = resources.iter().flat_map(|resource| inherited(provider, resource)).collect();
            Ok(Self { path, workspace, inherited })
        };
        files.into_iter().map(read).collect()
    }
}

/// The release that the last `terraform init` chose.
pub fn locked(provider: &Provider, root: &Module) -> Option<Release> {
    let lock = Source::read(&root.dir.join(LOCK_FILE)).ok()?;
    let block = lock.body.get_blocks("provider").find(|block| provider.has_address(label(block, 0)))?;
    Some(Allowed::by([argument(block, "version")?.as_str()?]).from)
}

/// The state file of each workspace, unless a backend keeps them elsewhere.
fn local_files(root: &Module) -> Vec<(PathBuf, Option<String>)> {
    let mut settings = root.blocks("terraform").flat_map(|(_, block)| block.body.blocks());
    let backend = settings.find(|block| block.has_ident("backend") || block.has_ident("cloud"));
    if backend.is_some_and(|backend| label(backend, 0) != "local") {
        return Vec::new();
    }
    let place = |name, default| {
        root.dir.join(backend.and_then(|backend| argument(backend, name)?.as_str()).unwrap_or(default))
    };
    let workspaces =
        fs::read_dir(place("workspace_dir", "terraform.tfstate.d")).into_iter().flatten().flatten();
    let named = workspaces.map(|entry| {
        (entry.path().join("terraform.tfstate"), Some(entry.file_name().to_string_lossy().into_owned()))
    });
    let files = std::iter::once((place("path", "terraform.tfstate"), None)).chain(named);
    files.filter(|(path, _)| fs::metadata(path).is_ok_and(|file| file.len() > 0)).collect()
}

fn inherited(provider: &Provider, resource: &Json) -> Vec<Instance> {
    let text = |name: &str| resource[name].as_str().unwrap_or_default();
    // As in `module.app.provider["HOST/NAMESPACE/NAME"].alias`.
    let is_ours = text("provider").split('"').any(|part| provider.has_address(part));
    if !is_ours || text("mode") == "data" {
        return Vec::new();
    }
    let steps: Vec<_> =
        ["module", "type", "name"].map(text).into_iter().filter(|step| !step.is_empty()).collect();
    let instance = |instance: &Json| {
        let key = instance.get("index_key").map(|key| format!("[{}]", Term::Scalar(key.clone().into())));
        let predecessor = provider
            .resource(text("type"))
            .and_then(|today| stored_by_predecessor(&today.schema, &instance["attributes"].clone().into()));
        Instance {
            address: steps.join(".") + &key.unwrap_or_default(),
            is_tainted: instance["status"] == "tainted",
            older_than: predecessor.map(|predecessor| predecessor.before),
        }
    };
    let instances = resource["instances"].as_array().into_iter().flatten();
    instances.filter(|instance| instance["schema_version"] == 0).map(instance).collect()
}
