//! A configuration in a temporary folder, cut off from registries and from the user's own settings.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::json;
use tempfile::TempDir;
use tfsmith_mirror::{HOSTS, Mirror, Package};

use crate::{Cli, State, tools};

/// All that Terraform inherits: what it takes to start programs and to make temporary files.
const INHERITED: [&str; 6] = ["PATH", "TMPDIR", "TMP", "TEMP", "SYSTEMROOT", "LLVM_PROFILE_FILE"];

pub struct Workdir {
    cli: Cli,
    folder: PathBuf,
    env: BTreeMap<OsString, OsString>,
    scratch: TempDir,
}

impl Workdir {
    /// The file that [`Self::require`] writes.
    pub const REQUIREMENTS: &str = "required_providers.tf";
    pub const STATE: &str = "terraform.tfstate";

    /// An empty root module, in which `plugin` is the only provider to be had.
    pub fn new(cli: &Cli, plugin: &Plugin, installation: &Installation) -> Result<Self> {
        let scratch = tools::private_folder()?;
        let folder = scratch.path().join("project");
        let inherited = INHERITED.into_iter().filter_map(|name| Some((name.into(), env::var_os(name)?)));
        let mut this = Self { cli: cli.clone(), folder, env: inherited.collect(), scratch };
        fs::create_dir(&this.folder)?;
        fs::create_dir(this.home())?;
        fs::write(this.settings(), installation.offer(plugin, this.scratch())?)?;

        for name in ["HOME", "USERPROFILE", "APPDATA"] {
            this.set_env(name, this.home());
        }
        this.set_env("TF_CLI_CONFIG_FILE", this.settings());
        for (name, value) in [("CHECKPOINT_DISABLE", "1"), ("TF_IN_AUTOMATION", "1"), ("TF_INPUT", "0")] {
            this.set_env(name, value);
        }
        Ok(this)
    }

    /// Writes the `required_providers` block. A prerelease is pinned, since it installs only when it is named.
    pub fn require(&self, plugin: &Plugin) -> Result<()> {
        let (name, source, version) = (plugin.name(), json!(plugin.source), json!(plugin.version));
        let pin = if plugin.version.contains('-') { format!(", version = {version}") } else { String::new() };
        let requirement = format!("{name} = {{ source = {source}{pin} }}");
        let hcl = format!("terraform {{\n  required_providers {{\n    {requirement}\n  }}\n}}\n");
        Ok(fs::write(self.folder.join(Self::REQUIREMENTS), hcl)?)
    }

    pub fn cli(&self) -> &Cli {
        &self.cli
    }

    /// The folder of the root module.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// The home folder that Terraform sees.
    pub fn home(&self) -> PathBuf {
        self.scratch().join("home")
    }

    /// The CLI configuration that Terraform reads.
    pub fn settings(&self) -> PathBuf {
        self.scratch().join("cli.tfrc")
    }

    /// A folder outside the root module, removed with it.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Leaves the files in place when this is dropped.
    pub fn keep(&mut self) {
        self.scratch.disable_cleanup(true);
    }

    pub fn set_env(&mut self, name: impl Into<OsString>, value: impl Into<OsString>) {
        self.env.insert(name.into(), value.into());
    }

    pub fn remove_env(&mut self, name: &str) {
        self.env.remove(&OsString::from(name));
    }

    /// The state file as it is now. Reading it runs no command.
    pub fn read_state(&self) -> Result<State> {
        State::read(&self.folder.join(Self::STATE))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(&self.cli.path);
        command.args(args);
        command
    }

    /// Another program, in this folder and environment.
    pub fn program(&self, path: impl AsRef<Path>) -> Command {
        let mut command = Command::new(path.as_ref());
        command.current_dir(&self.folder).env_clear().envs(&self.env);
        command
    }
}

/// A provider binary, and the address and version to offer it under.
#[derive(Clone, Debug)]
pub struct Plugin {
    /// `NAMESPACE/NAME`.
    pub source: String,
    pub version: String,
    pub binary: PathBuf,
}

impl Plugin {
    pub fn new(source: impl Into<String>, version: impl Into<String>, binary: impl Into<PathBuf>) -> Self {
        Self { source: source.into(), version: version.into(), binary: binary.into() }
    }

    /// The package as `mirror` holds it.
    pub fn installed(mirror: &Mirror, package: Package) -> Self {
        let [folder, _] = mirror.folders(package);
        Self::new(package.source, package.version, folder.join(package.file_name()))
    }

    pub fn package(&self) -> Package<'_> {
        Package { source: &self.source, version: &self.version }
    }

    pub fn name(&self) -> &str {
        self.package().name()
    }
}

/// How Terraform comes by the provider.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Installation {
    /// `dev_overrides`: needs no `init`, and spares every command from hashing the binary.
    DevOverride,
    /// `dev_overrides` that name the binary's own folder, for an installed package with files beside it.
    InPlace,
    /// A filesystem mirror, with `init` and a lock file as users have them.
    Mirror,
    /// Whatever the caller puts in this mirror.
    MirrorAt(PathBuf),
    /// Whatever the caller puts in the folders under [`Workdir::home`] that Terraform searches by default.
    Implied,
}

impl Installation {
    /// Lays out the mirror, and returns the CLI configuration that names it and nothing else.
    fn offer(&self, plugin: &Plugin, scratch: &Path) -> Result<String> {
        let own = Mirror { root: scratch.join("mirror") };
        let (mirror, overrides) = match self {
            // A registry with no services is never contacted, so a provider that is missing fails offline.
            Self::Implied => {
                return Ok(HOSTS.map(|it| format!("host \"{it}\" {{\n  services = {{}}\n}}\n")).concat());
            }
            Self::MirrorAt(mirror) => (mirror, String::new()),
            Self::Mirror => {
                link_into(&own, plugin)?;
                (&own.root, String::new())
            }
            Self::DevOverride => (&own.root, dev_overrides(plugin, link_into(&own, plugin)?)?),
            Self::InPlace => {
                let folder = plugin.binary.parent().context("the provider is in no folder")?;
                (&own.root, dev_overrides(plugin, HOSTS.map(|_| folder.to_owned()))?)
            }
        };
        let mirror = serde_json::to_string(mirror)?;
        Ok(format!(
            "provider_installation {{\n{overrides}  filesystem_mirror {{\n    path = {mirror}\n  }}\n}}\n"
        ))
    }
}

fn dev_overrides(plugin: &Plugin, folders: [PathBuf; 2]) -> Result<String> {
    let mut entries = String::new();
    for (host, folder) in HOSTS.iter().zip(folders) {
        entries += &format!("    \"{host}/{}\" = {}\n", plugin.source, serde_json::to_string(&folder)?);
    }
    Ok(format!("  dev_overrides {{\n{entries}  }}\n"))
}

/// Returns the package's folder for each host.
fn link_into(mirror: &Mirror, plugin: &Plugin) -> Result<[PathBuf; 2]> {
    let binary = &plugin.binary;
    let binary = binary.canonicalize().with_context(|| format!("no binary at {}", binary.display()))?;
    let folders = mirror.folders(plugin.package());
    for folder in &folders {
        fs::create_dir_all(folder)?;
        link(&binary, folder.join(plugin.package().file_name()))?;
    }
    Ok(folders)
}

#[cfg(unix)]
use std::os::unix::fs::symlink as link;

// Windows reserves symbolic links for administrators.
#[cfg(not(unix))]
use std::fs::copy as link;
