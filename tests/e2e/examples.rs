//! Every type has an example, its page shows it, and it works.

use std::fs;

use generated::PROVIDER;
use runpod_sandbox::{Kind, Options, Sandbox};
use serde_json::json;
use tfsmith_harness::{Cli, Feature, Project};

use crate::account::{KINDS, everything, needs_organization, seed};
use crate::hcl::column;
use crate::world::{World, repository};

struct Example {
    kind: String,
    file: String,
    text: String,
}

fn examples(section: &str) -> Vec<Example> {
    let name = |entry: &fs::DirEntry| entry.file_name().into_string().unwrap();
    let entries = |folder| fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut found = Vec::new();
    for folder in entries(repository("examples").join(section)) {
        for file in entries(folder.path()) {
            let text = fs::read_to_string(file.path()).unwrap();
            found.push(Example { kind: name(&folder), file: name(&file), text });
        }
    }
    found
}

#[test]
fn every_type_has_an_example_that_its_page_shows() {
    let listable = PROVIDER.resources.iter().filter(|it| it.is_listable());
    let sections: [(_, _, Vec<_>); 5] = [
        ("resources", "resource", PROVIDER.resources.iter().map(|it| it.schema.name).collect()),
        ("data-sources", "data", PROVIDER.data_sources.iter().map(|it| it.schema.name).collect()),
        ("actions", "action", PROVIDER.actions.iter().map(|it| it.schema.name).collect()),
        (
            "ephemeral-resources",
            "ephemeral",
            PROVIDER.ephemeral_resources.iter().map(|it| it.schema.name).collect(),
        ),
        ("list-resources", "list", listable.map(|it| it.schema.name).collect()),
    ];
    for (section, keyword, names) in sections {
        let examples = examples(section);
        for name in names {
            assert!(examples.iter().any(|it| it.kind == name), "{section}/{name} has no example");
        }
        for Example { kind, file, text } in examples {
            assert!(text.contains(&format!("{keyword} \"{kind}\"")), "{kind}/{file} doesn't use its type");
            let page = repository(&format!("generated/docs/{section}/{}.md", &kind["runpod_".len()..]));
            assert!(fs::read_to_string(page).unwrap().contains(text.trim()), "{kind}/{file} is not shown");
        }
    }
}

#[test]
fn every_resource_example_applies() {
    let (write_only, mut plain): (Vec<_>, Vec<_>) =
        examples("resources").into_iter().partition(|it| it.file.contains("write-only"));
    if Cli::current().supports(Feature::WriteOnly) {
        plain.extend(write_only);
    } else {
        for example in write_only {
            World::new().config(example.text).try_validate().error("ephemeral");
        }
    }
    apply_side_by_side(&plain);
}

#[test]
fn every_data_source_example_applies() {
    apply_side_by_side(&examples("data-sources"));
}

/// Each example is a module with an account of its own, so that one Terraform run serves them all.
fn apply_side_by_side(examples: &[Example]) {
    let world = World::new();
    let (mut root, mut accounts) = (String::new(), Vec::new());
    for Example { kind, file, text } in examples {
        let name = format!("{kind}-{}", file.trim_end_matches(".tf"));
        let organization = needs_organization(kind);
        let sandbox = Sandbox::start(Options { organization, ..Options::default().without_delays() });
        if organization {
            seed(&sandbox, Kind::Member, "developer", json!({}));
        }
        if file.starts_with("data-source") {
            furnish(&sandbox);
        }
        world.write(format!("{name}/main.tf"), text);
        world.write(format!("{name}/{}", Project::REQUIREMENTS), world.read(Project::REQUIREMENTS));
        root += &format!(
            r#"
            provider "runpod" {{
              alias    = "{name}"
              base_url = "{url}"
            }}
            module "{name}" {{
              source    = "./{name}"
              providers = {{ runpod = runpod.{name} }}
            }}
            output "{name}" {{
              value     = module.{name}
              sensitive = true
            }}
            "#,
            url = sandbox.url()
        );
        accounts.push((name, everything(&sandbox), sandbox));
    }
    world.config(&root).run(&["get"]).success();
    world.converge(&root);
    let state = world.state();
    world.destroy();
    for (name, before, sandbox) in accounts {
        assert!(state.output(&name).as_object().unwrap().values().all(|it| !it.is_null()), "{name}");
        assert!(!sandbox.requests().is_empty(), "{name}");
        assert_eq!(everything(&sandbox), before, "{name}");
        assert_eq!(sandbox.violations(), Vec::<String>::new(), "{name}");
    }
}

/// One object of each kind, so that lists have something to show.
fn furnish(sandbox: &Sandbox) {
    for (name, kind) in KINDS.into_iter().filter(|(_, kind)| *kind != Kind::Attachment) {
        seed(sandbox, kind, name, json!({}));
    }
    sandbox.seed(Kind::Build, "build", json!({"endpointId": "serverless_endpoint"}));
}

#[test]
fn the_provider_example_applies() {
    let world = World::new();
    world.remove(Project::REQUIREMENTS).write("account.tf", r#"data "runpod_account" "me" {}"#);
    world.converge(fs::read_to_string(repository("examples/provider/provider.tf")).unwrap());
    assert!(world.state().resource("data.runpod_account.me")["id"].is_string());
}

#[test]
fn every_action_example_runs_as_its_comments_say() {
    for Example { kind, text, .. } in examples("actions") {
        let world = World::new();
        if !world.cli().supports(Feature::Actions) {
            assert!(world.config(&text).try_validate().error("Unsupported block type").mentions("action"));
            continue;
        }
        world.converge(&text);
        let mut progress = Vec::new();
        for flag in text.split_whitespace().filter(|word| word.starts_with("-invoke=")) {
            progress =
                world.run(&["apply", "-json", "-auto-approve", flag]).success().events("action_progress");
        }
        assert!(!progress.is_empty(), "{kind}");
        let pods = world.sandbox.objects(Kind::Pod);
        let found: Vec<_> = pods.iter().map(|pod| [&pod["status"], &pod["hidden"]["restarts"]]).collect();
        let expected = match kind.as_str() {
            "runpod_pod_start" | "runpod_pod_exec" => json!([["RUNNING", 0]]),
            "runpod_pod_stop" => json!([["EXITED", 0]]),
            "runpod_pod_restart" => json!([["RUNNING", 1]]),
            _ => json!([]),
        };
        assert_eq!(json!(found), expected, "{kind}");
        if text.contains("action_trigger") {
            world.run(&["apply", "-json", "-auto-approve", "-var", "model_revision=2"]).success();
            assert_eq!(world.server("runpod_pod.server")["hidden"]["restarts"], 2);
        }
        world.destroy();
        assert!(everything(&world.sandbox).is_empty());
    }
}

#[test]
fn every_list_example_finds_its_objects() {
    let world = World::new().needing_graphql();
    furnish(&world.sandbox);
    // Those of an organization have a test of their own.
    let mut examples = examples("list-resources");
    examples.retain(|it| !needs_organization(&it.kind));
    for Example { kind, text, .. } in &examples {
        world.write(format!("{kind}.tfquery.hcl"), text);
    }
    let run = world.config(r#"provider "runpod" {}"#).run(&["query", "-json"]);
    if !world.cli().supports(Feature::Query) {
        return assert!(run.failure().text().contains(r#"no command named "query""#));
    }
    let found = column(&run.success().events("list_resource_found").into(), "list_resource_found");
    assert_eq!(found.as_array().unwrap().len(), examples.len());
    for it in found.as_array().unwrap() {
        let name = it["resource_type"].as_str().unwrap().trim_start_matches("runpod_");
        assert_eq!((&it["identity"], &it["display_name"]), (&json!({"id": name}), &json!(name)));
    }
}
