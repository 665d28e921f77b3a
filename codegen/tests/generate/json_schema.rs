//! `tfsmith schema`: what an editor accepts and refuses with it.

use std::path::Path;
use std::process::Command;

use jsonschema::Validator;
use serde_json::Value as Json;
use tfsmith::inputs::Inputs;
use tfsmith::{Source, reference};

use crate::project::{OPERATIONS, Project};
use crate::reference::overrides_of;

const KINDS: [(&str, &str); 6] = [
    ("resource", "resources/"),
    ("data-source", "data-sources/"),
    ("action", "actions/"),
    ("family", "families/"),
    ("provider", "provider.yaml"),
    ("graphql", "graphql.yaml"),
];

fn schema(kind: &str) -> Json {
    let output = Command::new(env!("CARGO_BIN_EXE_tfsmith")).args(["schema", kind]).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

fn validator(kind: &str) -> Validator {
    jsonschema::validator_for(&schema(kind)).unwrap()
}

#[test]
fn every_real_override_and_every_example_is_valid() {
    let real = Inputs::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../overrides"), None).unwrap();
    let mut files: Vec<_> =
        real.overrides.into_iter().map(|(path, file)| (path, file.json.clone())).collect();
    let entries = reference::sections().into_iter().flat_map(|section| section.entries);
    files.extend(entries.filter_map(|entry| entry.example).flat_map(|example| overrides_of(&example)));
    for (kind, prefix) in KINDS {
        let validator = validator(kind);
        let of_kind: Vec<_> = files.iter().filter(|(path, _)| path.starts_with(prefix)).collect();
        assert!(!of_kind.is_empty(), "{kind}");
        for (path, json) in of_kind {
            if let Err(error) = validator.validate(json) {
                panic!("{path} at {}: {error}", error.instance_path());
            }
        }
    }
}

#[test]
fn mistakes_that_need_no_document_are_refused() {
    let read = "operations: { read: getGear }\n";
    for (kind, base, mistake) in [
        ("resource", OPERATIONS, "lable: name"),
        ("resource", OPERATIONS, "attributes: { teeth: { sensitive: yes please } }"),
        ("resource", OPERATIONS, "attributes: { teeth: { type: integer } }"),
        ("resource", OPERATIONS, "attributes: { hub: { attributes: { tags: { merge: true } } } }"),
        ("resource", OPERATIONS, "wait: { fail: { status: FAILED } }"),
        ("data-source", read, "attributes: { size: { grow_only: true } }"),
        ("action", "operations: { invoke: startGear }\n", "was: begin"),
        ("family", "category: Gears\n", "data_sources: { gear: { disruption: It stops. } }"),
        ("graphql", "a: { query: a }\n", "b: { query: b, returns: { id: text } }"),
    ] {
        let validator = validator(kind);
        let is_valid = |text: String| validator.is_valid(&Source::new("", text).parse().unwrap());
        assert!(is_valid(base.to_owned()) && !is_valid(format!("{base}{mistake}")), "{mistake}");
    }
}

#[test]
fn a_key_is_described_with_its_example() {
    let key = &schema("resource")["definitions"]["ResourceAttribute"]["properties"]["grow_only"];
    assert_eq!(key["description"], "A smaller number fails the plan.");
    assert!(key["markdownDescription"].as_str().unwrap().contains("size: { grow_only: true }"));
}

#[test]
fn a_drafted_file_names_a_schema_that_accepts_it_and_that_generate_brings_back() {
    let project = Project::plain();
    project.generate();
    assert!(!project.path("overrides/.schemas").exists(), "no file asks for them");

    std::fs::remove_dir_all(project.path("overrides")).unwrap();
    let mut scaffold = Command::new(env!("CARGO_BIN_EXE_tfsmith"));
    scaffold.current_dir(project.path("")).args(["scaffold", "--spec", "api.yaml", "--name", "acme"]);
    assert!(scaffold.output().unwrap().status.success());
    let check = |folder: &str, file: &str, kind: &str| {
        let text = project.read(&format!("{folder}/{file}"));
        let path = text.lines().next().unwrap().strip_prefix("# yaml-language-server: $schema=").unwrap();
        assert_eq!(
            serde_json::from_str::<Json>(&project.read(&format!("{folder}/{path}"))).unwrap(),
            schema(kind)
        );
        assert!(validator(kind).is_valid(&Source::new(file, &text).parse().unwrap()), "{text}");
    };
    check("overrides", "provider.yaml", "provider");
    check("overrides/resources", "gear.yaml", "resource");

    let outdated = std::fs::File::create(project.path("overrides/.schemas/resource.json")).unwrap();
    outdated.set_modified(std::time::UNIX_EPOCH).unwrap();
    std::fs::remove_file(project.path("overrides/.schemas/provider.json")).unwrap();
    project.generate();
    check("overrides", "provider.yaml", "provider");
    check("overrides/resources", "gear.yaml", "resource");
}
