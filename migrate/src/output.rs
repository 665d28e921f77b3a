//! The changed files: checked, shown as a diff, and written all or none.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fmt, fs};

use similar::TextDiff;
use tempfile::{NamedTempFile, TempPath};

use crate::notice::Notice;
use crate::syntax::source::Source;

#[derive(Debug)]
pub struct Change {
    pub path: PathBuf,
    pub before: String,
    pub after: String,
}

/// The new text of every file that was read, by its real path, since modules may share a file by links.
#[derive(Default)]
pub struct Changes(BTreeMap<PathBuf, Change>);

impl Changes {
    pub fn record(&mut self, source: &Source, after: String) -> Result<(), Notice> {
        let path = &source.path;
        if after != source.raw
            && let Err(error) = Source::parse(path, after.clone())
        {
            let message = format!(
                "The rewritten file would be broken, so it needs migrating by hand. {}",
                error.message
            );
            return Err(Notice::error(path, message));
        }
        let change = || Change { path: path.clone(), before: source.raw.clone(), after: after.clone() };
        let first = self.0.entry(real_path(path)).or_insert_with(change);
        if first.after != after {
            let other = first.path.display();
            let message = format!(
                "This is the same file as {other}, which needs other changes. Replace the link with a copy."
            );
            return Err(Notice::error(path, message));
        }
        Ok(())
    }

    /// Takes from `other` the files that this has not read.
    pub fn add_other_files(&mut self, other: Self) {
        for (path, change) in other.0 {
            self.0.entry(path).or_insert(change);
        }
    }

    pub fn alters(&self, source: &Source) -> bool {
        self.0.get(&real_path(&source.path)).is_some_and(Change::is_real)
    }

    pub fn is_empty(&self) -> bool {
        !self.0.values().any(Change::is_real)
    }

    pub fn into_changed(self) -> Vec<Change> {
        self.0.into_values().filter(Change::is_real).collect()
    }
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// Writes every new text beside its file before it replaces any, and undoes the rest if one fails.
///
/// From here on a signal such as Ctrl-C no longer ends the process. It calls the writing off while no
/// file has been replaced, and after that it is too late.
pub fn write(changes: &[Change]) -> Result<(), Notice> {
    let is_interrupted = hold_signals().map_err(|error| Notice::error(Path::new("."), error))?;
    let stage = |change: &Change| {
        let staged = match is_interrupted.load(Ordering::Relaxed) {
            true => Err(io::Error::other("the run was interrupted")),
            false => change.stage(&change.before, &change.after),
        };
        staged.map_err(|error| change.failure(&error))
    };
    let staged = changes.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
    for (index, (copy, real)) in staged.into_iter().enumerate() {
        if let Err(error) = copy.persist(real) {
            changes[..index].iter().try_for_each(Change::undo)?;
            return Err(changes[index].failure(&error.error));
        }
    }
    Ok(())
}

fn hold_signals() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, flag.clone())?;
    for signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(*signal, flag.clone())?;
    }
    Ok(flag)
}

impl Change {
    fn is_real(&self) -> bool {
        self.before != self.after
    }

    /// A copy that holds `text`, and the file that it is to replace.
    fn stage(&self, expected: &str, text: &str) -> io::Result<(TempPath, PathBuf)> {
        let real = self.path.canonicalize()?;
        let metadata = fs::metadata(&real)?;
        if metadata.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        if fs::read(&real)? != expected.as_bytes() {
            return Err(io::Error::other("it has changed since it was read"));
        }
        let mut copy = NamedTempFile::new_in(real.parent().unwrap_or(Path::new(".")))?;
        copy.write_all(text.as_bytes())?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(copy.as_file(), Some(metadata.uid()), Some(metadata.gid()))
                .map_err(|error| io::Error::other(format!("its owner and group can't be kept ({error})")))?;
        }
        copy.as_file().set_permissions(metadata.permissions())?;
        Ok((copy.into_temp_path(), real))
    }

    fn undo(&self) -> Result<(), Notice> {
        let undone = self.stage(&self.after, &self.before).and_then(|(copy, real)| Ok(copy.persist(real)?));
        undone.map_err(|error| {
            Notice::error(
                &self.path,
                format!("Some files were changed, and this one can't be changed back: {error}"),
            )
        })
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
