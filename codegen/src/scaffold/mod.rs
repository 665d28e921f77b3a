//! Drafts overrides for the operations that none covers yet, and an example for each type that has none.
//!
//! Paths suggest the types (`family`, `names`, `proposals`). Every draft is then lowered (`trial`), and one that
//! would not generate is left out, with the reason. One that rests on a guess is written where nothing reads it.

mod action;
mod answers;
mod attributes;
mod data_source;
mod draft;
mod example;
mod family;
mod identity;
mod names;
mod paths;
mod proposals;
mod provider;
mod resource;
mod summary;
mod trial;
mod verbs;
mod waits;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tfsmith_model::{Attribute, OnChange, Resource, leak};

use self::paths::Paths;
pub use self::proposals::Selection;
use self::proposals::{Proposal, Proposer};
use self::summary::Summary;
use crate::inputs::{Inputs, NO_EXAMPLES, PROVIDER_FILE, UNMATCHED_ACTION};
use crate::lower::{self, Kind, Model, Survey};
use crate::openapi::Document;
use crate::output::Transaction;
use crate::{Problem, Problems, editor};

/// After the name of a draft that waits for an answer, so that `generate` passes it by.
const UNDECIDED: &str = ".undecided";

pub struct Scaffold {
    out: PathBuf,
    /// Text by path below `out`. None of them exists yet.
    files: BTreeMap<String, String>,
    summary: Summary,
}

impl Scaffold {
    /// `name` is the provider's, for when `out` has no provider.yaml yet.
    pub fn draft(
        out: &Path,
        spec: Option<&str>,
        name: Option<&str>,
        selection: &Selection,
    ) -> Result<Self, Problems> {
        let (inputs, files) = match spec {
            Some(spec) if !out.join(PROVIDER_FILE).exists() => provider::draft(out, spec, name)?,
            _ => (Inputs::load(out, spec)?, BTreeMap::new()),
        };
        Document::open(inputs.document, leak(Default::default()))?;
        // A file that can't be read may cover anything.
        let unreadable: Vec<_> = inputs
            .problems
            .iter()
            .filter(|it| ![UNMATCHED_ACTION, NO_EXAMPLES].contains(&it.message.as_str()))
            .cloned()
            .collect();
        let Some(survey) = Survey::new(&inputs).filter(|_| unreadable.is_empty()) else {
            return Err(Problems(unreadable));
        };
        selection.check(survey.document())?;

        let (paths, existing) = (Paths::of(survey.document()), lower::lower(&inputs).model);
        let provider = inputs.overrides[PROVIDER_FILE].json;
        let prefix = provider["name"].as_str().unwrap_or_default();
        let (proposals, mut reasons) =
            Proposer::new(&survey, &paths, out, prefix, existing.as_ref(), selection).propose();
        let (open, sure): (Vec<_>, Vec<_>) =
            proposals.into_iter().partition(|it| it.draft.question.is_some());
        let [open, mut sure] = [open, sure].map(|proposals| trial::sift(&inputs, proposals, &mut reasons));
        let model = lower::lower(&trial::with(&inputs, &sure)).model;

        let mut scaffold = Self { out: out.to_owned(), files, summary: Summary::default() };
        if let Some(model) = &model {
            warn_of_replacement(&mut sure, model, prefix);
            if let Some(folder) = provider["examples"].as_str() {
                for (path, text) in example::missing(&survey, model) {
                    scaffold.summary.examples += usize::from(scaffold.add(format!("{folder}/{path}"), text));
                }
            }
        }
        for proposal in &sure {
            scaffold
                .add(proposal.path(), editor::comment(proposal.kind.into()) + &proposal.draft.to_string());
        }
        for proposal in &open {
            let text = editor::comment(proposal.kind.into()) + &undecided_text(proposal);
            scaffold.add(proposal.path() + UNDECIDED, text);
        }
        let used = model.iter().flat_map(|model| &model.named_operations).copied();
        let placed: BTreeSet<_> =
            used.chain(open.iter().flat_map(|it| &it.draft.operations).map(String::as_str)).collect();
        let routes = survey.document().routes.iter();
        for (name, route) in routes
            .filter(|(name, it)| !placed.contains(name.as_str()) && selection.has(survey.document(), it))
        {
            scaffold.summary.leave_out(name, route, reasons.get(name));
        }
        (scaffold.summary.drafted, scaffold.summary.open) = (sure, open);
        Ok(scaffold)
    }

    /// Says whether the place was free.
    fn add(&mut self, path: String, text: String) -> bool {
        let is_free = self.out.join(&path).symlink_metadata().is_err();
        self.files.extend(is_free.then_some((path, text)));
        is_free
    }

    /// Writes every file, or none.
    pub fn write(&self) -> Result<(), Problem> {
        let mut transaction = Transaction::default();
        self.files.iter().try_for_each(|(path, text)| transaction.create(&self.out.join(path), text))?;
        transaction.commit()?;
        editor::write_schemas(&self.out)
    }

    /// What was done. In full, it names every file and every operation that was left out.
    pub fn report(&self, in_full: bool) -> String {
        let files = self
            .files
            .keys()
            .filter(|_| in_full)
            .map(|path| format!("Wrote {}\n", self.out.join(path).display()));
        files.collect::<String>() + &self.summary.print(&self.out, in_full)
    }
}

/// Replacing an object loses what it holds, so each draft says which arguments do that.
fn warn_of_replacement(proposals: &mut [Proposal], model: &Model, prefix: &str) {
    let resources: BTreeMap<_, &Resource> =
        model.provider.resources.iter().map(|it| (it.schema.name, *it)).collect();
    for proposal in proposals.iter_mut().filter(|it| it.kind == Kind::Resource) {
        let Some(resource) = resources.get(format!("{prefix}_{}", proposal.name).as_str()) else { continue };
        let replacing = resource
            .schema
            .attributes
            .iter()
            .filter(|it| it.is_settable() && it.on_change == OnChange::Replace);
        let is_parent = |it: &Attribute| {
            it.create.iter().all(|target| target.at.starts_with("/path/"))
                && resource.keys.last() != Some(&it.name)
        };
        let names: Vec<_> = replacing.filter(|it| !is_parent(it)).map(|it| it.name).collect();
        if !names.is_empty() {
            proposal.draft.notes.insert(
                0,
                format!("A change to these destroys the object and makes a new one: {}.", names.join(", ")),
            );
        }
    }
}

fn undecided_text(proposal: &Proposal) -> String {
    let question = proposal.draft.question.iter().flat_map(|question| {
        let text = format!(
            "{} If one of these lines is right, put it below and drop `{UNDECIDED}` from this file's name.",
            question.text
        );
        [draft::wrap("# ", &text)].into_iter().chain(question.answers.iter().map(|it| format!("#   {it}\n")))
    });
    question.collect::<String>() + &proposal.draft.with_question_open()
}
