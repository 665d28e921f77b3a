//! `tfsmith`: the generator's commands, and those that run, test and ship what it generates.

mod install;
mod interpreted;
mod test;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use tfsmith::Problems;

/// Building and printing syntax trees is mostly allocation, a third of a run with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Generates a Terraform provider in Rust from an OpenAPI document and a few overrides.
#[derive(Parser)]
#[command(name = "tfsmith", version)]
struct Arguments {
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
}

fn main() -> ExitCode {
    if let Some(link) = interpreted::link_beside_this_program() {
        return interpreted::serve(&link);
    }
    run(tfsmith::cli::parse()).unwrap_or_else(|error| {
        match error.downcast_ref::<Problems>() {
            Some(problems) => eprintln!("{problems}"),
            None => eprintln!("error: {error:#}"),
        }
        ExitCode::FAILURE
    })
}

fn run(Arguments { command }: Arguments) -> Result<ExitCode> {
    let root = Path::new("");
    match command {
        Command::Generator(command) => return Ok(command.run(root)),
        Command::Test(command) => return command.run(root),
        Command::Install(command) => command.run(root)?,
        Command::Uninstall(command) => command.run(root)?,
    }
    Ok(ExitCode::SUCCESS)
}
