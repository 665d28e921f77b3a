//! A configuration in a temporary folder, cut off from the network and from the user's own settings.

use std::collections::BTreeMap;
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Cli, Plan, Product, Run, Running, State, install};

/// All that Terraform inherits: what it takes to start programs and to make temporary files.
const INHERITED: [&str; 6] = ["PATH", "TMPDIR", "TMP", "TEMP", "SYSTEMROOT", "LLVM_PROFILE_FILE"];

pub struct Project {
    cli: Cli,
    folder: PathBuf,
    env: BTreeMap<String, OsString>,
    scratch: TempDir,
}

impl Project {
    /// The file that holds the `required_providers` block, unless [`Builder::own_requirements`] was called.
    pub const REQUIREMENTS: &str = "required_providers.tf";

    pub fn builder(plugin: Plugin) -> Builder {
        Builder {
            plugin,
            cli: None,
            installation: Installation::DevOverride,
            own_requirements: false,
            env: BTreeMap::new(),
        }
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
        self.scratch.path().join("home")
    }

    pub fn set_env(&mut self, name: &str, value: impl Into<OsString>) {
        self.env.insert(name.to_owned(), value.into());
    }

    pub fn remove_env(&mut self, name: &str) {
        self.env.remove(name);
    }

    /// Replaces `main.tf`.
    pub fn config(&self, hcl: impl AsRef<str>) -> &Self {
        self.write("main.tf", hcl.as_ref())
    }

    pub fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        write(&self.folder.join(file), content.as_ref());
        self
    }

    pub fn read(&self, file: impl AsRef<Path>) -> String {
        let path = self.folder.join(file);
        must(fs::read_to_string(&path), &path)
    }

    pub fn remove(&self, file: impl AsRef<Path>) -> &Self {
        let path = self.folder.join(file);
        must(fs::remove_file(&path), &path);
        self
    }

    /// With [`Installation::DevOverride`], only a configuration that calls modules needs this.
    #[track_caller]
    pub fn init(&self) -> Run {
        self.run(&["init", "-no-color"]).success()
    }

    #[track_caller]
    pub fn validate(&self) -> Run {
        self.try_validate().success()
    }

    pub fn try_validate(&self) -> Run {
        self.run(&["validate", "-json"])
    }

    #[track_caller]
    pub fn plan(&self) -> Plan<'_> {
        self.plan_with(&[])
    }

    /// Plans with more arguments, such as `-refresh-only` or `-generate-config-out=FILE`.
    #[track_caller]
    pub fn plan_with(&self, args: &[&str]) -> Plan<'_> {
        Plan::new(self, args)
    }

    pub fn try_plan(&self) -> Run {
        self.run(&["plan", "-json"])
    }

    #[track_caller]
    pub fn apply(&self) -> Run {
        self.try_apply().success()
    }

    pub fn try_apply(&self) -> Run {
        self.run(&["apply", "-json", "-auto-approve"])
    }

    /// Stores what the API says now in the state, and changes nothing else.
    #[track_caller]
    pub fn refresh(&self) -> Run {
        self.run(&["apply", "-json", "-auto-approve", "-refresh-only"]).success()
    }

    #[track_caller]
    pub fn destroy(&self) -> Run {
        self.try_destroy().success()
    }

    pub fn try_destroy(&self) -> Run {
        self.run(&["destroy", "-json", "-auto-approve"])
    }

    #[track_caller]
    pub fn import(&self, address: &str, id: &str) -> Run {
        self.try_import(address, id).success()
    }

    /// `terraform import` has no JSON form, so its diagnostics are only in [`Run::text`].
    pub fn try_import(&self, address: &str, id: &str) -> Run {
        self.run(&["import", "-no-color", address, id])
    }

    /// Drops a resource from the state, and leaves the object alone.
    #[track_caller]
    pub fn forget(&self, address: &str) -> Run {
        self.run(&["state", "rm", address]).success()
    }

    /// The output of `terraform providers schema -json`.
    #[track_caller]
    pub fn schema(&self) -> Value {
        self.run(&["providers", "schema", "-json"]).success().json()
    }

    /// The state file as it is now. Reading it runs no command.
    pub fn state(&self) -> State {
        let file = "terraform.tfstate";
        let text = if self.folder.join(file).exists() { self.read(file) } else { String::new() };
        State::new(if text.is_empty() { json!({}) } else { must(serde_json::from_str(&text), file.as_ref()) })
    }

    #[track_caller]
    pub fn output(&self, name: &str) -> Value {
        self.state().output(name).clone()
    }

    /// Runs any command to its end, whether it succeeds or not.
    pub fn run(&self, args: &[&str]) -> Run {
        must(Run::capture(&mut self.command(args)), &self.cli.path)
    }

    /// Starts a command, so that it can be watched or interrupted.
    pub fn spawn(&self, args: &[&str]) -> Running {
        must(Running::start(self.command(args)), &self.cli.path)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(&self.cli.path);
        command.args(args);
        command
    }

    /// Another program, in the project's folder and environment.
    pub fn program(&self, path: impl AsRef<Path>) -> Command {
        let mut command = Command::new(path.as_ref());
        command.current_dir(&self.folder).env_clear().envs(&self.env);
        command
    }

    /// A path outside the root module, removed with the project.
    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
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

    pub fn name(&self) -> &str {
        self.source.rsplit('/').next().unwrap_or_default()
    }

    /// The binary's name in a release or a mirror, without `.exe`.
    pub fn file_stem(&self) -> String {
        format!("terraform-provider-{}_v{}", self.name(), self.version)
    }
}

/// How Terraform comes by the provider.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Installation {
    /// `dev_overrides`: needs no `init`, and spares every command from hashing the binary.
    DevOverride,
    /// A filesystem mirror, with `init` and a lock file as users have them.
    Mirror,
    /// Whatever the caller puts in this mirror.
    MirrorAt(PathBuf),
    /// Whatever the caller puts in the folders under [`Project::home`] that Terraform searches by default.
    Implied,
}

pub struct Builder {
    plugin: Plugin,
    cli: Option<Cli>,
    installation: Installation,
    own_requirements: bool,
    env: BTreeMap<String, OsString>,
}

impl Builder {
    /// The default is [`Cli::current`].
    pub fn cli(mut self, cli: &Cli) -> Self {
        self.cli = Some(cli.clone());
        self
    }

    /// The default is [`Installation::DevOverride`].
    pub fn installation(mut self, installation: Installation) -> Self {
        self.installation = installation;
        self
    }

    /// Leaves the `required_providers` block to the test's own files.
    pub fn own_requirements(mut self) -> Self {
        self.own_requirements = true;
        self
    }

    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.env.insert(name.to_owned(), value.into());
        self
    }

    #[track_caller]
    pub fn build(self) -> Project {
        must(self.try_build(), "the project".as_ref())
    }

    pub fn try_build(self) -> Result<Project> {
        let scratch = tempfile::Builder::new().prefix("tfsmith-").tempdir()?;
        let [folder, home, settings] = ["project", "home", "cli.tfrc"].map(|name| scratch.path().join(name));
        fs::create_dir(&folder)?;
        fs::create_dir(&home)?;
        fs::write(&settings, self.offer_plugin(scratch.path())?)?;
        if !self.own_requirements {
            let (name, source) = (self.plugin.name(), &self.plugin.source);
            let requirement = format!("{name} = {{ source = {} }}", json!(source));
            let hcl = format!("terraform {{\n  required_providers {{\n    {requirement}\n  }}\n}}\n");
            fs::write(folder.join(Project::REQUIREMENTS), hcl)?;
        }

        let inherited = INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
        let homes = ["HOME", "USERPROFILE", "APPDATA"].map(|name| (name, home.clone().into()));
        let fixed = [
            ("TF_CLI_CONFIG_FILE", settings.into()),
            ("CHECKPOINT_DISABLE", "1".into()),
            ("TF_IN_AUTOMATION", "1".into()),
            ("TF_INPUT", "0".into()),
        ];
        let env = inherited.chain(homes).chain(fixed).map(|(name, value)| (name.to_owned(), value));
        let cli = self.cli.unwrap_or_else(|| Cli::current().clone());
        Ok(Project { cli, folder, env: env.chain(self.env).collect(), scratch })
    }

    /// Lays out the mirror, and returns the CLI configuration that names it and nothing else.
    fn offer_plugin(&self, scratch: &Path) -> Result<String> {
        let hosts = [Product::Terraform, Product::OpenTofu].map(Product::registry);
        if self.installation == Installation::Implied {
            // A registry with no services is never contacted, so a provider that is missing fails offline.
            return Ok(hosts.map(|host| format!("host \"{host}\" {{\n  services = {{}}\n}}\n")).concat());
        }
        let mut overrides = String::new();
        let mirror = if let Installation::MirrorAt(mirror) = &self.installation {
            mirror.clone()
        } else {
            let Plugin { source, version, binary } = &self.plugin;
            let binary =
                binary.canonicalize().with_context(|| format!("no binary at {}", binary.display()))?;
            let mirror = scratch.join("mirror");
            for host in hosts {
                let package = mirror.join(host).join(source).join(version).join(install::platform());
                fs::create_dir_all(&package)?;
                link(&binary, package.join(self.plugin.file_stem() + EXE_SUFFIX))?;
                overrides += &format!("    \"{host}/{source}\" = {}\n", serde_json::to_string(&package)?);
            }
            mirror
        };
        let overrides = match self.installation {
            Installation::DevOverride => format!("  dev_overrides {{\n{overrides}  }}\n"),
            _ => String::new(),
        };
        let mirror = serde_json::to_string(&mirror)?;
        Ok(format!(
            "provider_installation {{\n{overrides}  filesystem_mirror {{\n    path = {mirror}\n  }}\n}}\n"
        ))
    }
}

#[cfg(unix)]
use std::os::unix::fs::symlink as link;

// Windows reserves symbolic links for administrators.
#[cfg(not(unix))]
use std::fs::copy as link;

pub(crate) fn write(path: &Path, content: &[u8]) {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    must(made.and_then(|()| fs::write(path, content)), path);
}

/// A test can't go on without its files and programs.
#[track_caller]
pub(crate) fn must<T>(result: Result<T, impl Into<anyhow::Error>>, subject: &Path) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{}: {:#}", subject.display(), error.into()),
    }
}
