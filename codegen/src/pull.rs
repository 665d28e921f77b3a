//! Replaces the local OpenAPI document with the published one.

use std::fmt::Write;
use std::path::Path;

use tfsmith_document::overlay::{self, Effect};
use tfsmith_model::leak;

use crate::inputs::{PROVIDER_FILE, Parsed, Spec};
use crate::lower::prose;
use crate::openapi::Document;
use crate::{Problems, Source, output};

/// Returns what to tell the maintainer. Unless the download is an OpenAPI document, nothing is written.
pub fn pull(overrides: &Path, location: Option<&str>) -> Result<String, Problems> {
    let provider = Parsed::new(Source::read(&overrides.join(PROVIDER_FILE))?)?;
    let setting = |key: &str, help: &str| {
        let missing =
            || provider.source.problem(&format!("/{key}"), format!("`{key}` is missing")).with_help(help);
        provider.json[key].as_str().ok_or_else(missing)
    };
    let local = overrides.join(setting("spec", "add `spec: PATH`, relative to this file")?);
    let location =
        location.map_or_else(|| setting("published", "add `published: URL`, or pass `--spec`"), Ok)?;
    let published = Spec::read(location)?;
    Document::open(published, leak(Default::default()))?;
    // Under the local file's name it must still parse, since `.json` rules out YAML.
    let mut json = Source::new(local.display().to_string(), &published.source.text).parse()?;

    let mut needless = String::new();
    if let Some(path) = provider.json["overlay"].as_str() {
        let overlay = Source::read(&overrides.join(path))?;
        for outcome in overlay::apply(&mut json, &overlay)? {
            let why = match outcome.effect {
                Effect::Changed => continue,
                Effect::AlreadyPresent => "the document now says this",
                Effect::NoMatch => "its target matches nothing",
            };
            let line = overlay.problem(&format!("/actions/{}", outcome.index), "").line.unwrap_or(1);
            let title = prose(outcome.description.as_ref().unwrap_or(&outcome.target));
            let _ = writeln!(needless, "  {}:{line}: {why}: {title}", overlay.name);
        }
    }

    let is_same = Source::read(&local).is_ok_and(|old| old.text == published.source.text);
    let mut report = if is_same {
        format!("{} is the same as {location}.\n", local.display())
    } else {
        output::replace(&local, &published.source.text)?;
        format!("Replaced {} with {location}.\n", local.display())
    };
    if !needless.is_empty() {
        report += &format!("These overlay actions are no longer needed:\n{needless}");
    }
    Ok(report)
}
