//! One Markdown file, and the edits that turn GitHub's and the registries' dialects into mdBook's.

use std::ops::Range;

use anyhow::{Context, Result};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Deserialize;

use super::contents::Contents;
use super::links::Link;
use crate::repo::Repo;

/// The registries' callout marks, and mdBook's names for them.
const CALLOUTS: [(&str, &str); 3] = [("-> ", "NOTE"), ("~> ", "WARNING"), ("!> ", "CAUTION")];

pub struct Page {
    /// From the repository's root, with forward slashes.
    pub path: String,
    pub title: String,
    /// Without front matter.
    body: String,
}

#[derive(Default)]
pub struct Staged {
    pub markdown: String,
    pub images: Vec<String>,
    pub broken: Vec<String>,
}

#[derive(Default, Deserialize)]
struct FrontMatter {
    page_title: Option<String>,
}

impl Page {
    pub fn read(repo: &Repo, path: &str) -> Result<Self> {
        let text = repo.sh.read_file(path)?.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let (front, body) = match text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")) {
            Some((yaml, body)) => (serde_yaml::from_str(yaml).with_context(|| path.to_owned())?, body),
            None => (FrontMatter::default(), text.as_str()),
        };
        // A guide's `page_title` is its label. A reference page's adds words that the sidebar already shows.
        let label = front.page_title.filter(|_| path.contains("/guides/"));
        let title =
            label.or_else(|| first_heading(body)).with_context(|| format!("{path} has no heading"))?;
        let title = match title.split_once(" (") {
            Some((name, _kind)) if path.starts_with("generated/docs/") && !name.contains(' ') => {
                name.to_owned()
            }
            _ => title,
        };
        Ok(Self { path: path.to_owned(), title, body: body.to_owned() })
    }

    /// Where the page's Markdown goes in the book.
    pub fn site_path(&self) -> String {
        match self.path.strip_prefix("generated/docs/") {
            Some(rest) => format!("provider/{rest}"),
            None => self.path.replace("README.md", "index.md"),
        }
    }

    pub fn linked_paths(&self) -> impl Iterator<Item = String> {
        parse(&self.body).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. }) => Some(Link::resolve(&self.path, &dest_url)?.path),
            _ => None,
        })
    }

    pub fn stage(&self, repo: &Repo, contents: &Contents, source_url: Option<&str>) -> Staged {
        let mut staged = Staged::default();
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        let to_root = "../".repeat(self.site_path().matches('/').count());

        let mut events = parse(&self.body).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let (url, is_image) = match event {
                Event::Start(Tag::Link { dest_url, .. }) => (dest_url, false),
                Event::Start(Tag::Image { dest_url, .. }) => (dest_url, true),
                Event::Start(Tag::Paragraph) => {
                    edits.extend(self.callout(range));
                    continue;
                }
                _ => continue,
            };
            let Some(Link { path, fragment }) = Link::resolve(&self.path, &url) else { continue };
            let fragment = fragment.map(|it| format!("#{it}")).unwrap_or_default();

            let target = if let Some(page) = contents.page(&path) {
                Some(format!("{to_root}{}{fragment}", page.site_path()))
            } else if path.starts_with("..") || !repo.sh.path_exists(&path) {
                staged.broken.push(format!("{}: {url} does not exist", self.path));
                None
            } else if is_image {
                staged.images.push(path.clone());
                Some(format!("{to_root}{path}"))
            } else {
                source_url.map(|source| format!("{}/{path}{fragment}", source.trim_end_matches('/')))
            };

            // Everything after the label is replaced, which suits inline and reference links alike.
            let label_start = range.start + if is_image { 2 } else { 1 };
            let label = events.by_ref().take_while(|(_, inner)| *inner != range);
            let label_end = label.map(|(_, inner)| inner.end).max().unwrap_or(label_start);
            let end = range.end + if self.body[range.end..].starts_with("[]") { 2 } else { 0 };
            match target {
                Some(target) => edits.push((label_end..end, format!("](<{target}>)"))),
                None => {
                    edits.extend([range.start..label_start, label_end..end].map(|it| (it, String::new())))
                }
            }
        }

        let mut copied = 0;
        for (range, replacement) in edits {
            staged.markdown.extend([&self.body[copied..range.start], &replacement]);
            copied = range.end;
        }
        staged.markdown += &self.body[copied..];
        staged
    }

    /// A quote needs its mark on the first line only, so the rest of the paragraph stays as it is.
    fn callout(&self, paragraph: Range<usize>) -> Option<(Range<usize>, String)> {
        let text = &self.body[paragraph.clone()];
        let (rest, kind) = CALLOUTS.iter().find_map(|(mark, kind)| Some((text.strip_prefix(mark)?, kind)))?;
        // mdBook adds a label of its own.
        let labels = ["**Note:** ", "**Note** ", "**Warning:** ", "**Warning** "];
        let rest = labels.iter().find_map(|label| rest.strip_prefix(label)).unwrap_or(rest);
        let before = &self.body[..paragraph.start];
        let indent = " ".repeat(before.len() - before.rfind('\n').map_or(0, |newline| newline + 1));
        Some((paragraph.start..paragraph.end - rest.len(), format!("> [!{kind}]\n{indent}> ")))
    }
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES)
}

fn first_heading(markdown: &str) -> Option<String> {
    let heading = parse(markdown)
        .skip_while(|event| !matches!(event, Event::Start(Tag::Heading { .. })))
        .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = heading.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        _ => None,
    });
    words.reduce(|title, more| title + &more)
}
