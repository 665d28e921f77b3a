//! Installs a release zip in real Terraform, and compares the schema that it reports with the generated one.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tfsmith_mirror::Package;
use tfsmith_terraform::{Cli, Installation, Plugin, Run, Workdir};

use crate::repo::Repo;

pub fn check(repo: &Repo, package: Package, zip: &Path) -> Result<()> {
    let cli = Cli::find()?;
    let mirror = tempfile::tempdir()?;
    let packages = repo.sh.create_dir(mirror.path().join(cli.product.registry()).join(package.source))?;
    repo.sh.copy_file(zip, packages)?;

    let plugin = Plugin::new(package.source, package.version, zip);
    let workdir = Workdir::new(&cli, &plugin, &Installation::MirrorAt(mirror.path().to_owned()))?;
    workdir.require(&plugin)?;
    let run = |args: &[&str]| {
        let run = Run::capture(&mut workdir.command(args))?.check();
        run.with_context(|| format!("{cli} can't load the packed provider"))
    };
    run(&["init", "-no-color"])?;
    let loaded = attributes(&run(&["providers", "schema", "-json", "-no-color"])?.stdout)?;
    let generated = attributes(&repo.sh.read_file("generated/schema.json")?)?;

    let odd = generated.iter().chain(&loaded).find(|it| !(loaded.contains(it) && generated.contains(it)));
    ensure!(
        odd.is_none(),
        "the packed provider differs from generated/schema.json at {}",
        odd.map_or("", |it| &it.0)
    );
    eprintln!("{cli} loads the packed provider");
    Ok(())
}

/// The attributes of each type of the kinds that every Terraform version reports, with their names only.
fn attributes(schemas: &str) -> Result<Vec<(String, Vec<String>)>> {
    let schemas: Value = serde_json::from_str(schemas)?;
    let provider = entries(&schemas["provider_schemas"]).next().context("the schema has no provider")?.1;
    let types =
        ["resource_schemas", "data_source_schemas"].into_iter().flat_map(|kind| entries(&provider[kind]));
    let names =
        |schema: &Value| entries(&schema["block"]["attributes"]).map(|(name, _)| name.clone()).collect();
    Ok(types.map(|(name, schema)| (name.clone(), names(schema))).collect())
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}
