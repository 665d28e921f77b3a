//! Follows every link in the built site. Links to other sites are not followed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use html5gum::{Token, Tokenizer};
use percent_encoding::percent_decode_str;

use super::contents::Contents;

/// One line for each link whose file or anchor is missing.
pub fn broken(site: &Path, contents: &Contents) -> Result<Vec<String>> {
    let mut documents = BTreeMap::new();
    for page in contents.pages() {
        let path = page.html_path();
        let html = fs::read_to_string(site.join(&path)).with_context(|| format!("mdBook left out {path}"))?;
        documents.insert(path, Document::new(&page.path, &html));
    }

    let mut broken = Vec::new();
    for (from, Document { source, urls, .. }) in &documents {
        for url in urls {
            let Some(Link { path, fragment }) = Link::resolve(from, url) else { continue };
            match (documents.get(&path), fragment) {
                (Some(target), Some(anchor)) if !target.anchors.contains(&anchor) => {
                    broken.push(format!("{source}: {} has no anchor #{anchor}", target.source));
                }
                (None, _) if !site.join(&path).exists() => {
                    broken.push(format!("{source}: {url} does not exist"))
                }
                _ => {}
            }
        }
    }
    Ok(broken)
}

struct Document<'a> {
    /// The Markdown file, which is where a fault is fixed.
    source: &'a str,
    anchors: BTreeSet<String>,
    urls: BTreeSet<String>,
}

impl<'a> Document<'a> {
    fn new(source: &'a str, html: &str) -> Self {
        let mut document = Self { source, anchors: BTreeSet::new(), urls: BTreeSet::new() };
        for Ok(token) in Tokenizer::new(html) {
            let Token::StartTag(tag) = token else { continue };
            for (name, value) in &tag.attributes {
                let set = match name.as_slice() {
                    b"id" => &mut document.anchors,
                    b"href" | b"src" => &mut document.urls,
                    _ => continue,
                };
                set.insert(String::from_utf8_lossy(value).into_owned());
            }
        }
        document
    }
}

/// A link within the repository or the site.
pub struct Link {
    /// From the root. It starts with `..` if it leads outside.
    pub path: String,
    pub fragment: Option<String>,
}

impl Link {
    /// Where `url` leads from the file `from`, unless that is another site.
    pub fn resolve(from: &str, url: &str) -> Option<Self> {
        let (path, fragment) = url.split_once('#').unwrap_or((url, ""));
        if path.contains([':', '@']) || path.starts_with("//") {
            return None;
        }
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let path = decode(path.split('?').next().unwrap_or_default());

        let mut parts: Vec<_> = if path.starts_with('/') { Vec::new() } else { from.split('/').collect() };
        if !path.is_empty() {
            parts.pop();
        }
        for part in path.split('/') {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        Some(Self { path: parts.join("/"), fragment: Some(decode(fragment)).filter(|it| !it.is_empty()) })
    }
}
