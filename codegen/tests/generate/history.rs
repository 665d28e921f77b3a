//! One declaration of a later change yields the state upgrade, the rewrite and the table row.

use std::path::Path;

use serde_json::{Value, json};
use tfsmith::inputs::Inputs;
use tfsmith_migrate::{Level, Options};
use tfsmith_model::history::upgrade;

use crate::project::{OPERATIONS, PROVIDER, Project};

const SCHEMAS: &str = "Input: { properties: { label: { type: string }, tags: { type: array, items: { type: string } }, \
                       hub: { properties: { bore: { type: integer } } } } }";

const CHANGES: &str = r#"
was: { name: cog, before: "1.2" }
attributes:
  label: { was: [{ name: name, before: "1.2" }, { name: title, before: "1.10" }] }
  tags: { was: { convert: { split: " " }, before: "1.2" } }
  hub: { attributes: { bore: { was: { name: hole, before: "1.10" } } } }
removed:
  color: { advice: Paint it yourself., before: "1.2" }
"#;

fn lowered(project: &Project) -> &'static tfsmith_model::Provider {
    let inputs = Inputs::load(&project.path("overrides"), None).unwrap();
    tfsmith::lower::lower(&inputs).checked().unwrap().provider
}

#[test]
fn state_of_every_earlier_version_is_upgraded() {
    let schema = &lowered(&Project::new(SCHEMAS, CHANGES)).resources[0].schema;
    assert_eq!(schema.history.version(), 3);
    for (version, stored) in [
        (1, json!({ "name": "a", "tags": "x y", "hub": { "hole": 8 }, "color": "red" })),
        (2, json!({ "title": "a", "tags": ["x", "y"], "hub": { "hole": 8 } })),
        (3, json!({ "label": "a", "tags": ["x", "y"], "hub": { "bore": 8 } })),
    ] {
        let state = json!(upgrade(schema, version, stored.into()).unwrap());
        let today = json!([state["label"], state["tags"], state["hub"]["bore"], state["upgraded_from"]]);
        assert_eq!(today, json!(["a", ["x", "y"], 8, null]), "from version {version}");
    }
    assert!(upgrade(schema, 4, json!({}).into()).unwrap_err().contains("newer release"));
}

#[test]
fn configurations_of_every_earlier_release_are_rewritten() {
    let provider = lowered(&Project::new(SCHEMAS, CHANGES));
    let file = |pin: &str, arguments: &str| {
        let requirement = format!("acme = {{ source = \"acme/acme\", version = \"{pin}\" }}");
        format!(
            "terraform {{\n  required_providers {{\n    {requirement}\n  }}\n}}\nresource \"acme_gear\" \"a\" {{\n{arguments}\n}}\n"
        )
    };
    let migrate = |text: &str| {
        tfsmith_migrate::plan_text(
            provider,
            Path::new("main.tf"),
            text,
            Options { can_move: true, read: None },
        )
        .unwrap()
    };
    let today = file("~> 1.10", "label = \"a\"\ntags = [\"x\"]\nhub = { bore = 8 }");
    for before in [
        file("~> 1.0", "name = \"a\"\ntags = \"x\"\nhub = { hole = 8 }"),
        file("~> 1.2", "title = \"a\"\ntags = [\"x\"]\nhub = { hole = 8 }"),
    ] {
        assert_eq!(migrate(&before).changes[0].after, today);
    }
    assert!(migrate(&today).changes.is_empty());
    assert!(migrate(&file("~> 1.2", "hub = { hole = 8 }")).changes[0].after.contains("bore = 8"));

    let notice = migrate(&file("~> 1.0", "color = \"red\"")).notices.pop_last().unwrap();
    assert_eq!((notice.level, notice.line), (Level::Action, Some(7)));
    assert!(notice.message.ends_with("Paint it yourself."));
}

#[test]
fn the_tables_and_the_guide_list_each_change() {
    let project = Project::new(SCHEMAS, CHANGES);
    project.write("overrides/provider.yaml", format!("{PROVIDER}examples: ../examples\n"));
    project.write("examples/migration/cog.tf", "resource \"acme_cog\" \"a\" {\n  name = \"a\"\n}\n");
    project.generate();
    let guide = project.read("generated/docs/guides/migration.md");
    for part in [
        "| `title` | [`label`](../resources/gear.md#attr--label) | 1.10 | Renamed. |",
        "| `hub.hole` | [`hub.bore`](../resources/gear.md#attr--hub--bore) | 1.10 | Renamed. |",
        "| `color` |  | 1.2 | Removed. Paint it yourself. |",
        "resource \"acme_gear\" \"a\" {\n  label = \"a\"\n}\n\nmoved {\n  from = acme_cog.a\n",
    ] {
        assert!(guide.contains(part), "{part} is not in\n{guide}");
    }
    let tables: Value = serde_json::from_str(&project.read("generated/migration/tables.json")).unwrap();
    assert_eq!(tables["types"][0]["former_names"], json!([["acme_cog", "1.2"]]));
    assert!(project.read("generated/migration/tables.md").contains(
        "| `acme_gear` | resource | `title` | [`label`](../docs/resources/gear.md#attr--label) | 1.10 |"
    ));
}

#[test]
fn a_past_that_cannot_be_is_refused() {
    let project = Project::new(SCHEMAS, "");
    let was = |keys: &str| format!("attributes: {{ label: {{ was: {{ before: '1.2', {keys} }} }} }}");
    for (overrides, expected) in [
        ("attributes: { label: { was: name } }".to_owned(), "doesn't say when it changed"),
        ("attributes: { label: { was: { name: a, before: 1.10 } } }".to_owned(), "in quotes"),
        (was("convert: key_value"), "did you mean `key_values`?"),
        (was("convert: split"), "is not written like this"),
        (was("convert: one"), "doesn't give what `label` holds"),
        (was("unless: tagz"), "did you mean `tags`?"),
        (was("unless: label"), "leads back to `label`"),
        (was("name: tags"), "`tags` can still be set"),
        (
            "attributes: { hub: { was: { name: a, as: bor, before: '1.2' } } }".to_owned(),
            "did you mean `bore`?",
        ),
        ("removed: { label: { advice: No., before: '1.2' } }".to_owned(), "still exists"),
        ("removed: { rim.width: { advice: No., before: '1.2' } }".to_owned(), "there is no object `rim`"),
        ("was: { kept: [hub.hole] }".to_owned(), "is no longer kept"),
        ("was: { find_by: [labl] }".to_owned(), "did you mean `label`?"),
    ] {
        let errors =
            project.write("overrides/resources/gear.yaml", format!("{OPERATIONS}{overrides}\n")).errors();
        assert!(
            errors.contains(expected) && errors.contains("gear.yaml:2:"),
            "{overrides} should give {expected:?}:\n{errors}"
        );
    }
}
