//! The tasks that only this repository has. `cargo xtask` builds and starts this program.

mod bench;
mod demo;
mod repo;
mod sandbox;
mod snapshots;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::repo::Repo;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    /// The repository.
    #[arg(long, value_name = "DIR")]
    root: PathBuf,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    Test(test::Test),
    Demo(demo::Demo),
    Bench(bench::Bench),
}

fn main() -> ExitCode {
    match run(tfsmith::cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(Cli { root, task }: Cli) -> Result<()> {
    let repo = Repo::open(&root)?;
    match task {
        Task::Test(task) => task.run(&repo),
        Task::Demo(task) => task.run(&repo),
        Task::Bench(task) => task.run(&repo),
    }
}
