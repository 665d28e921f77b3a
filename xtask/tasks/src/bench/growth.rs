//! Time and memory at one size and at ten times that.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::measure::{Usage, medians};
use super::report::{Row, Target};
use super::workload::Workload;
use super::{Rig, document};

const LINEAR: Target = Target::RatioAtMost(12.0);

pub fn provider(rig: &Rig) -> Result<Vec<Row>> {
    let fixture = |file: &str| -> Result<Value> {
        Ok(serde_json::from_str(&rig.repo.sh.read_file(format!("tests/bench/{file}"))?)?)
    };
    let mut rows = plans(rig, "Plan of 300 resources", 300, |size| {
        Workload::ours(rig, rig.sandbox()?, "volumes", size)
    })?;
    rows.extend(plans(rig, "List of 1,000 items", 1_000, |size| {
        let sandbox = rig.sandbox()?;
        let items = vec![fixture("network-volume.json")?; size];
        sandbox.control(rig.repo, "POST", "objects/network-volume", &json!(items))?;
        Workload::ours(rig, sandbox, "list", size)
    })?);
    rows.extend(plans(rig, "Log of 500 lines", 500, |size| {
        let sandbox = rig.sandbox()?;
        sandbox.control(rig.repo, "PUT", "objects/pod/bench", &fixture("pod.json")?)?;
        sandbox.control(rig.repo, "PUT", "logs/bench", &json!(size))?;
        Workload::ours(rig, sandbox, "logs", size)
    })?);
    Ok(rows)
}

pub fn tools(rig: &Rig, spec: &Path) -> Result<Vec<Row>> {
    let migrations = medians(rig.runs, &[100, 1_000], |&files| migrate(rig, files))?;
    let mut rows = Vec::from(time_and_memory("`migrate` of 100 files", &migrations));
    rows.extend(generator(rig, spec)?);
    Ok(rows)
}

fn plans(rig: &Rig, name: &str, size: usize, apply: impl Fn(usize) -> Result<Workload>) -> Result<Vec<Row>> {
    let usages = medians(rig.runs, &[apply(size)?, apply(size * 10)?], Workload::measure)?;
    Ok(vec![
        Row::compare(format!("{name}, wall ms with Terraform"), &usages, |it| it.wall_ms, LINEAR),
        Row::compare(format!("{name}, provider CPU ms"), &usages, |it| it.cpu_ms, LINEAR),
        Row::compare(format!("{name}, provider peak MiB"), &usages, |it| it.peak_mib, LINEAR),
    ])
}

fn migrate(rig: &Rig, files: usize) -> Result<Usage> {
    let (sh, module) = (&rig.repo.sh, tempfile::tempdir()?);
    sh.copy_file("tests/bench/legacy-versions.tf", module.path())?;
    let template = sh.read_file("tests/bench/legacy.tf")?;
    for index in 0..files {
        sh.write_file(
            module.path().join(format!("{index}.tf")),
            template.replace("INDEX", &index.to_string()),
        )?;
    }
    rig.usage(Command::new(&rig.plugin.binary).arg("migrate").arg(module.path()).args([
        "--write",
        "--offline",
        "--terraform-version",
        "1.15.5",
    ]))
}

fn generator(rig: &Rig, spec: &Path) -> Result<Vec<Row>> {
    let sh = &rig.repo.sh;
    let yaml: serde_yaml::Value =
        serde_yaml::from_str(&sh.read_file(spec)?).context("the document is not YAML or JSON")?;
    let original = serde_json::to_value(yaml)?;
    let project = |copies: usize| -> Result<TempDir> {
        let (folder, base) = (tempfile::tempdir()?, document::repeated(&original, copies));
        sh.write_file(folder.path().join("base.json"), serde_json::to_vec_pretty(&base)?)?;
        sh.write_file(folder.path().join("new.json"), serde_json::to_vec_pretty(&document::revised(base))?)?;
        Ok(folder)
    };
    let projects = [project(1)?, project(10)?];

    // Each command starts without its own output, and the next one uses what it leaves.
    let commands: [(&[&str], Option<&str>); 3] = [
        (&["scaffold", "--spec", "base.json", "--out", "overrides"], Some("overrides")),
        (&["generate", "--spec", "base.json"], Some("generated")),
        (&["diff", "--base", "base.json", "--spec", "new.json"], None),
    ];
    let mut rows = Vec::new();
    for (args, output) in commands {
        let usages = medians(rig.runs, &projects, |project| {
            output.map(|output| sh.remove_path(project.path().join(output))).transpose()?;
            rig.usage(Command::new(&rig.generator).current_dir(project.path()).args(args))
        })?;
        rows.extend(time_and_memory(&format!("`{}` of the document", args[0]), &usages));
    }
    Ok(rows)
}

fn time_and_memory(name: &str, usages: &[Usage]) -> [Row; 2] {
    [
        Row::compare(format!("{name}, wall ms"), usages, |it| it.wall_ms, LINEAR),
        Row::compare(format!("{name}, peak MiB"), usages, |it| it.peak_mib, LINEAR),
    ]
}
