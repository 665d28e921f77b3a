//! The tutorial's provider against a real Gitea, drafted from the document that the server itself serves.

mod life_cycle;
mod server;
mod tutorial;

use std::fs;

use serde_json::json;

use crate::server::Gitea;

#[test]
fn the_tutorial_writes_at_most_25_override_lines() {
    let overrides = tutorial::edits().into_iter().filter(|(file, _)| file.ends_with(".yaml"));
    let written = overrides.flat_map(|(_, lines)| lines).filter(|line| line.starts_with('+')).count();
    assert!((1..=25).contains(&written), "{written}");
}

#[test]
fn drafted_examples_pass_tfsmith_test() {
    let gitea = Gitea::start();
    let authored = tutorial::provider(&gitea).env("GITEA_API_KEY", &gitea.admin.token);
    // Each takes a dozen runs of Terraform, so these stand for the rest: a link, an edited example, a secret, a number.
    let types = ["collaborator", "repository_hook", "repository_actions_secret", "issue"];
    let run = authored.tfsmith(&[&["test", "--base-url", gitea.api()], &types[..]].concat()).success();
    assert!(run.stdout.contains("4 passed, 0 failed, 0 skipped"), "{run}");
    assert_eq!(gitea.admin.get("/admin/orgs"), json!([]));
}

#[test]
fn a_list_of_several_pages_is_read_whole() {
    let gitea = Gitea::start();
    gitea.ordinary.post("/user/repos", json!({ "name": "big" }));
    // Gitea gives at most 50 in a page.
    let names: Vec<_> = (0..120).map(|number| format!("label-{number:03}")).collect();
    for name in &names {
        gitea.ordinary.post("/repos/dev/big/labels", json!({ "name": name, "color": "#000000" }));
    }
    let authored = tutorial::provider(&gitea);
    let project = authored.project(gitea.api()).env("GITEA_API_KEY", &gitea.ordinary.token).build();
    let configuration = r#"
        data "gitea_repository_labels" "all" {
          owner = "dev"
          repo  = "big"
        }
        output "names" { value = data.gitea_repository_labels.all.items[*].name }
    "#;
    project.config(configuration).apply();
    assert_eq!(project.output("names"), json!(names));
}

#[test]
fn terraform_accepts_the_example_of_every_resource_and_data_source() {
    let gitea = Gitea::start();
    let authored = tutorial::provider(&gitea);
    // An example ends with its own block, after those of its parents, which have examples too.
    let mut blocks = Vec::new();
    for (folder, file) in [("resources", "resource.tf"), ("data-sources", "data-source.tf")] {
        for example in fs::read_dir(authored.path("overrides/examples").join(folder)).unwrap() {
            let text = fs::read_to_string(example.unwrap().path().join(file)).unwrap();
            let last = text.rsplit("}\n\n").next().unwrap();
            blocks.push(last.to_owned());
        }
    }
    assert!(blocks.len() > 100, "{}", blocks.len());
    authored.project(gitea.api()).build().config(blocks.join("\n")).validate();
}
