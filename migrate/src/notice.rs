//! What a migration has to say, and about which place.

use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Notice {
    pub level: Level,
    pub path: PathBuf,
    pub line: Option<usize>,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Something was decided that the diff alone would not explain.
    Note,
    /// Something is left for a person to do.
    Action,
    /// Nothing may be written.
    Error,
}

impl Notice {
    /// About a whole file or folder.
    pub(crate) fn new(level: Level, path: &Path, message: impl fmt::Display) -> Self {
        Self { level, path: path.to_owned(), line: None, message: message.to_string() }
    }

    pub(crate) fn error(path: &Path, message: impl fmt::Display) -> Self {
        Self::new(Level::Error, path, message)
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(out, "{}{line}: {}", self.path.display(), self.message)
    }
}
