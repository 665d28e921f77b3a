//! `record`, and what `generate --check` then refuses.

use crate::folder::{BOARD, Folder, KANBAN, PROVIDER, TOPIC, assert_has, kanban_with};

const RELEASED: &str = "overrides/released.json";

fn released(overrides: &str) -> Folder {
    let folder = Folder::board();
    let plain = folder.read(BOARD);
    folder.append(BOARD, overrides);
    folder.run("record", 0);
    folder.write(BOARD, &plain);
    folder
}

#[track_caller]
fn check(folder: &Folder, status: i32) -> String {
    folder.run("generate", 0);
    folder.run("generate --check", status)
}

#[test]
fn each_break_fails_until_the_declaration_that_the_error_names_is_added() {
    let cases = [
        (TOPIC, "", "topic` is removed", r#"removed: { topic: { before: "1.1", advice: TEXT } }"#),
        (
            TOPIC,
            "topic: { type: integer }",
            "topic` changes from string to number",
            r#"attributes: { topic: { was: { before: "1.1", note: TEXT } } }"#,
        ),
        (
            TOPIC,
            "topic: {}",
            "topic` changes from string to json",
            r#"attributes: { topic: { was: { before: "1.1", note: TEXT } } }"#,
        ),
        (
            TOPIC,
            "topic: { type: array, items: { type: string } }",
            "from string to list(string)",
            r#"attributes: { topic: { was: { before: "1.1", convert: HOW } } }"#,
        ),
        (
            "required: [name]",
            "required: [name, topic]",
            "topic` becomes required",
            r#"attributes: { topic: { was: { before: "1.1", implied: VALUE } } }"#,
        ),
        (
            TOPIC,
            "topic: { type: string, maxLength: 9 }",
            "must now have at most 9 characters",
            r#"removed: { topic: { only: refused_values, before: "1.1", advice: TEXT } }"#,
        ),
        (
            TOPIC,
            "topic: { type: string, readOnly: true }",
            "topic` can no longer be set",
            r#"removed: { topic: { only: argument, before: "1.1", advice: TEXT } }"#,
        ),
        (
            TOPIC,
            "topic: { type: string, format: password }",
            "topic` becomes sensitive",
            r#"attributes: { topic: { was: { before: "1.1", note: TEXT } } }"#,
        ),
    ];
    for (old, new, what, declaration) in cases {
        let folder = released("");
        let recorded = folder.read(RELEASED);
        folder.write("api.yaml", &kanban_with(old, new));
        let errors = check(&folder, 1);
        assert_has(&errors, what);
        assert_has(&errors, declaration);
        assert_has(&folder.run("record", 1), what);
        assert_eq!(folder.read(RELEASED), recorded);

        folder.append(BOARD, &declaration.replace("HOW", "one"));
        check(&folder, 0);
        assert_has(&folder.read("generated/migration/tables.md"), "`topic`");
    }
}

#[test]
fn overrides_can_break_users_too() {
    let cases = [
        ("attributes: { topic: { immutable: true } }", "topic` now replaces the resource"),
        ("attributes: { subject: { api: topic } }", "topic` is removed"),
        ("rules: [{ together: [name, topic] }]", "has a new rule"),
        (
            r#"attributes: { subject: { api: topic, was: { name: topic, before: "1.0" } } }"#,
            "topic` is removed",
        ),
        (
            r#"attributes: { subject: { api: topic, required: true, was: { name: topic, before: "1.1" } } }"#,
            "topic` becomes required",
        ),
    ];
    for (overrides, what) in cases {
        let folder = released("");
        folder.append(BOARD, overrides);
        assert_has(&check(&folder, 1), what);
    }
}

#[test]
fn what_only_allows_more_breaks_nothing() {
    let cases = [
        ("attributes: { topic: { required: true } }", ""),
        ("attributes: { topic: { immutable: true } }", ""),
        ("ignore: { topic: Not yet. }", ""),
        ("", "attributes: { name: { write_only: true } }"),
        (
            "rules: [{ together: [name, topic] }]",
            r#"
rules: [{ together: [name, subject] }]
attributes: { subject: { api: topic, was: { name: topic, before: "1.1" } } }"#,
        ),
    ];
    for (then, now) in cases {
        let folder = released(then);
        folder.append(BOARD, now);
        check(&folder, 0);
    }
}

#[test]
fn a_check_is_tighter_only_if_it_refuses_what_was_allowed() {
    let cases = [
        ("type: string, enum: [a, b]", "type: string, enum: [b, c, a]", 0),
        ("type: string, enum: [a, b]", "type: string, enum: [a, c]", 1),
        ("type: string, enum: [a, b]", "type: string, maxLength: 1", 0),
        ("type: integer, minimum: 2", "type: number, minimum: 1, exclusiveMinimum: true", 0),
        ("type: number, minimum: 1", "type: number, minimum: 1, exclusiveMinimum: true", 1),
        ("type: number, maximum: 5", "type: number, maximum: 4", 1),
        ("type: number", "type: integer", 1),
        (
            "type: array, items: { type: string, maxLength: 3 }",
            "type: array, items: { type: string, maxLength: 4 }",
            0,
        ),
        (
            "type: array, items: { type: string, maxLength: 3 }",
            "type: array, items: { type: string, maxLength: 2 }",
            1,
        ),
        ("properties: { a: { type: string } }", "properties: { a: { type: string, minLength: 1 } }", 1),
    ];
    for (then, now, status) in cases {
        let folder = Folder::board();
        folder.write("api.yaml", &kanban_with(TOPIC, &format!("topic: {{ {then} }}")));
        folder.run("record", 0);
        folder.write("api.yaml", &kanban_with(TOPIC, &format!("topic: {{ {now} }}")));
        check(&folder, status);
    }
}

#[test]
fn a_second_tightening_needs_its_own_date() {
    let folder = released("");
    let declaration = |before| {
        format!(r#"removed: {{ topic: {{ only: refused_values, before: "{before}", advice: TEXT }} }}"#)
    };
    folder.write("api.yaml", &kanban_with(TOPIC, "topic: { type: string, maxLength: 9 }"));
    folder.append(BOARD, &declaration("1.1"));
    folder.write(PROVIDER, &folder.read(PROVIDER).replace("1.0.0", "1.1.0"));
    folder.run("record", 0);

    folder.write("api.yaml", &kanban_with(TOPIC, "topic: { type: string, maxLength: 8 }"));
    assert_has(&check(&folder, 1), &format!("change the entry that it has to `{}`", declaration("1.2")));
    folder.write(BOARD, &folder.read(BOARD).replace("1.1", "1.2"));
    check(&folder, 0);
}

#[test]
fn a_type_may_go_or_be_renamed_only_by_declaration() {
    let folder = released("");
    folder.write("overrides/resources/wall.yaml", &folder.read(BOARD));
    std::fs::remove_file(folder.path(BOARD)).unwrap();
    let removal = r#"removed: { resources: { board: { before: "1.1", advice: TEXT } } }"#;
    assert_has(&check(&folder, 1), removal);

    let provider = folder.read(PROVIDER);
    folder.append(PROVIDER, removal);
    check(&folder, 0);
    folder.write(PROVIDER, &provider);
    folder.append("overrides/resources/wall.yaml", r#"was: { name: board, before: "1.1" }"#);
    check(&folder, 0);
}

#[test]
fn a_declaration_needs_its_release_and_then_stays() {
    let folder = released("");
    let plain = folder.read(BOARD);
    folder.write("api.yaml", &kanban_with(TOPIC, ""));
    folder.append(BOARD, r#"removed: { topic: { before: "1.1", advice: Delete it. } }"#);
    assert_has(&folder.run("record", 1), "raise it to 1.1.0");

    folder.write(PROVIDER, &folder.read(PROVIDER).replace("1.0.0", "1.1.0"));
    folder.run("record", 0);
    folder.write(BOARD, &plain);
    assert_has(&check(&folder, 1), "goes back from schema version 2 to 1");
}

#[test]
fn the_file_ignores_wording_and_line_endings_but_not_damage() {
    let folder = released("");
    let recorded = folder.read(RELEASED);
    folder.write("api.yaml", &KANBAN.replace("What it is for.", "Its purpose."));
    folder.write(RELEASED, &format!("\u{feff}{}", recorded.replace('\n', "\r\n")));
    folder.run("record", 0);
    assert_eq!(folder.read(RELEASED), recorded);

    folder.write(RELEASED, "{}");
    assert_has(&check(&folder, 1), "this is not a recorded schema");
}
