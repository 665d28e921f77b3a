//! The schema that Terraform reads from the binary is the one in `generated/schema.json`.

use serde_json::Value;
use tfsmith_harness::Feature;

use crate::world::{World, repository};

#[test]
fn terraform_reads_the_generated_schema() {
    let world = World::new();
    let only_provider =
        |schemas: Value| schemas["provider_schemas"].as_object().unwrap().values().next().unwrap().clone();
    let file = std::fs::read(repository("generated/schema.json")).unwrap();
    let (mut expected, read) =
        (only_provider(serde_json::from_slice(&file).unwrap()), only_provider(world.schema()));

    // An older program prints only what it knows of.
    for (feature, key) in [
        (Feature::Actions, "action_schemas"),
        (Feature::Ephemeral, "ephemeral_resource_schemas"),
        (Feature::Query, "list_resource_schemas"),
        (Feature::Identity, "resource_identity_schemas"),
        (Feature::WriteOnly, "write_only"),
        (Feature::DeprecationMessages, "deprecation_message"),
    ] {
        if !world.cli().supports(feature) {
            remove(&mut expected, key);
        }
    }
    for (section, types) in expected.as_object().unwrap() {
        for (name, schema) in types.as_object().unwrap() {
            assert_eq!(&read[section][name], schema, "{section}.{name}");
        }
    }
    assert_eq!(read, expected);
}

fn remove(json: &mut Value, key: &str) {
    if let Value::Object(entries) = json {
        entries.remove(key);
        entries.values_mut().for_each(|entry| remove(entry, key));
    }
}
