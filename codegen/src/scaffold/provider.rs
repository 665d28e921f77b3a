//! Drafts provider.yaml.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;
use tfsmith_model::{Auth, leak};

use super::draft::Draft;
use super::names;
use super::paths::Paths;
use super::waits;
use crate::editor::{self, FileKind};
use crate::init::{checked_name, name_in, provider_name};
use crate::inputs::{Inputs, PROVIDER_FILE, Parsed, Spec, is_url};
use crate::lower::Survey;
use crate::openapi::Document;
use crate::{Problem, Problems, Source};

/// The words of a title that don't name the product.
const FILLER: [&str; 7] = ["api", "http", "openapi", "public", "rest", "swagger", "the"];

/// The inputs as they will be, and the files to write: provider.yaml, and a copy of a downloaded document.
pub fn draft(
    out: &Path,
    spec: &str,
    name: Option<&str>,
) -> Result<(Inputs, BTreeMap<String, String>), Problems> {
    let parsed = Spec::read(spec)?;
    let document = Document::open(parsed, leak(Default::default()))?;
    let title = parsed.json["info"]["title"].as_str().unwrap_or_default();
    let is_product = |word: &String| !FILLER.contains(&word.as_str()) && !names::is_version(word);
    let from_title = || title.split([' ', '\'']).filter_map(provider_name).find(is_product);
    let name = checked_name(name.map(str::to_owned).or_else(|| name_in(out.parent()?)).or_else(from_title))?;

    let (mut files, mut draft) = (BTreeMap::new(), Draft::default());
    draft.set("name", name.as_str());
    draft.set("source", format!("{name}/{name}"));
    draft.set("version", "0.1.0");
    let mut base_url = None;
    if is_url(spec) {
        let copy =
            if parsed.source.text.trim_start().starts_with('{') { "openapi.json" } else { "openapi.yaml" };
        files.insert(copy.to_owned(), parsed.source.text.clone());
        draft.set("spec", copy);
        draft.set("published", spec);
        // A server that is not named in full is relative to where the document is published.
        let server = document.first_server().filter(|_| document.base_url().is_none());
        base_url = server.and_then(|it| crate::download::resolve(spec, it));
    } else {
        draft.set(
            "spec",
            relative(Path::new(spec), out).map_err(|error| Problem::new(spec, error.to_string()))?,
        );
    }
    draft.set("examples", "examples");
    draft.set("base_url", base_url.as_ref().map(|url| url.trim_end_matches('/')));
    if document.base_url().is_none() && base_url.is_none() {
        draft
            .notes
            .push("The document names no server in full. Add `base_url: URL`, or users must set it.".into());
    }
    add_auth(&document, &mut draft);
    if let Some(jobs) =
        Survey::new(&inputs(parsed, &draft)?).and_then(|it| waits::jobs(&it, &Paths::of(&document)))
    {
        draft.set("jobs", jobs);
    }
    files.insert(PROVIDER_FILE.to_owned(), editor::comment(FileKind::Provider) + &draft.to_string());
    Ok((inputs(parsed, &draft)?, files))
}

fn inputs(document: Spec, provider: &Draft) -> Result<Inputs, Problem> {
    let file = Parsed::new(Source::new(PROVIDER_FILE, provider.to_string()))?;
    let overrides = BTreeMap::from([(PROVIDER_FILE.to_owned(), file)]);
    Ok(Inputs { overrides, document, examples: BTreeMap::new(), guides: Vec::new(), problems: Vec::new() })
}

fn add_auth(document: &Document, draft: &mut Draft) {
    match document.auth() {
        Some(Auth::None) => draft
            .notes
            .push("The document names no security scheme. If the API takes a key, add `auth`.".into()),
        Some(_) => {}
        None => {
            let why = "No security scheme is one that a provider can use, so `api_key` is the whole Authorization header.";
            draft.set_because("auth", json!({ "header": "Authorization" }), why.into());
        }
    }
}

/// The way from `folder` to `file`. Links are resolved first, since `..` leaves their targets.
fn relative(file: &Path, folder: &Path) -> io::Result<String> {
    let file = file.canonicalize()?;
    let path = pathdiff::diff_paths(&file, resolved(&std::path::absolute(folder)?)?).unwrap_or(file);
    Ok(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

/// Where a folder that may not exist yet will be.
fn resolved(folder: &Path) -> io::Result<PathBuf> {
    match folder.parent().zip(folder.file_name()).filter(|_| !folder.exists()) {
        Some((parent, name)) => Ok(resolved(parent)?.join(name)),
        None => folder.canonicalize(),
    }
}
