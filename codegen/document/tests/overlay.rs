//! What overlays do to a document, and what they report about it.

use serde_json::{Value, json};
use tfsmith_document::overlay::Effect::{self, AlreadyPresent, Changed, NoMatch};
use tfsmith_document::{Problems, Source, overlay};

fn yaml(text: &str) -> Value {
    Source::new("api.yaml", text).parse().unwrap()
}

fn try_apply(document: &mut Value, actions: &[&str]) -> Result<Vec<Effect>, Problems> {
    let actions: String = actions.iter().map(|action| format!("  - {action}\n")).collect();
    let source = Source::new("overlay.yaml", format!("overlay: 1.0.0\nactions:\n{actions}"));
    Ok(overlay::apply(document, &source)?.iter().map(|outcome| outcome.effect).collect())
}

/// Checks the result and the effects, and that a second application changes nothing.
#[track_caller]
fn check(before: &str, actions: &[&str], after: &str, effects: &[Effect]) {
    let mut document = yaml(before);
    assert_eq!(try_apply(&mut document, actions).unwrap(), effects);
    assert_eq!(document, yaml(after));
    assert!(!try_apply(&mut document, actions).unwrap().contains(&Changed));
    assert_eq!(document, yaml(after));
}

#[test]
fn updates_merge_into_every_match() {
    check(
        "{ /a~b: { max: 1, type: string }, c: { min: 0 } }",
        &["{ target: $.*, update: { max: 4, type: [string, 'null'] } }", "{ target: $.c.min, update: 2 }"],
        "{ /a~b: { max: 4, type: [string, 'null'] }, c: { min: 2, max: 4, type: [string, 'null'] } }",
        &[Changed, Changed],
    );
}

#[test]
fn lists_never_repeat_an_item() {
    check(
        "{ required: [a, b], allOf: [{ type: object, description: Old }] }",
        &[
            "{ target: $, update: { required: [b, c, c] } }",
            "{ target: $.required, update: a }",
            "{ target: $.allOf, update: { type: object, description: New } }",
        ],
        "{ required: [a, b, c], allOf: [{ type: object, description: Old }] }",
        &[Changed, AlreadyPresent, AlreadyPresent],
    );
}

#[test]
fn parameters_are_told_apart_by_name_and_place() {
    let document =
        |parameters| format!("{{ Limit: {{ name: limit, in: query }}, parameters: [{parameters}] }}");
    let (shared, inline) = ("{ $ref: '#/Limit' }", "{ name: limit, in: query }");
    let strict = "{ name: limit, in: query, required: true }";
    for (before, update, after, effect) in [
        (inline, shared, inline, AlreadyPresent),
        (shared, "{ name: limit, in: query, description: Size }", shared, AlreadyPresent),
        (inline, strict, strict, Changed),
        (shared, strict, strict, Changed),
        (shared, "{ name: limit, in: header }", "{ $ref: '#/Limit' }, { name: limit, in: header }", Changed),
    ] {
        let action = format!("{{ target: $.parameters, update: {update} }}");
        check(&document(before), &[&action], &document(after), &[effect]);
    }
}

#[test]
fn a_circle_of_references_ends() {
    let document = "{ A: { $ref: '#/A' }, parameters: [{ $ref: '#/A' }] }";
    check(document, &["{ target: $.parameters, update: { $ref: '#/A' } }"], document, &[AlreadyPresent]);
}

#[test]
fn wording_is_written_but_is_no_change() {
    check(
        "{ description: Old, properties: {} }",
        &[
            "{ target: $, update: { description: New, summary: Short } }",
            "{ target: $.properties, update: { description: { type: string } } }",
        ],
        "{ description: New, summary: Short, properties: { description: { type: string } } }",
        &[AlreadyPresent, Changed],
    );
}

#[test]
fn removals_take_every_match() {
    check(
        "{ a: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], b: { x: { x: 1 }, y: 2 } }",
        &["{ target: '$.a[?@ > 1 && @ != 10]', remove: true }", "{ target: $..x, remove: true }"],
        "{ a: [0, 1, 10], b: { y: 2 } }",
        &[Changed, Changed],
    );
}

#[test]
fn a_finished_removal_is_told_from_a_wrong_target() {
    check(
        "a: {}",
        &[
            "{ target: $.a.b, remove: true }",
            "{ target: $.z.b, remove: true }",
            "{ target: $.z, update: {} }",
        ],
        "a: {}",
        &[AlreadyPresent, NoMatch, NoMatch],
    );
}

#[test]
fn a_removal_and_its_replacement_count_together() {
    let actions = [
        "{ target: $.a, remove: true }",
        "{ target: $, update: { a: { enum: [x, y] } } }",
        "{ target: $.a, update: { type: string } }",
    ];
    let after = "a: { enum: [x, y], type: string }";
    check("a: { enum: [y, x], type: string, description: Old }", &actions, after, &[AlreadyPresent; 3]);
    check("a: { enum: [x, y, z], type: string }", &actions, after, &[Changed; 3]);
}

#[test]
fn outcomes_name_their_action() {
    let source =
        Source::new("o", "{ overlay: 1.0.0, actions: [{ target: $, description: Why, update: {a: 1} }] }");
    let outcome =
        overlay::Outcome { index: 0, target: "$".into(), description: Some("Why".into()), effect: Changed };
    assert_eq!(overlay::apply(&mut json!({}), &source).unwrap(), [outcome]);
}

#[test]
fn every_malformed_action_is_reported_on_its_line() {
    let nested = format!("{{ target: '${}{}', remove: true }}", "[?@".repeat(50), "]".repeat(50));
    let cases = [
        ("{ target: $.paths./a, remove: true }", "not a JSONPath"),
        ("{ target: $, udpate: {} }", "unknown key `udpate`"),
        ("{ target: $ }", "needs `update` or `remove: true`"),
        ("{ update: {} }", "needs a `target`"),
        ("{ target: $.a, remove: yes }", "true or false"),
        ("text", "must be a mapping"),
        (&nested, "too complex"),
    ];
    let Problems(problems) = try_apply(&mut json!({}), &cases.map(|(action, _)| action)).unwrap_err();
    assert_eq!(problems.len(), cases.len());
    for ((problem, (_, cause)), line) in problems.iter().zip(cases).zip(3..) {
        assert!(problem.message.contains(cause) && problem.line == Some(line), "{problem}");
    }
}

#[test]
fn other_files_are_not_taken_for_overlays() {
    for (text, key) in
        [("", "overlay"), ("[1]", "overlay"), ("openapi: 3.1.0", "overlay"), ("overlay: 1.0.0", "actions")]
    {
        assert_eq!(overlay::apply(&mut json!({}), &Source::new("o", text)).unwrap_err().0[0].key, key);
    }
}

#[test]
fn a_failure_leaves_the_document_as_it_was() {
    let deep = format!("{{ target: $..a, update: {}{{}}{} }}", "{ a: ".repeat(60), " }".repeat(60));
    for (action, cause) in [
        ("{ target: $.a, update: 3 }", "cannot merge a single value into a mapping at `/a`"),
        ("{ target: $, remove: true }", "the whole document cannot be removed"),
        (&deep, "nested deeper"),
    ] {
        let mut document = json!({"a": {}});
        let problems =
            try_apply(&mut document, &["{ target: $, update: { b: 1 } }", action, action]).unwrap_err();
        assert!(problems.to_string().contains(cause), "{problems}");
        assert_eq!(document, json!({"a": {}}));
    }
}

#[test]
fn an_overlay_that_only_adds_hides_nothing_of_a_later_document() {
    let actions = "
        - { target: $.a, update: { max: 4, min: 1, description: Ours. }, x-replaces: [1] }
        - { target: $.b, update: { $ref: '#/ours' } }";
    let overlay =
        Source::new("overlay.yaml", format!("overlay: 1.0.0\nx-only-adds: true\nactions:{actions}"));
    for (before, after) in [
        (
            "{ a: { max: 1, description: Theirs. }, b: { $ref: '#/new' } }",
            "{ a: { max: 4, min: 1, description: Ours. }, b: { $ref: '#/new' } }",
        ),
        (
            "{ a: { max: 8, min: 0 }, b: { type: object } }",
            "{ a: { max: 8, min: 0, description: Ours. }, b: { type: object } }",
        ),
    ] {
        let mut document = yaml(before);
        overlay::apply(&mut document, &overlay).unwrap();
        assert_eq!(document, yaml(after));
    }
}
