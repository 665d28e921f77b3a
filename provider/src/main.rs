//! `terraform-provider-runpod`: the plugin that Terraform starts, and a few commands for people.

mod hooks;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use generated::PROVIDER;
use tfsmith_runtime::model::Value;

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
    Migrate(tfsmith_migrate::Command),
}

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        // Clap's own status for a mistake is 2, which `migrate` keeps for "left for you to do".
        error.print().ok();
        std::process::exit(error.use_stderr().into())
    });
    match cli.command {
        None => tfsmith_runtime::serve(&PROVIDER, hooks::table),
        Some(Command::Install { dir }) => tfsmith_runtime::install(&PROVIDER, dir),
        Some(Command::Migrate(command)) => command.run(&PROVIDER, &|settings, name| {
            let answer =
                tfsmith_runtime::read_data_source(&PROVIDER, hooks::table(), settings, name, Value::Null);
            answer.map_err(|error| error.to_string())
        }),
    }
}
