//! The `migrate` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use clap::Args;
use tfsmith_model::{Provider, Release};

use crate::analysis::catalog::ReadDataSource;
use crate::migration::{Job, Migration, Options};
use crate::notice::{Level, Notice};
use crate::output;
use crate::program::Program;
use crate::project::constraint::Allowed;
use crate::project::state::LOCK_FILE;

/// Rewrites a configuration that was written for an earlier release.
///
/// Exits with 0 when all is done, 2 when something is left for a person, and 1 on an error, after which
/// no file has changed.
#[derive(Debug, Args)]
pub struct Command {
    /// Root modules. The local modules that they call are rewritten too.
    #[arg(value_name = "DIR", default_value = ".")]
    dirs: Vec<PathBuf>,
    /// Change the files instead of printing a diff.
    #[arg(long)]
    write: bool,
    /// The Terraform version that will run the result [default: ask the program on PATH].
    #[arg(long, value_name = "VERSION", value_parser = release)]
    terraform_version: Option<Release>,
    /// The OpenTofu version that will run the result.
    #[arg(long, value_name = "VERSION", value_parser = release, conflicts_with = "terraform_version")]
    tofu_version: Option<Release>,
    /// Read state from this output of `terraform state pull` [default: local state].
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Make no request. Values that need a catalog become expressions that look it up at each plan.
    #[arg(long)]
    offline: bool,
}

impl Command {
    pub fn run(&self, provider: &Provider, read: &ReadDataSource) -> ExitCode {
        match self.migrate(provider, read) {
            Ok(notices) if notices.iter().any(|notice| notice.level == Level::Action) => ExitCode::from(2),
            Ok(_) => ExitCode::SUCCESS,
            Err(errors) => {
                errors.iter().for_each(|error| eprintln!("error: {error}"));
                ExitCode::FAILURE
            }
        }
    }

    fn migrate(&self, provider: &Provider, read: &ReadDataSource) -> Result<Vec<Notice>, Vec<Notice>> {
        let (program, version) = self.program();
        let can_move = version.is_some_and(|version| version >= program.first_to_move());
        let options = Options { can_move, read: (!self.offline).then_some(read) };
        let migration = Job { provider, options, program, state: self.state.as_deref() }.plan(&self.dirs)?;
        if self.write {
            output::write(&migration.changes).map_err(|error| vec![error])?;
        }
        // A reader that has gone, such as `head`, changes nothing about the outcome.
        self.report(&migration, program, &mut io::BufWriter::new(io::stdout().lock())).ok();
        Ok(migration.notices.into_iter().collect())
    }

    /// The program that will run the result, and its version if that can be learned.
    fn program(&self) -> (Program, Option<Release>) {
        let given = self
            .terraform_version
            .map(|version| (Program::Terraform, version))
            .or(self.tofu_version.map(|version| (Program::OpenTofu, version)));
        let mut locks = self.dirs.iter().filter_map(|dir| std::fs::read_to_string(dir.join(LOCK_FILE)).ok());
        let order = if locks.any(|lock| lock.contains("registry.opentofu.org/")) {
            [Program::OpenTofu, Program::Terraform]
        } else {
            [Program::Terraform, Program::OpenTofu]
        };
        let found = given.or_else(|| order.into_iter().find_map(|program| installed(program, &self.dirs[0])));
        found.map_or((order[0], None), |(program, version)| (program, Some(version)))
    }

    fn report(&self, migration: &Migration, program: Program, out: &mut impl Write) -> io::Result<()> {
        for change in &migration.changes {
            if self.write {
                writeln!(out, "Rewrote {}", change.path.display())
            } else {
                write!(out, "{change}")
            }?;
        }
        for (level, heading) in [(Level::Note, "Notes"), (Level::Action, "Left for you to do")] {
            let mut notices = migration.notices.iter().filter(|notice| notice.level == level).peekable();
            if notices.peek().is_some() {
                writeln!(out, "\n{heading}:")?;
            }
            notices
                .try_for_each(|notice| writeln!(out, "  {}", notice.to_string().replace('\n', "\n    ")))?;
        }
        if migration.changes.is_empty() {
            return writeln!(out, "No file needs changing.");
        }
        let has_actions = migration.notices.iter().any(|notice| notice.level == Level::Action);
        match self.write {
            true if has_actions => writeln!(out, "\nNext: do what is left, and only then apply."),
            true => writeln!(out, "\nNext: {program} init -upgrade && {program} apply"),
            false => writeln!(out, "\nNothing was changed. Add --write to make these changes."),
        }
    }
}

/// Asks in `dir`, since a version manager chooses by the folder.
fn installed(program: Program, dir: &Path) -> Option<(Program, Release)> {
    let output = process::Command::new(program.to_string())
        .arg("version")
        .current_dir(dir)
        .env("CHECKPOINT_DISABLE", "1")
        .output()
        .ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    // Some systems install OpenTofu under the name `terraform`.
    let (product, version) = text.lines().next()?.split_once(" v")?;
    Some((if product == "OpenTofu" { Program::OpenTofu } else { Program::Terraform }, release(version).ok()?))
}

fn release(text: &str) -> Result<Release, String> {
    let is_version = text.trim_start_matches('v').starts_with(|first: char| first.is_ascii_digit());
    is_version.then(|| Allowed::by([text]).from).ok_or_else(|| "expected a version such as 1.7.5".to_owned())
}
