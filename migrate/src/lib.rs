//! Rewrites Terraform configurations that were written for an earlier release of a provider.
//!
//! All that it knows of the provider is the history in the provider's model. It reads a project, works
//! out which release each block was written for, and edits the text by spans, so the rest stays as it is.

mod arguments;
mod catalog;
mod command;
mod era;
mod flow;
mod json;
mod layout;
mod lifecycle;
mod lift;
mod module;
mod nested;
mod output;
mod patch;
mod paths;
mod pins;
mod project;
mod references;
mod scope;
mod settings;
mod source;
mod state;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

pub use catalog::ReadDataSource;
pub use command::Command;
pub use output::Change;
use tfsmith_model::Provider;

use crate::catalog::Catalogs;
use crate::project::Project;
use crate::scope::{Context, Scope};

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The user's Terraform can move state between types. If not, former type names stay.
    pub can_move: bool,
    /// Reads the catalogs that some conversions need. Without it, Terraform looks them up at each plan.
    pub read: Option<&'a ReadDataSource<'a>>,
}

/// What a migration would change, and what it has to say.
#[derive(Debug)]
pub struct Migration {
    pub changes: Vec<Change>,
    pub notices: BTreeSet<Notice>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Notice {
    pub level: Level,
    pub path: PathBuf,
    pub line: Option<usize>,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Something was decided that the diff alone would not explain.
    Note,
    /// Something is left for a person to do.
    Action,
    /// Nothing may be written.
    Error,
}

/// Works out the migration of the root modules in `dirs` and of the local modules that they call.
pub fn plan(provider: &Provider, dirs: &[PathBuf], options: Options) -> Result<Migration, Vec<Notice>> {
    migrate(provider, &Project::load(dirs).map_err(|error| vec![error])?, options)
}

/// Works out the migration of one file that is in memory and makes up a module.
pub fn plan_text(
    provider: &Provider,
    path: &Path,
    text: &str,
    options: Options,
) -> Result<Migration, Vec<Notice>> {
    migrate(provider, &Project::of_text(path, text).map_err(|error| vec![error])?, options)
}

fn migrate(provider: &Provider, project: &Project, options: Options) -> Result<Migration, Vec<Notice>> {
    let context = Context {
        provider,
        project,
        can_move: options.can_move,
        catalogs: Catalogs::new(provider, project, options.read),
        releases: era::releases(provider),
        owns_name: pins::owns_name(provider, project),
        notices: RefCell::default(),
    };
    let eras = era::of_modules(&context);
    let mut changes = BTreeMap::new();
    let mut scopes: Vec<Scope> = Vec::new();
    for (index, since) in eras.into_iter().enumerate() {
        let scope = Scope::new(&context, index, since, &scopes);
        for source in &scope.module.files {
            output::record(&context, &mut changes, source, module::rewrite_file(&scope, source));
        }
        json::report(&scope);
        scopes.push(scope);
    }
    for scope in &scopes {
        for source in &scope.module.tests {
            output::record(&context, &mut changes, source, module::rewrite_test(scope, &scopes, source));
        }
    }
    let notices = context.notices.take();
    let errors: Vec<_> = notices.iter().filter(|notice| notice.level == Level::Error).cloned().collect();
    let changes = changes.into_values().filter(|change| change.before != change.after).collect();
    if errors.is_empty() { Ok(Migration { changes, notices }) } else { Err(errors) }
}

impl Notice {
    /// An error about a whole file or folder.
    fn error(path: &Path, message: impl fmt::Display) -> Self {
        Self { level: Level::Error, path: path.to_owned(), line: None, message: message.to_string() }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(out, "{}{line}: {}", self.path.display(), self.message)
    }
}
