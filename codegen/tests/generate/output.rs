//! What a run does to the output folder.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::project::{Project, text};

const DATA_SOURCE: &str = "overrides/data-sources/gear.yaml";

#[test]
fn only_files_whose_content_changes_are_touched() {
    let project = Project::plain();
    project.generate();
    let path = |file: &std::path::Path| project.path("generated").join(file);
    for file in project.outputs().keys() {
        File::options().write(true).open(path(file)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    project.write(
        "overrides/resources/gear.yaml",
        project.read("overrides/resources/gear.yaml") + "category: Parts",
    );

    assert!(project.generate().contains("0 added, 1 changed, 0 removed"));
    let is_touched = |file: &std::path::PathBuf| {
        fs::metadata(path(file)).unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH
    };
    let touched: Vec<_> = project.outputs().into_keys().filter(is_touched).collect();
    assert_eq!(touched, [std::path::Path::new("docs/resources/gear.md")]);
}

#[test]
fn outputs_that_are_no_longer_produced_go_and_other_files_stay() {
    let project = Project::plain();
    project.write(DATA_SOURCE, "operations: { read: getGear }").generate();
    project.write("generated/docs/data-sources/notes.md", "mine").write("precious", "mine");
    project.write("generated/.tfsmith-files", project.read("generated/.tfsmith-files") + "../precious\n");
    fs::remove_file(project.path(DATA_SOURCE)).unwrap();

    assert!(project.generate().contains("2 removed"));
    assert!(!project.path("generated/src/data_sources").exists());
    assert_eq!(
        [project.read("generated/docs/data-sources/notes.md"), project.read("precious")],
        ["mine", "mine"]
    );
}

#[test]
fn a_file_that_it_did_not_write_is_never_overwritten() {
    let project = Project::plain();
    assert!(project.write("generated/src/lib.rs", "// mine").errors().contains("did not write this file"));
}

#[test]
fn check_lists_every_stale_missing_and_orphaned_file_and_writes_nothing() {
    let project = Project::plain();
    project.write(DATA_SOURCE, "operations: { read: getGear }").generate();
    assert!(project.run(&["--check"]).status.success());

    fs::remove_file(project.path(DATA_SOURCE)).unwrap();
    fs::remove_file(project.path("generated/docs/index.md")).unwrap();
    let before = project.outputs();
    let output = project.run(&["--check"]);

    assert_eq!(output.status.code(), Some(1));
    assert_eq!(project.outputs(), before);
    for line in [
        "stale: schema.json",
        "missing: docs/index.md",
        "orphaned: docs/data-sources/gear.md",
        "-    pub mod acme_gear;",
    ] {
        assert!(text(&output).lines().any(|printed| printed == line), "{line} in {}", text(&output));
    }
}
