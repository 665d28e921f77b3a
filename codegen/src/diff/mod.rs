//! What changed in the API, and what that does to the provider.
//!
//! The documents are compared field by field (`api`). The same overrides are lowered against each, and the
//! two providers are compared as a release is (`baseline`). `uses` joins the two comparisons.

mod api;
mod uses;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;
use tfsmith_model::{Provider, leak};

use self::api::{Change, Part};
use self::uses::Uses;
use crate::baseline::{self, Break, Harm, Surface};
use crate::emit::markdown::Templates;
use crate::inputs::{Inputs, UNMATCHED_ACTION};
use crate::openapi::Document;
use crate::{Problem, Problems, lower};

#[derive(Serialize)]
pub struct Diff {
    /// Whether users or `generate` would break.
    pub breaks: bool,
    /// The worst first.
    pub changes: Vec<Entry>,
    /// The overrides that fit the old document and not the new.
    pub misfits: Vec<Misfit>,
    /// The new operations that are neither used nor left out with a reason.
    pub undecided: Vec<String>,
    /// The overlay's actions that match nothing in the new document.
    pub unmatched_actions: Vec<Misfit>,
}

#[derive(Serialize)]
pub struct Entry {
    /// A field, or an operation's method and path.
    pub field: String,
    pub change: String,
    pub verdict: Verdict,
    /// The addresses of the attributes or types that it touches.
    pub attributes: Vec<String>,
    pub consequences: Vec<Consequence>,
    /// What can be done about a change that breaks nothing.
    pub suggestion: Option<&'static str>,
}

#[derive(Serialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Breaking,
    /// It breaks, and the overrides already say how to migrate.
    Declared,
    Compatible,
    /// The provider does not use it.
    Unused,
}

#[derive(Serialize)]
pub struct Consequence {
    pub attribute: String,
    pub effect: String,
    pub file: String,
    /// What to add to `file`, unless it is there already.
    #[serde(rename = "override")]
    pub remedy: Option<String>,
}

#[derive(Serialize)]
pub struct Misfit {
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
    pub help: Option<String>,
}

/// One document, and as much of a provider as the overrides make of it.
struct Revision {
    inputs: Inputs,
    document: Document,
    provider: &'static Provider,
    uses: Uses,
    undecided: Vec<String>,
    problems: Vec<Problem>,
    unmatched_actions: Vec<Problem>,
}

impl Diff {
    /// Without `base`, the old document is the one that provider.yaml names.
    pub fn between(overrides: &Path, base: Option<&str>, spec: &str) -> Result<Self, Problems> {
        let (old, new) = (Revision::load(overrides, base)?, Revision::load(overrides, Some(spec))?);
        let mut surface = Surface::of(old.provider);
        if let Some(released) = baseline::read(overrides)? {
            surface.version = released.version;
        }
        let breaks = baseline::breaks(&surface, &new.inputs, new.provider);
        let mut changes =
            entries(api::changes([&old.document, &new.document]), &breaks, [&old.uses, &new.uses]);
        changes.sort_by_key(|entry| entry.verdict);

        // A problem in the document itself is the same problem in both, whatever their names and lines.
        let identity = |revision: &Revision, it: &Problem| {
            let file = (it.file != revision.inputs.document.source.name).then(|| it.file.clone());
            (file, it.key.clone(), it.message.clone())
        };
        let known: BTreeSet<_> = old.problems.iter().map(|it| identity(&old, it)).collect();
        let misfits = new.problems.iter().filter(|it| !known.contains(&identity(&new, it)));
        let misfits: Vec<_> = misfits.map(Misfit::from).collect();
        let is_new = |name: &&String| !old.document.routes.contains_key(*name);
        Ok(Self {
            breaks: !misfits.is_empty() || changes.iter().any(|entry| entry.verdict == Verdict::Breaking),
            changes,
            misfits,
            undecided: new.undecided.iter().filter(is_new).cloned().collect(),
            unmatched_actions: new.unmatched_actions.iter().map(Misfit::from).collect(),
        })
    }

    pub fn markdown(&self) -> Result<String, Problem> {
        const TEMPLATE: &str = "diff.md.jinja";
        Templates::new().render(TEMPLATE, self).map_err(|fault| Problem::new(TEMPLATE, fault))
    }
}

impl Revision {
    fn load(overrides: &Path, spec: Option<&str>) -> Result<Self, Problems> {
        let mut inputs = Inputs::load(overrides, spec)?;
        let (unmatched_actions, unreadable): (Vec<_>, Vec<_>) =
            std::mem::take(&mut inputs.problems).into_iter().partition(|it| it.message == UNMATCHED_ACTION);
        if !unreadable.is_empty() {
            return Err(Problems(unreadable));
        }
        let document = Document::open(inputs.document, leak(Default::default()))?;
        let lower::Lowered { model, problems } = lower::lower(&inputs);
        let Some(lower::Model { provider, coverage, .. }) = model else { return Err(Problems(problems)) };
        Ok(Self {
            uses: uses::of(provider, &document),
            undecided: coverage.undecided,
            inputs,
            document,
            provider,
            problems,
            unmatched_actions,
        })
    }
}

fn entries(changes: api::Changes, breaks: &[Break], uses: [&Uses; 2]) -> Vec<Entry> {
    let mut by_subject = BTreeMap::<_, Vec<_>>::new();
    for (index, it) in breaks.iter().enumerate() {
        by_subject.entry(it.subject.as_str()).or_default().push(index);
    }
    let mut unexplained: BTreeSet<_> = (0..breaks.len()).collect();
    let mut entries = Vec::new();
    for ((field, what), change) in changes {
        let users = |index: usize| change.parts[index].iter().filter_map(move |it| uses[index].users.get(it));
        let attributes: BTreeSet<_> = users(0).chain(users(1)).flatten().cloned().collect();
        // A change to an operation reaches every attribute of the types that call it.
        let is_operation = change.parts.iter().flatten().any(|part| matches!(part, Part::Operation(_)));
        let reached = |address: &String| {
            let prefix = format!("{address}.");
            let inside = by_subject.range(address.as_str()..).take_while(|(subject, _)| {
                *subject == address || is_operation && subject.starts_with(&prefix)
            });
            // An attribute is also lost with the object that holds it.
            let holders = address.match_indices('.').filter_map(|(end, _)| by_subject.get(&address[..end]));
            let lost = holders.flatten().filter(|index| breaks[**index].harm == Harm::Removed);
            inside.flat_map(|(_, indices)| indices).chain(lost).copied().collect::<Vec<_>>()
        };
        let caused =
            attributes.iter().flat_map(reached).filter(|it| change.harms.contains(&breaks[*it].harm));
        let caused = BTreeSet::from_iter(caused).into_iter().inspect(|index| _ = unexplained.remove(index));
        let consequences = caused.map(|index| consequence(&breaks[index], &change, uses[0])).collect();
        let mut entry = Entry::new(field, what, Vec::from_iter(attributes), consequences);
        if entry.verdict == Verdict::Unused && change.parts.iter().all(BTreeSet::is_empty) {
            entry.verdict = Verdict::Compatible;
        }
        entries.push(entry);
    }
    for it in unexplained.into_iter().map(|index| &breaks[index]) {
        let (what, consequence) =
            ("changes as a result".to_owned(), consequence(it, &Change::default(), uses[0]));
        entries.push(Entry::new(it.subject.clone(), what, vec![it.subject.clone()], vec![consequence]));
    }
    entries
}

fn consequence(it: &Break, change: &Change, uses: &Uses) -> Consequence {
    let within_type =
        it.subject.trim_start_matches("data.").trim_start_matches("action.").trim_start_matches("ephemeral.");
    // Pointing the attribute at the new field is better than any migration.
    let repointed = || {
        let successor = change.likely_successor.as_ref().filter(|_| it.harm == Harm::Removed)?;
        let (_, parents) = uses.fields.get(&it.subject)?.split_last()?;
        let api = format!("api: {}", [parents, std::slice::from_ref(successor)].concat().join("."));
        let (_, path) = within_type.split_once('.')?;
        let entry = baseline::override_entry(it.place, it.subject.starts_with("data."), path, &api);
        Some(format!("if `{successor}` is its new name, write `{entry}` and nothing breaks; otherwise "))
    };
    // Both sides have the same overrides, so a type is missing only because they no longer fit.
    let misfit = || {
        let advice = "if only an operation was renamed or dropped, correct the type's `operations` and compare again; otherwise ";
        (it.harm == Harm::Removed && !within_type.contains('.')).then(|| advice.to_owned())
    };
    Consequence {
        attribute: it.subject.clone(),
        effect: it.what.clone(),
        file: it.place.problem("").file,
        remedy: (!it.is_declared).then(|| misfit().or_else(repointed).unwrap_or_default() + &it.remedy),
    }
}

impl Entry {
    fn new(field: String, change: String, attributes: Vec<String>, consequences: Vec<Consequence>) -> Self {
        let verdict = match &consequences[..] {
            [] if attributes.is_empty() => Verdict::Unused,
            [] => Verdict::Compatible,
            all if all.iter().all(|it| it.remedy.is_none()) => Verdict::Declared,
            _ => Verdict::Breaking,
        };
        let is_uncovered = verdict == Verdict::Unused && change == api::OPERATION_ADDED;
        let suggestion = is_uncovered.then_some("`scaffold` drafts overrides for it");
        Self { field, change, verdict, attributes, consequences, suggestion }
    }
}

impl From<&Problem> for Misfit {
    fn from(problem: &Problem) -> Self {
        let Problem { file, line, message, help, .. } = problem.clone();
        Self { file, line, message, help }
    }
}
