//! The `tfsmith` binary.

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

/// Building and printing syntax trees is mostly allocation, a third of a run with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Generates a Terraform provider in Rust from an OpenAPI document and a few overrides.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: tfsmith::cli::Command,
}

fn main() -> ExitCode {
    tfsmith::cli::parse::<Arguments>().command.run(Path::new(""))
}
