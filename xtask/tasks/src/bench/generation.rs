//! The generator beside openapi-generator, and what a maintainer waits for.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Instant, SystemTime};

use anyhow::Result;
use xshell::cmd;

use super::Rig;
use super::measure::{Usage, medians, milliseconds_since};
use super::report::{Row, Second, Target};
use crate::repo::Repo;

pub fn measure(rig: &Rig, spec: &Path, peer: Option<PathBuf>) -> Result<Vec<Row>> {
    let ours: &[&str] = &["generate", "--spec", "--out"];
    let theirs: &[&str] = &["generate", "-g", "terraform-provider", "--skip-validate-spec", "-i", "-o"];
    let mut generators = vec![(rig.generator.clone(), ours)];
    generators.extend(peer.map(|peer| (peer, theirs)));

    // The last two flags take the document and an empty folder, so that every output is written each time.
    let usages = medians(rig.runs, &generators, |(program, args)| {
        let out = tempfile::tempdir()?;
        let (reads, writes) = args.split_at(args.len() - 1);
        let mut command = Command::new(program);
        rig.usage(command.args(reads).arg(spec).args(writes).arg(out.path().join("out")))
    })?;

    rig.repo.require_fresh()?;
    let before = modification_times(rig.repo)?;
    let warm = medians(rig.runs, &[()], |()| {
        let start = Instant::now();
        tfsmith_harness::Run::capture(rig.repo.cargo().args(["xtask", "generate"]))?.check()?;
        Ok(Usage { wall_ms: milliseconds_since(start), ..Usage::default() })
    })?;
    let touched =
        before.iter().zip(modification_times(rig.repo)?).filter(|(before, after)| *before != after).count();

    let alone =
        |name: &str, first, target| Row { name: name.to_owned(), first, second: Second::Nothing, target };
    Ok(vec![
        Row::compare("Generate everything, wall ms", &usages, |it| it.wall_ms, Target::RatioAtLeast(40.0)),
        Row::compare("Generate everything, peak MiB", &usages, |it| it.peak_mib, Target::RatioAtLeast(5.0)),
        alone("Warm `cargo xtask generate`, wall ms", warm[0].wall_ms, Target::None),
        alone("Files that it touches, for Cargo to recompile", touched as f64, Target::FirstAtMost(0.0)),
    ])
}

fn modification_times(repo: &Repo) -> Result<Vec<SystemTime>> {
    let files = cmd!(repo.sh, "git ls-files generated").read()?;
    files.lines().map(|file| Ok(repo.root.join(file).metadata()?.modified()?)).collect()
}
