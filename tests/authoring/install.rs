//! `tfsmith install` and `uninstall`.

use std::fs;

use kanban_server::KEY;
use serde_json::json;
use tfsmith_harness::Installation;

use crate::kanban::{self, BOARD, DOCUMENT, PROVIDER};

const CONFIGURATION: &str = r#"resource "kanban_board" "a" { name = "Launch" }"#;

#[test]
fn an_edit_needs_neither_a_reinstall_nor_a_new_lock_file() {
    let ((server, url), authored) = (kanban::serve(), kanban::folder());
    let project = authored.project(&url).env("KANBAN_API_KEY", KEY);
    let project = project.installation(Installation::MirrorAt(authored.mirror())).build();
    project.config(CONFIGURATION).init();
    let lock = project.read(".terraform.lock.hcl");

    let topic = "        topic:";
    authored
        .write("api.yaml", DOCUMENT.replace(topic, &format!("        seats: {{ type: integer }}\n{topic}")));
    project.config("resource \"kanban_board\" \"a\" {\n  name = \"Launch\"\n  seats = 4\n}").apply();
    assert_eq!(server.store().objects["/boards/1"], json!({ "id": 1, "name": "Launch", "seats": 4 }));
    assert_eq!(project.read(".terraform.lock.hcl"), lock);
}

#[test]
fn what_stops_the_provider_is_a_diagnostic() {
    let ((_server, url), authored) = (kanban::serve(), kanban::folder());
    let project = authored.project(&url).build();
    project.config(CONFIGURATION);
    let error = |text| project.try_validate().failure().error(text).to_string();

    let board = authored.read(BOARD);
    authored.write(BOARD, board.replace("getBoard", "getBord"));
    let detail = error("did you mean `getBoard`?");
    assert!(detail.contains("board.yaml:1:"), "{detail}");
    authored.write(BOARD, board);

    authored.write(PROVIDER, authored.read(PROVIDER).replace("kanban/kanban", "acme/kanban"));
    error("was installed as kanban/kanban, and is now acme/kanban");

    fs::remove_dir_all(authored.path("overrides")).unwrap();
    error("is gone. Run `tfsmith install`");
}

#[test]
fn overrides_that_need_rust_are_told_to_build() {
    let ((_server, url), authored) = (kanban::serve(), kanban::folder());
    let project = authored.project(&url).build();
    authored.write("overrides/data-sources/board.yaml", "operations: { read: getBoard }\nhook: add_totals\n");
    project.config(CONFIGURATION).try_validate().failure().error("`add_totals`");
    let refusal = authored.tfsmith(&["install"]).failure();
    assert!(refusal.stderr.contains("`cargo run -- install`"), "{refusal}");
}

#[test]
fn uninstall_removes_every_version_from_this_folder_and_nothing_else() {
    let (ours, theirs) = (kanban::folder(), kanban::folder());
    let mirror = ours.mirror();
    let dir = ["--dir", mirror.to_str().unwrap()];
    let first = ours.install();
    ours.write(PROVIDER, ours.read(PROVIDER).replace("1.0.0", "1.1.0"));
    let second = ours.install();
    theirs.write(PROVIDER, theirs.read(PROVIDER).replace("kanban/kanban", "acme/kanban"));
    theirs.tfsmith(&["install", dir[0], dir[1]]).success();

    ours.write(PROVIDER, "not: [yaml").tfsmith(&["uninstall", dir[0], dir[1]]).success();
    assert!(!first.binary.exists() && !second.binary.exists());
    assert!(ours.tfsmith(&["uninstall", dir[0], dir[1]]).failure().stderr.contains("nothing in"));
    theirs.tfsmith(&["uninstall", dir[0], dir[1]]).success();
    assert_eq!(fs::read_dir(&mirror).unwrap().count(), 0);
}

#[test]
fn uninstall_follows_a_folder_that_has_moved() {
    let (before, after) = (kanban::folder(), kanban::folder());
    let mirror = after.mirror();
    let dir = mirror.to_str().unwrap();
    before.tfsmith(&["install", "--dir", dir]).success();
    // While the first folder exists, this is another checkout.
    after.tfsmith(&["uninstall", "--dir", dir]).failure();

    drop(before);
    after.tfsmith(&["uninstall", "--dir", dir]).success();
    assert_eq!(fs::read_dir(&mirror).unwrap().count(), 0);
}
