//! `cargo xtask test`.

use std::process::Command;
use std::{env, thread};

use anyhow::Result;
use tfsmith_harness::{Cli, Product, Version, install};

use crate::repo::Repo;
use crate::snapshots;

/// The newest comes first, since it alone runs the whole suite.
const SUPPORTED: [(Product, Version); 3] = [
    (Product::Terraform, Version(1, 15, 5)),
    (Product::Terraform, Version(1, 7, 5)),
    (Product::OpenTofu, Version(1, 11, 5)),
];

/// Run every test, the end-to-end ones too. A stale generated/ fails, and so does a snapshot that no test uses.
#[derive(clap::Args)]
pub struct Test {
    /// Run the end-to-end tests on Terraform 1.15.5 and 1.7.5 and OpenTofu 1.11.5, installed under target/,
    /// in place of the program on PATH. Then run them once more with GraphQL off.
    #[arg(long)]
    matrix: bool,
    /// Run only the tests whose names hold this.
    filter: Option<String>,
}

impl Test {
    pub fn run(self, repo: &Repo) -> Result<()> {
        repo.require_fresh()?;
        let references = tempfile::NamedTempFile::new()?;
        let clis = if self.matrix {
            SUPPORTED
                .into_iter()
                .map(|(product, version)| Cli::get(product, version))
                .collect::<Result<_>>()?
        } else {
            vec![Cli::find()?]
        };
        for (index, cli) in clis.iter().enumerate() {
            eprintln!("Testing with {cli}");
            let mut cargo = cargo_test(repo)?;
            cargo.env(snapshots::REFERENCES_VARIABLE, references.path());
            if index > 0 {
                cargo.args(["--test", "e2e", "--test", "panic", "--test", "authoring"]);
            }
            install::run(cargo.args(&self.filter).env(Cli::VARIABLE, &cli.path))?;
        }
        if self.matrix {
            eprintln!("Testing with {} and no GraphQL", clis[0]);
            let mut cargo = cargo_test(repo)?;
            cargo.args(["--test", "e2e"]).args(&self.filter);
            install::run(cargo.env(Cli::VARIABLE, &clis[0].path).env("TFSMITH_NO_GRAPHQL", "1"))?;
        }
        if self.filter.is_none() {
            snapshots::require_referenced(&repo.root, references.path())?;
        }
        Ok(())
    }
}

fn cargo_test(repo: &Repo) -> Result<Command> {
    const THREADS: &str = "RUST_TEST_THREADS";
    let mut cargo = repo.cargo();
    // Always the whole workspace: fewer packages would mean other features, and a second build.
    cargo.args(["test", "--workspace", "--no-fail-fast"]);
    if env::var_os(THREADS).is_none() {
        // Many tests spend their time waiting for a boot or a retry.
        cargo.env(THREADS, (2 * thread::available_parallelism()?.get()).to_string());
    }
    Ok(cargo)
}
