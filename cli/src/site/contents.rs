//! Which pages the site has, and in what order.

use anyhow::{Result, ensure};

use super::page::{Page, escaped};
use super::reference::{self, Reference};
use crate::repo::Repo;

const HOME: &str = "README.md";
const ARCHITECTURE: &str = "ARCHITECTURE.md";
const GUIDES: &str = "generated/docs/guides";
const MANUAL: &str = "docs";

pub struct Contents {
    home: Option<Page>,
    guides: Vec<Page>,
    pub reference: Reference,
    /// The part of the menu for the provider's users, which the guides and the reference open.
    for_users: Part,
    other_parts: Vec<Part>,
}

/// Pages of the manual under one heading of the menu.
struct Part {
    title: String,
    pages: Vec<Page>,
}

impl Contents {
    pub fn read(repo: &Repo) -> Result<Self> {
        ensure!(
            repo.sh.path_exists(reference::INDEX),
            "there is no {}: run `generate` first",
            reference::INDEX
        );
        let if_present = |path| repo.sh.path_exists(path).then(|| Page::read(repo, path)).transpose();
        let (home, reference) = (if_present(HOME)?, Reference::read(repo)?);
        let mut guides = Page::read_folder(repo, GUIDES)?;
        let mut manual = Page::read_folder(repo, MANUAL)?;
        manual.extend(if_present(ARCHITECTURE)?);

        // Pages come in the order in which these two link to them, and then by name.
        let linked: Vec<_> =
            [&reference.index].into_iter().chain(&home).flat_map(Page::linked_paths).collect();
        sort_as(&linked, &mut guides);
        sort_as(&linked, &mut manual);

        let mut for_users = Part { title: "Provider".to_owned(), pages: Vec::new() };
        let mut other_parts = Vec::new();
        for (title, paths) in home.iter().flat_map(Page::tables_of_links) {
            let mut pages: Vec<_> = manual.extract_if(.., |page| paths.contains(&page.path)).collect();
            sort_as(&paths, &mut pages);
            if paths.iter().any(|path| path == reference::INDEX) {
                for_users.title = title;
                for_users.pages.extend(pages);
            } else {
                other_parts.push(Part { title, pages });
            }
        }
        other_parts.push(Part { title: "Manual".to_owned(), pages: manual });
        other_parts.retain(|part| !part.pages.is_empty());
        Ok(Self { home, guides, reference, for_users, other_parts })
    }

    pub fn title(&self) -> &str {
        &self.home.as_ref().unwrap_or(&self.reference.index).title
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        let manual = [&self.for_users].into_iter().chain(&self.other_parts).flat_map(|part| &part.pages);
        self.home.iter().chain(&self.guides).chain(self.reference.pages()).chain(manual)
    }

    /// The page that a link to this file or folder of the repository leads to.
    pub fn page(&self, path: &str) -> Option<&Page> {
        self.pages().find(|page| page.path == path || page.path.strip_suffix("/index.md") == Some(path))
    }

    /// mdBook's `SUMMARY.md`.
    pub fn summary(&self) -> String {
        let heading = |part: &Part| format!("\n# {}\n\n", escaped(&part.title));
        let list =
            |pages: &[Page]| pages.iter().map(|page| format!("- {}\n", page.link())).collect::<String>();

        let mut summary = "# Summary\n\n".to_owned();
        summary.extend(self.home.iter().map(|home| home.link() + "\n"));
        summary.extend([heading(&self.for_users), list(&self.guides), self.reference.menu()]);
        summary += &list(&self.for_users.pages);
        summary.extend(self.other_parts.iter().flat_map(|part| [heading(part), list(&part.pages)]));
        summary
    }
}

fn sort_as(paths: &[String], pages: &mut [Page]) {
    pages.sort_by_key(|page| paths.iter().position(|path| *path == page.path).unwrap_or(usize::MAX));
}
