//! Migration from 1.x: projects through the real programs, and the rewriter by itself.

mod awkward;
mod command;
mod conversions;
mod first_plan;
mod layouts;
mod meaning;
mod old_state;
mod properties;
mod readability;
mod rewriting;
mod sensitive;
mod whole_project;
mod writing;

use std::path::Path;

use runpod_sandbox::{Options, Sandbox};
use tfsmith_harness::{Installation, Project, Run};
use tfsmith_migrate::{Migration, Notice};
use tfsmith_runtime::model::Value;

use crate::world::{BINARY, project_for};

const OLD_PIN: &str = r#"terraform {
  required_providers {
    runpod = {
      source  = "runpod/runpod"
      version = "1.0.8"
    }
  }
}
"#;

/// An account, and a project that installs the provider as users do.
fn setting() -> (Sandbox, Project) {
    let sandbox = Sandbox::start(Options::default().without_delays());
    let project = project_for(&sandbox).installation(Installation::Mirror).own_requirements().build();
    project.write("versions.tf", OLD_PIN);
    (sandbox, project)
}

/// Runs `migrate` with only the program under test on PATH.
fn migrate(project: &Project, arguments: &[&str]) -> Run {
    let mut command = project.program(BINARY);
    command.env("PATH", project.cli().path.parent().unwrap()).arg("migrate").args(arguments);
    Run::capture(&mut command).unwrap()
}

fn migrate_and_init(project: &Project) {
    migrate(project, &["--write"]).success();
    project.run(&["init", "-upgrade"]).success();
}

fn writes(sandbox: &Sandbox) -> Vec<String> {
    sandbox
        .requests()
        .into_iter()
        .filter(|request| request.write)
        .map(|request| format!("{} {}", request.method, request.path))
        .collect()
}

/// Runs the rewriter on one file, with the catalog of the guide's examples.
fn try_rewrite(text: &str) -> Result<Migration, Vec<Notice>> {
    let read = |_, _: &str| {
        Ok(serde_json::from_str::<Value>(include_str!("../../../examples/migration/runpod_gpu_types.json"))
            .unwrap())
    };
    let options = tfsmith_migrate::Options { can_move: true, read: Some(&read) };
    tfsmith_migrate::plan_text(&generated::PROVIDER, Path::new("main.tf"), text, options)
}

fn rewrite(text: &str) -> String {
    let mut migration = try_rewrite(text).unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"));
    migration.changes.pop().map_or_else(|| text.to_owned(), |change| change.after)
}
