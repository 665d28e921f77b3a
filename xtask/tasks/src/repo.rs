//! The repository: where things are, what the provider is called, and how to build it.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tfsmith_harness::{Plugin, install};
use xshell::Shell;

pub const SPEC: &str = "spec/runpod-v2.yaml";

pub struct Repo {
    pub root: PathBuf,
    /// Starts in the root.
    pub sh: Shell,
}

impl Repo {
    pub fn open(root: &Path) -> Result<Self> {
        let root = std::path::absolute(root)?;
        let sh = Shell::new()?;
        sh.change_dir(&root);
        Ok(Self { root, sh })
    }

    /// The provider that the overrides describe, as built in the folder `binaries`.
    pub fn plugin(&self, binaries: &Path) -> Result<Plugin> {
        #[derive(Deserialize)]
        struct Provider {
            source: String,
            version: String,
        }
        let file = "overrides/provider.yaml";
        let Provider { source, version } = serde_yaml::from_str(&self.sh.read_file(file)?).context(file)?;
        let mut plugin = Plugin::new(source, version, binaries);
        plugin.binary.push(package(&plugin) + EXE_SUFFIX);
        Ok(plugin)
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = install::cargo();
        cargo.current_dir(&self.root);
        cargo
    }

    pub fn require_fresh(&self) -> Result<()> {
        let check = tfsmith::cli::Generate { check: true, ..Default::default() };
        ensure!(
            check.run(&self.root)? == ExitCode::SUCCESS,
            "`cargo xtask generate --check` must pass first"
        );
        Ok(())
    }
}

/// The name of the provider's package and binary.
pub fn package(plugin: &Plugin) -> String {
    plugin.package().program()
}

/// Where a task gets the programs that it runs.
#[derive(clap::Args)]
pub struct Binaries {
    /// Use the programs in this folder, and build nothing.
    #[arg(long, value_name = "DIR")]
    binaries: Option<PathBuf>,
}

impl Binaries {
    /// The given folder, or else `target/FOLDER` after `cargo build ARGS`.
    pub fn get(&self, repo: &Repo, args: &[&str], folder: impl AsRef<Path>) -> Result<PathBuf> {
        if let Some(given) = &self.binaries {
            return Ok(std::path::absolute(given)?);
        }
        install::run(repo.cargo().arg("build").args(args))?;
        Ok(install::target_dir()?.join(folder))
    }
}
