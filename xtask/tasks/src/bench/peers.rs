//! The programs that ours are compared with: given, on `PATH`, installed under `target/`, or missing.

use std::path::PathBuf;

use anyhow::Result;
use tfsmith_harness::{Plugin, Product, install};
use xshell::cmd;

use crate::repo::Repo;

const NULL_VERSION: &str = "3.3.0";
const GENERATOR: &str = "openapi-generator-cli";
const GENERATOR_VERSION: &str = "7.26.0";

#[derive(clap::Args)]
pub struct Peers {
    /// The binary of HashiCorp's null provider. The default is to install it with micromamba.
    #[arg(long, value_name = "FILE")]
    null_provider: Option<PathBuf>,
    /// The openapi-generator program. The default is the one on PATH, or else to install it with pip.
    #[arg(long, value_name = "FILE")]
    openapi_generator: Option<PathBuf>,
}

impl Peers {
    pub fn null_provider(&self) -> Result<Option<Plugin>> {
        let mut null = Plugin::new("hashicorp/null", NULL_VERSION, "");
        let binary = given_or(&self.null_provider, || {
            let package = format!("terraform-provider-null={NULL_VERSION}");
            let prefix =
                install::once(&package.replace('=', "-"), |it| install::from_conda_forge(&package, it))?;
            let mirror = prefix.join("plugins").join(Product::Terraform.registry()).join(&null.source);
            Ok(mirror.join(NULL_VERSION).join(install::platform()).join(null.package().file_name()))
        })?;
        Ok(binary.map(|binary| {
            null.binary = binary;
            null
        }))
    }

    pub fn openapi_generator(&self, repo: &Repo) -> Result<Option<PathBuf>> {
        let on_path = [GENERATOR, "openapi-generator"].into_iter().find_map(install::on_path);
        given_or(&self.openapi_generator.clone().or(on_path), || {
            let venv = install::once(&format!("{GENERATOR}-{GENERATOR_VERSION}"), |venv| {
                cmd!(repo.sh, "python3 -m venv {venv}").run()?;
                Ok(cmd!(repo.sh, "{venv}/bin/pip install --quiet {GENERATOR}=={GENERATOR_VERSION}").run()?)
            })?;
            cmd!(repo.sh, "java -version").quiet().output()?;
            Ok(venv.join("bin").join(GENERATOR))
        })
    }
}

fn given_or(given: &Option<PathBuf>, install: impl FnOnce() -> Result<PathBuf>) -> Result<Option<PathBuf>> {
    match given {
        Some(given) => Ok(Some(std::path::absolute(given)?)),
        None => Ok(install().inspect_err(|error| eprintln!("A peer is missing: {error:#}")).ok()),
    }
}
