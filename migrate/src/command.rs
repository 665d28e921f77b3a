//! The `migrate` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use clap::Args;
use tfsmith_model::{Provider, Release};

use crate::pins::Allowed;
use crate::project::Project;
use crate::{Level, Migration, Notice, Options, ReadDataSource, state};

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
    /// Look for tainted objects in this output of `terraform state pull` [default: local state].
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Make no request. Values that need a catalog become expressions that look it up at each plan.
    #[arg(long)]
    offline: bool,
}

/// A program, and its first release in which a `moved` block may change a resource's type.
type Program = (&'static str, Release);
const TERRAFORM: Program = ("terraform", (1, 8));
const TOFU: Program = ("tofu", (1, 10));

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
        let project = Project::load(&self.dirs).map_err(|error| vec![error])?;
        let ((program, first_to_move), version) = self.program(&project);
        let can_move = version.is_some_and(|version| version >= first_to_move);
        let mut migration =
            crate::migrate(provider, &project, Options { can_move, read: (!self.offline).then_some(read) })?;
        for root in project.roots() {
            let found =
                state::inspect(provider, root, self.state.as_deref(), program, !migration.changes.is_empty());
            migration.notices.extend(found.map_err(|error| vec![error])?);
        }
        if self.write {
            migration.write().map_err(|error| vec![error])?;
        }
        // A reader that has gone, such as `head`, changes nothing about the outcome.
        self.report(&migration, program, &mut io::BufWriter::new(io::stdout().lock())).ok();
        Ok(migration.notices.into_iter().collect())
    }

    /// The program that will run the result, and its version if that can be learned.
    fn program(&self, project: &Project) -> (Program, Option<Release>) {
        let given = self
            .terraform_version
            .map(|version| (TERRAFORM, version))
            .or(self.tofu_version.map(|version| (TOFU, version)));
        let locks = project
            .roots()
            .filter_map(|root| std::fs::read_to_string(root.dir.join(".terraform.lock.hcl")).ok());
        let order = if locks.into_iter().any(|lock| lock.contains("registry.opentofu.org/")) {
            [TOFU, TERRAFORM]
        } else {
            [TERRAFORM, TOFU]
        };
        let found =
            given.or_else(|| order.into_iter().find_map(|program| installed(program.0, &self.dirs[0])));
        found.map_or((order[0], None), |(program, version)| (program, Some(version)))
    }

    fn report(&self, migration: &Migration, program: &str, out: &mut impl Write) -> io::Result<()> {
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
        match self.write {
            true => writeln!(out, "\nNext: {program} init -upgrade && {program} apply"),
            false => writeln!(out, "\nNothing was changed. Add --write to make these changes."),
        }
    }
}

/// Asks in `dir`, since a version manager chooses by the folder.
fn installed(name: &str, dir: &Path) -> Option<(Program, Release)> {
    let output = process::Command::new(name)
        .arg("version")
        .current_dir(dir)
        .env("CHECKPOINT_DISABLE", "1")
        .output()
        .ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    // Some systems install OpenTofu under the name `terraform`.
    let (product, version) = text.lines().next()?.split_once(" v")?;
    Some((if product == "OpenTofu" { TOFU } else { TERRAFORM }, release(version).ok()?))
}

fn release(text: &str) -> Result<Release, String> {
    let is_version = text.trim_start_matches('v').starts_with(|first: char| first.is_ascii_digit());
    is_version.then(|| Allowed::by([text]).from).ok_or_else(|| "expected a version such as 1.7.5".to_owned())
}
