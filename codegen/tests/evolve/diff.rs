//! `diff`.

use serde_json::{Value, json};

use crate::folder::{BOARD, Folder, KANBAN, PROVIDER, TOPIC, assert_has, kanban_with, serve};

#[track_caller]
fn diff(folder: &Folder, new: &str, status: i32) -> Value {
    folder.write("new.yaml", new);
    serde_json::from_str(&folder.run("diff --spec new.yaml --json", status)).unwrap()
}

/// Each change as its field, what happened, the verdict and what it touches.
fn rows(report: &Value) -> Value {
    let row = |it: &Value| json!([it["field"], it["change"], it["verdict"], it["attributes"]]);
    report["changes"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn wording_order_and_format_are_no_change() {
    let folder = Folder::board();
    let reworded = kanban_with("What it is for.", "Its purpose.").replace("todo, doing", "doing, todo");
    let url = serve("200 OK", tfsmith::Source::new("", reworded).parse().unwrap().to_string());
    assert_eq!(folder.run(&format!("diff --spec {url}"), 0), "## API changes\n\nNo change.\n");
}

#[test]
fn each_change_has_its_attribute_and_a_verdict() {
    let topic = ["kanban_board.topic"];
    let cases = [
        (TOPIC, "", 2, json!([["Board.topic", "is removed", "breaking", topic]])),
        (
            TOPIC,
            "topic: { type: boolean }",
            2,
            json!([["Board.topic", "changes from a string to a boolean", "breaking", topic]]),
        ),
        (
            TOPIC,
            "topic: { type: string, nullable: true }",
            0,
            json!([["Board.topic", "is now nullable", "compatible", topic]]),
        ),
        (
            "minLength: 1, description: What p",
            "description: What p",
            0,
            json!([["Board.name", "may now be empty", "compatible", ["kanban_board.name"]]]),
        ),
        (
            "topic: {",
            "isOpen: { type: boolean }\n        topic: {",
            0,
            json!([["Board.isOpen", "is new", "compatible", ["kanban_board.is_open"]]]),
        ),
        ("todo, doing", "todo", 0, json!([["Card.column", "no longer has `doing`", "unused", []]])),
        (
            "name: X-Api-Key",
            "name: X-Key",
            0,
            json!([[
                "security",
                "changes from the header `X-Api-Key` to the header `X-Key`",
                "compatible",
                []
            ]]),
        ),
    ];
    for (old, new, status, expected) in cases {
        assert_eq!(rows(&diff(&Folder::board(), &kanban_with(old, new), status)), expected);
    }
}

#[test]
fn the_suggested_override_settles_a_renamed_field() {
    let (folder, new) = (Folder::board(), kanban_with("topic: {", "subject: {"));
    let report = diff(&folder, &new, 2);
    assert_has(
        report["changes"][0]["consequences"][0]["override"].as_str().unwrap(),
        "`topic: { api: subject }`",
    );

    folder.append(BOARD, "attributes: { topic: { api: subject } }");
    diff(&folder, &new, 0);
}

#[test]
fn a_new_operation_is_reported_until_it_is_used_or_left_out() {
    let folder = Folder::board();
    let ping =
        "paths:\n  /ping:\n    get: { operationId: ping, responses: { '204': { description: Up. } } }\n";
    let new = kanban_with("paths:\n", ping);
    assert_eq!(diff(&folder, &new, 0)["undecided"], json!(["ping"]));
    folder.write("new.yaml", &new);
    assert_has(&folder.run("diff --spec new.yaml", 0), "neither used nor left out");

    folder.append(PROVIDER, "left_out: { ping: It manages nothing. }");
    assert_eq!(diff(&folder, &new, 0)["undecided"], json!([]));
    folder.append(BOARD, "uses: [ping]");
    assert_eq!(diff(&folder, &new, 2)["misfits"][0]["message"], "`ping` is both used and left out");
}

#[test]
fn a_declared_break_is_no_failure() {
    let folder = Folder::board();
    folder.append(BOARD, r#"removed: { topic: { before: "1.1", advice: Delete it. } }"#);
    assert_eq!(diff(&folder, &kanban_with(TOPIC, ""), 0)["changes"][0]["verdict"], "declared");
}

#[test]
fn overrides_and_an_overlay_that_no_longer_fit_are_reported() {
    let folder = Folder::board();
    folder.append(BOARD, "attributes: { subject: { api: topic } }");
    folder.append(PROVIDER, "overlay: ../overlay.yaml");
    let action = "{ target: $.components.schemas.Board.properties.topic, update: { maxLength: 80 } }";
    folder.write(
        "overlay.yaml",
        &format!("overlay: 1.0.0\ninfo: {{ title: Fixes, version: '1' }}\nactions:\n  - {action}\n"),
    );
    let pin = "  /pins:\n    get: { responses: { '204': { description: None. } } }\n  /boards:\n";
    let new = kanban_with(TOPIC, "'a|<b>': { type: boolean }")
        .replace("  /boards:\n", pin)
        .replace("todo, ", "todo, '<i>', ");
    folder.write("new.yaml", &new);
    insta::assert_snapshot!(folder.run("diff --base api.yaml --spec new.yaml", 2));
}

#[test]
fn a_lost_operation_takes_its_type_along() {
    let put = KANBAN.find("    put:\n      operationId: replaceBoard").unwrap();
    let delete = KANBAN.find("    delete:\n      operationId: deleteBoard").unwrap();
    let report = diff(&Folder::board(), &kanban_with(&KANBAN[put..delete], ""), 2);
    assert_eq!(rows(&report), json!([["PUT /boards/{boardId}", "is removed", "breaking", ["kanban_board"]]]));
    assert_eq!(report["misfits"][0]["message"], "there is no operation `replaceBoard`");
}

#[test]
fn a_schema_that_contains_itself_is_compared_once() {
    let folder = Folder::board();
    let nested = kanban_with(TOPIC, "parent: { $ref: '#/components/schemas/Board' }");
    folder.write("api.yaml", &nested);
    let report = diff(
        &folder,
        &nested.replace("minLength: 1, description: What p", "minLength: 2, description: What p"),
        2,
    );
    assert_eq!(report["changes"].as_array().unwrap().len(), 1);
}

#[test]
fn what_is_no_document_is_an_error() {
    let folder = Folder::board();
    folder.write("new.yaml", "message: Not found\n");
    assert_has(&folder.run("diff --spec new.yaml", 1), "this is not an OpenAPI document");
    assert_has(&folder.run("diff --spec absent.yaml", 1), "cannot read the file");
    assert_has(&folder.run("diff", 1), "--spec");
}

#[test]
fn the_advice_for_a_renamed_field_fits_a_list_too() {
    let folder = Folder::board();
    folder.write("overrides/data-sources/boards.yaml", "operations: { list: listBoards }");
    let report = diff(&folder, &kanban_with("topic: {", "topics: {"), 2).to_string();
    assert_eq!(report.matches("write `topic: { api: topics }` and nothing breaks").count(), 2, "{report}");
}

#[test]
fn a_renamed_operation_is_not_taken_for_a_removed_type() {
    let report = diff(&Folder::board(), &kanban_with("replaceBoard", "putBoard"), 2).to_string();
    assert!(report.contains("correct the type's `operations`"), "{report}");
}
