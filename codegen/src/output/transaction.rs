//! Changes several files, or none of them.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use tfsmith_document::Problem;

/// New text is staged beside its place, and old files are moved aside and not deleted, until every step has worked.
/// Dropping it before that takes back what it did.
#[derive(Default)]
pub struct Transaction {
    steps: Vec<Step>,
    /// The folders that it made, outermost first.
    folders: Vec<PathBuf>,
}

struct Step {
    path: PathBuf,
    /// `None` removes the file.
    new: Option<TempPath>,
    may_exist: bool,
    old: Option<TempPath>,
    is_placed: bool,
}

impl Transaction {
    pub fn replace(&mut self, path: &Path, text: &str) -> Result<(), Problem> {
        let new = self.stage(path, text).map_err(|error| failure(path, &error))?;
        self.add(path, Some(new), true);
        Ok(())
    }

    /// Like [`replace`](Self::replace), but the commit fails if the file exists.
    pub fn create(&mut self, path: &Path, text: &str) -> Result<(), Problem> {
        let new = self.stage(path, text).map_err(|error| failure(path, &error))?;
        self.add(path, Some(new), false);
        Ok(())
    }

    pub fn remove(&mut self, path: &Path) {
        self.add(path, None, true);
    }

    pub fn commit(mut self) -> Result<(), Problem> {
        for step in &mut self.steps {
            step.take().map_err(|error| failure(&step.path, &error))?;
        }
        self.folders.clear();
        for Step { path, old, is_placed, .. } in std::mem::take(&mut self.steps) {
            drop(old);
            if !is_placed {
                // Only an empty folder can be removed, which is exactly when it should be.
                let _ = fs::remove_dir(folder_of(&path));
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, new: Option<TempPath>, may_exist: bool) {
        self.steps.push(Step { path: path.to_owned(), new, may_exist, old: None, is_placed: false });
    }

    fn stage(&mut self, path: &Path, text: &str) -> io::Result<TempPath> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> =
            folder_of(path).ancestors().take_while(is_missing).map(Path::to_owned).collect();
        self.folders.extend(missing.into_iter().rev());
        fs::create_dir_all(folder_of(path))?;
        // Opened like any other file, so that it gets the usual permissions.
        let mut file =
            tempfile::Builder::new().make_in(folder_of(path), |path| fs::File::create_new(path))?;
        file.write_all(text.as_bytes()).map(|()| file.into_temp_path())
    }
}

impl Step {
    fn take(&mut self) -> io::Result<()> {
        if self.may_exist && self.path.symlink_metadata().is_ok() {
            let aside = tempfile::Builder::new().tempfile_in(folder_of(&self.path))?.into_temp_path();
            fs::rename(&self.path, &aside)?;
            self.old = Some(aside);
        }
        if let Some(new) = self.new.take() {
            new.persist_noclobber(&self.path)?;
            self.is_placed = true;
        }
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        // Each of these reverses what has just worked, and there is nothing more to try if one fails.
        for Step { path, old, is_placed, .. } in self.steps.drain(..).rev() {
            if let Some(old) = old {
                let _ = old.persist(&path);
            } else if is_placed {
                let _ = fs::remove_file(&path);
            }
        }
        for folder in self.folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

pub(super) fn failure(path: &Path, error: &io::Error) -> Problem {
    Problem::new(path.display().to_string(), error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_that_fails_takes_back_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["changed", "removed", "taken"] {
            fs::write(path(name), name).unwrap();
        }
        let mut transaction = Transaction::default();
        transaction.replace(&path("changed"), "new").unwrap();
        transaction.remove(&path("removed"));
        transaction.create(&path("new/folder/added"), "new").unwrap();
        transaction.create(&path("taken"), "new").unwrap();
        transaction.commit().unwrap_err();

        let entries = fs::read_dir(folder.path()).unwrap();
        let mut texts: Vec<_> = entries.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
        texts.sort();
        assert_eq!(texts, ["changed", "removed", "taken"]);
    }
}
