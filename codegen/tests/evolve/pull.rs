//! `pull`, from a server on loopback.

use crate::folder::{Folder, KANBAN, PROVIDER, TOPIC, assert_has, kanban_with, serve};

const OVERLAY: &str = "\
overlay: 1.0.0
info: { title: Fixes, version: '1' }
actions:
  - { description: Names are short., target: $.components.schemas.Board.properties.name, update: { maxLength: 40 } }
  - { description: Topics are short., target: $.components.schemas.Board.properties.topic, update: { maxLength: 80 } }
  - { description: Labels are few., target: $.components.schemas.Card.properties.labels, update: { maxItems: 3 } }
";

#[test]
fn replaces_the_document_and_lists_needless_overlay_actions() {
    let folder = Folder::board();
    let published = kanban_with(TOPIC, "topic: { type: string, maxLength: 80 }").replace("labels:", "tags:");
    folder.write("overlay.yaml", OVERLAY);
    folder.append(
        PROVIDER,
        &format!("overlay: ../overlay.yaml\npublished: {}", serve("200 OK", published.clone())),
    );

    let report = folder.run("pull", 0);
    assert_eq!(folder.read("api.yaml"), published);
    assert_has(&report, "overlay.yaml:5: the document now says this: Topics are short.");
    assert_has(&report, "overlay.yaml:6: its target matches nothing: Labels are few.");
    assert!(!report.contains("Names"), "{report}");
    assert_has(&folder.run("pull", 0), "is the same as");
}

#[test]
fn a_bad_download_leaves_the_document_alone() {
    let folder = Folder::board();
    assert_has(&folder.run("pull", 1), "add `published: URL`");
    let answers = [
        ("503 Service Unavailable", KANBAN, "503"),
        ("200 OK", "<html>Sign in</html>", "not an OpenAPI document"),
        ("200 OK", r#"{ "openapi": "3.0.3", "paths": {"#, "error"),
    ];
    for (status, body, error) in answers {
        assert_has(&folder.run(&format!("pull --spec {}", serve(status, body.to_owned())), 1), error);
        assert_eq!(folder.read("api.yaml"), KANBAN);
    }
}
