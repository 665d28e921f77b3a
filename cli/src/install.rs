//! `tfsmith install` and `tfsmith uninstall`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use tfsmith::Source;
use tfsmith::cli::Folder;
use tfsmith::inputs::PROVIDER_FILE;
use tfsmith_mirror::Mirror;
use walkdir::WalkDir;

use crate::interpreted::{self, LINK_FILE, Link};

/// Installs a provider that needs no build, and that follows each edit of the document and the overrides
#[derive(Args)]
pub struct Install {
    #[command(flatten)]
    place: Place,
}

/// Removes what `install` installed from these overrides
#[derive(Args)]
pub struct Uninstall {
    #[command(flatten)]
    place: Place,
}

#[derive(Args)]
struct Place {
    /// A filesystem mirror [default: one that Terraform and OpenTofu search without any setting]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    overrides: Folder,
}

impl Install {
    pub fn run(self, root: &Path) -> Result<()> {
        let overrides = self.place.overrides.path(root);
        let model = interpreted::load(&overrides)?;
        interpreted::require_no_rust(&model)?;
        let (link, mirror) = (Link::new(&overrides, &model)?, Mirror::at_or_default(self.place.dir)?);
        link.install(&mirror)?;
        println!(
            "{}\n{}Each run reads {} anew, so an edit needs no reinstall.",
            model.summary(),
            mirror.installed_notice(link.package()),
            link.overrides.display()
        );
        Ok(())
    }
}

impl Uninstall {
    /// Goes by the links, since the overrides may since have changed their version, or may not load at all.
    pub fn run(self, root: &Path) -> Result<()> {
        let overrides = self.place.overrides.path(root);
        let overrides = overrides.canonicalize().with_context(|| overrides.display().to_string())?;
        let mirror = Mirror::at_or_default(self.place.dir)?;
        let files = WalkDir::new(&mirror.root).into_iter().flatten().filter(|it| it.file_name() == LINK_FILE);
        let links = files.filter_map(|file| Link::read(file.path()).ok());
        let source = declared_source(&overrides);
        let has_moved_here = |link: &Link| source.as_ref() == Some(&link.source) && !link.overrides.exists();
        let links: BTreeSet<_> =
            links.filter(|link| link.overrides == overrides || has_moved_here(link)).collect();
        ensure!(
            !links.is_empty(),
            "nothing in {} was installed from {}",
            mirror.root.display(),
            overrides.display()
        );
        for link in &links {
            mirror.remove(link.package())?;
        }
        links.iter().for_each(|link| print!("{}", mirror.removed_notice(link.package())));
        Ok(())
    }
}

fn declared_source(overrides: &Path) -> Option<String> {
    let provider = Source::read(&overrides.join(PROVIDER_FILE)).ok()?.parse().ok()?;
    provider["source"].as_str().map(str::to_owned)
}
