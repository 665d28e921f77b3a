//! `schema.json`, in the format of `terraform providers schema -json`.

use serde_json::{Map, Value as Json, json};
use tfsmith_model::{Attribute, Mode, Provider, Resource, Schema};

pub fn print(provider: &Provider) -> Result<String, String> {
    let list = |resource: &&Resource| named(&resource.list_schema(), 0);
    let action = |action: &&Resource| (action.schema.name, json!({ "block": block(&action.schema) }));
    let identified = provider.resource_types().filter(|(_, resource)| !resource.keys.is_empty());
    let sections: [(_, Json); 7] = [
        ("provider", named(&provider.schema, 0).1),
        (
            "resource_schemas",
            provider.resource_types().map(|(it, _)| named(&it, it.history.version())).collect(),
        ),
        (
            "data_source_schemas",
            provider.data_sources.iter().map(|source| named(&source.schema, 0)).collect(),
        ),
        (
            "ephemeral_resource_schemas",
            provider.ephemeral_resources.iter().map(|it| named(&it.schema, 0)).collect(),
        ),
        (
            "list_resource_schemas",
            provider.resources.iter().filter(|it| it.is_listable()).map(list).collect(),
        ),
        ("action_schemas", provider.actions.iter().map(action).collect()),
        (
            "resource_identity_schemas",
            identified.map(|(schema, resource)| (schema.name, identity(resource))).collect(),
        ),
    ];
    let schemas = Json::from_iter([(format!("registry.terraform.io/{}", provider.source), sparse(sections))]);
    let document = Json::from_iter([("format_version", json!("1.0")), ("provider_schemas", schemas)]);
    serde_json::to_string_pretty(&document).map(|text| text + "\n").map_err(|error| error.to_string())
}

fn named(schema: &Schema, version: u32) -> (&'static str, Json) {
    (schema.name, Json::from_iter([("version", json!(version)), ("block", block(schema))]))
}

fn block(schema: &Schema) -> Json {
    sparse([
        ("attributes", attributes(schema.attributes)),
        ("description", json!(schema.description)),
        ("description_kind", json!("markdown")),
        ("deprecated", json!(schema.deprecated.is_some())),
        ("deprecation_message", json!(schema.deprecated)),
    ])
}

fn attributes(declared: &[Attribute]) -> Json {
    let attribute = |attribute: &Attribute| {
        let kind = match attribute.kind.nesting() {
            Some(mode) => (
                "nested_type",
                sparse([("attributes", attributes(attribute.kind.members())), ("nesting_mode", json!(mode))]),
            ),
            None => ("type", attribute.kind.notation()),
        };
        sparse([
            kind,
            ("description", json!(attribute.description)),
            ("description_kind", json!("markdown")),
            ("required", json!(attribute.mode == Mode::Required)),
            ("optional", json!(attribute.is_optional())),
            ("computed", json!(attribute.is_computed())),
            ("write_only", json!(attribute.mode == Mode::WriteOnly)),
            ("sensitive", json!(attribute.sensitive)),
            ("deprecated", json!(attribute.deprecated.is_some())),
            ("deprecation_message", json!(attribute.deprecated)),
        ])
    };
    declared.iter().map(|it| (it.name, attribute(it))).collect()
}

fn identity(resource: &Resource) -> Json {
    let key = |key: &Attribute| {
        (
            key.name,
            sparse([
                ("type", key.kind.notation()),
                ("description", json!(key.description)),
                ("required_for_import", json!(true)),
            ]),
        )
    };
    Json::from_iter([("version", json!(0)), ("attributes", resource.key_attributes().map(key).collect())])
}

/// Terraform leaves out what is false or empty.
fn sparse<const N: usize>(entries: [(&str, Json); N]) -> Json {
    let says_nothing =
        |it: &Json| it.is_null() || *it == false || *it == "" || it.as_object().is_some_and(Map::is_empty);
    entries.into_iter().filter(|(_, value)| !says_nothing(value)).collect()
}
