//! A secret appears nowhere but in the argument that it was given to.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use runpod_sandbox::{Fault, Kind, Rule};
use serde_json::json;
use tfsmith_harness::{Action, Feature, Project};

use super::{ENDPOINT, POD, TEMPLATE};
use crate::hcl::{data, endpoint, import, pod, resource};
use crate::world::{World, project_for};
use crate::write_only::is_refused_as_too_old;

const SECRET: &str = "hush-hush";
const VARIABLE: &str = "variable \"secret\" {\n  sensitive = true\n}\n";

fn world() -> World {
    let mut world = World::new();
    world.project.set_env("TF_VAR_secret", SECRET);
    world
}

#[track_caller]
fn assert_unstored(project: &Project) {
    let state = project.read("terraform.tfstate");
    assert!(!state.contains(SECRET), "{state}");
}

#[test]
fn a_sensitive_command_is_not_repeated_in_the_clear() {
    let world = world();
    let both = r#"args = jsonencode({ entrypoint = ["run", var.secret], cmd = [var.secret] })"#;
    let config = pod("a", both)
        + &resource("template", "a", both)
        + &resource("template", "b", r#"docker_entrypoint = ["run", var.secret]"#);
    world.converge(VARIABLE.to_owned() + &config);
    assert_eq!(world.server(POD)["cmd"], json!([SECRET]));
    for command in [&["show"][..], &["destroy", "-auto-approve"]] {
        let shown = world.run(command).success().text();
        assert!(shown.contains("runpod_template") && !shown.contains(SECRET), "{shown}");
    }
}

#[test]
fn a_write_only_value_stays_hidden_from_every_other_workspace() {
    let world = world();
    if is_refused_as_too_old(&world) {
        return;
    }
    let secret = "env_wo = { KEY = var.secret }; env = { PLAIN = \"1\" }";
    let config = resource("template", "a", secret)
        + &resource("template", "worker", &format!("{secret}; serverless = true"));
    world.config(VARIABLE.to_owned() + &config).apply();
    let [id, worker] = [TEMPLATE, "runpod_template.worker"].map(|address| world.state().id(address));

    let other = project_for(&world.sandbox).build();
    other.config(
        pod("a", &format!(r#"template_id = "{id}"; env_wo = {{ OWN = "1" }}"#))
            + &endpoint("a", &format!(r#"template_id = "{worker}""#))
            + &import(TEMPLATE, &id)
            + &resource("template", "a", "")
            + &data("template", "a", &format!("id = {id:?}"))
            + &data("pod", "a", &format!("id = {POD}.id"))
            + &data("serverless_endpoint", "a", &format!("id = {ENDPOINT}.id"))
            + &data("endpoint_releases", "a", &format!("endpoint_id = {ENDPOINT}.id")),
    );
    other.apply();
    assert_unstored(&other);
    assert_eq!(other.state().resource("data.runpod_template.a")["env"], json!({"PLAIN": "1"}));
    assert_eq!(world.sandbox.objects(Kind::Pod)[0]["env"]["KEY"], SECRET);

    let lists = ["pod", "serverless_endpoint", "template"]
        .map(|kind| format!("list \"runpod_{kind}\" \"all\" {{\n  provider = runpod\n}}\n"));
    let query = project_for(&world.sandbox).build();
    query.config("provider \"runpod\" {}").write("all.tfquery.hcl", lists.concat());
    let run = query.run(&["query", "-generate-config-out=generated.tf"]);
    assert_eq!(run.succeeded(), world.cli().supports(Feature::Query), "{run}");
    if run.succeeded() {
        let generated = query.read("generated.tf");
        assert!(generated.contains("PLAIN") && !generated.contains(SECRET), "{generated}");
    }
}

#[test]
fn a_rotated_value_follows_the_template_unseen() {
    let mut world = world();
    if is_refused_as_too_old(&world) {
        return;
    }
    for version in [1, 2] {
        world.project.set_env("TF_VAR_secret", format!("{SECRET}-{version}"));
        let secret =
            format!("serverless = true; env_wo = {{ KEY = var.secret }}; env_wo_version = {version}");
        world.converge(
            VARIABLE.to_owned()
                + &resource("template", "a", &secret)
                + &endpoint("a", "template_id = runpod_template.a.id"),
        );
        assert_eq!(world.server(ENDPOINT)["env"]["KEY"], format!("{SECRET}-{version}"));
        assert_unstored(&world);
    }
}

#[test]
fn a_write_only_value_stays_hidden_whatever_state_has_missed() {
    let world = world();
    if is_refused_as_too_old(&world) {
        return;
    }
    world.config(pod("a", "")).apply();
    // What a SIGKILL leaves: the write has happened, and state knows nothing of it.
    let before = world.read("terraform.tfstate");
    world.config(VARIABLE.to_owned() + &pod("a", "env_wo = { KEY = var.secret }")).apply();
    world.write("terraform.tfstate", before).refresh();
    assert_unstored(&world);
    assert_eq!(world.writes(|| world.apply()), super::NO_WRITES);

    let path = format!("/v2/pods/{}", world.state().id(POD));
    for env in [json!({}), json!({"KEY": SECRET})] {
        world.console("PATCH", &path, json!({"env": env}));
        world.refresh();
        assert_unstored(&world);
    }
    world.sandbox.inject(Rule::on("updatePod", Fault::StaleReads { reads: 1 }));
    world.config(VARIABLE.to_owned() + &pod("a", "env_wo = { OTHER = var.secret }")).apply();
    assert_unstored(&world);
}

#[test]
fn a_template_without_marks_is_not_copied_until_it_has_them() {
    let world = world();
    if is_refused_as_too_old(&world) {
        return;
    }
    let template = |version: u32| {
        VARIABLE.to_owned()
            + &resource(
                "template",
                "a",
                &format!("env_wo = {{ KEY = var.secret }}; env_wo_version = {version}"),
            )
    };
    let copy = pod("a", "template_id = runpod_template.a.id");
    world.config(template(1)).apply();
    world.console(
        "PATCH",
        &format!("/v2/templates/{}", world.state().id(TEMPLATE)),
        json!({"env": {"KEY": SECRET}}),
    );
    world.plan().assert_action(TEMPLATE, Action::Update);
    // The release before the marks stored nothing about them.
    world.edit_state(|instance| {
        instance["private"] = BASE64_STANDARD
            .encode(r#"{"configured":["env_wo","env_wo_version"],"secret_keys":{"env":["KEY"]}}"#)
            .into()
    });
    world.plan().assert_empty();
    world.config(template(1) + &copy).try_plan().error("env_wo_version");
    world.converge(template(2) + &copy);
    assert_unstored(&world);
}

#[test]
fn a_new_version_gives_a_pod_the_marks_that_it_lacks() {
    let world = world();
    if is_refused_as_too_old(&world) {
        return;
    }
    let apply = |arguments: &str| world.converge(VARIABLE.to_owned() + &pod("a", arguments));
    apply("env = { KEY = var.secret }");
    assert_eq!(apply("env_wo = { KEY = var.secret }; env_wo_version = 1"), super::NO_WRITES);
    apply("env_wo = { KEY = var.secret }; env_wo_version = 2");
    assert_eq!(world.server(POD)["env"], json!({"KEY": SECRET, "TF_WRITE_ONLY_KEY": "v2"}));
}
