//! The list from which search.js answers a query such as `acme_gear.teeth`, which mdBook takes for one unknown word.

use anyhow::Result;
use serde::Serialize;

use super::contents::Contents;
use super::page::Page;

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    title: &'a str,
    description: &'a str,
    url: String,
    /// Each one's path, and the first sentence about it.
    attributes: Vec<(String, String)>,
}

pub fn script(contents: &Contents) -> Result<String> {
    let types = contents.reference.types().map(|it| entry(&it.name, &it.page));
    let entries: Vec<_> = types.chain([entry("provider", &contents.reference.index)]).collect();
    Ok(format!("window.addresses = {};\n", serde_json::to_string(&entries)?))
}

fn entry<'a>(name: &'a str, page: &'a Page) -> Entry<'a> {
    let attributes = page.body.lines().filter_map(attribute).collect();
    Entry { name, title: &page.title, description: &page.description, url: page.html_path(), attributes }
}

/// Reads a line such as ``- `pitch` (Number)<a id="attr--teeth--pitch"></a> The gap. Must be at least 1.``
fn attribute(line: &str) -> Option<(String, String)> {
    let (anchor, text) = line.split_once(r#"<a id="attr--"#)?.1.split_once(r#""></a>"#)?;
    let sentence = text.split_inclusive(". ").next().unwrap_or_default();
    Some((anchor.replace("--", "."), sentence.trim().replace(['`', '\\'], "")))
}
