//! The registry's pages for the provider and its types, with an overview of each kind of type.

use anyhow::Result;

use super::page::{Page, escaped};
use crate::repo::Repo;

pub const INDEX: &str = "generated/docs/index.md";

/// Each kind's folder, the title of its overview, and the word for one.
const KINDS: [(&str, &str, &str); 6] = [
    ("resources", "Resources", "resource"),
    ("data-sources", "Data sources", "data source"),
    ("ephemeral-resources", "Ephemeral resources", "ephemeral resource"),
    ("list-resources", "List resources", "list resource"),
    ("actions", "Actions", "action"),
    ("functions", "Functions", "function"),
];

pub struct Reference {
    pub index: Page,
    kinds: Vec<Kind>,
}

struct Kind {
    overview: Page,
    types: Vec<Type>,
}

pub struct Type {
    pub name: String,
    is_deprecated: bool,
    pub page: Page,
}

impl Reference {
    pub fn read(repo: &Repo) -> Result<Self> {
        let mut kinds = Vec::new();
        for (folder, title, noun) in KINDS {
            let pages = Page::read_folder(repo, &format!("generated/docs/{folder}"))?;
            let mut types: Vec<_> = pages.into_iter().map(|page| Type::new(page, noun)).collect();
            types.sort_by_key(|it| (it.is_deprecated, it.name.clone()));
            if !types.is_empty() {
                kinds.push(Kind { overview: overview(folder, title, &types), types });
            }
        }
        Ok(Self { index: Page::read(repo, INDEX)?, kinds })
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.kinds.iter().flat_map(|kind| &kind.types)
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        let overviews = self.kinds.iter().map(|kind| &kind.overview);
        [&self.index].into_iter().chain(overviews).chain(self.types().map(|it| &it.page))
    }

    /// Its lines of `SUMMARY.md`: one entry, which unfolds.
    pub fn menu(&self) -> String {
        let mut menu = format!("- [Reference](<{}>)\n", self.index.site_path());
        for Kind { overview, types } in &self.kinds {
            menu += &format!("  - {}\n", overview.link());
            menu.extend(types.iter().map(|it| format!("    - {}\n", it.page.link())));
        }
        menu
    }
}

impl Type {
    /// A resource and its data source share a name, so the title says which this is.
    fn new(page: Page, noun: &str) -> Self {
        let name = page.title.split(" (").next().unwrap_or_default().to_owned();
        let is_deprecated = page.body.lines().any(|line| line.starts_with("!> **Deprecated"));
        let title = format!("{name} ({noun}{})", if is_deprecated { ", deprecated" } else { "" });
        Self { name, is_deprecated, page: Page { title, ..page } }
    }
}

fn overview(folder: &str, title: &str, types: &[Type]) -> Page {
    let mut body = format!("# {title}\n\n| Type | What it is |\n|---|---|\n");
    for Type { name, is_deprecated, page } in types {
        let mark = if *is_deprecated { "**Deprecated.** " } else { "" };
        body +=
            &format!("| [{}](</{}>) | {mark}{} |\n", escaped(name), page.path, escaped(&page.description));
    }
    Page {
        path: format!("generated/docs/{folder}.md"),
        title: title.to_owned(),
        description: String::new(),
        body,
    }
}
