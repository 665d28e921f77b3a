//! Each guide's own configuration does what the guide says. Those that show a type's example are in `examples`.

use std::fs;

use runpod_sandbox::{ApiKey, Kind, MAIN_ACCOUNT};
use serde_json::{Value, json};
use tfsmith_harness::{Action, Feature, Project};

use crate::account::everything;
use crate::world::{API_KEY, World, repository};

/// The Terraform blocks of a guide's page.
fn blocks(guide: &str) -> Vec<String> {
    let page = fs::read_to_string(repository(&format!("generated/docs/guides/{guide}.md"))).unwrap();
    let blocks = page.split("```terraform\n").skip(1);
    blocks.map(|rest| rest.split_once("```").unwrap().0.to_owned()).collect()
}

/// A project that holds nothing but the guide's first block.
fn following(guide: &str) -> World {
    let world = World::new();
    world.remove(Project::REQUIREMENTS).config(&blocks(guide)[0]);
    world
}

fn edit(world: &World, from: &str, to: &str) {
    let text = world.read("main.tf");
    assert!(text.contains(from), "{from}");
    world.config(text.replace(from, to));
}

fn use_key(world: &mut World, key: &str, scopes: &[&str]) {
    world.sandbox.add_key(ApiKey::new(key, MAIN_ACCOUNT).scoped(scopes));
    world.project.set_env("RUNPOD_API_KEY", key);
}

#[test]
fn serverless_rolls_out_a_new_image_in_place() {
    let mut world = following("serverless");
    use_key(
        &mut world,
        "guide",
        &["serverless:read", "serverless:write", "templates:read", "templates:write"],
    );
    world.apply();
    let plan = world.plan_with(&["-var", "image=worker:2"]);
    plan.assert_action("runpod_serverless_endpoint.chat", Action::Update).apply();
    assert_eq!(world.sandbox.objects(Kind::Endpoint)[0]["image"], "worker:2");
}

#[test]
fn secrets_rotate_without_a_restart_and_stay_out_of_state() {
    let mut world = following("secrets");
    if !world.cli().supports(Feature::WriteOnly) {
        world.try_validate().error("ephemeral");
        return;
    }
    use_key(&mut world, "guide", &["secrets:read", "secrets:write", "pods:read", "pods:write"]);
    for token in ["first-token", "second-token"] {
        world.project.set_env("TF_VAR_github_token", token);
        world.project.set_env("TF_VAR_hf_token", token);
        if token == "second-token" {
            edit(&world, "_wo_version = 1", "_wo_version = 2");
        }
        world.apply();
        let hidden = |kind, field| world.sandbox.objects(kind)[0]["hidden"][field].clone();
        assert_eq!([hidden(Kind::Registry, "password"), hidden(Kind::Secret, "value")], [token, token]);
        assert_eq!(hidden(Kind::Pod, "restarts"), 0);
        assert!(!world.read("terraform.tfstate").contains(token));
    }
}

#[test]
fn cost_is_capped_and_the_pod_stops_overnight() {
    let mut world = following("cost");
    use_key(&mut world, "guide", &["catalog:read", "billing:read", "pods:read", "pods:write"]);
    world.apply();
    world.plan_with(&["-var", "working_hours=false"]).apply();
    assert_eq!(world.sandbox.objects(Kind::Pod)[0]["status"], "EXITED");
    assert_eq!(world.output("hourly_cost"), 0);

    edit(&world, "  disk ", "  gpu_count = 8\n  disk ");
    world.try_plan().failure().error("max_hourly_cost");
}

#[test]
fn importing_adopts_an_account_without_a_write() {
    let world = following("importing");
    let kinds = [Kind::Pod, Kind::Endpoint, Kind::Template, Kind::NetworkVolume];
    kinds.iter().zip(["a", "b", "c", "d"]).for_each(|(kind, id)| world.seed(*kind, &[id]));
    world.write("account.tfquery.hcl", &blocks("importing")[1]);
    let run = world.run(&["query", "-no-color", "-generate-config-out=adopted.tf"]);
    if !world.cli().supports(Feature::Query) {
        return assert!(run.failure().text().contains(r#"no command named "query""#));
    }
    run.success();
    let plan = world.plan();
    assert_eq!(plan.actions().into_values().collect::<Vec<_>>(), [Action::Import; 4]);
    assert_eq!(world.writes(|| plan.apply()), Vec::<Value>::new());
}

#[test]
fn a_team_notices_drift() {
    let mut world = following("team");
    use_key(
        &mut world,
        "guide",
        &["account:read", "tags:read", "tags:write", "volumes:read", "volumes:write"],
    );
    world.project.set_env("TF_VAR_account_id", MAIN_ACCOUNT);
    world.apply();
    let check = || world.run(&["plan", "-detailed-exitcode", "-lock=false"]).code;
    assert_eq!(check(), Some(0));
    let volume = world.sandbox.objects(Kind::NetworkVolume).remove(0);
    let path = format!("/v2/network-volumes/{}", volume["id"].as_str().unwrap());
    world.console("PATCH", &path, json!({ "name": "renamed" }));
    assert_eq!(check(), Some(2));
}

#[test]
fn the_sandbox_runs_terraform_test() {
    let world = following("getting-started");
    world.write("pod.tftest.hcl", &blocks("sandbox")[0]);
    let run = world.run(&["test", "-no-color"]).success();
    assert!(run.stdout.contains("1 passed"), "{run}");
    assert_eq!((world.calls("createPod"), everything(&world.sandbox)), (1, Vec::new()));
}

#[test]
fn an_agent_plans_what_only_a_person_can_apply() {
    let mut world = following("agents");
    use_key(&mut world, "agent", &["pods:read", "catalog:read", "account:read", "tags:read"]);
    world.try_apply().failure().error("403");
    assert!(everything(&world.sandbox).is_empty());
    world.run(&["plan", "-input=false", "-out=change.tfplan"]).success();

    world.project.set_env("RUNPOD_API_KEY", API_KEY);
    world.run(&["apply", "change.tfplan"]).success();
    assert_eq!(world.sandbox.objects(Kind::Pod).len(), 1);
}
