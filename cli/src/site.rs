//! `tfsmith docs`: the manual and the registry pages as one mdBook site.

mod addresses;
mod contents;
mod links;
mod page;
mod reference;

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use tfsmith_terraform::tools;
use xshell::cmd;

use self::contents::Contents;
use crate::repo::Repo;

const MDBOOK_VERSION: &str = "0.5.2";

/// mdBook's settings and the theme. A file in [`OWN_THEME`] joins them, or replaces the one of its name.
const THEME: [(&str, &str); 5] = [
    ("book.toml", include_str!("../../templates/site/book.toml")),
    ("hcl.js", include_str!("../../templates/site/hcl.js")),
    ("search.js", include_str!("../../templates/site/search.js")),
    ("site.css", include_str!("../../templates/site/site.css")),
    ("tables.js", include_str!("../../templates/site/tables.js")),
];
const OWN_THEME: &str = "docs/site";

/// Builds the searchable docs site in target/site/html, and fails on a broken link
#[derive(clap::Args)]
pub struct Docs {
    /// Then serve it on this machine.
    #[arg(long)]
    serve: bool,
    #[arg(long, default_value_t = 3000, requires = "serve")]
    port: u16,
    /// Where the repository's files can be browsed. Without it, a link to a source file is plain text.
    #[arg(long, value_name = "URL")]
    source_url: Option<String>,
    /// The path under which the site will be served, such as /acme. Only the 404 page depends on it.
    #[arg(long, value_name = "PATH")]
    base_path: Option<String>,
}

impl Docs {
    pub fn run(self, repo: &Repo) -> Result<()> {
        let (sh, site) = (&repo.sh, repo.output("site"));
        sh.remove_path(&site)?;
        sh.create_dir(&site)?;
        THEME.iter().try_for_each(|(name, text)| sh.write_file(site.join(name), text))?;
        if sh.path_exists(OWN_THEME) {
            sh.read_dir(OWN_THEME)?.iter().try_for_each(|file| sh.copy_file(file, &site))?;
        }

        let contents = Contents::read(repo)?;
        sh.write_file(site.join("src/SUMMARY.md"), contents.summary())?;
        sh.write_file(site.join("addresses.js"), addresses::script(&contents)?)?;
        let mut broken = Vec::new();
        for page in contents.pages() {
            let staged = page.stage(repo, &contents, self.source_url.as_deref());
            sh.write_file(site.join("src").join(page.site_path()), staged.markdown)?;
            for image in staged.images {
                sh.write_file(site.join("src").join(&image), sh.read_binary_file(&image)?)?;
            }
            broken.extend(staged.broken);
        }

        let mdbook = mdbook()?;
        if !sh.path_exists(format!("{OWN_THEME}/book.toml")) {
            sh.set_var("MDBOOK_BOOK__TITLE", serde_json::to_string(contents.title())?);
        }
        if let Some(path) = &self.base_path {
            let steps = path.split('/').filter(|step| !step.is_empty());
            let url = steps.fold("/".to_owned(), |url, step| format!("{url}{step}/"));
            sh.set_var("MDBOOK_OUTPUT__HTML__SITE_URL", serde_json::to_string(&url)?);
        }
        cmd!(sh, "{mdbook} build {site}").quiet().env("MDBOOK_LOG", "warn").run()?;
        let html = site.join("html");
        broken.extend(links::broken(&html, &contents)?);
        ensure!(broken.is_empty(), "broken links:\n  {}", broken.join("\n  "));
        println!("{} pages in {}", contents.pages().count(), html.display());

        if self.serve {
            let port = self.port.to_string();
            cmd!(sh, "{mdbook} serve {site} --hostname 127.0.0.1 --port {port}").quiet().run()?;
        }
        Ok(())
    }
}

/// mdBook is a program of its own, so that only those who build a site have to get it.
fn mdbook() -> Result<PathBuf> {
    let folder = tools::once(&format!("mdbook-{MDBOOK_VERSION}"), |folder| {
        if tools::on_path("micromamba").is_some() {
            return tools::from_conda_forge(&format!("mdbook={MDBOOK_VERSION}"), folder);
        }
        let install = ["install", "mdbook", "--locked", "--version", MDBOOK_VERSION, "--root"];
        tools::run(tools::cargo().args(install).arg(folder))
    })?;
    Ok(folder.join("bin").join(format!("mdbook{EXE_SUFFIX}")))
}
