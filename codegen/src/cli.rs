//! The commands that `tfsmith` and `cargo xtask` share.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::inputs::Inputs;
use crate::notes::Notes;
use crate::output::Changes;
use crate::{Problems, baseline, diff, editor, emit, init, lower, pull, scaffold, threads, words};

#[derive(Subcommand)]
pub enum Command {
    /// Writes the provider's schema, docs, migration tables and Rust code
    Generate(Generate),
    /// Says what changed in the API and what that does to the provider; exits with 2 if something breaks
    Diff(Diff),
    /// Drafts overrides for the operations that none covers yet
    Scaffold(Scaffold),
    /// Replaces the local OpenAPI document with the published one
    Pull(Pull),
    /// Records today's schema as the released one, which `generate --check` then protects
    Record(Folder),
    /// Writes the crate that compiles the provider, its workflows and a README
    Init(init::Init),
    /// Prints the JSON Schema of a kind of override file, with which an editor completes and checks keys
    Schema { kind: editor::FileKind },
    /// Prints the reference of override keys, in Markdown
    Keys,
}

#[derive(Args)]
pub struct Folder {
    /// The folder with provider.yaml [default: overrides]
    #[arg(long, value_name = "DIR")]
    overrides: Option<PathBuf>,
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
    /// Record today's notes in the overrides folder as read, so that only new ones are printed
    #[arg(long, conflicts_with = "check")]
    pub acknowledge: bool,
}

#[derive(Args)]
pub struct Diff {
    /// The new OpenAPI document, as a file or a URL
    #[arg(long, value_name = "NEW")]
    spec: String,
    /// The old one [default: the one that provider.yaml names]
    #[arg(long, value_name = "OLD")]
    base: Option<String>,
    #[command(flatten)]
    folder: Folder,
    /// Print JSON instead of Markdown
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Scaffold {
    /// The OpenAPI document, as a file or a URL [default: the one that provider.yaml names]
    #[arg(long, value_name = "FILE")]
    spec: Option<String>,
    /// The overrides folder to add to. No file in it is changed [default: overrides]
    #[arg(long, visible_alias = "overrides", value_name = "DIR")]
    out: Option<PathBuf>,
    /// The name for a new provider.yaml [default: the one that `init` gave, or one from the document's title]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    selection: scaffold::Selection,
    /// List every file, and every operation that was left out
    #[arg(long, short)]
    verbose: bool,
}

#[derive(Args)]
pub struct Pull {
    /// Where the document is published [default: `published` in provider.yaml]
    #[arg(long, value_name = "URL")]
    spec: Option<String>,
    #[command(flatten)]
    folder: Folder,
}

/// Reads the command line. A mistake in it exits with 1, since clap's own 2 is what `diff` says of a break.
pub fn parse<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        error.print().ok();
        std::process::exit(error.use_stderr().into())
    })
}

impl Command {
    /// Runs the command. Default folders are relative to `root`.
    pub fn run(self, root: &Path) -> ExitCode {
        let outcome = match self {
            Self::Generate(generate) => generate.run(root),
            Self::Diff(diff) => diff.run(root),
            Self::Schema { kind } => Ok(succeed(kind.json_schema())),
            Self::Keys => emit::keys::page().map(succeed).map_err(Problems::from),
            Self::Scaffold(scaffold) => scaffold.run(root),
            Self::Pull(Pull { spec, folder }) => pull::pull(&folder.path(root), spec.as_deref()).map(succeed),
            Self::Record(folder) => baseline::record(&folder.path(root))
                .map(|path| succeed(format!("Wrote {}\n", path.display()))),
            Self::Init(init) => init.run(root).map(succeed),
        };
        outcome.unwrap_or_else(|problems| {
            eprintln!("{problems}");
            ExitCode::FAILURE
        })
    }
}

impl Generate {
    pub fn run(self, root: &Path) -> Result<ExitCode, Problems> {
        let overrides = Folder { overrides: self.overrides }.path(root);
        let out = self.out.unwrap_or_else(|| root.join("generated"));
        words::prepare();
        let inputs = Inputs::load_partly(&overrides, self.spec.as_deref())?;
        let model = lower::lower(&inputs).checked()?;
        let notes = Notes::new(&overrides, &model.notices)?;
        if !self.acknowledge {
            eprint!("{}", notes.unread());
        }
        let (files, compatibility) =
            threads::join(|| emit::files(&model), || baseline::check(&overrides, &inputs, &model));
        let changes = Changes::between(&out, files?)?;
        if !self.check {
            changes.write()?;
            if editor::is_used(&inputs) {
                editor::write_schemas(&overrides)?;
            }
            if self.acknowledge {
                notes.acknowledge()?;
            }
            for problem in compatibility.err().unwrap_or_default().0 {
                eprintln!("note: `generate --check` will fail, since {}", problem.message);
            }
            return Ok(succeed(format!(
                "{}\n{}: {}.\n",
                model.summary(),
                out.display(),
                changes.past_tense()
            )));
        }
        if changes.is_empty() {
            return compatibility.map(|()| succeed(format!("{} is up to date.\n", out.display())));
        }
        succeed(changes.diffs());
        eprintln!("{} is out of date: {changes}. Generate it again.", out.display());
        compatibility.map(|()| ExitCode::FAILURE)
    }
}

impl Diff {
    fn run(self, root: &Path) -> Result<ExitCode, Problems> {
        let diff = diff::Diff::between(&self.folder.path(root), self.base.as_deref(), &self.spec)?;
        let passed =
            succeed(if self.json { format!("{:#}\n", serde_json::json!(diff)) } else { diff.markdown()? });
        Ok(if diff.breaks { ExitCode::from(2) } else { passed })
    }
}

impl Scaffold {
    fn run(self, root: &Path) -> Result<ExitCode, Problems> {
        let out = Folder { overrides: self.out }.path(root);
        let scaffold =
            scaffold::Scaffold::draft(&out, self.spec.as_deref(), self.name.as_deref(), &self.selection)?;
        scaffold.write()?;
        Ok(succeed(scaffold.report(self.verbose)))
    }
}

impl Folder {
    pub fn path(self, root: &Path) -> PathBuf {
        self.overrides.unwrap_or_else(|| root.join("overrides"))
    }
}

/// Prints a command's result. A reader such as `head` may stop early, which is no failure.
fn succeed(text: impl Display) -> ExitCode {
    match write!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            eprintln!("error: can't write the output: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
