//! `cargo xtask bench`: release builds beside their peers, in one run. docs/performance.md has the method.

mod document;
mod generation;
mod growth;
mod measure;
mod overhead;
mod peers;
mod report;
mod requests;
mod workload;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use tfsmith_harness::{Cli, Plugin, install};

use self::report::Row;
use crate::repo::{Binaries, Repo, SPEC, package};
use crate::sandbox;

/// Measure the provider and the generator against their peers and their targets.
#[derive(clap::Args)]
pub struct Bench {
    /// The sections to run. The default is all of them.
    sections: Vec<Section>,
    /// How many timed runs each median is taken from.
    #[arg(long, default_value = "7")]
    runs: NonZeroUsize,
    /// The document that both generators read.
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// The document to scaffold, generate and diff, at its own size and at ten times that.
    #[arg(long, value_name = "FILE")]
    growth_spec: Option<PathBuf>,
    #[command(flatten)]
    peers: peers::Peers,
    #[command(flatten)]
    binaries: Binaries,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Section {
    Requests,
    Overhead,
    Generation,
    ProviderGrowth,
    ToolGrowth,
}

/// What every section measures with.
struct Rig<'a> {
    repo: &'a Repo,
    cli: Cli,
    plugin: Plugin,
    generator: PathBuf,
    meter: PathBuf,
    runs: usize,
}

impl Bench {
    pub fn run(self, repo: &Repo) -> Result<()> {
        let named = repo.plugin(&repo.root)?;
        let (provider, sandbox) = (package(&named), sandbox::program(&named));
        let build = ["--release", "--bin", &provider, "--bin", &sandbox, "--bin", "tfsmith"];
        let binaries = self.binaries.get(repo, &build, "release")?;
        let (plugin, generator) = (repo.plugin(&binaries)?, binaries.join("tfsmith"));
        let meter = self.binaries.get(repo, &["--bin", "bench-meter"], "debug")?.join("bench-meter");
        let rig = Rig { repo, cli: Cli::find()?, plugin, generator, meter, runs: self.runs.get() };

        let cores = std::thread::available_parallelism()?;
        println!("{}, {cores} cores, {}, medians of {} runs", install::platform(), rig.cli, rig.runs);
        let mut failed = Vec::new();
        for &section in if self.sections.is_empty() { Section::value_variants() } else { &self.sections } {
            println!("\n## {section:?}\n");
            match self.measure(&rig, section) {
                Ok(rows) => print!("{}", report::table(section.columns(), &rows)),
                Err(error) => {
                    println!("Failed: {error:#}");
                    failed.push(section);
                }
            }
        }
        ensure!(failed.is_empty(), "could not measure {failed:?}");
        Ok(())
    }

    fn measure(&self, rig: &Rig, section: Section) -> Result<Vec<Row>> {
        let document = |given: &Option<PathBuf>| {
            given.as_ref().map_or(Ok(rig.repo.root.join(SPEC)), std::path::absolute)
        };
        match section {
            Section::Requests => requests::measure(rig),
            Section::Overhead => overhead::measure(rig, self.peers.null_provider()?),
            Section::Generation => {
                generation::measure(rig, &document(&self.spec)?, self.peers.openapi_generator(rig.repo)?)
            }
            Section::ProviderGrowth => growth::provider(rig),
            Section::ToolGrowth => growth::tools(rig, &document(&self.growth_spec)?),
        }
    }
}

impl Section {
    fn columns(self) -> [&'static str; 2] {
        match self {
            Self::Requests => ["Ours", "Provider 2.0.0 (derived)"],
            Self::Overhead => ["Ours", "Go null provider"],
            Self::Generation => ["Ours", "openapi-generator"],
            Self::ProviderGrowth | Self::ToolGrowth => ["Small", "Ten times that"],
        }
    }
}
