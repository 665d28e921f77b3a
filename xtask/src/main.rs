//! `cargo xtask`. It runs the generator's commands itself, and has Cargo build and run the program that does any
//! other task, so that a first `generate` compiles nothing but the generator.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::{Parser, Subcommand};
use tfsmith::cli;

const OTHER_TASKS: &str = "\
Other tasks:
  test      Runs every test, the end-to-end ones too
  demo      Shows a Pod's life against the sandbox, with no account
  bench     Measures the provider and the generator against their peers
  live      Checks the provider and the sandbox's guesses against a real account
  docs, dist, release, propose
            Run tfsmith's commands of these names on this repository

Each takes --help.";

/// Generates, tests, documents and releases the provider.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = OTHER_TASKS)]
struct Cli {
    /// Work on another copy of the repository
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    #[command(flatten)]
    Generator(cli::Command),
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

fn main() -> ExitCode {
    let Cli { root, task } = cli::parse();
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let program = match task {
        // Only `tfsmith` can download.
        Task::Generator(cli::Command::Pull(_)) => "tfsmith",
        Task::Generator(_) if env::args_os().any(|word| word.to_string_lossy().contains("://")) => "tfsmith",
        Task::Generator(command) => return command.run(root.as_deref().unwrap_or(&workspace)),
        Task::Other(words) => match words[0].to_str() {
            Some("test" | "demo" | "bench") => "xtask-tasks",
            Some("live") => "runpod-live",
            _ => "tfsmith",
        },
    };

    // `--bin` resolves features as the tests do, so that the two share their dependencies. `--package` would not.
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["run", "--bin", program, "--manifest-path"]).arg(workspace.join("Cargo.toml")).arg("--");
    if root.is_none() {
        cargo.arg("--root").arg(&workspace);
    }
    // These describe xtask's own package. Build scripts that watch them would rebuild for nothing.
    let is_own = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_own)) {
        cargo.env_remove(name);
    }
    hand_over(cargo.args(env::args_os().skip(1))).unwrap_or_else(|error| {
        eprintln!("error: could not start cargo: {error}");
        ExitCode::FAILURE
    })
}

/// Becomes the command, so that after Ctrl-C the shell waits for the task to clean up.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> std::io::Result<ExitCode> {
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}
