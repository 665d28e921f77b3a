//! The commands that `tfsmith` and `cargo xtask` share.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Subcommand};

use crate::inputs::Inputs;
use crate::output::Changes;
use crate::{Problems, emit, lower};

#[derive(Subcommand)]
pub enum Command {
    /// Writes the provider's schema, docs, migration tables and Rust code
    Generate(Generate),
}

#[derive(Args, Default)]
pub struct Generate {
    /// The OpenAPI document, as a file or a URL [default: the one that provider.yaml names]
    #[arg(long, value_name = "FILE")]
    pub spec: Option<String>,
    /// The folder with provider.yaml [default: overrides]
    #[arg(long, value_name = "DIR")]
    pub overrides: Option<PathBuf>,
    /// Where to write [default: generated]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write nothing; show what is stale, missing or orphaned, and fail if anything is
    #[arg(long)]
    pub check: bool,
}

impl Command {
    /// Runs the command. Default folders are relative to `root`.
    pub fn run(self, root: &Path) -> ExitCode {
        let outcome = match self {
            Self::Generate(generate) => generate.run(root),
        };
        outcome.unwrap_or_else(|problems| {
            eprintln!("{problems}");
            ExitCode::FAILURE
        })
    }
}

impl Generate {
    pub fn run(self, root: &Path) -> Result<ExitCode, Problems> {
        let overrides = self.overrides.unwrap_or_else(|| root.join("overrides"));
        let out = self.out.unwrap_or_else(|| root.join("generated"));
        let inputs = Inputs::load(&overrides, self.spec.as_deref())?;
        let model = lower::lower(&inputs).checked()?;
        for notice in &model.notices {
            eprintln!("note: {notice}");
        }
        let changes = Changes::between(&out, emit::files(&model)?)?;
        if self.check {
            print!("{}", changes.diffs());
            if !changes.is_empty() {
                eprintln!("{} is out of date: {changes}. Generate it again.", out.display());
                return Ok(ExitCode::FAILURE);
            }
            println!("{} is up to date.", out.display());
        } else {
            changes.write()?;
            println!("{}\n{}: {}.", model.summary(), out.display(), changes.past_tense());
        }
        Ok(ExitCode::SUCCESS)
    }
}
