//! One migration, from the files of a project to their new texts.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tfsmith_model::Provider;

use crate::advice;
use crate::analysis::age;
use crate::analysis::catalog::ReadDataSource;
use crate::analysis::context::Context;
use crate::analysis::scope::Scope;
use crate::notice::{Level, Notice};
use crate::output::{Change, Changes};
use crate::program::Program;
use crate::project::state::State;
use crate::project::tree::Project;
use crate::rewrite::{blocks, json};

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

/// All that a migration goes by, besides the files.
pub(crate) struct Job<'a> {
    pub provider: &'a Provider,
    pub options: Options<'a>,
    pub program: Program,
    /// The state to read in place of each root module's own.
    pub state: Option<&'a Path>,
}

/// Works out the migration of the root modules in `dirs` and of the local modules that they call.
pub fn plan(provider: &Provider, dirs: &[PathBuf], options: Options) -> Result<Migration, Vec<Notice>> {
    Job { provider, options, program: Program::Terraform, state: None }.plan(dirs)
}

/// Works out the migration of one file that is in memory and makes up a module.
pub fn plan_text(
    provider: &Provider,
    path: &Path,
    text: &str,
    options: Options,
) -> Result<Migration, Vec<Notice>> {
    let project = Project::of_text(path, text).map_err(|error| vec![error])?;
    let job = Job { provider, options, program: Program::Terraform, state: None };
    let (changes, notices) = job.rewrite(&project).map_err(|error| vec![error])?;
    finish(changes, notices)
}

impl Job<'_> {
    pub fn plan(&self, dirs: &[PathBuf]) -> Result<Migration, Vec<Notice>> {
        let (changes, notices) = self.rewrite_for_both_programs(dirs).map_err(|error| vec![error])?;
        finish(changes, notices)
    }

    /// Where `main.tofu` stands beside `main.tf`, each program reads its own, and each needs all the changes.
    fn rewrite_for_both_programs(&self, dirs: &[PathBuf]) -> Result<(Changes, BTreeSet<Notice>), Notice> {
        let project = Project::load(dirs, Program::OpenTofu)?;
        if let Some(empty) = project.roots().find(|root| root.files.is_empty() && root.json.is_empty()) {
            let message = "There is no Terraform configuration here. Name a root module's folder.";
            return Err(Notice::error(&empty.dir, message));
        }
        let (mut changes, mut notices) = self.rewrite(&project)?;
        if project.modules.iter().any(|module| module.has_shadowed_file) {
            let (more_changes, more_notices) = self.rewrite(&Project::load(dirs, Program::Terraform)?)?;
            changes.add_other_files(more_changes);
            notices.extend(more_notices);
        }
        Ok((changes, notices))
    }

    fn rewrite(&self, project: &Project) -> Result<(Changes, BTreeSet<Notice>), Notice> {
        let context =
            Context::new(self.provider, project, self.program, self.options.can_move, self.options.read);
        let states = project.roots().map(|root| Ok((root, State::of(self.provider, root, self.state)?)));
        let states = states.collect::<Result<Vec<_>, Notice>>()?;
        let ages =
            age::of_modules(&context, &states.iter().flat_map(|(_, states)| states).collect::<Vec<_>>());

        let mut changes = Changes::default();
        let mut record =
            |source, after| changes.record(source, after).unwrap_or_else(|error| context.report(error));
        let mut scopes: Vec<Scope> = Vec::new();
        for (index, age) in ages.into_iter().enumerate() {
            let scope = Scope::new(&context, index, age, &scopes);
            blocks::rewrite_module(&scope).into_iter().for_each(|(source, after)| record(source, after));
            json::report(&scope);
            scopes.push(scope);
        }
        for scope in &scopes {
            scope
                .module
                .tests
                .iter()
                .for_each(|source| record(source, blocks::rewrite_test(scope, &scopes, source)));
        }

        for (root, states) in &states {
            advice::on_root(&context, root, states, !changes.is_empty());
        }
        let needs_upgrade = states.iter().any(|(_, states)| advice::may_be_from_predecessor(states));
        scopes.iter().for_each(|scope| advice::on_module(scope, &changes, needs_upgrade));
        Ok((changes, context.notices.take()))
    }
}

fn finish(changes: Changes, notices: BTreeSet<Notice>) -> Result<Migration, Vec<Notice>> {
    let errors: Vec<_> = notices.iter().filter(|notice| notice.level == Level::Error).cloned().collect();
    if errors.is_empty() { Ok(Migration { changes: changes.into_changed(), notices }) } else { Err(errors) }
}
