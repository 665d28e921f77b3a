//! One small snapshot for each feature of the mapping: its schema, its docs and its Rust.

use crate::project::{PROVIDER, Project};

/// What the outputs say of every attribute but `id`.
#[track_caller]
fn check(feature: &str, project: &Project) {
    project.generate();
    let mut schema = project.attributes();
    schema.as_object_mut().unwrap().remove("id");
    let schema: Vec<_> =
        schema.as_object().unwrap().iter().map(|(name, it)| format!("{name}: {it}")).collect();

    let page = project.read("generated/docs/resources/gear.md");
    let page = page.split("\n## Import").next().unwrap();
    let docs: Vec<_> =
        page.lines().filter(|line| line.starts_with("- ") && !line.starts_with("- `id`")).collect();

    let module = project.read("generated/src/resources/acme_gear.rs");
    let (schema_part, _) = module.split_once("\n    keys:").unwrap();
    let (_, attributes) = schema_part.split_once("attributes: &[\n").unwrap();
    let rust = attributes.split_inclusive("\n            },\n").filter(|item| !item.contains("name: \"id\""));
    let rust: Vec<_> = rust.map(|item| item.split_whitespace().collect::<Vec<_>>().join(" ")).collect();

    let sections = [
        schema.join("\n").replace(",\"description_kind\":\"markdown\"", ""),
        docs.join("\n"),
        rust.join("\n"),
    ];
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(feature, sections.join("\n\n")) });
}

const ONE_FIELD: &str =
    "Input: { properties: { toothCount: { type: integer, description: How many teeth. } } }";

#[test]
fn a_rename() {
    check("rename", &Project::new(ONE_FIELD, "attributes: { teeth: { api: toothCount } }"));
}

#[test]
fn a_rename_out_of_an_object_flattens_its_siblings() {
    let schemas = "Input: { properties: { hub: { properties: { bore: { type: number }, keyed: { type: boolean } } } } }";
    check("flatten", &Project::new(schemas, "attributes: { bore: { api: hub.bore } }"));
}

#[test]
fn an_immutable_field() {
    check("immutable", &Project::new(ONE_FIELD, "attributes: { tooth_count: { immutable: true } }"));
}

#[test]
fn what_no_update_takes_replaces_and_what_no_read_returns_is_kept() {
    let project = Project::new(
        "Input: { properties: { pin: { type: string, format: password, writeOnly: true } } }",
        "",
    );
    project.write(
        "overrides/resources/gear.yaml",
        "operations: { create: createGear, read: getGear, delete: deleteGear }",
    );
    check("inferred", &project);
}

#[test]
fn a_deprecation() {
    check(
        "deprecation",
        &Project::new(ONE_FIELD, "attributes: { tooth_count: { deprecated: Use a belt. } }"),
    );
}

#[test]
fn a_shim() {
    let overrides = "attributes: { maker: { shim: origin.makerName, deprecated: Only GraphQL has it. } }";
    let project = Project::new("Input: { type: object }", overrides);
    project.write("overrides/provider.yaml", format!("{PROVIDER}graphql_path: /graphql"));
    let operation =
        "origin: { query: 'gear(id: $id)', variables: { id: ID! }, returns: { makerName: string } }";
    check("shim", project.write("overrides/graphql.yaml", operation));
    assert!(project.read("generated/src/operations.rs").contains("gear(id: $id) { makerName }"));
}

#[test]
fn all_of() {
    let schemas = "
        Input: { allOf: [{ $ref: '@Base' }, { required: [teeth], properties: { teeth: { maximum: 200 } } }] }
        Base: { properties: { teeth: { $ref: '@Count', description: Beside a reference. } } }
        Count: { type: integer, exclusiveMinimum: 3, description: Overridden. }";
    check("all_of", &Project::new(schemas, ""));
}

#[test]
fn one_of() {
    let schemas = "
        Input: { properties: { cut: { oneOf: [{ $ref: '@Spur' }, { $ref: '@Helix' }], discriminator: { propertyName: kind } } } }
        Spur: { required: [kind, width], properties: { kind: { const: spur }, width: { type: number, minimum: 1 } } }
        Helix: { required: [kind, angle], properties: { kind: { const: helix }, angle: { type: number, maximum: 45 } } }";
    check("one_of", &Project::new(schemas, ""));
    check(
        "one_of_alternatives",
        &Project::new(schemas, "attributes: { measure: { api: [cut.width, cut.angle] } }"),
    );
}

#[test]
fn nullable_in_each_spelling_is_cleared_with_null() {
    let schemas = "Input: { properties: {
        listed: { type: [string, 'null'] },
        either: { anyOf: [{ type: string }, { type: 'null' }] },
        old: { type: string, nullable: true } } }";
    check("nullable", &Project::new(&schemas.replace('\n', " "), ""));
}

#[test]
fn enums_bounds_and_defaults() {
    let schemas = "Input: { properties: {
        metal: { type: string, enum: [brass, steel], default: steel },
        marks: { type: array, maxItems: 3, uniqueItems: true, items: { type: string, pattern: '^[A-Z]+$' } } } }";
    check("constraints", &Project::new(&schemas.replace('\n', " "), ""));
}

#[test]
fn a_write_only_form() {
    let schemas = "Input: { required: [pin], properties: { pin: { type: string, writeOnly: true } } }";
    check("write_only", &Project::new(schemas, "attributes: { pin: { sensitive: true, write_only: true } }"));
}

#[test]
fn a_schema_that_contains_itself_continues_as_json() {
    let schemas = "
        Input: { properties: { drive: { $ref: '@Link' } } }
        Link: { properties: { ratio: { type: number }, next: { $ref: '@Link' } } }";
    check("recursive", &Project::new(schemas, ""));
}

#[test]
fn a_read_only_id_in_a_shared_schema_is_computed_and_never_sent() {
    let project = Project::new(
        "Input: { properties: { id: { type: string, readOnly: true }, name: { type: string } } }",
        "",
    );
    project.generate();
    assert_eq!(project.attributes()["id"].get("optional"), None);
    assert!(!project.read("generated/src/resources/acme_gear.rs").contains("/body/id"));
}

#[test]
fn passwords_inside_a_list_a_map_or_a_union_are_sensitive() {
    let schemas = "
        Input: { properties: { a: { type: array, items: { $ref: '@Pin' } }, b: { additionalProperties: { $ref: '@Pin' } }, c: { oneOf: [{ type: string }, { $ref: '@Pin' }] } } }
        Pin: { type: string, format: password }";
    let project = Project::new(schemas, "");
    project.generate();
    ["a", "b", "c"]
        .iter()
        .for_each(|name| assert_eq!(project.attributes()[name]["sensitive"], true, "{name}"));
}

#[test]
fn what_only_the_update_requires_is_required_and_reserved_headers_are_not() {
    let project = Project::plain();
    let parameters =
        "[{ name: reason, in: query, required: true }, { name: Authorization, in: header, required: true }]";
    let update = format!("operationId: updateGear, parameters: {parameters},");
    project
        .write("api.yaml", project.read("api.yaml").replace("operationId: updateGear,", &update))
        .generate();
    assert_eq!(project.attributes()["reason"]["required"], true);
    assert_eq!(project.attributes().get("authorization"), None);
}
