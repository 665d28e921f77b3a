//! `cargo xtask demo`.

use std::fs;
use std::io::{IsTerminal, stdout};

use anyhow::{Result, ensure};
use tfsmith_harness::{Cli, Installation, Project};

use crate::repo::{Binaries, Repo, package};
use crate::sandbox::{self, Sandbox};

const EXAMPLE: &str = "examples/resources/runpod_pod/resource.tf";

/// Show init, plan, apply and destroy of an example against the sandbox, with no account.
#[derive(clap::Args)]
pub struct Demo {
    #[command(flatten)]
    binaries: Binaries,
}

impl Demo {
    pub fn run(self, repo: &Repo) -> Result<()> {
        let named = repo.plugin(&repo.root)?;
        let build = ["--bin", &package(&named), "--bin", &sandbox::program(&named)];
        let plugin = repo.plugin(&self.binaries.get(repo, &build, "debug")?)?;
        let cli = Cli::find()?;
        let sandbox = Sandbox::start(&plugin, &[])?;
        let project = Project::builder(plugin).cli(&cli).installation(Installation::Mirror).try_build()?;

        let config = format!("{}\n{}", sandbox.provider_block(""), repo.sh.read_file(EXAMPLE)?);
        fs::write(project.path().join("main.tf"), &config)?;
        println!(
            "{cli}, against the sandbox at {}. Nothing is billed.\n\n$ cat main.tf\n{config}",
            sandbox.url
        );

        let steps: [&[&str]; 4] =
            [&["init"], &["plan", "-out=tfplan"], &["apply", "tfplan"], &["destroy", "-auto-approve"]];
        for step in steps {
            let line = format!("{} {}", cli.product.program(), step.join(" "));
            println!("\n$ {line}");
            let mut command = project.command(&step[..1]);
            command.args((!stdout().is_terminal()).then_some("-no-color")).args(&step[1..]);
            ensure!(command.status()?.success(), "`{line}` failed");
        }
        Ok(())
    }
}
