//! A provider's command line: the plugin that Terraform starts, and a few commands for people.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tfsmith_model::{Provider, Value, leak_str};

use crate::HookTable;

#[derive(Parser)]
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

/// All that a provider's `main` has to do.
pub fn run(provider: &'static Provider, hooks: fn() -> HookTable) -> ExitCode {
    // Terraform starts it several times for each command, and need not wait for a parser to be built.
    if std::env::args_os().len() == 1 {
        return crate::serve(provider, hooks);
    }
    let about = format!(
        "The Terraform provider {}. Terraform and OpenTofu start it with no command",
        provider.source
    );
    let name = leak_str(format!("terraform-provider-{}", provider.schema.name));
    let matches = Cli::command().name(name).version(provider.version).about(about).try_get_matches();
    match matches.and_then(|matches| Cli::from_arg_matches(&matches)).map(|cli| cli.command) {
        Ok(None) => crate::serve(provider, hooks),
        Ok(Some(Command::Install { dir })) => crate::install::install(provider, dir),
        Ok(Some(Command::Migrate(command))) => command.run(provider, &move |settings, name| {
            crate::read_data_source(provider, hooks(), settings, name, Value::Null)
                .map_err(|it| it.to_string())
        }),
        Err(error) => {
            // Clap's own status for a mistake is 2, which `migrate` keeps for "left for you to do".
            error.print().ok();
            ExitCode::from(u8::from(error.use_stderr()))
        }
    }
}
