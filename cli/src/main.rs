//! `tfsmith`: the generator's commands, and those that run, test and ship what it generates.

mod dist;
mod install;
mod interpreted;
mod propose;
mod release;
mod repo;
mod site;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use tfsmith::Problems;

use crate::repo::Repo;

/// Building and printing syntax trees is mostly allocation, a third of a run with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Generates a Terraform provider in Rust from an OpenAPI document and a few overrides.
#[derive(Parser)]
#[command(name = "tfsmith", version)]
struct Arguments {
    /// The provider's folder, which holds overrides/ [default: the current one]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Generator(tfsmith::cli::Command),
    Install(install::Install),
    Uninstall(install::Uninstall),
    Test(test::Test),
    Docs(site::Docs),
    Dist(dist::Dist),
    Release(release::Release),
    Propose(propose::Propose),
}

fn main() -> ExitCode {
    if let Some(link) = interpreted::link_beside_this_program() {
        return interpreted::serve(&link);
    }
    tfsmith::download::enable(|url| Ok(Box::new(reqwest::blocking::get(url)?.error_for_status()?)));
    run(tfsmith::cli::parse()).unwrap_or_else(|error| {
        match error.downcast_ref::<Problems>() {
            Some(problems) => eprintln!("{problems}"),
            None => eprintln!("error: {error:#}"),
        }
        ExitCode::FAILURE
    })
}

fn run(Arguments { root, command }: Arguments) -> Result<ExitCode> {
    let root = &root.unwrap_or_default();
    match command {
        Command::Generator(command) => return Ok(command.run(root)),
        Command::Test(command) => return command.run(root),
        Command::Install(command) => command.run(root)?,
        Command::Uninstall(command) => command.run(root)?,
        Command::Docs(command) => command.run(&Repo::open(root)?)?,
        Command::Dist(command) => command.run(&Repo::open(root)?)?,
        Command::Release(command) => command.run(&Repo::open(root)?)?,
        Command::Propose(command) => command.run(&Repo::open(root)?)?,
    }
    Ok(ExitCode::SUCCESS)
}
