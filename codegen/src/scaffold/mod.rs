//! Drafts overrides for the operations that none covers yet.
//!
//! Paths suggest the types (`paths`, `resource`, `data_source`). Every draft is then lowered, and one that
//! would not generate is left out, with the reason.

mod attributes;
mod data_source;
mod draft;
mod paths;
mod provider;
mod resource;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use tfsmith_model::{Method, leak};

use self::draft::Draft;
use self::paths::Paths;
use crate::inputs::{Inputs, PROVIDER_FILE, Parsed};
use crate::lower::{self, Kind, Survey, prose};
use crate::openapi::{Document, Route};
use crate::{Problem, Problems, Source, output};

pub struct Scaffold {
    out: PathBuf,
    /// Text by path below `out`. None of them exists yet.
    files: BTreeMap<String, String>,
    /// By method, path and name, the operations that are still not covered, and why.
    unplaced: BTreeMap<String, String>,
}

/// Why each operation that was considered for a draft is not in one.
type Reasons = BTreeMap<String, String>;

impl Scaffold {
    /// `name` is the provider's, for when `out` has no provider.yaml yet.
    pub fn draft(out: &Path, spec: Option<&str>, name: Option<&str>) -> Result<Self, Problems> {
        let (inputs, mut files) = match spec {
            Some(spec) if !out.join(PROVIDER_FILE).exists() => provider::draft(out, spec, name)?,
            _ => (Inputs::load(out, spec)?, BTreeMap::new()),
        };
        Document::open(inputs.document, leak(Default::default()))?;
        // A file that can't be read may cover anything.
        let unreadable = inputs.problems.iter().filter(|it| it.message != crate::inputs::UNMATCHED_ACTION);
        let unreadable: Vec<_> = unreadable.cloned().collect();
        let Some(survey) = Survey::new(&inputs).filter(|_| unreadable.is_empty()) else {
            return Err(Problems(unreadable));
        };
        let used = lower::lower(&inputs).model.map(|model| model.operations).unwrap_or_default();
        let mut covered: BTreeSet<_> = used.iter().map(|operation| operation.name.to_owned()).collect();

        let (paths, mut reasons) = (Paths::of(survey.document()), Reasons::new());
        let mut drafts = resource::drafts(&survey, &paths, &covered, &mut reasons);
        drafts.extend(data_source::drafts(&survey, &paths, &covered, &mut reasons));
        let mut taken: BTreeSet<_> = survey.overrides().types.keys().cloned().collect();
        let name = |draft: Draft| {
            let mut is_free = |name: &String| {
                let is_on_disk = out.join(file_name(draft.kind, name)).symlink_metadata().is_ok();
                !is_on_disk && taken.insert((draft.kind, name.clone()))
            };
            let name = draft.candidate_names().find(|name| is_free(name)).unwrap_or_default();
            let (path, text) = (file_name(draft.kind, &name), draft.print());
            Ok(Candidate { file: Parsed::new(Source::new(&path, text))?, path, operations: draft.operations })
        };
        let candidates = drafts.into_iter().map(name).collect::<Result<_, Problem>>()?;
        for Candidate { path, file, operations } in Trial::new(&inputs).sift(candidates, &mut reasons) {
            covered.extend(operations);
            files.insert(path, file.source.text.clone());
        }

        let unplaced = survey.document().routes.iter().filter(|(name, _)| !covered.contains(*name));
        let explain = |(name, route): (&String, &Route)| {
            let reason = reasons.get(name).map_or_else(|| usual_reason(route), String::as_str);
            (
                prose(&format!("{} {} ({name})", route.path, route.method.as_str())).to_owned(),
                prose(reason).to_owned(),
            )
        };
        Ok(Self { out: out.to_owned(), files, unplaced: unplaced.map(explain).collect() })
    }

    pub fn write(&self) -> Result<(), Problem> {
        self.files.iter().try_for_each(|(path, text)| output::create(&self.out.join(path), text))
    }
}

fn file_name(kind: Kind, name: &str) -> String {
    format!("{}/{name}.yaml", kind.folder())
}

fn usual_reason(route: &Route) -> &'static str {
    if route.method == Method::Delete
        || route.method != Method::Post && paths::collection(&paths::pattern(route)).is_some()
    {
        "nothing at its path or the one above it creates the object"
    } else {
        "it is no step of an object's life cycle; it could be an action, with `operations: { invoke: NAME }`"
    }
}

/// A draft that has its place.
struct Candidate {
    path: String,
    file: Parsed,
    operations: Vec<String>,
}

/// Lowers drafts beside provider.yaml alone, so that mistakes in other overrides don't count against them.
struct Trial {
    inputs: Inputs,
    /// The problems that there are without any draft.
    known: BTreeSet<(String, String)>,
}

impl Trial {
    fn new(inputs: &Inputs) -> Self {
        let mut inputs = inputs.clone();
        inputs.overrides.retain(|path, _| path == PROVIDER_FILE);
        let known = lower::lower(&inputs).problems.into_iter().map(|it| (it.key, it.message)).collect();
        Self { inputs, known }
    }

    /// The candidates that generate.
    fn sift(&self, mut candidates: Vec<Candidate>, reasons: &mut Reasons) -> Vec<Candidate> {
        let mut inputs = self.inputs.clone();
        inputs.overrides.extend(candidates.iter().map(|it| (it.path.clone(), it.file)));
        let mut problems = lower::lower(&inputs).problems;
        problems.retain(|it| !self.known.contains(&(it.key.clone(), it.message.clone())));
        let by_file: BTreeMap<_, _> = problems.iter().rev().map(|it| (&it.file, it)).collect();
        let (count, sole) = (candidates.len(), problems.first().filter(|_| candidates.len() == 1));
        candidates.retain(|candidate| {
            let Some(problem) = by_file.get(&candidate.path).copied().or(sole) else { return true };
            let reason = format!("its draft, {}, would not generate: {}", candidate.path, problem.message);
            reasons.extend(candidate.operations.iter().map(|name| (name.clone(), reason.clone())));
            false
        });
        if candidates.is_empty() || by_file.keys().all(|file| inputs.overrides.contains_key(*file)) {
            return candidates;
        }
        // A fault in the document doesn't say which draft led to it, so halve until one is left.
        let second =
            candidates.split_off(if candidates.len() == count { count / 2 } else { candidates.len() });
        [candidates, second].into_iter().flat_map(|half| self.sift(half, reasons)).collect()
    }
}

impl fmt::Display for Scaffold {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for path in self.files.keys() {
            writeln!(formatter, "Wrote {}", self.out.join(path).display())?;
        }
        let mut by_reason = BTreeMap::<_, Vec<_>>::new();
        self.unplaced
            .iter()
            .for_each(|(operation, reason)| by_reason.entry(reason).or_default().push(operation));
        for (reason, operations) in by_reason {
            writeln!(formatter, "\nNot placed, since {reason}:")?;
            operations.iter().try_for_each(|operation| writeln!(formatter, "  {operation}"))?;
        }
        let [resources, data_sources] = [Kind::Resource, Kind::DataSource]
            .map(|kind| self.files.keys().filter(|path| path.starts_with(kind.folder())).count());
        let unplaced = self.unplaced.len();
        writeln!(
            formatter,
            "\nResources: {resources}. Data sources: {data_sources}. Operations not placed: {unplaced}."
        )
    }
}
