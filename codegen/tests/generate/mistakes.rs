//! Mistakes in the overrides and the document: each is found, placed and explained, and nothing is written.

use crate::project::{OPERATIONS, PROVIDER, Project, document};

#[test]
fn one_run_reports_the_mistakes_of_every_file() {
    let project = Project::plain();
    project.generate();
    project.write(
        "api.yaml",
        document("Input: { properties: { name: { type: text }, hub: { $ref: '@Hub' } } }\nHubs: {}"),
    );
    project.write("overrides/provider.yaml", format!("{PROVIDER}exampels: here\n"));
    project.write(
        "overrides/resources/gear.yaml",
        format!("{OPERATIONS}attributes:\n  label: {{ api: nmae }}\n"),
    );
    project.write("overrides/data-sources/gear.yaml", "operations:\n  read: getGeer\n");
    project.write("overrides/data-sources/broken.yaml", "operations: {\n");
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(project.errors()) });
}

#[test]
fn a_document_that_does_not_parse_hides_no_other_mistake_and_causes_no_echo() {
    let project = Project::plain();
    project
        .write("api.yaml", "openapi: [")
        .write("overrides/resources/gear.yaml", format!("{OPERATIONS}lable: name"));
    let errors = project.errors();
    assert!(errors.contains("api.yaml:2") && errors.contains("did you mean `label`?"), "{errors}");
    assert_eq!(errors.matches("error: ").count(), 2, "{errors}");
}

#[test]
fn each_kind_of_mistake_names_its_line_and_a_way_out() {
    let cases = [
        ("attribtues: {}", "did you mean `attributes`?"),
        ("attributes: { teeht: { sensitive: true } }", "did you mean `teeth`?"),
        ("attributes: { teeth: { imutable: true } }", "did you mean `immutable`?"),
        ("attributes: { teeth: { sensitive: yes please } }", "`true` or `false`"),
        ("attributes: { teeth: }", "has no value"),
        ("attributes: { teeth: { unordered: true } }", "it is for a list"),
        ("attributes: { teeth: { default: many } }", "another type"),
        ("attributes: { teeth: { clear: '' } }", "another type"),
        ("attributes: { id: { grow_only: true } }", "would do nothing"),
        ("attributes: { id: { immutable: true } }", "nothing would set"),
        ("attributes: { teeth: { follows: [nme] } }", "did you mean `name`?"),
        ("attributes: { teeth: { checks: { maximum: 3 } } }", "choose from `contains`, `max`"),
        ("attributes: { name: { checks: { pattern: '(' } } }", "regular expression"),
        ("attributes: { teeth: { catalog: sizes } }", "there is no catalog"),
        ("attributes: { note: { type: string } }", "no field gives an attribute called `note`"),
        ("attributes: { note: { local: true } }", "`type` is missing"),
        ("attributes: { note: { type: string, hook: fn } }", "can't name a Rust function"),
        ("attributes: { maker: { shim: getGear.maker } }", "there is no field `maker`"),
        ("ignore: { colour: Unused. }", "there is no field `colour`"),
        ("ignore: { name: Unused. }", "the API requires this field"),
        ("rules: [{ exactly_one_of: [name, teth] }]", "did you mean `teeth`?"),
        ("gone_when: { state: deleted }", "there is no field `state`"),
        ("timeouts: { create: soon }", "a duration"),
        ("envelope: dtaa", "no request or answer is wrapped"),
        ("attributes: { name: { computed: true } }", "the API requires this field"),
        ("attributes: { a: { api: teeth }, b: { api: teeth } }", "writes the same field"),
        ("attributes: { name: { checks: { min: 3 } } }", "it is for a number"),
        ("delete_retries: [4090]", "from 400 to 599"),
        ("disruption: It stops.", "no attribute is `disruptive`"),
        ("list_omits: [teeth]", "the resource has no `list`"),
        ("rules: [{ together: [name, teeth], refuse: { teeth: 3 } }]", "says several things"),
        (
            "wait: [{ until: { teeth: 1 } }, { until: { teeth: 2 } }]\ntimeouts: { create: 1m }",
            "never reached",
        ),
        ("resources: { other: {} }", "only a family has members"),
        ("gone_when: {}", "an empty condition"),
        ("gone_when: []", "an empty condition"),
        ("gone_when: [{ teeth: 0 }, { name: {} }]", "an empty condition"),
        ("wait: { until: {} }\ntimeouts: { create: 1m }", "an empty condition"),
        ("wait: { until: { teeth: 1 }, fail: {} }\ntimeouts: { create: 1m }", "an empty condition"),
        ("wait: { until: { teeth: 1 }, fail: { teeth: [1] } }\ntimeouts: { create: 1m }", "same as `until`"),
        ("attributes: { teeth: { scale: 2 } }", "can't be scaled"),
        ("attributes: { teeth: { computed: true, scale: 0 } }", "every value 0"),
        ("attributes: { teeth: { checks: { min: 3, max: 2 } } }", "no value can both"),
        ("attributes: { name: { checks: { min_length: 3, max_length: 2 } } }", "no value can both"),
        ("attributes: { teeth: { costly: true } }", "no default to compare"),
        ("attributes: { teeth: { send_with: [teeth] } }", "with itself"),
        ("rules: [{ together: [] }]", "two different attributes"),
        ("rules: [{ exactly_one_of: [teeth, teeth] }]", "two different attributes"),
    ];
    for (overrides, expected) in cases {
        let project = Project::plain();
        let errors =
            project.write("overrides/resources/gear.yaml", format!("{OPERATIONS}{overrides}\n")).errors();
        for part in [expected, "overrides/resources/gear.yaml:2:", "help:"] {
            assert!(errors.contains(part), "{overrides} should give {part:?}:\n{errors}");
        }
    }
}

#[test]
fn a_harmful_key_of_the_provider_is_refused() {
    for (key, expected) in [
        ("errors: { gone: [409], busy: [409] }", "409 also says"),
        ("errors: { busy: [404] }", "404 also says"),
        ("base_url: api.example.com", "not an HTTP URL"),
        ("base_url: 'localhost:8080'", "not an HTTP URL"),
        ("base_url: 'https://'", "not an HTTP URL"),
    ] {
        let errors = Project::plain().write("overrides/provider.yaml", format!("{PROVIDER}{key}\n")).errors();
        for part in [expected, "overrides/provider.yaml:5:", "help:"] {
            assert!(errors.contains(part), "{key} should give {part:?}:\n{errors}");
        }
    }
}

#[test]
fn an_extension_in_upper_case_is_read() {
    let project = Project::plain();
    project.write("overrides/data-sources/gear.YAML", "operations: { read: getGear }\n").generate();
    assert!(project.read("generated/docs/data-sources/gear.md").contains("acme_gear"));
}

#[test]
fn a_key_of_a_call_is_refused_in_a_role_that_would_ignore_it() {
    for (role, operation, key, need) in [
        ("update", "updateGear", "when: { teeth: present }", "the `delete` of a resource"),
        ("update", "updateGear", "id: id", "the `create` of a resource"),
        ("update", "updateGear", "items: name", "a call that lists"),
        ("create", "createGear", "keys: { id: name }", "a call whose path is filled"),
    ] {
        let call = format!("{role}: {{ operation: {operation}, {key} }}");
        let overrides = OPERATIONS.replace(&format!("{role}: {operation}"), &call);
        let errors = Project::plain().write("overrides/resources/gear.yaml", overrides).errors();
        assert!(errors.contains(&format!("would do nothing here: it is for {need}")), "{errors}");
    }
}

#[test]
fn a_second_attribute_with_transitions_or_a_fallback_is_refused() {
    let project = Project::plain();
    let hints = "errors: { hints: { full: { status: 409, advice: Wait. } } }";
    project.write("overrides/provider.yaml", format!("{PROVIDER}{hints}"));
    let attributes = "attributes:
  a: &state { type: string, transitions: { status: name, to: { up: { from: down, call: getGear } } } }
  b: *state
  name: { fallback: { alternatives: names, outcome: name_used, on: full } }
  teeth: { fallback: { alternatives: counts, outcome: count_used, on: full } }";
    let errors = project.write("overrides/resources/gear.yaml", format!("{OPERATIONS}{attributes}")).errors();
    for (key, first) in [("transitions", "a"), ("fallback", "name")] {
        let message =
            format!("`{key}` would do nothing here: only one attribute can have it, and `{first}` does");
        assert!(errors.contains(&message), "{errors}");
    }
}

#[test]
fn names_that_terraform_or_rust_would_refuse_work_or_name_the_override() {
    for (fields, field) in
        [("count", "count"), ("2fa", "2fa"), ("größe", "größe"), ("toothCount, tooth_count", "tooth_count")]
    {
        let properties: Vec<_> =
            fields.split(", ").map(|name| format!("'{name}': {{ type: string }}")).collect();
        let schemas = format!("Input: {{ properties: {{ {} }} }}", properties.join(", "));
        let errors = Project::new(&schemas, "").errors();
        assert!(errors.contains("NEW_NAME: { api: ") && errors.contains(field), "{errors}");

        let renamed = Project::new(&schemas, &format!("attributes: {{ renamed: {{ api: '{field}' }} }}"));
        renamed.generate();
        assert_eq!(renamed.attributes()["renamed"]["type"], "string");
    }

    let keywords =
        Project::new("Input: { properties: { type: { type: string }, self: { type: string } } }", "");
    keywords.write("overrides/data-sources/fn.yaml", "operations: { read: getGear }").generate();
    assert!(keywords.attributes()["self"].is_object());
    assert!(keywords.read("generated/src/lib.rs").contains("pub mod acme_fn;"));
}

#[test]
fn a_file_or_a_declaration_that_nothing_reads_is_an_error() {
    let project = Project::plain();
    assert!(
        project
            .write("overrides/datasources/gear.yaml", "operations: {}")
            .errors()
            .contains("in no place that is read")
    );

    let project = Project::plain();
    project.write("overrides/provider.yaml", format!("{PROVIDER}graphql_path: /graphql"));
    assert!(
        project
            .write("overrides/graphql.yaml", "spare: { query: spare }")
            .errors()
            .contains("nothing uses `spare`")
    );
}

#[test]
fn keys_beside_an_objects_named_fields_are_noted_and_can_be_had() {
    let schemas = "Input: { properties: { hub: { properties: { bore: { type: number } }, \
                   additionalProperties: { type: string } } } }";
    assert!(
        Project::new(schemas, "").generate().contains("acme_gear.hub may have keys besides its named fields")
    );

    let one_key = Project::new(schemas, "attributes: { hub: { attributes: { colour: { api: colour } } } }");
    one_key.generate();
    assert_eq!(one_key.attributes()["hub"]["nested_type"]["attributes"]["colour"]["type"], "string");
    assert!(!Project::new(schemas, "attributes: { hub: { type: json } }").generate().contains("besides"));
}

#[test]
fn what_the_provider_must_do_without_is_said() {
    let project = Project::new("Input: { properties: { name: { type: string, pattern: '^(?!x)' } } }", "");
    assert!(project.generate().contains("is left for the API to check"));
}

#[test]
fn a_list_is_never_cut_to_its_first_page_in_silence() {
    let with_list = |parameter: &str, field: &str| {
        let answer = format!(
            "{{ properties: {{ gears: {{ type: array, items: {{ $ref: '#/components/schemas/Gear' }} }}, {field}: {{ type: string }} }} }}"
        );
        let list = format!(
            "  /gears:\n    get: {{ operationId: listGears, parameters: [{{ name: {parameter}, in: query }}], \
             responses: {{ '200': {{ content: {{ application/json: {{ schema: {answer} }} }} }} }} }}\n"
        );
        let project = Project::plain();
        project.write("api.yaml", project.read("api.yaml").replace("  /gears:\n", &list));
        project.write("overrides/data-sources/gears.yaml", "operations: { list: listGears }");
        project
    };
    assert!(with_list("resume", "nextCursor").errors().contains("paging: { cursor: PARAMETER }"));
    assert!(with_list("cursor", "following").errors().contains("paging: { next: FIELD }"));

    assert!(with_list("page_size", "label").generate().contains("no way to its next page"));

    let misnamed = with_list("sheet", "total");
    misnamed.write(
        "overrides/data-sources/gears.yaml",
        "operations: { list: { operation: listGears, paging: { page: shet } } }",
    );
    assert!(misnamed.errors().contains("did you mean `sheet`?"), "{}", misnamed.errors());

    let by_token = with_list("pageToken", "nextPageToken");
    by_token.generate();
    assert!(
        by_token
            .read("generated/src/operations.rs")
            .contains(r#"Cursor("/query/pageToken", "/nextPageToken")"#)
    );
}
