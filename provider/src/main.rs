//! `terraform-provider-runpod`: the plugin that Terraform starts, and a few commands for people.

mod hooks;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use generated::PROVIDER;

/// The Terraform provider for Runpod. Terraform and OpenTofu start it with no command.
#[derive(Parser)]
#[command(version = PROVIDER.version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Copy this program to where `terraform init` and `tofu init` find it
    Install {
        /// A filesystem mirror [default: one that both search without any setting]
        #[arg(long, value_name = "DIR")]
        dir: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    match Cli::parse().command {
        None => tfsmith_runtime::serve(&PROVIDER, hooks::table),
        Some(Command::Install { dir }) => tfsmith_runtime::install(&PROVIDER, dir),
    }
}
