//! `tfsmith release`: the release commit, its tag and the GitHub release.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use xshell::cmd;

use crate::dist::seal::{Signing, seal};
use crate::repo::Repo;

/// Commits and tags the version in overrides/provider.yaml, whose zips are in target/dist
#[derive(clap::Args)]
pub struct Release {
    #[command(flatten)]
    signing: Signing,
    /// Also push the branch and the tag to origin, and publish the GitHub release with `gh`. If that fails, run it again
    #[arg(long, requires = "key")]
    publish: bool,
}

impl Release {
    pub fn run(self, repo: &Repo) -> Result<()> {
        let declared = repo.declared()?;
        let tag = format!("v{}", declared.version);
        let is_tagged = !cmd!(repo.sh, "git tag --list {tag}").read()?.is_empty();
        ensure!(!is_tagged || self.publish && was_made_from_head(repo, &tag)?, already_released(&tag));
        repo.require_committed(&["generated"])?;
        repo.require_fresh()?;
        let assets = seal(repo, declared.package(), &self.signing)?;
        if !is_tagged {
            commit_and_tag(repo, &tag)?;
        }
        if self.publish {
            push(repo, &tag)?;
            publish(repo, &tag, &assets)?;
        }
        Ok(())
    }
}

fn already_released(tag: &str) -> String {
    format!("{tag} is already released: raise `version` in overrides/provider.yaml")
}

/// `HEAD` is the release commit where an attempt was made, and its parent in the new checkout of a rerun workflow.
fn was_made_from_head(repo: &Repo, tag: &str) -> Result<bool> {
    let head = cmd!(repo.sh, "git rev-parse HEAD").read()?;
    let ancestors =
        cmd!(repo.sh, "git rev-list --first-parent --skip=1 --max-count=2 refs/tags/{tag}").read()?;
    Ok(ancestors.lines().any(|commit| commit == head))
}

fn commit_and_tag(repo: &Repo, tag: &str) -> Result<()> {
    let (sh, subject) = (&repo.sh, format!("Release {tag}"));
    tfsmith::baseline::record(&repo.overrides())?;
    cmd!(sh, "git add --all").run()?;
    cmd!(sh, "git commit --quiet --allow-empty --message {subject}").run()?;
    let commit = commit_registry_docs(repo, tag)?;
    Ok(cmd!(sh, "git tag --annotate --message {subject} {tag} {commit}").run()?)
}

/// The registries read `docs/` at the tag. That copy goes in a child of `HEAD`, so no branch holds it twice.
fn commit_registry_docs(repo: &Repo, tag: &str) -> Result<String> {
    let sh = &repo.sh;
    let scratch = tempfile::tempdir()?;
    let _index = sh.push_env("GIT_INDEX_FILE", scratch.path().join("index"));
    cmd!(sh, "git read-tree HEAD").run()?;
    cmd!(sh, "git read-tree --prefix=docs/ HEAD:generated/docs").run()?;
    let tree = cmd!(sh, "git write-tree").read()?;
    let subject = format!("Add the registry's pages for {tag}");
    Ok(cmd!(sh, "git commit-tree -p HEAD -m {subject} {tree}").read()?)
}

/// The branch and the tag go together, so a tag on origin means that both are there.
fn push(repo: &Repo, tag: &str) -> Result<()> {
    if cmd!(repo.sh, "git ls-remote origin refs/tags/{tag}").read()?.is_empty() {
        cmd!(repo.sh, "git push --atomic origin HEAD refs/tags/{tag}").run()?;
    }
    Ok(())
}

/// The release is a draft until it has every file, so that no registry and no lock file sees a part of it.
fn publish(repo: &Repo, tag: &str, assets: &[PathBuf]) -> Result<()> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Listed {
        tag_name: String,
        is_draft: bool,
    }
    let sh = &repo.sh;
    let listed = cmd!(sh, "gh release list --limit 1000 --json tagName,isDraft").read()?;
    match serde_json::from_str::<Vec<Listed>>(&listed)?.into_iter().find(|it| it.tag_name == tag) {
        Some(Listed { is_draft: false, .. }) => bail!(already_released(tag)),
        Some(_) => {}
        None => {
            let prerelease = tag.contains('-').then_some("--prerelease");
            cmd!(sh, "gh release create {tag} --draft --verify-tag --generate-notes {prerelease...}")
                .run()?;
        }
    }
    cmd!(sh, "gh release upload {tag} --clobber {assets...}").run()?;
    Ok(cmd!(sh, "gh release edit {tag} --draft=false").run()?)
}
