//! What `generate` has to say that stops nothing, less what the maintainer has already read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::lower::prose;
use crate::{Problem, Source, output};

const FILE: &str = "acknowledged.txt";
const HEADING: &str =
    "# Notes that `generate` no longer prints. `generate --acknowledge` writes this file.\n";
/// More than this would bury the result.
const SHOWN: usize = 20;

pub struct Notes {
    path: PathBuf,
    all: BTreeSet<&'static str>,
    unread: Vec<&'static str>,
}

impl Notes {
    pub fn new(overrides: &Path, notes: &[String]) -> Result<Self, Problem> {
        let path = overrides.join(FILE);
        let text = if path.exists() { Source::read(&path)?.text } else { String::new() };
        let read: BTreeSet<_> = text.lines().map(str::trim).collect();
        let all: BTreeSet<_> = notes.iter().map(|note| prose(note)).collect();
        let unread = all.iter().copied().filter(|note| !read.contains(note)).collect();
        Ok(Self { path, all, unread })
    }

    /// Records today's notes as read, and forgets those that no longer arise.
    pub fn acknowledge(&self) -> Result<(), Problem> {
        let lines: String = self.all.iter().flat_map(|note| [note, "\n"]).collect();
        output::replace(&self.path, &format!("{HEADING}{lines}"))
    }

    /// Nothing, if all have been read.
    pub fn unread(&self) -> String {
        let mut text: String = self.unread.iter().take(SHOWN).map(|note| format!("note: {note}\n")).collect();
        if self.unread.len() > SHOWN {
            text += &format!("note: and {} more\n", self.unread.len() - SHOWN);
        }
        if !text.is_empty() {
            text += &format!("help: `--acknowledge` moves them all to {}\n", self.path.display());
        }
        text
    }
}
