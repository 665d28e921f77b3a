//! What every test starts from: an empty account in a sandbox of its own, and a project that points at it.

use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};

use generated::PROVIDER;
use runpod_sandbox::{Graphql, Options, Sandbox};
use tfsmith_harness::{Builder, Plugin, Project};

pub const API_KEY: &str = "rpa_SANDBOXKEY0123456789";
pub const BINARY: &str = env!("CARGO_BIN_EXE_terraform-provider-runpod");

pub struct World {
    pub project: Project,
    pub sandbox: Sandbox,
}

impl World {
    /// Serves GraphQL even in a run without it, for a test of something that only GraphQL has.
    pub fn needing_graphql(self) -> Self {
        self.sandbox.configure(|options| options.graphql = Graphql::On);
        self
    }

    /// A sandbox in which everything happens at once.
    pub fn new() -> Self {
        Self::with(Options::default().without_delays())
    }

    /// The same, for an account that is an organization.
    pub fn organization() -> Self {
        Self::with(Options { organization: true, ..Options::default().without_delays() })
    }

    /// GraphQL is off if `TFSMITH_NO_GRAPHQL` is set, to show that the provider doesn't depend on it.
    pub fn with(mut options: Options) -> Self {
        if std::env::var_os("TFSMITH_NO_GRAPHQL").is_some() {
            options.graphql = Graphql::Off;
        }
        let sandbox = Sandbox::start(options);
        Self { project: project_for(&sandbox).build(), sandbox }
    }
}

pub fn project_for(sandbox: &Sandbox) -> Builder {
    Project::builder(Plugin::new(PROVIDER.source, PROVIDER.version, BINARY))
        .env("RUNPOD_API_BASE_URL", sandbox.url())
        .env("RUNPOD_API_KEY", API_KEY)
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

impl Deref for World {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}

impl Drop for World {
    /// A test proves nothing if the sandbox broke the API's document during it.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.sandbox.violations(), Vec::<String>::new());
        }
    }
}

/// The seeds of a randomised test: these, unless `TFSMITH_SEEDS=FIRST..END` names others.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("TFSMITH_SEEDS") else { return usual };
    let range = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    range.expect("TFSMITH_SEEDS is FIRST..END")
}
