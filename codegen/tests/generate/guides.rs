//! The `guides` folder.

use crate::project::{PROVIDER, Project};

fn with_guides(guides: &[(&str, &str)]) -> Project {
    let project = Project::plain();
    project.write("overrides/provider.yaml", format!("{PROVIDER}examples: ../examples\nguides: ../guides\n"));
    project.write("examples/a.tf", "locals {}\n").write("examples/more/b.tf", "# ```\n");
    for (name, text) in guides {
        project.write(&format!("guides/{name}"), text);
    }
    project
}

#[test]
fn a_guide_shows_its_examples_and_the_index_lists_it_in_its_place() {
    let start =
        "# A \"start\"\n\nOne: `two`\nthree.\n\n{{ example a.tf more/b.tf }}\n\n{{ mark }} {% stays %}\n";
    let saved_on_windows = format!("\u{feff}{}", start.replace('\n', "\r\n"));
    let project = with_guides(&[
        ("10-later.md", "# Later\n"),
        ("2-start.md", &saved_on_windows),
        ("any.md", "# Any\n"),
    ]);
    assert!(project.run(&[]).status.success());

    let page = project.read("generated/docs/guides/start.md");
    let (front, body) = page.split_once("\n---\n\n").unwrap();
    let front: serde_yaml::Value = serde_yaml::from_str(front).unwrap();
    assert_eq!([&front["page_title"], &front["description"]], ["A \"start\"", "One: two three."]);
    assert_eq!(
        body,
        start.replace("{{ example a.tf more/b.tf }}", "````terraform\nlocals {}\n\n# ```\n````")
    );

    let index = project.read("generated/docs/index.md");
    let list = "- [A \"start\"](guides/start.md)\n- [Later](guides/later.md)\n- [Any](guides/any.md)\n";
    assert!(index.contains(list), "{index}");
}

#[test]
fn every_mistake_is_named_and_nothing_is_written() {
    let project = with_guides(&[
        ("1-start.md", "# Start\n\n{{ example ../api.yaml }}\n"),
        ("2-start.md", "# Again\n"),
        ("migration.md", "# Migration\n"),
        ("untitled.md", "Text.\n"),
        ("deep/down.md", "# Down\n"),
    ]);
    let errors = String::from_utf8(project.run(&[]).stderr).unwrap();
    for expected in [
        "there is no example `../api.yaml`",
        "1-start.md:3",
        "another guide is called `start`",
        "another guide is called `migration`",
        "must begin with its title",
        "lies in the folder itself",
    ] {
        assert!(errors.contains(expected), "{expected}\n{errors}");
    }
    assert!(!project.path("generated").exists());
}
