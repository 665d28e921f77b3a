//! Running a command in a Pod, and redeploying an endpoint.

use runpod_sandbox::{Fault, Kind, Options, Rule, When};
use serde_json::json;
use tfsmith_harness::{Feature, Run};

use crate::hcl::endpoint;
use crate::world::World;

fn action(kind: &str, name: &str, arguments: &str) -> String {
    format!(
        "action \"runpod_{kind}\" \"{name}\" {{\n  config {{\n{}\n  }}\n}}\n",
        arguments.replace(';', "\n")
    )
}

fn invoke(world: &World, address: &str) -> Run {
    world.run(&["apply", "-json", "-auto-approve", &format!("-invoke=action.runpod_{address}")])
}

#[test]
fn a_command_shows_its_output_fails_with_it_and_never_runs_twice() {
    let world = World::new();
    world.seed(Kind::Pod, &["pod"]);
    let exec = |program| {
        action(
            "pod_exec",
            program,
            &format!(r#"pod_id = "pod"; command = ["{program}", "a b"]; cwd = "/app""#),
        )
    };
    world.config(["echo", "false", "sleep"].map(exec).concat());
    if !world.cli().supports(Feature::Actions) {
        return drop(world.try_validate().error("Unsupported block type"));
    }
    assert!(invoke(&world, "pod_exec.echo").success().text().contains("stdout: a b"));
    let commands = || world.sandbox.object(Kind::Pod, "pod").unwrap()["hidden"]["commands"].clone();
    assert_eq!([&commands()[0]["command"], &commands()[0]["cwd"]], [&json!(["echo", "a b"]), &json!("/app")]);

    let run = invoke(&world, "pod_exec.false").failure();
    assert!(run.error("The command failed").mentions("exitCode: 1") && run.text().contains("stderr: failed"));
    invoke(&world, "pod_exec.sleep").failure().error("goes on running");

    world.sandbox.inject(Rule::on("execPod", Fault::Status { status: 504, when: When::After }));
    invoke(&world, "pod_exec.echo").failure().error("not sent again");
    assert_eq!(commands().as_array().unwrap().len(), 4);
}

#[test]
fn a_redeploy_replaces_the_workers_and_changes_no_setting() {
    let world = World::with(Options { rollout_ms: 1500, ..Options::default().without_delays() });
    let config = endpoint("a", r#"env = { A = "1" }; data_center_ids = ["EU-RO-1"]; workers_min = 2"#)
        + &action("endpoint_redeploy", "a", "endpoint_id = runpod_serverless_endpoint.a.id");
    world.config(config);
    if !world.cli().supports(Feature::Actions) {
        return drop(world.try_validate().error("Unsupported block type"));
    }
    world.apply();
    invoke(&world, "endpoint_redeploy.a").success();
    let path = format!("/v2/serverless/{}/workers", world.state().id("runpod_serverless_endpoint.a"));
    let workers = world.console("GET", &path, json!(null));
    assert_eq!(crate::hcl::column(&workers["workers"], "version"), json!([2, 2]));
    let endpoint = world.server("runpod_serverless_endpoint.a");
    assert_eq!([&endpoint["env"]["A"], &endpoint["dataCenterIds"][0]], ["1", "EU-RO-1"]);
    world.plan().assert_empty();
}
