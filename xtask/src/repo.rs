//! The repository: where things are, what the provider is called, and how to build it.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tfsmith_harness::{Plugin, install};
use xshell::{Cmd, Shell, cmd};

pub const SPEC: &str = "spec/runpod-v2.yaml";

pub struct Repo {
    pub root: PathBuf,
    /// Starts in the root.
    pub sh: Shell,
}

impl Repo {
    pub fn open(root: Option<PathBuf>) -> Result<Self> {
        let root = match root {
            Some(root) => std::path::absolute(root)?,
            None => Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent")?.to_owned(),
        };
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

    /// Where a task leaves its results.
    pub fn output(&self, name: &str) -> PathBuf {
        self.root.join("target").join(name)
    }

    pub fn cargo(&self) -> Cmd<'_> {
        let cargo = self.sh.cmd(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        // These describe xtask's own package. Build scripts that watch them would rebuild for nothing.
        let own = env::vars_os().map(|(name, _)| name).filter(|name| {
            name.to_str().is_some_and(|it| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_"))
        });
        own.fold(cargo, Cmd::env_remove)
    }

    /// Another task, in a process of its own.
    pub fn xtask(&self) -> Result<Cmd<'_>> {
        let (xtask, root) = (env::current_exe()?, &self.root);
        Ok(cmd!(self.sh, "{xtask} --root {root}").quiet())
    }

    pub fn require_fresh(&self) -> Result<()> {
        let passed = self.xtask()?.args(["generate", "--check"]).ignore_stdout().run().is_ok();
        ensure!(passed, "`cargo xtask generate --check` must pass first");
        Ok(())
    }

    /// Keeps a task from committing work that is not its own.
    pub fn require_committed(&self, except: &[&str]) -> Result<()> {
        let except = except.iter().map(|path| format!(":!{path}"));
        let changes = cmd!(self.sh, "git status --porcelain -- . {except...}").read()?;
        ensure!(changes.is_empty(), "commit or stash these first:\n{changes}");
        Ok(())
    }
}

/// The name of the provider's package and binary.
pub fn package(plugin: &Plugin) -> String {
    format!("terraform-provider-{}", plugin.name())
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
        repo.cargo().arg("build").args(args).run()?;
        Ok(install::target_dir()?.join(folder))
    }
}
