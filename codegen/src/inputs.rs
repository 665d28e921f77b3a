//! Reads everything that the generator works from.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value as Json;
use tfsmith_document::{Bundle, Problem, Problems, Source, overlay};
use tfsmith_model::leak;

use crate::guides::{self, Guide};
use crate::threads;

/// A file and what it holds.
#[derive(Clone, Copy)]
pub struct Parsed {
    pub source: &'static Source,
    pub json: &'static Json,
}

/// An OpenAPI document, and the files that it refers to.
#[derive(Clone, Copy)]
pub struct Spec {
    pub source: &'static Source,
    pub json: &'static Json,
    pub bundle: &'static Bundle,
}

#[derive(Clone)]
pub struct Inputs {
    /// The override files, by their paths below the overrides folder.
    pub overrides: BTreeMap<String, Parsed>,
    /// The OpenAPI document, with the overlay applied.
    pub document: Spec,
    /// The example files, by their paths below the examples folder.
    pub examples: BTreeMap<String, String>,
    /// In the order in which to read them.
    pub guides: Vec<Guide>,
    /// Files that could not be read or parsed. The rest are still checked.
    pub problems: Vec<Problem>,
}

pub const PROVIDER_FILE: &str = "provider.yaml";
/// The message for an overlay action that does not fit the document.
pub const UNMATCHED_ACTION: &str = "the target matches nothing";
pub const NO_EXAMPLES: &str = "there is no such folder";

impl Parsed {
    pub fn new(source: Source) -> Result<Self, Problem> {
        Ok(Self { json: leak(source.parse()?), source: leak(source) })
    }
}

impl Spec {
    /// Reads a document from a path or an http(s) URL.
    pub fn read(location: &str) -> Result<Self, Problems> {
        with_overlay(read_document(location)?, None, &mut Vec::new())
    }

    /// The bytes in all of its files.
    pub fn size(&self) -> usize {
        self.source.text.len() + self.bundle.size()
    }

    /// Whether it stands in for a file that could not be read.
    pub fn is_missing(&self) -> bool {
        self.source.name.is_empty()
    }
}

impl Inputs {
    /// `spec` is a path or a URL, and stands in for the document that `provider.yaml` names.
    pub fn load(overrides: &Path, spec: Option<&str>) -> Result<Self, Problems> {
        let inputs = Self::load_partly(overrides, spec)?;
        if inputs.document.is_missing() { Err(Problems(inputs.problems)) } else { Ok(inputs) }
    }

    /// Like [`load`](Self::load), but a document that can't be read is one more of `problems`, so that the
    /// overrides are still checked.
    pub fn load_partly(overrides: &Path, spec: Option<&str>) -> Result<Self, Problems> {
        let mut problems = Vec::new();
        let mut parsed = BTreeMap::new();
        let paths = files(overrides, |extension| {
            ["yaml", "yml"].iter().any(|it| extension.eq_ignore_ascii_case(it))
        })?;
        let read = |(name, path): (String, PathBuf)| (name, Source::read(&path).and_then(Parsed::new));
        for (name, file) in threads::run(|| paths.into_par_iter().map(read).collect::<Vec<_>>()) {
            match file {
                Ok(file) => drop(parsed.insert(name, file)),
                Err(problem) => problems.push(problem),
            }
        }
        let Some(&provider) = parsed.get(PROVIDER_FILE) else {
            if !overrides.join(PROVIDER_FILE).exists() {
                let problem =
                    Problem::new(overrides.display().to_string(), format!("there is no {PROVIDER_FILE}"));
                problems
                    .push(problem.with_help("`scaffold` drafts one, and `--overrides` names another folder"));
            }
            return Err(Problems(problems));
        };
        let beside = |key: &str| provider.json[key].as_str().map(|path| overrides.join(path));
        let mut folder = beside("examples");
        if folder.take_if(|it| !it.exists()).is_some() {
            let problem = provider.source.problem("/examples", NO_EXAMPLES);
            problems.push(problem.with_help("correct the path, or let `scaffold` draft the examples"));
        }
        let examples = read_all(folder, &["tf", "hcl", "json"], &mut problems)?;
        let examples = examples.into_iter().map(|(name, it)| (name, it.text.replace("\r\n", "\n"))).collect();
        let guides = read_all(beside("guides"), &["md"], &mut problems)?;
        let guides = guides::parse(guides, &examples, &mut problems);
        let source = match (spec, beside("spec")) {
            (Some(location), _) => read_document(location),
            (None, Some(path)) => Source::read(&path),
            (None, None) => {
                let problem = provider.source.problem("/spec", "no OpenAPI document is named");
                Err(problem.with_help("add `spec: PATH`, relative to this file, or pass `--spec`"))
            }
        };
        let overlay = beside("overlay").map(|path| Source::read(&path)).transpose();
        let document = (source.and_then(|source| Ok((source, overlay?))).map_err(Problems::from))
            .and_then(|(source, overlay)| with_overlay(source, overlay.as_ref(), &mut problems));
        let document = document.unwrap_or_else(|fatal| {
            problems.extend(fatal.0);
            Spec { source: leak(Source::new("", "")), json: &Json::Null, bundle: leak(Bundle::default()) }
        });
        Ok(Self { overrides: parsed, document, examples, guides, problems })
    }
}

/// Parses a document, applies the overlay and reads its parts. An action that matches nothing joins `problems`.
pub fn with_overlay(
    source: Source,
    overlay: Option<&Source>,
    problems: &mut Vec<Problem>,
) -> Result<Spec, Problems> {
    let (json, actions) = threads::join(|| source.parse(), || overlay.map(overlay::Actions::read));
    let mut json = json?;
    if let Some((overlay, actions)) = overlay.zip(actions) {
        let unmatched = overlay::apply_read(&mut json, actions?)?
            .into_iter()
            .filter(|it| it.effect == overlay::Effect::NoMatch);
        problems.extend(unmatched.map(|outcome| {
            let problem = overlay.problem(&format!("/actions/{}/target", outcome.index), UNMATCHED_ACTION);
            problem
                .with_help(format!("correct or delete this action, since {} has no such place", source.name))
        }));
    }
    // A downloaded document has no business with this machine's files.
    let bundle = if is_url(&source.name) {
        Bundle::default()
    } else {
        Bundle::read(Path::new(&source.name), &source, &json)?
    };
    Ok(Spec { json: leak(json), source: leak(source), bundle: leak(bundle) })
}

pub fn is_url(location: &str) -> bool {
    location.starts_with("http://") || location.starts_with("https://")
}

fn read_document(location: &str) -> Result<Source, Problem> {
    if is_url(location) { crate::download::fetch(location) } else { Source::read(Path::new(location)) }
}

/// Reads the [`files`] of a folder, if there is one. A file that can't be read joins `problems`.
fn read_all(
    folder: Option<PathBuf>,
    extensions: &[&str],
    problems: &mut Vec<Problem>,
) -> Result<BTreeMap<String, Source>, Problem> {
    let mut sources = BTreeMap::new();
    let is_wanted = |extension: &OsStr| extensions.iter().any(|it| extension == *it);
    for (name, path) in folder.map(|it| files(&it, is_wanted)).transpose()?.unwrap_or_default() {
        match Source::read(&path) {
            Ok(source) => drop(sources.insert(name, source)),
            Err(problem) => problems.push(problem),
        }
    }
    Ok(sources)
}

/// The files below `folder` whose extension is wanted, by relative path. Hidden ones are left out.
fn files(folder: &Path, is_wanted: impl Fn(&OsStr) -> bool) -> Result<BTreeMap<String, PathBuf>, Problem> {
    let mut found = BTreeMap::new();
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible) {
        let path =
            entry.map_err(|error| Problem::new(folder.display().to_string(), error.to_string()))?.into_path();
        if path.extension().is_some_and(&is_wanted) {
            let steps: Vec<_> =
                path.strip_prefix(folder).unwrap_or(&path).iter().map(|it| it.to_string_lossy()).collect();
            found.insert(steps.join("/"), path);
        }
    }
    Ok(found)
}
