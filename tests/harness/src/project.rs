//! A [`Workdir`] with the commands that tests run, each of which panics on what a test can't go on without.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::ops::Deref;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;
use tfsmith_terraform::Workdir;

use crate::{Cli, Installation, Plan, Plugin, Run, Running, State};

pub struct Project(Workdir);

impl Project {
    /// The file that holds the `required_providers` block, unless [`Builder::own_requirements`] was called.
    pub const REQUIREMENTS: &str = Workdir::REQUIREMENTS;

    pub fn builder(plugin: Plugin) -> Builder {
        Builder {
            plugin,
            cli: None,
            installation: Installation::DevOverride,
            own_requirements: false,
            env: BTreeMap::new(),
        }
    }

    pub fn set_env(&mut self, name: &str, value: impl Into<OsString>) {
        self.0.set_env(name, value);
    }

    pub fn remove_env(&mut self, name: &str) {
        self.0.remove_env(name);
    }

    /// Replaces `main.tf`.
    pub fn config(&self, hcl: impl AsRef<str>) -> &Self {
        self.write("main.tf", hcl.as_ref())
    }

    pub fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        write(&self.path().join(file), content.as_ref());
        self
    }

    pub fn read(&self, file: impl AsRef<Path>) -> String {
        let path = self.path().join(file);
        must(fs::read_to_string(&path), &path)
    }

    pub fn remove(&self, file: impl AsRef<Path>) -> &Self {
        let path = self.path().join(file);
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
        must(self.read_state(), Workdir::STATE.as_ref())
    }

    #[track_caller]
    pub fn output(&self, name: &str) -> Value {
        self.state().output(name).clone()
    }

    /// Runs any command to its end, whether it succeeds or not.
    pub fn run(&self, args: &[&str]) -> Run {
        must(Run::capture(&mut self.command(args)), &self.cli().path)
    }

    /// Starts a command, so that it can be watched or interrupted.
    pub fn spawn(&self, args: &[&str]) -> Running {
        must(Running::start(self.command(args)), &self.cli().path)
    }
}

impl Deref for Project {
    type Target = Workdir;

    fn deref(&self) -> &Workdir {
        &self.0
    }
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
        let cli = self.cli.unwrap_or_else(|| Cli::current().clone());
        let mut workdir = Workdir::new(&cli, &self.plugin, &self.installation)?;
        if !self.own_requirements {
            workdir.require(&self.plugin)?;
        }
        self.env.into_iter().for_each(|(name, value)| workdir.set_env(name, value));
        Ok(Project(workdir))
    }
}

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
