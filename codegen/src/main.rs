//! The `tfsmith` binary.

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

/// Generates a Terraform provider in Rust from an OpenAPI document and a few overrides.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: tfsmith::cli::Command,
}

fn main() -> ExitCode {
    Arguments::parse().command.run(Path::new(""))
}
