//! Which pages the site has, and in what order.

use anyhow::{Result, ensure};

use super::page::Page;
use crate::repo::Repo;

const HOME: &str = "README.md";
const ARCHITECTURE: &str = "ARCHITECTURE.md";
const PROVIDER: &str = "generated/docs/index.md";

/// The sidebar's groups, each with the folder that fills it.
const GROUPS: [(&str, &str); 8] = [
    ("Guides", "generated/docs/guides"),
    ("Resources", "generated/docs/resources"),
    ("Data sources", "generated/docs/data-sources"),
    ("Ephemeral resources", "generated/docs/ephemeral-resources"),
    ("List resources", "generated/docs/list-resources"),
    ("Actions", "generated/docs/actions"),
    ("Functions", "generated/docs/functions"),
    ("Manual", "docs"),
];

pub struct Contents {
    opening: Vec<Page>,
    groups: Vec<(&'static str, Vec<Page>)>,
}

impl Contents {
    pub fn read(repo: &Repo) -> Result<Self> {
        ensure!(repo.sh.path_exists(PROVIDER), "there is no {PROVIDER}: run `generate` first");
        let opening = [HOME, PROVIDER].into_iter().filter(|path| repo.sh.path_exists(path));
        let opening: Vec<_> = opening.map(|path| Page::read(repo, path)).collect::<Result<_>>()?;
        // Pages come in the order in which the opening pages link to them, and then by name.
        let linked: Vec<_> = opening.iter().flat_map(Page::linked_paths).collect();

        let mut groups = Vec::new();
        for (title, folder) in GROUPS.into_iter().filter(|(_, folder)| repo.sh.path_exists(folder)) {
            let files = repo.sh.read_dir(folder)?;
            let names = files.iter().filter_map(|file| file.file_name()?.to_str());
            let mut paths: Vec<_> =
                names.filter(|it| it.ends_with(".md")).map(|it| format!("{folder}/{it}")).collect();
            if folder == "docs" && repo.sh.path_exists(ARCHITECTURE) {
                paths.push(ARCHITECTURE.to_owned());
            }
            if folder == "docs" || folder.ends_with("guides") {
                paths.sort_by_key(|path| linked.iter().position(|it| it == path).unwrap_or(usize::MAX));
            }
            if !paths.is_empty() {
                groups.push((title, paths.iter().map(|path| Page::read(repo, path)).collect::<Result<_>>()?));
            }
        }
        Ok(Self { opening, groups })
    }

    /// That of the first page.
    pub fn title(&self) -> &str {
        &self.opening[0].title
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.opening.iter().chain(self.groups.iter().flat_map(|(_, pages)| pages))
    }

    /// The page that a link to this file or folder of the repository leads to.
    pub fn page(&self, path: &str) -> Option<&Page> {
        self.pages().find(|page| page.path == path || page.path.strip_suffix("/index.md") == Some(path))
    }

    /// mdBook's `SUMMARY.md`.
    pub fn summary(&self) -> String {
        let link = |page: &Page| {
            let title = page.title.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
            format!("[{title}](<{}>)\n", page.site_path())
        };
        let mut summary: String = self.opening.iter().map(link).collect();
        for (title, pages) in &self.groups {
            summary += &format!("\n# {title}\n\n");
            summary.extend(pages.iter().map(|page| format!("- {}", link(page))));
        }
        format!("# Summary\n\n{summary}")
    }
}
