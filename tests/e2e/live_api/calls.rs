//! Start, stop and restart, when the Pod is not where the call expects it or the answer is lost.

use runpod_sandbox::{Fault, Kind, Rule, When};
use serde_json::{Value, json};
use tfsmith_harness::Action;

use super::{POD, gpu_limit, once};
use crate::hcl::{pod, resource};
use crate::world::World;

/// One `runpod_pod_action` for each action, on the Pod with that action's name.
fn actions(names: &[&str], arguments: &str) -> String {
    let action = |name: &&str| {
        resource("pod_action", name, &format!("pod_id = {name:?}; action = {name:?}; {arguments}"))
    };
    names.iter().map(action).collect()
}

fn status(world: &World, id: &str) -> Value {
    world.sandbox.object(Kind::Pod, id).unwrap()["status"].clone()
}

#[test]
fn a_pod_that_is_already_there_needs_no_call() {
    let world = World::new();
    world.seed(Kind::Pod, &["start", "stop"]);
    world.console("POST", "/v2/pods/stop/action", json!({"action": "stop"}));
    world.config(actions(&["start", "stop"], "")).apply();
    let stored = ["start", "stop"]
        .map(|it| world.state().resource(&format!("runpod_pod_action.{it}"))["status"].clone());
    assert_eq!(stored, ["RUNNING", "EXITED"]);
}

#[test]
fn a_call_whose_answer_is_lost_succeeds_and_happens_once() {
    let world = World::new();
    let names = ["start", "stop", "restart", "terminate"];
    world.seed(Kind::Pod, &names);
    world.console("POST", "/v2/pods/start/action", json!({"action": "stop"}));
    world.sandbox.inject(Rule::on("podAction", Fault::Drop { when: When::After }).always());
    assert_eq!(world.converge(actions(&names, "")).len(), 4);
    assert_eq!([status(&world, "start"), status(&world, "stop")], ["RUNNING", "EXITED"]);
    assert_eq!(world.sandbox.object(Kind::Pod, "restart").unwrap()["hidden"]["restarts"], 1);
}

#[test]
fn a_restart_whose_boot_fails_is_planned_again() {
    let world = World::new();
    world.seed(Kind::Pod, &["restart"]);
    world.config(actions(&["restart"], "")).apply();
    once(&world, "podAction", Fault::PodFails);
    world.config(actions(&["restart"], r#"triggers = { a = "1" }"#)).try_apply().error("stopped without");
    world.plan().assert_action("runpod_pod_action.restart", Action::Update);
}

#[test]
fn a_limit_of_the_plan_is_explained_and_never_retried() {
    let world = World::new();
    world.seed(Kind::Pod, &["restart"]);
    world.config(pod("a", r#"desired_state = "EXITED""#)).apply();
    world.sandbox.inject(Rule::on("podAction", gpu_limit()).always());
    once(&world, "createNetworkVolume", Fault::PlanLimit { code: "NETWORK_VOLUME_SIZE_EXCEEDED".into() });
    world.config(
        pod("a", r#"desired_state = "RUNNING""#)
            + &actions(&["restart"], "")
            + &resource("network_volume", "a", ""),
    );
    world.sandbox.clear_requests();
    let run = world.try_apply();
    assert_eq!(run.errors().iter().filter(|it| it.mentions("trying again won't help")).count(), 3, "{run}");
    assert_eq!(run.error("the size of a volume").attribute.as_deref(), Some("size"));
    run.error("leaves the Pod stopped");
    assert_eq!([world.calls("podAction"), world.calls("createNetworkVolume")], [2, 1]);
}

#[test]
fn a_saved_plan_that_showed_no_stop_makes_none() {
    let world = World::new();
    world.config(pod("a", r#"desired_state = "EXITED""#)).apply();
    let plan = world.config(pod("a", r#"desired_state = "EXITED"; name = "b""#)).plan();
    world.console("POST", &format!("/v2/pods/{}/action", world.state().id(POD)), json!({"action": "start"}));
    assert_eq!(world.writes(|| plan.apply()), [json!({"name": "b"})]);
    world.plan().assert_action(POD, Action::Update);
}
