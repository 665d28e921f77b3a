//! A provider's repository: where things are, and what must hold before a command changes it.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tfsmith::Source;
use tfsmith::inputs::PROVIDER_FILE;
use tfsmith_mirror::Package;
use xshell::{Cmd, Shell, cmd};

pub struct Repo {
    /// Absolute.
    pub root: PathBuf,
    /// Starts in the root.
    pub sh: Shell,
}

/// The part of provider.yaml that shipping needs, which can be read even when the overrides no longer fit.
#[derive(Deserialize)]
pub struct Declared {
    pub source: String,
    pub version: String,
    /// From the overrides folder.
    pub spec: Option<PathBuf>,
}

impl Declared {
    pub fn package(&self) -> Package<'_> {
        Package { source: &self.source, version: &self.version }
    }
}

impl Repo {
    pub fn open(root: &Path) -> Result<Self> {
        let sh = Shell::new()?;
        sh.change_dir(root);
        Ok(Self { root: sh.current_dir().components().collect(), sh })
    }

    pub fn overrides(&self) -> PathBuf {
        self.root.join("overrides")
    }

    pub fn declared(&self) -> Result<Declared> {
        let source = Source::read(&self.overrides().join(PROVIDER_FILE)).map_err(tfsmith::Problems::from)?;
        let json = source.parse().map_err(tfsmith::Problems::from)?;
        serde_json::from_value(json).context(source.name)
    }

    /// Where a command leaves its results.
    pub fn output(&self, name: &str) -> PathBuf {
        self.root.join("target").join(name)
    }

    /// Another command of this program, in a process of its own so that its output can be read.
    pub fn tfsmith(&self) -> Result<Cmd<'_>> {
        Ok(self.sh.cmd(env::current_exe()?).quiet())
    }

    pub fn require_fresh(&self) -> Result<()> {
        let passed = self.tfsmith()?.args(["generate", "--check"]).ignore_stdout().run().is_ok();
        ensure!(passed, "`generate --check` must pass first");
        Ok(())
    }

    /// Keeps a command from committing work that is not its own.
    pub fn require_committed(&self, except: &[&str]) -> Result<()> {
        let except = except.iter().map(|path| format!(":!{path}"));
        let changes = cmd!(self.sh, "git status --porcelain -- . {except...}").read()?;
        ensure!(changes.is_empty(), "commit or stash these first:\n{changes}");
        Ok(())
    }
}
