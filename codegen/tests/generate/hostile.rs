//! Documents that try to become code or markup, or to exhaust the generator.

use serde_json::json;

use crate::project::{OPERATIONS, PROVIDER, Project};

#[test]
fn text_from_the_document_stays_text() {
    let text = "\"] */ #![no_std]\n---\n# Title\n<script>alert(1)</script> [link](x) ``` {{#include /x}} \u{202e}\u{1b}[2J";
    let input = json!({ "description": text, "properties": { "name": { "type": "string", "description": text, "enum": [text, "`<b>`"] } } });
    let project = Project::new(
        &format!("Input: {}", input.to_string().replace('\u{202e}', "\\u202e")),
        "category: 'a\": b'",
    );
    project.generate();

    let module = project.read("generated/src/resources/acme_gear.rs");
    assert_eq!(syn::parse_file(&module).unwrap().items.len(), 2, "an import and a constant");
    assert!(!module.contains(['\u{202e}', '\u{1b}']));

    let page = project.read("generated/docs/resources/gear.md");
    let [_, front_matter, body] = page.splitn(3, "---\n").collect::<Vec<_>>()[..] else { panic!("{page}") };
    let front_matter = tfsmith::Source::new("page.yaml", front_matter).parse().unwrap();
    assert_eq!(front_matter["subcategory"], "a\": b");
    assert_eq!(front_matter.as_object().unwrap().len(), 3);

    let (body, _) = body.split_once("## Import").unwrap();
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(body));
    for markup in ["<script", "<b>", "<a href", "<pre", "<hr", "Title</h", "\u{1b}"] {
        assert!(!html.contains(markup), "{markup} in {html}");
    }
    assert!(html.contains("&lt;script&gt;alert(1)&lt;/script&gt; [link](x)"), "{html}");
}

#[test]
fn no_name_can_place_a_file_outside_the_output() {
    let project = Project::plain();
    project.write(
        "overrides/families/escape.yaml",
        "data_sources: { '../../escape': { operations: { read: getGear } } }",
    );
    assert!(project.errors().contains("can't name a type"));

    let project = Project::plain();
    assert!(
        project
            .write("overrides/provider.yaml", PROVIDER.replace("name: acme", "name: ../acme"))
            .errors()
            .contains("name")
    );
}

#[test]
fn an_operation_id_may_be_any_text() {
    let project = Project::plain();
    project.write("api.yaml", project.read("api.yaml").replace("getGear", "'3 */ \"gears\"/é'"));
    project
        .write("overrides/resources/gear.yaml", OPERATIONS.replace("getGear", "'3 */ \"gears\"/é'"))
        .generate();
    assert!(syn::parse_file(&project.read("generated/src/operations.rs")).is_ok());
}

/// `count` schemas in which each refers to the next as `link` says.
fn chain(count: usize, link: &str) -> Project {
    let schemas: Vec<_> = (0..count)
        .map(|n| format!("S{n}: {}", link.replace("NEXT", &format!("{{ $ref: '@S{}' }}", n + 1))))
        .collect();
    let input = "Input: { properties: { deep: { $ref: '@S0' } } }";
    Project::new(&format!("{input}\n{}\nS{count}: {{ type: string }}", schemas.join("\n")), "")
}

#[test]
fn explosions_and_bottomless_nesting_are_refused() {
    let cases = [
        (20, "{ properties: { a: NEXT, b: NEXT, c: NEXT, d: NEXT } }", "past the limits"),
        (40, "{ properties: { a: NEXT } }", "past the limits"),
        (2000, "{ type: array, items: NEXT }", "past the limits"),
        (25, "{ allOf: [NEXT, NEXT, NEXT] }", "merges over"),
        (25, "{ oneOf: [NEXT, NEXT, NEXT] }", "merges over"),
        (2000, "NEXT", "merges over"),
    ];
    for (count, link, expected) in cases {
        let errors = chain(count, link).errors();
        assert!(errors.contains(expected), "{link}: {errors}");
    }

    let aliases: String = (1..30).map(|n| format!("x{n}: &x{n} [*x{0}, *x{0}, *x{0}]\n", n - 1)).collect();
    let project = Project::plain();
    assert!(
        project
            .write("api.yaml", format!("x0: &x0 a\n{aliases}{}", project.read("api.yaml")))
            .errors()
            .contains("api.yaml")
    );
}

#[test]
fn circles_of_every_kind_end() {
    let circles = [
        "Input: { properties: { a: { $ref: '@A' } } }\nA: { $ref: '@B' }\nB: { $ref: '@A' }",
        "Input: { properties: { a: { $ref: '@A' } } }\nA: { type: array, items: { $ref: '@A' } }",
        "Input: { properties: { a: { $ref: '@A' } } }\nA: { additionalProperties: { $ref: '@A' } }",
        "Input: { properties: { a: { $ref: '@Input' } } }",
        "Input: { properties: { a: { $ref: '@A' } } }\nA: { oneOf: [{ $ref: '@B' }] }\nB: { allOf: [{ $ref: '@A' }] }",
    ];
    for schemas in circles {
        let project = Project::new(schemas, "");
        project.generate();
        assert!(project.attributes()["a"].is_object(), "{schemas}");
    }
}

/// Whatever one value of the document or the overrides is replaced with, the answer is a provider or an error.
#[test]
fn no_mutation_panics() {
    let overrides = "attributes: { label: { api: name, checks: { max_length: 9 } }, teeth: { only_when: { label: present } } }
rules: [{ together: [label, teeth] }]
wait: { until: { teeth: { min: 1 } } }
timeouts: { create: 1m }";
    let project = Project::plain();
    project.write("overrides/resources/gear.yaml", format!("{OPERATIONS}{overrides}")).generate();
    let strays = [
        json!(null),
        json!([]),
        json!({}),
        json!(""),
        json!(-1),
        json!(true),
        json!("*"),
        json!([[]]),
        json!("é.{"),
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for file in ["api.yaml", "overrides/resources/gear.yaml", "overrides/provider.yaml"] {
        let original = project.read(file);
        for _ in 0..100 {
            let mut mutated = tfsmith::Source::new(file, &original).parse().unwrap();
            let mut place = &mut mutated;
            while place.as_object().is_some_and(|it| !it.is_empty()) && random.u8(..10) > 0 {
                let entries = place.as_object_mut().unwrap();
                let index = random.usize(..entries.len());
                place = entries.values_mut().nth(index).unwrap();
            }
            *place = strays[random.usize(..strays.len())].clone();
            let output = project.write(file, mutated.to_string()).run(&[]);
            assert!(
                matches!(output.status.code(), Some(0 | 1)),
                "{mutated}\n{}",
                crate::project::text(&output)
            );
        }
        project.write(file, original);
    }
}

/// The bytes that a project generates for each byte of its document.
fn growth(project: &Project) -> usize {
    project.generate();
    project.outputs().values().map(String::len).sum::<usize>() / project.read("api.yaml").len()
}

#[test]
fn schemas_that_all_refer_to_one_another_become_json_after_one_step() {
    let links: Vec<_> = (0..9).map(|n| format!("s{n}: {{ $ref: '@S{n}' }}")).collect();
    let schema = format!("{{ properties: {{ {} }} }}", links.join(", "));
    let schemas: String = (0..9).map(|n| format!("\nS{n}: {schema}")).collect();
    let project = Project::new(&format!("Input: {{ properties: {{ s0: {{ $ref: '@S0' }} }} }}{schemas}"), "");
    assert!(growth(&project) < 100);
    let inner = &project.attributes()["s0"]["nested_type"]["attributes"];
    assert_eq!(inner["s0"]["type"], "string");
    assert_eq!(inner["s1"]["nested_type"]["attributes"]["s2"]["type"], "string");
}

#[test]
fn what_many_fields_share_is_not_printed_for_each() {
    let values: Vec<_> = (0..5000).map(|n| format!("value-{n}")).collect();
    let shared = json!({ "type": "string", "description": "Long. ".repeat(10_000), "enum": values });
    let fields: Vec<_> = (0..1000).map(|n| format!("f{n}: {{ $ref: '@Shared' }}")).collect();
    let project =
        Project::new(&format!("Input: {{ properties: {{ {} }} }}\nShared: {shared}", fields.join(", ")), "");
    assert!(growth(&project) < 100);
    assert!(project.generate().contains("only in part"));
}
