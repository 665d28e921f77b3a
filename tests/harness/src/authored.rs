//! An author's folder, with a document and overrides, whose provider `tfsmith install` runs without a build.
//!
//! ```text
//! let authored = Authored::new(env!("CARGO_BIN_EXE_tfsmith"));
//! authored.write("api.yaml", document).tfsmith(&["scaffold", "--spec", "api.yaml", "--name", "acme"]).success();
//! let project = authored.project(&url).env("ACME_API_KEY", key).build();
//! project.config(hcl).apply();
//! authored.append("overrides/resources/gear.yaml", line); // The next command sees it.
//! ```

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use tfsmith_mirror::{Mirror, Package};

use crate::project::{must, write};
use crate::{Builder, Cli, Plugin, Project, Run, Running};

/// It must outlive the projects that it gives.
pub struct Authored {
    tfsmith: PathBuf,
    env: Vec<(String, String)>,
    scratch: TempDir,
}

impl Authored {
    /// An empty folder, and the `tfsmith` program to run in it.
    pub fn new(tfsmith: impl Into<PathBuf>) -> Self {
        let this = Self {
            tfsmith: tfsmith.into(),
            env: Vec::new(),
            scratch: must(TempDir::new(), "the folder".as_ref()),
        };
        must(fs::create_dir(this.path("")), &this.path(""));
        this
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.scratch.path().join("provider").join(file)
    }

    pub fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        write(&self.path(file), content.as_ref());
        self
    }

    #[track_caller]
    pub fn read(&self, file: impl AsRef<Path>) -> String {
        let path = self.path(file);
        must(fs::read_to_string(&path), &path)
    }

    /// Adds lines to a file.
    #[track_caller]
    pub fn append(&self, file: &str, lines: &str) -> &Self {
        self.write(file, format!("{}{lines}\n", self.read(file)))
    }

    /// Runs `tfsmith` in the folder, whether it succeeds or not.
    pub fn tfsmith(&self, args: &[&str]) -> Run {
        must(Run::capture(&mut self.command(args)), &self.tfsmith)
    }

    /// Starts `tfsmith`, so that it can be watched or interrupted.
    pub fn spawn(&self, args: &[&str]) -> Running {
        must(Running::start(self.command(args)), &self.tfsmith)
    }

    /// Sets a variable, such as the API's key, for each later run of `tfsmith`.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.env.push((name.to_owned(), value.to_owned()));
        self
    }

    /// `tfsmith` in the folder, with a home of its own and the Terraform that the tests use.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.tfsmith);
        command.current_dir(self.path("")).args(args).env(Cli::VARIABLE, &Cli::current().path);
        command.env("HOME", self.scratch.path()).env_remove("XDG_DATA_HOME").envs(self.env.clone());
        command
    }

    /// The mirror that [`Self::install`] fills.
    pub fn mirror(&self) -> PathBuf {
        self.scratch.path().join("mirror")
    }

    /// Runs `tfsmith install`, which must succeed.
    #[track_caller]
    pub fn install(&self) -> Plugin {
        let mirror = Mirror { root: self.mirror() };
        must(Run::capture(self.command(&["install", "--dir"]).arg(&mirror.root)), &self.tfsmith).success();
        let declared = self.declared();
        let [source, version] = ["source", "version"].map(|key| declared[key].as_str().unwrap_or_default());
        Plugin::installed(&mirror, Package { source, version })
    }

    /// Installs the provider, and starts a project in which it talks to the server at `base_url`.
    #[track_caller]
    pub fn project(&self, base_url: &str) -> Builder {
        let (plugin, declared) = (self.install(), self.declared());
        let usual = format!("{}_BASE_URL", declared["name"].as_str().unwrap_or_default()).to_uppercase();
        Project::builder(plugin).env(declared["environment"]["base_url"].as_str().unwrap_or(&usual), base_url)
    }

    #[track_caller]
    fn declared(&self) -> Value {
        let file = "overrides/provider.yaml";
        must(serde_yaml::from_str(&self.read(file)), file.as_ref())
    }
}
