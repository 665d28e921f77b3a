//! Drafts provider.yaml.

use std::collections::BTreeMap;
use std::path::Path;

use serde_yaml::{Mapping, Value as Yaml};
use tfsmith_model::{Auth, leak};

use super::draft::print;
use crate::init::{checked_name, name_in, provider_name};
use crate::inputs::{Inputs, PROVIDER_FILE, Parsed, Spec, is_url};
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
    let from_title =
        || title.split_whitespace().filter_map(provider_name).find(|word| !FILLER.contains(&word.as_str()));
    let name = checked_name(name.map(str::to_owned).or_else(|| name_in(out.parent()?)).or_else(from_title))?;

    let mut files = BTreeMap::new();
    let mut keys =
        vec![("name", name.clone()), ("source", format!("{name}/{name}")), ("version", "0.1.0".to_owned())];
    if is_url(spec) {
        let copy =
            if parsed.source.text.trim_start().starts_with('{') { "openapi.json" } else { "openapi.yaml" };
        files.insert(copy.to_owned(), parsed.source.text.clone());
        keys.extend([("spec", copy.to_owned()), ("published", spec.to_owned())]);
    } else {
        keys.push((
            "spec",
            relative(Path::new(spec), out).map_err(|error| Problem::new(spec, error.to_string()))?,
        ));
    }
    // A server that is not named in full is relative to where the document is published.
    let published_beside = || reqwest::Url::parse(spec).ok()?.join(document.first_server()?).ok();
    let base_url = published_beside().filter(|_| is_url(spec) && document.base_url().is_none());
    keys.extend(base_url.as_ref().map(|url| ("base_url", url.as_str().trim_end_matches('/').to_owned())));
    let mut keys: Mapping = keys.into_iter().map(|(key, value)| (key.into(), value.into())).collect();

    let mut notes = Vec::new();
    if document.base_url().is_none() && base_url.is_none() {
        notes.push("The document names no server in full. Add `base_url: URL`, or users must set it.");
    }
    match document.auth() {
        Some(Auth::None) => {
            notes.push("The document names no security scheme. If the API takes a key, add `auth`.")
        }
        Some(_) => {}
        None => {
            notes.push("No security scheme is one that a provider can use, so `api_key` is the whole Authorization header.");
            keys.insert(
                "auth".into(),
                Yaml::Mapping(Mapping::from_iter([("header".into(), "Authorization".into())])),
            );
        }
    }
    let text = print(&notes.into_iter().map(str::to_owned).collect::<Vec<_>>(), &keys);
    let overrides =
        BTreeMap::from([(PROVIDER_FILE.to_owned(), Parsed::new(Source::new(PROVIDER_FILE, &text))?)]);
    files.insert(PROVIDER_FILE.to_owned(), text);
    Ok((Inputs { overrides, document: parsed, examples: BTreeMap::new(), problems: Vec::new() }, files))
}

/// The way from `folder` to `file`. Links are resolved first, since `..` leaves their targets.
fn relative(file: &Path, folder: &Path) -> std::io::Result<String> {
    std::fs::create_dir_all(folder)?;
    let file = file.canonicalize()?;
    let path = pathdiff::diff_paths(&file, folder.canonicalize()?).unwrap_or(file);
    Ok(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
