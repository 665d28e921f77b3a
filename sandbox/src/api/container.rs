//! The container settings that Pods, clusters, endpoints and templates share.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Outcome;
use crate::json::{copy, copy_sorted, has, merge, set_unless_empty, text};
use crate::problem::refuse_if;
use crate::store::{Kind, Store};

/// The settings whose change takes a new container.
pub const FIELDS: [&str; 7] = ["image", "args", "entrypoint", "cmd", "disk", "env", "ports"];

pub fn defaults() -> Value {
    json!({
        "image": "", "args": "", "disk": 50, "env": {}, "ports": [], "registry": null,
    })
}

/// Applies a template's settings and then a request's. `env` is their merge, and replaces the whole map.
pub fn apply(store: &Store, target: &mut Value, template: Option<&Value>, request: &Value) -> Outcome<()> {
    if let Some(registry) = request["registry"].as_str() {
        refuse_if!(
            store.get(Kind::Registry, registry).is_none(),
            "registry credential {registry:?} does not exist"
        );
    }
    for source in template.into_iter().chain([request]) {
        copy(target, source, &["image", "args", "disk", "env", "registry"]);
        copy_sorted(target, source, &["ports"]);
    }
    if let Some(template) = template {
        copy(target, template, &["env"]);
        merge(&mut target["env"], &request["env"]);
    }
    apply_command(target, request)
}

/// The two arrays that `args`, the one stored value, stands for.
#[derive(Default, PartialEq, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Command {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entrypoint: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cmd: Vec<String>,
}

impl Command {
    fn decode(args: &str) -> Self {
        let object = Some(args).filter(|args| args.trim_start().starts_with('{'));
        object.and_then(|object| serde_json::from_str(object).ok()).unwrap_or_else(|| Self {
            entrypoint: Vec::new(),
            cmd: shlex::split(args).unwrap_or_else(|| args.split_whitespace().map(Into::into).collect()),
        })
    }

    fn encode(&self) -> String {
        if *self == Self::default() { String::new() } else { serde_json::to_string(self).unwrap_or_default() }
    }
}

fn apply_command(target: &mut Value, request: &Value) -> Outcome<()> {
    let stored = Command::decode(text(&target["args"]));
    let sent = |key, kept: &Vec<String>| Vec::deserialize(&request[key]).unwrap_or_else(|_| kept.clone());
    let command =
        Command { entrypoint: sent("entrypoint", &stored.entrypoint), cmd: sent("cmd", &stored.cmd) };
    if has(request, "args") {
        refuse_if!(command != stored, "args describes a different command than entrypoint and cmd");
    } else if has(request, "entrypoint") || has(request, "cmd") {
        target["args"] = command.encode().into();
    }
    set_unless_empty(target, "entrypoint", command.entrypoint);
    set_unless_empty(target, "cmd", command.cmd);
    Ok(())
}
