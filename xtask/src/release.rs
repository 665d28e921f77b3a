//! `cargo xtask release`: the release commit, its tag and the GitHub release.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::dist::{self, Signing};
use crate::repo::Repo;

/// Commit and tag the version in overrides/provider.yaml, whose zips are in target/dist.
#[derive(clap::Args)]
pub struct Release {
    #[command(flatten)]
    signing: Signing,
    /// Also push the branch and the tag to origin, and create the GitHub release with `gh`.
    #[arg(long, requires = "key")]
    publish: bool,
}

impl Release {
    pub fn run(self, repo: &Repo) -> Result<()> {
        let sh = &repo.sh;
        let plugin = repo.plugin(&repo.root)?;
        let tag = format!("v{}", plugin.version);

        let taken = cmd!(sh, "git tag --list {tag}").read()?;
        ensure!(taken.is_empty(), "{tag} is already released: raise `version` in overrides/provider.yaml");
        repo.require_committed(&["generated"])?;
        repo.require_fresh()?;
        let assets = dist::seal(repo, &plugin, &self.signing)?;
        tfsmith::baseline::record(&repo.root.join("overrides"))?;

        let subject = format!("Release {tag}");
        cmd!(sh, "git add --all").run()?;
        cmd!(sh, "git commit --quiet --allow-empty --message {subject}").run()?;
        let commit = commit_registry_docs(repo, &tag)?;
        cmd!(sh, "git tag --annotate --message {subject} {tag} {commit}").run()?;

        if self.publish {
            let prerelease = plugin.version.contains('-').then_some("--prerelease");
            cmd!(sh, "git push --atomic origin HEAD refs/tags/{tag}").run()?;
            cmd!(sh, "gh release create {tag} --verify-tag --generate-notes {prerelease...} {assets...}")
                .run()?;
        }
        Ok(())
    }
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
