//! A compiled provider's command line: the plugin that Terraform starts, and a few commands for people.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use tfsmith_mirror::{Mirror, PROGRAM_PREFIX, Package};
use tfsmith_model::{Provider, Value, leak_str};
use tfsmith_runtime::{Extensions, read_data_source, serve};

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Copy this program to where `terraform init` and `tofu init` find it
    Install(Place),
    /// Remove the copy that `install` made of this version
    Uninstall(Place),
    Migrate(tfsmith_migrate::Command),
}

#[derive(Args)]
struct Place {
    /// A filesystem mirror [default: one that both search without any setting]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

/// All that a provider's `main` has to do.
pub fn run<E: Into<Extensions>>(provider: &'static Provider, extensions: fn() -> E) -> ExitCode {
    // Terraform starts it several times for each command, and need not wait for a parser to be built.
    if std::env::args_os().len() == 1 {
        return serve(provider, extensions);
    }
    let about = format!(
        "The Terraform provider {}. Terraform and OpenTofu start it with no command",
        provider.source
    );
    let name = leak_str(format!("{PROGRAM_PREFIX}{}", provider.schema.name));
    let matches = Cli::command().name(name).version(provider.version).about(about).try_get_matches();
    match matches.and_then(|matches| Cli::from_arg_matches(&matches)).map(|cli| cli.command) {
        Ok(None) => serve(provider, extensions),
        Ok(Some(Command::Install(place))) => report(install(provider, place)),
        Ok(Some(Command::Uninstall(place))) => report(uninstall(provider, place)),
        Ok(Some(Command::Migrate(command))) => command.run(provider, &move |settings, name| {
            read_data_source(provider, extensions(), settings, name, Value::Null).map_err(|it| it.to_string())
        }),
        Err(error) => {
            // Clap's own status for a mistake is 2, which `migrate` keeps for "left for you to do".
            error.print().ok();
            ExitCode::from(u8::from(error.use_stderr()))
        }
    }
}

fn install(provider: &Provider, Place { dir }: Place) -> io::Result<String> {
    let (mirror, package) = (Mirror::at_or_default(dir)?, package(provider));
    mirror.install_self(package, &[])?;
    let mut notice = mirror.installed_notice(package);
    let replaces_another_provider = provider.schema.history.predecessor.is_some();
    if replaces_another_provider {
        notice += &format!(
            "\nState that this provider has written can't go back to the {} that it replaces,\n\
             which can't read it. Keep a copy of the state if you may return.\n",
            provider.source
        );
    }
    Ok(notice)
}

fn uninstall(provider: &Provider, Place { dir }: Place) -> io::Result<String> {
    let (mirror, package) = (Mirror::at_or_default(dir)?, package(provider));
    if !mirror.remove(package)? {
        let Package { source, version } = package;
        return Err(io::Error::other(format!("{} doesn't hold {source} {version}", mirror.root.display())));
    }
    Ok(mirror.removed_notice(package))
}

fn package(provider: &Provider) -> Package<'static> {
    Package { source: provider.source, version: provider.version }
}

fn report(outcome: io::Result<String>) -> ExitCode {
    match outcome {
        Ok(notice) => {
            print!("{notice}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
