//! What the pages of the reference say.

use crate::project::{PROVIDER, Project};

const SCHEMAS: &str = "Input: { properties: { size: { type: number, default: 8 }, metal: { type: string }, \
                       note: { type: string }, hub: { properties: { bore: { type: number } } } } }";

fn page(overrides: &str) -> String {
    let project = Project::new(SCHEMAS, overrides);
    project.generate();
    project.read("generated/docs/resources/gear.md")
}

#[test]
fn an_entry_has_an_anchor_its_default_and_what_a_change_does() {
    let page = page(
        "disruption: That stops the gear.
data_loss: { message: Its log is deleted. }
attributes: { size: { disruptive: true }, metal: { immutable: true }, hub: { disruptive: true } }",
    );
    for entry in [
        "- `size` (Number)<a id=\"attr--size\"></a> Defaults to `8`. Changes in place. That stops the gear.",
        "<a id=\"attr--metal\"></a> Changing it replaces the resource. Its log is deleted.",
        "<a id=\"attr--hub--bore\"></a> Changes in place. That stops the gear.",
        "<a id=\"attr--note\"></a> Changes in place. Removing",
    ] {
        assert!(page.contains(entry), "{entry} is not in\n{page}");
    }
}

#[test]
fn each_rule_is_one_sentence_with_its_condition() {
    let page = page(
        "rules:
  - exactly_one_of: [size, hub]
  - { when: { metal: brass }, require: { size: { max: 9 } } }
  - { refuse: { note: old }, message: Remove it. }
  - { refuse: { note: { pattern: '!$' } }, message: Calm down., statement: A note can't shout. }
  - { at_least_one_of: [metal, note], on_create: true }
attributes: { note: &loose { only_when: { hub: absent } }, metal: *loose }",
    );
    let rules = page.split("## ").find(|section| section.starts_with("Rules")).unwrap();
    let rules: Vec<_> = rules.lines().filter_map(|line| line.strip_prefix("- ")).collect();
    let expected = [
        "Set exactly one of `size` and `hub`.",
        "When `metal` is `brass`, `size` must be at most 9.",
        "`note` must not be `old`. Otherwise the error is: \"Remove it.\"",
        "A note can't shout.",
        "To create the object, set at least one of `metal` and `note`.",
        "`metal` and `note` can be set only when `hub` is not set.",
    ];
    assert_eq!(rules, expected);
}

#[test]
fn a_successor_is_a_link_to_the_page_of_its_kind() {
    let project = Project::new(SCHEMAS, "was: { name: cog, before: '1.2' }");
    project.write(
        "overrides/provider.yaml",
        format!("{PROVIDER}description: Manages `acme_gear`, not `acme_belt`."),
    );
    project.write("overrides/data-sources/gear.yaml", "operations: { read: getGear }");
    let deprecated = "operations: { read: getGear }\ndeprecated: Use the `acme_gear` data source.";
    project.write("overrides/data-sources/wheel.yaml", deprecated).generate();
    for (page, link) in [
        ("resources/cog.md", "Use [`acme_gear`](../resources/gear.md)."),
        ("data-sources/wheel.md", "Use the [`acme_gear`](../data-sources/gear.md) data source."),
        ("index.md", "Manages [`acme_gear`](resources/gear.md), not `acme_belt`."),
    ] {
        assert!(project.read(&format!("generated/docs/{page}")).contains(link), "{page}");
    }
}
