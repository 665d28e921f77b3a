//! The changed files: checked, shown as a diff, and written all or none.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs};

use similar::TextDiff;
use tempfile::{NamedTempFile, TempPath};

use crate::scope::Context;
use crate::source::Source;
use crate::{Migration, Notice};

#[derive(Debug)]
pub struct Change {
    pub path: PathBuf,
    pub before: String,
    pub after: String,
}

/// Adds a file's new text to `changes`, which goes by real paths since modules may share a file by links.
pub(crate) fn record(
    context: &Context,
    changes: &mut BTreeMap<PathBuf, Change>,
    source: &Source,
    after: String,
) {
    let path = &source.path;
    if after != source.raw
        && let Err(error) = Source::parse(path, after.clone())
    {
        return context.report(Notice::error(
            path,
            format!("The rewritten file would be broken, so it needs migrating by hand. {}", error.message),
        ));
    }
    let real = path.canonicalize().unwrap_or_else(|_| path.clone());
    let first = changes.entry(real).or_insert_with(|| Change {
        path: path.clone(),
        before: source.raw.clone(),
        after: after.clone(),
    });
    if first.after != after {
        let other = first.path.display();
        context.report(Notice::error(
            path,
            format!(
                "This is the same file as {other}, which needs other changes. Replace the link with a copy."
            ),
        ));
    }
}

impl Migration {
    /// Writes every new text beside its file before it replaces any, and undoes the rest if one fails.
    pub fn write(&self) -> Result<(), Notice> {
        let staged = self.changes.iter().map(|change| {
            change.stage(&change.before, &change.after).map_err(|error| change.failure(&error))
        });
        for (index, (copy, real)) in staged.collect::<Result<Vec<_>, _>>()?.into_iter().enumerate() {
            if let Err(error) = copy.persist(real) {
                for done in &self.changes[..index] {
                    let undo = done
                        .stage(&done.after, &done.before)
                        .and_then(|(copy, real)| Ok(copy.persist(real)?));
                    undo.map_err(|error| {
                        Notice::error(
                            &done.path,
                            format!("Some files were changed, and this one can't be changed back: {error}"),
                        )
                    })?;
                }
                return Err(self.changes[index].failure(&error.error));
            }
        }
        Ok(())
    }
}

impl Change {
    /// A copy that holds `text`, and the file that it is to replace.
    fn stage(&self, expected: &str, text: &str) -> io::Result<(TempPath, PathBuf)> {
        let real = self.path.canonicalize()?;
        let permissions = fs::metadata(&real)?.permissions();
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        if fs::read(&real)? != expected.as_bytes() {
            return Err(io::Error::other("it has changed since it was read"));
        }
        let mut copy = NamedTempFile::new_in(real.parent().unwrap_or(Path::new(".")))?;
        copy.write_all(text.as_bytes())?;
        copy.as_file().set_permissions(permissions)?;
        Ok((copy.into_temp_path(), real))
    }

    fn failure(&self, error: &io::Error) -> Notice {
        Notice::error(&self.path, format!("This can't be written: {error}. No file was changed."))
    }
}

/// A unified diff.
impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Finding the shortest diff of a huge file is quadratic. A longer one is as correct.
        let diff =
            TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&self.before, &self.after);
        let path = self.path.to_string_lossy();
        diff.unified_diff().header(&path, &path).fmt(out)
    }
}
