//! One Markdown file, and the edits that turn GitHub's and the registries' dialects into mdBook's.

use std::ops::Range;

use anyhow::{Context, Result};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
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
    /// From the front matter, which only the registry's pages have.
    pub description: String,
    /// Without front matter.
    pub body: String,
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
    #[serde(default)]
    description: String,
}

impl Page {
    pub fn read(repo: &Repo, path: &str) -> Result<Self> {
        let text = repo.sh.read_file(path)?.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let (front, body) = match text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")) {
            Some((yaml, body)) => (serde_yaml::from_str(yaml).with_context(|| path.to_owned())?, body),
            None => (FrontMatter::default(), text.as_str()),
        };
        // A guide's `page_title` is its label. A reference page's adds the provider's name.
        let label = front.page_title.filter(|_| path.contains("/guides/"));
        let title =
            label.or_else(|| first_heading(body)).with_context(|| format!("{path} has no heading"))?;
        Ok(Self { path: path.to_owned(), title, description: front.description, body: body.to_owned() })
    }

    /// The Markdown files in a folder, by name. There are none if it doesn't exist.
    pub fn read_folder(repo: &Repo, folder: &str) -> Result<Vec<Self>> {
        let files = if repo.sh.path_exists(folder) { repo.sh.read_dir(folder)? } else { Vec::new() };
        let names = files.iter().filter_map(|file| file.file_name()?.to_str());
        names.filter(|it| it.ends_with(".md")).map(|it| Self::read(repo, &format!("{folder}/{it}"))).collect()
    }

    /// Where the page's Markdown goes in the book.
    pub fn site_path(&self) -> String {
        match self.path.strip_prefix("generated/docs/") {
            Some(rest) => format!("provider/{rest}"),
            None => self.path.replace("README.md", "index.md"),
        }
    }

    pub fn html_path(&self) -> String {
        format!("{}html", self.site_path().trim_end_matches("md"))
    }

    /// A link to it, from a page at the root of the book.
    pub fn link(&self) -> String {
        format!("[{}](<{}>)", escaped(&self.title), self.site_path())
    }

    /// Each second-level heading, with the files that the tables below it link to.
    pub fn tables_of_links(&self) -> Vec<(String, Vec<String>)> {
        let mut sections: Vec<(String, Vec<String>)> = Vec::new();
        let (mut events, mut is_in_table) = (parse(&self.body), false);
        while let Some(event) = events.next() {
            match (event, sections.last_mut()) {
                (Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }), _) => {
                    sections.push((heading_text(&mut events).unwrap_or_default(), Vec::new()));
                }
                (Event::Start(Tag::Table(_)), _) => is_in_table = true,
                (Event::End(TagEnd::Table), _) => is_in_table = false,
                (Event::Start(Tag::Link { dest_url, .. }), Some((_, paths))) if is_in_table => {
                    paths.extend(Link::resolve(&self.path, &dest_url).map(|link| link.path));
                }
                _ => {}
            }
        }
        sections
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

/// Text that stays text in Markdown.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.trim().chars() {
        if "\\[]<|`*&".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character == '\n' { ' ' } else { character });
    }
    escaped
}

fn first_heading(markdown: &str) -> Option<String> {
    heading_text(parse(markdown).skip_while(|event| !matches!(event, Event::Start(Tag::Heading { .. }))))
}

/// The words up to the end of the heading that `events` are in.
fn heading_text<'a>(events: impl Iterator<Item = Event<'a>>) -> Option<String> {
    let heading = events.take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = heading.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        _ => None,
    });
    words.reduce(|title, more| title + &more)
}
