//! Compares files in memory with a folder, and writes only what differs.

mod transaction;

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use tfsmith_document::{Problem, Problems};

pub use self::transaction::Transaction;
use self::transaction::failure;
use crate::emit::{Files, MARK};

/// Lists what the generator wrote, which is all that it will ever remove.
const MANIFEST: &str = ".tfsmith-files";

pub struct Changes {
    folder: PathBuf,
    /// By path, the text on disk and the text that belongs there.
    differing: BTreeMap<String, (Option<String>, Option<String>)>,
    unchanged: usize,
}

impl Changes {
    pub fn between(folder: &Path, mut files: Files) -> Result<Self, Problems> {
        let read = |name: &str| match fs::read(folder.join(name)) {
            Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(failure(&folder.join(name), &error)),
        };
        let manifest = read(MANIFEST)?.unwrap_or_default();
        let is_inside =
            |name: &&str| Path::new(name).components().all(|step| matches!(step, Component::Normal(_)));
        let written: BTreeSet<_> = manifest
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .filter(is_inside)
            .collect();
        let listing: String = files.keys().flat_map(|name| [name, "\n"]).collect();
        files.insert(MANIFEST.to_owned(), format!("# {MARK}\n{listing}"));

        let mut changes = Self { folder: folder.to_owned(), differing: BTreeMap::new(), unchanged: 0 };
        for orphan in written.iter().filter(|name| !files.contains_key(**name)) {
            changes.differing.extend(read(orphan)?.map(|text| (orphan.to_string(), (Some(text), None))));
        }
        let mut foreign = Vec::new();
        for (name, wanted) in files {
            match read(&name)? {
                Some(text) if text == wanted => changes.unchanged += usize::from(name != MANIFEST),
                Some(text) if !written.contains(name.as_str()) && !text.contains(MARK) => {
                    let problem = Problem::new(
                        folder.join(name).display().to_string(),
                        "tfsmith did not write this file",
                    );
                    foreign.push(problem.with_help("move it away, or choose another `--out`"));
                }
                text => drop(changes.differing.insert(name, (text, Some(wanted)))),
            }
        }
        if foreign.is_empty() { Ok(changes) } else { Err(Problems(foreign)) }
    }

    pub fn is_empty(&self) -> bool {
        self.differing.is_empty()
    }

    pub fn diffs(&self) -> String {
        let describe = |(name, (old, new)): (&String, &(Option<String>, Option<String>))| {
            let state = match (old, new) {
                (None, _) => "missing",
                (_, None) => "orphaned",
                _ => "stale",
            };
            let [old, new] = [old, new].map(|text| text.as_deref().unwrap_or_default());
            let diff = similar::TextDiff::from_lines(old, new);
            format!(
                "{state}: {name}\n{}\n",
                diff.unified_diff().header(&format!("a/{name}"), &format!("b/{name}"))
            )
        };
        self.differing.iter().map(describe).collect()
    }

    /// Writes all of them, or leaves the output as it was.
    pub fn write(&self) -> Result<(), Problem> {
        let mut transaction = Transaction::default();
        for (name, (_, text)) in &self.differing {
            match text {
                Some(text) => transaction.replace(&self.folder.join(name), text)?,
                None => transaction.remove(&self.folder.join(name)),
            }
        }
        transaction.commit()
    }

    pub fn past_tense(&self) -> String {
        let [missing, stale, orphaned] = self.counts();
        format!("{missing} added, {stale} changed, {orphaned} removed, {} unchanged", self.unchanged)
    }

    fn counts(&self) -> [usize; 3] {
        let outputs = || self.differing.iter().filter(|(name, _)| *name != MANIFEST);
        [(false, true), (true, true), (true, false)].map(|presence| {
            outputs().filter(|(_, (old, new))| (old.is_some(), new.is_some()) == presence).count()
        })
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [missing, stale, orphaned] = self.counts();
        write!(formatter, "{stale} stale, {missing} missing, {orphaned} orphaned")
    }
}

/// Writes one file whole or not at all.
pub fn replace(path: &Path, text: &str) -> Result<(), Problem> {
    let mut transaction = Transaction::default();
    transaction.replace(path, text).and_then(|()| transaction.commit())
}

/// Like [`replace`], but fails if the file exists.
pub fn create(path: &Path, text: &str) -> Result<(), Problem> {
    let mut transaction = Transaction::default();
    transaction.create(path, text).and_then(|()| transaction.commit())
}
