//! `cargo xtask`: the generator's commands with this repository's paths, and the tasks around them.

mod bench;
mod demo;
mod dist;
mod propose;
mod release;
mod repo;
mod sandbox;
mod site;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::repo::Repo;

/// Generates, tests, documents and releases the provider.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    /// Work on another copy of the repository.
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    #[command(flatten)]
    Generator(tfsmith::cli::Command),
    Test(test::Test),
    Demo(demo::Demo),
    Docs(site::Docs),
    Dist(dist::Dist),
    Release(release::Release),
    Propose(propose::Propose),
    Bench(bench::Bench),
}

fn main() -> ExitCode {
    run(tfsmith::cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(Cli { root, task }: Cli) -> Result<ExitCode> {
    let repo = Repo::open(root)?;
    match task {
        Task::Generator(command) => return Ok(command.run(&repo.root)),
        Task::Test(task) => task.run(&repo)?,
        Task::Demo(task) => task.run(&repo)?,
        Task::Docs(task) => task.run(&repo)?,
        Task::Dist(task) => task.run(&repo)?,
        Task::Release(task) => task.run(&repo)?,
        Task::Propose(task) => task.run(&repo)?,
        Task::Bench(task) => task.run(&repo)?,
    }
    Ok(ExitCode::SUCCESS)
}
