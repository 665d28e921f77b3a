//! Finds the snapshots that no test looks at any more.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// Names a file to which insta adds the path of each snapshot that a test uses.
pub const REFERENCES_VARIABLE: &str = "INSTA_SNAPSHOT_REFERENCES_FILE";

/// `references` is that file, after a run of every test.
pub fn require_referenced(root: &Path, references: &Path) -> Result<()> {
    let used: BTreeSet<PathBuf> =
        fs::read_to_string(references)?.lines().flat_map(fs::canonicalize).collect();
    let is_source =
        |entry: &walkdir::DirEntry| !["target", ".git"].iter().any(|name| entry.file_name() == *name);
    let mut unused = Vec::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_source) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "snap")
            && !used.contains(&path.canonicalize()?)
        {
            unused.push(path.strip_prefix(root)?.display().to_string());
        }
    }
    ensure!(unused.is_empty(), "no test uses these snapshots, so delete them:\n{}", unused.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_snapshot_that_no_test_named_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::create_dir(root.join("target")).unwrap();
        for file in ["used.snap", "stray.snap", "target/copy.snap"] {
            fs::write(root.join(file), "").unwrap();
        }
        let references = root.join("references");
        fs::write(&references, format!("{}\n", root.join("target/../used.snap").display())).unwrap();
        let error = require_referenced(root, &references).unwrap_err().to_string();
        assert!(error.ends_with("delete them:\nstray.snap"), "{error}");

        fs::remove_file(root.join("stray.snap")).unwrap();
        require_referenced(root, &references).unwrap();
    }
}
