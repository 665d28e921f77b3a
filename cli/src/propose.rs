//! `tfsmith propose`: a branch and a pull request that bring in the published OpenAPI document.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use tempfile::TempPath;
use xshell::cmd;

use crate::repo::Repo;

const BRANCH: &str = "api-update";

/// GitHub refuses a description of more than 65,536 characters.
const DESCRIPTION_LIMIT: usize = 60_000;

/// If the published API has changed, commits it and its regenerated provider on the branch api-update
#[derive(clap::Args)]
pub struct Propose {
    /// Where the document is published, if not where `pull` looks.
    #[arg(long, value_name = "URL")]
    from: Option<String>,
    /// Also push the branch to origin, and open a pull request with `gh`.
    #[arg(long)]
    publish: bool,
}

impl Propose {
    pub fn run(self, repo: &Repo) -> Result<()> {
        let sh = &repo.sh;
        repo.require_committed(&[])?;
        let spec = repo.overrides().join(repo.declared()?.spec.context("provider.yaml names no `spec`")?);
        let base = copy_beside(&spec)?;
        let from = self.from.iter().flat_map(|url| ["--spec", url]);
        let pulled = repo.tfsmith()?.arg("pull").args(from).read()?;

        let diff = |args: &[&str]| -> Result<(String, bool)> {
            let diff = repo.tfsmith()?.arg("diff").arg("--base").arg(&base).arg("--spec").arg(&spec);
            let output = diff.args(args).ignore_status().output()?;
            match output.status.code() {
                Some(code @ (0 | 2)) if !output.stdout.is_empty() => {
                    Ok((String::from_utf8(output.stdout)?, code == 2))
                }
                _ => bail!("`diff` failed:\n{}", String::from_utf8_lossy(&output.stderr)),
            }
        };
        let report: serde_json::Value = serde_json::from_str(&diff(&["--json"])?.0)?;
        if report["changes"].as_array().context("`diff --json` has no list of changes")?.is_empty() {
            println!("The API has not changed.");
            return Ok(cmd!(sh, "git restore .").quiet().run()?);
        }

        let (changes, breaks) = diff(&[])?;
        base.close()?;
        let generated = repo.tfsmith()?.arg("generate").ignore_status().output()?;
        let outcome = if generated.status.success() {
            "generated/ is up to date on this branch.".to_owned()
        } else {
            let errors = String::from_utf8_lossy(&generated.stderr);
            format!("`generate` needs the overrides changed:\n\n{}", indented(&errors))
        };
        let description = format!("{changes}\n## Regeneration\n\n{outcome}\n\n{}\n", indented(&pulled));
        println!("{description}");

        let title = if breaks { "Follow breaking changes in the API" } else { "Follow changes in the API" };
        cmd!(sh, "git switch --quiet --force-create {BRANCH}").run()?;
        cmd!(sh, "git add --all").run()?;
        cmd!(sh, "git commit --quiet --message {title}").run()?;
        if self.publish {
            publish(repo, title, &description)?;
        }
        Ok(())
    }
}

/// In the same folder, so that the copy finds the files that the document refers to.
fn copy_beside(document: &Path) -> Result<TempPath> {
    let (folder, name) = document.parent().zip(document.file_name()).context("`spec` names no file")?;
    let copy = tempfile::Builder::new().suffix(name).tempfile_in(folder)?.into_temp_path();
    fs::copy(document, &copy).with_context(|| format!("can't read {}", document.display()))?;
    Ok(copy)
}

fn publish(repo: &Repo, title: &str, description: &str) -> Result<()> {
    let sh = &repo.sh;
    let mut body = description[..description.floor_char_boundary(DESCRIPTION_LIMIT)].to_owned();
    if body.len() < description.len() {
        body += "\n\nCut short. The workflow's log has the rest.";
    }
    // An open pull request may hold a maintainer's own commits, so its branch is left alone.
    let open = cmd!(sh, "gh pr list --head {BRANCH} --state open --json url --jq .[].url").read()?;
    if !open.is_empty() {
        println!("{open} is still open. Merge or close it to get a new one.");
        return Ok(());
    }
    cmd!(sh, "git push --force origin {BRANCH}").run()?;
    Ok(cmd!(sh, "gh pr create --head {BRANCH} --title {title} --body-file -").stdin(body).run()?)
}

/// A Markdown code block that no text can close.
fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}
