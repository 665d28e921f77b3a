//! Finds tainted objects in state. Terraform would replace them, and a provider can't see the mark.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use tfsmith_model::Provider;
use tfsmith_model::history::Term;

use crate::project::{JsonFile, Module};
use crate::source::{argument, label};
use crate::{Level, Notice, pins};

/// What to say about a root module's state, read from `given` or else from where the module keeps it.
pub fn inspect(
    provider: &Provider,
    root: &Module,
    given: Option<&Path>,
    program: &str,
    is_migrating: bool,
) -> Result<Vec<Notice>, Notice> {
    let files = given.map_or_else(|| local_files(root), |file| vec![(file.to_owned(), None)]);
    let mut notices = Vec::new();
    if files.is_empty() && is_migrating {
        let message = format!(
            "No state was found here, so tainted objects, which Terraform would replace, are not listed. To check, run \
             `{program} state pull > state.json` and then this command with `--state state.json`, or look for \"is tainted\" in the plan. \
             `{program} untaint ADDRESS` keeps such an object."
        );
        notices.push(Notice { level: Level::Note, path: root.dir.clone(), line: None, message });
    }
    for (path, workspace) in files {
        let state = JsonFile::read(&path)?.content;
        if !state["resources"].is_array() {
            return Err(Notice::error(
                &path,
                format!("This is not a state file. `{program} state pull` prints one."),
            ));
        }
        let workspace =
            workspace.map(|name| format!("TF_WORKSPACE={} ", shell_word(&name))).unwrap_or_default();
        let chdir = if root.dir == Path::new(".") {
            String::new()
        } else {
            format!("-chdir={} ", shell_word(&root.dir.to_string_lossy()))
        };
        notices.extend(tainted(provider, &state).into_iter().map(|address| {
            let command = format!("{workspace}{program} {chdir}untaint {}", shell_word(&address));
            let message = format!("{address} is tainted, so the next apply would replace it. If it works, keep it with:\n{command}");
            Notice { level: Level::Action, path: path.clone(), line: None, message }
        }));
    }
    Ok(notices)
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

/// The addresses of our tainted objects that have not been upgraded yet.
fn tainted(provider: &Provider, state: &Json) -> Vec<String> {
    let mut addresses = Vec::new();
    for resource in state["resources"].as_array().into_iter().flatten() {
        let text = |name: &str| resource[name].as_str().unwrap_or_default();
        // As in `module.app.provider["HOST/NAMESPACE/NAME"].alias`.
        if !text("provider").split('"').any(|part| pins::is_address_of(provider, part)) {
            continue;
        }
        let instances = resource["instances"].as_array().into_iter().flatten();
        for instance in
            instances.filter(|instance| instance["status"] == "tainted" && instance["schema_version"] == 0)
        {
            let key = instance.get("index_key").map(|key| format!("[{}]", Term::Scalar(key.clone().into())));
            let steps: Vec<_> =
                ["module", "type", "name"].map(text).into_iter().filter(|step| !step.is_empty()).collect();
            addresses.push(steps.join(".") + &key.unwrap_or_default());
        }
    }
    addresses
}

fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| format!("{text:?}"), String::from)
}
