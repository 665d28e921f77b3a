//! Reading documents as people save them, and refusing the ones that are broken or past a limit.

use serde_json::{Value, json};
use tfsmith_document::{MAX_BYTES, MAX_DEPTH, MAX_NODES, Problem, Problems, Source};

fn parse(text: &str) -> Value {
    Source::new("api.yaml", text).parse().unwrap()
}

fn refusal(text: &str) -> Problem {
    Source::new("api.yaml", text).parse().map(drop).unwrap_err()
}

#[test]
fn every_way_of_saving_gives_the_same_value() {
    let yaml =
        "responses:\n  200: { text: é😀 }\nnote: |\n  one\n  two\nbig: 36893488147419103232\ntrue: 0.35\n";
    let json =
        "{\n\t\"responses\": {\"200\": {\"text\": \"\\u00e9\\ud83d\\ude00\"}},\n\t\"note\": \"one\\ntwo\\n\",
        \"big\": 36893488147419103232, \"true\": 0.35}\n";
    let expected = json!({"responses": {"200": {"text": "é😀"}}, "note": "one\ntwo\n", "big": 2_f64.powi(65), "true": 0.35});
    for text in [yaml, json] {
        let marked = format!("\u{feff}{text}");
        assert_eq!(parse(&marked), expected);
        let variants: [Vec<u8>; 6] = [
            text.into(),
            text.trim_end().into(),
            text.replace('\n', "\r\n").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        for bytes in variants {
            assert_eq!(Source::from_bytes("api", &bytes).unwrap().parse().unwrap(), expected);
        }
    }
}

#[test]
fn an_empty_file_is_null() {
    for text in ["", "\u{feff}", " \r\n", "# nothing yet\n", "---\n"] {
        assert_eq!(parse(text), Value::Null, "{text:?}");
    }
}

#[test]
fn own_keys_win_over_merged_ones_and_earlier_sources_over_later() {
    let value = parse("a: &a { x: 1, y: 1 }\nb: &b { <<: *a, y: 2, z: 2 }\nc: { z: 3, <<: [*b, *a] }");
    assert_eq!(value["c"], json!({"x": 1, "y": 2, "z": 3}));
    assert_eq!(parse(r#"{"<<": 1}"#), json!({"<<": 1}));
}

#[test]
fn broken_documents_are_refused_with_the_cause_and_the_line() {
    for (text, line, cause) in [
        ("a:\n  b: 1\n  c: 2\n  b: 3\n", 4, "duplicate key `b`"),
        ("200: a\n'200': b\n", 2, "duplicate key `200`"),
        ("{\"a\": 1,\n \"a\": 2}", 2, "duplicate key `a`"),
        ("a: 1\nb: .inf\n", 2, "must be finite"),
        ("a: 1\nb: !include other.yaml\n", 2, "tags are not supported"),
        ("a: 1\nb: { <<: 3 }\n", 2, "`<<` takes a mapping"),
        ("a: 1\nb: {{ name }}\n", 2, "a plain key"),
        ("é: 1\nb: \u{1b}\n", 2, "control characters"),
        ("a: 1\nb: *missing\n", 2, "unknown anchor"),
        ("a: 1\nb: c: d\n", 2, "mapping values are not allowed"),
    ] {
        let problem = refusal(text);
        assert!(problem.message.contains(cause), "{problem}");
        assert_eq!(problem.line, Some(line), "{problem}");
    }
    assert_eq!(refusal("a:\n  - b: 1\n    b: 2\n").key, "a.0.b");
    assert!(refusal("a: 1\n---\nb: 2\n").message.contains("more than one document"));
}

#[test]
fn a_json_file_is_never_read_as_yaml() {
    let problem = Source::new("api.json", "[\"é\",\n 1 2]").parse().unwrap_err();
    assert_eq!((problem.line, problem.message.as_str()), (Some(2), "expected `,` or `]`"));
}

#[test]
fn unreadable_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("api.yaml");
    assert!(Source::read(&path).unwrap_err().message.starts_with("cannot read the file"));

    std::fs::write(&path, b"a: 1\nb: caf\xe9\n").unwrap();
    let problem = Source::read(&path).unwrap_err();
    assert_eq!(problem.file, path.display().to_string());
    assert_eq!((problem.line, problem.message.as_str()), (Some(2), "the file is not valid UTF-8"));

    std::fs::File::create(&path).unwrap().set_len(MAX_BYTES as u64 + 1).unwrap();
    assert!(Source::read(&path).unwrap_err().message.contains("32 MiB"));
}

#[test]
fn nesting_is_allowed_up_to_the_limit() {
    let nest = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    for prefix in ["", "--- "] {
        assert!(parse(&format!("{prefix}{}", nest(MAX_DEPTH))).is_array());
        assert!(refusal(&format!("{prefix}{}", nest(MAX_DEPTH + 1))).message.contains("nested deeper"));
    }
}

#[test]
fn endless_nesting_is_refused() {
    for level in ["[", "{a: ", "[\"]\", ", "[']', ", "[ # ]\n ", "- "] {
        let problem = refusal(&format!("a:\n {}", level.repeat(200_000)));
        assert!(problem.message.contains("nested deeper"), "{problem}");
        assert!(problem.to_string().len() < 1_000);
    }
    assert!(refusal("a: &a [*a]").message.contains("nested deeper"));
}

#[test]
fn brackets_in_text_are_not_nesting() {
    assert_eq!(parse(&"- in the range [0, 1)\n".repeat(1_000)), json!(vec!["in the range [0, 1)"; 1_000]));
}

#[test]
fn too_many_values_are_refused() {
    for item in ["1,", "a,"] {
        assert!(refusal(&format!("[{}1]", item.repeat(MAX_NODES + 1))).message.contains("keys and values"));
    }
}

#[test]
fn alias_explosions_are_refused() {
    let level = |n: usize| format!("a{}: &a{} [{}]\n", n + 1, n + 1, format!("*a{n}, ").repeat(9));
    let laughs = format!("a0: &a0 x\n{}", (0..12).map(level).collect::<String>());
    assert!(refusal(&laughs).message.contains("past the limit"));

    let wide = format!("a: &a [{}]\nb: [{}]", "1, ".repeat(2_000), "*a, ".repeat(MAX_NODES / 2_000));
    assert!(refusal(&wide).message.contains("keys and values"));

    let long = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 16), "*a, ".repeat(MAX_BYTES >> 16));
    assert!(refusal(&long).message.contains("32 MiB"));
}

#[test]
fn a_pointer_finds_its_key_or_the_nearest_ancestor() {
    let text = "base: &base\n  size: 1\npaths:\n  /a~b:\n    200:\n      - x\n      - y: 1\ncopy: *base\nmore:\n  <<: [*base]\n  own: 2\n";
    for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let source = Source::new("api.yaml", text);
        for (pointer, line, exists) in [
            ("", 1, true),
            ("/paths/~1a~0b/200", 5, true),
            ("/paths/~1a~0b/200/1/y", 7, true),
            ("/paths/~1a~0b/404/description", 4, false),
            ("/copy/size", 2, true),
            ("/more/size", 2, true),
            ("/more/own", 11, true),
            ("/more/own/deeper", 11, false),
        ] {
            assert_eq!(source.problem(pointer, "wrong").line, Some(line), "{pointer}");
            assert_eq!(source.contains(pointer), exists, "{pointer}");
        }
        assert_eq!(source.problem("/paths/~1a~0b/200", "wrong").key, "paths./a~b.200");
    }
}

#[test]
fn a_pointer_finds_its_key_in_json() {
    let source = Source::new("api.json", "{\n\t\"a\": \"\\ud83d\\ude00\",\n\t\"b\":{\n\t\t\"c\":\t1\n\t}\n}");
    assert_eq!(source.problem("/b/c", "wrong").line, Some(4));
}

#[test]
fn problems_print_like_a_compiler() {
    let source = Source::new("pet.yaml", "attributes:\n  nmae: { was: title }\n");
    let located = source.problem("/attributes/nmae", "no such attribute").with_help("did you mean `name`?");
    let expected = "\
error: no such attribute
 --> pet.yaml:2:3
  |
2 |   nmae: { was: title }
  |   ^^^^ attributes.nmae
  |
  = help: did you mean `name`?

error: the file is missing
--> provider.yaml";
    let problems = Problems(vec![located, Problem::new("provider.yaml", "the file is missing")]);
    assert_eq!(problems.to_string(), expected);
}

#[test]
fn a_long_line_is_cut_around_the_marker() {
    let padding = "é".repeat(5_000);
    let source = Source::new("api.json", format!(r#"{{"a":"{padding}","b":"{padding}"}}"#));
    let printed = source.problem("/b", "wrong").to_string();
    assert!(printed.contains("api.json:1:5009") && printed.contains(r#"é","b":"é"#), "{printed}");
    assert!(printed.len() < 500, "{printed}");
}
