//! Run states, waits, timeouts, deletes that are refused for a while, and capacity.

use runpod_sandbox::{Fate, Fault, Kind, Options, Rule, When};
use serde_json::{Value, json};
use tfsmith_harness::Action;

use crate::account::{RTX_4090, everything};
use crate::hcl::{data, pod, resource};
use crate::world::World;

const POD: &str = "runpod_pod.a";

fn slow() -> World {
    let instant = Options::default().without_delays();
    World::with(Options {
        provisioning_ms: 200,
        starting_ms: 200,
        runtime_ms: 400,
        stopping_ms: 400,
        ..instant
    })
}

#[test]
fn an_apply_ends_only_when_things_are_really_up_or_really_stopped() {
    let world = slow();
    let config = |a: &str, b: &str, image: &str| {
        pod("a", &format!(r#"desired_state = {a:?}; ports = ["22/tcp"]"#))
            + &pod("b", &format!(r#"desired_state = {b:?}; ports = ["22/tcp"]"#))
            + &pod("c", &format!(r#"image = {image:?}; ports = ["22/tcp"]"#))
            + &resource("cluster", "a", r#"ports = ["22/tcp"]"#)
    };
    for (hcl, statuses) in [
        (config("RUNNING", "EXITED", "app:1"), ["RUNNING", "EXITED", "RUNNING"]),
        (config("EXITED", "RUNNING", "app:2"), ["EXITED", "RUNNING", "RUNNING"]),
    ] {
        world.config(hcl).apply();
        let state = world.state();
        for (name, status) in ["a", "b", "c"].into_iter().zip(statuses) {
            let pod = state.resource(&format!("runpod_pod.{name}"));
            assert_eq!(pod["status"], status, "{name}");
            assert_eq!(pod["ssh"]["direct"]["port"].is_number(), status == "RUNNING", "{pod}");
            assert_eq!(pod["ssh"]["direct"]["port"], pod["runtime"]["ports"][0]["public_port"], "{pod}");
        }
        let cluster = state.resource("runpod_cluster.a");
        assert_eq!(cluster["pods_by_status"], json!({"RUNNING": 2}));
        assert!(cluster["primary_ssh_endpoint"].is_string(), "{cluster}");
    }
}

#[test]
fn desired_state_undoes_drift_and_is_ignored_when_unset() {
    let world = World::new();
    let running = r#"desired_state = "RUNNING""#;
    let config = pod("a", running)
        + &pod("broken", running)
        + &pod("free", "")
        + &pod("off", r#"desired_state = "EXITED""#);
    world.converge(&config);
    let id = |name: &str| world.state().id(&format!("runpod_pod.{name}"));
    for (name, action) in [("a", "stop"), ("free", "stop"), ("off", "start")] {
        world.console("POST", &format!("/v2/pods/{}/action", id(name)), json!({"action": action}));
    }
    world.sandbox.set_fate(&id("broken"), Fate::Fails);

    assert_eq!(world.converge(&config).len(), 3);
    let statuses =
        ["a", "broken", "free", "off"].map(|it| world.server(&format!("runpod_pod.{it}"))["status"].clone());
    assert_eq!(statuses, ["RUNNING", "RUNNING", "EXITED", "EXITED"]);
}

#[test]
fn timeouts_bound_each_wait_and_the_object_stays_in_state() {
    let world = World::with(Options { volume_lock_ms: 300_000, ..Options::default().without_delays() });
    let volume = resource("network_volume", "a", r#"timeouts = { delete = "1s" }"#);
    world.config(volume + &pod("a", "")).apply();
    for operation in ["createPod", "createCluster", "updatePod"] {
        world.sandbox.inject(Rule::on(operation, Fault::PodHangs));
    }
    let create = r#"timeouts = { create = "1s" }"#;
    let config = pod("a", r#"disk = 9; timeouts = { update = "1s" }"#)
        + &pod("b", create)
        + &resource("cluster", "a", create);
    let run = world.config(config).try_apply();
    assert_eq!(run.errors().len(), 4, "{run}");
    assert!(run.error("`timeouts.update`").mentions("its container is not up yet"));
    assert!(run.error("`timeouts.delete`").mentions("409"));
    run.error("`timeouts.create`");
    let state = world.state();
    assert!(
        state.is_tainted("runpod_pod.b") && state.is_tainted("runpod_cluster.a") && !state.is_tainted(POD)
    );
    assert_eq!(state.resource(POD)["disk"], 9);
    assert_eq!(state.resource("runpod_network_volume.a")["size"], 10);
}

#[test]
fn a_delete_waits_out_refusals_that_pass() {
    let world = World::new();
    let config = resource("network_volume", "a", "")
        + &resource("global_volume", "a", "")
        + &resource("template", "a", "")
        + &resource("registry", "a", "");
    world.config(config).apply();
    let refusals = [
        ("deleteNetworkVolume", 409),
        ("deleteGlobalVolume", 409),
        ("deleteTemplate", 400),
        ("deleteRegistry", 400),
    ];
    for (operation, status) in refusals {
        world.sandbox.inject(Rule::on(operation, Fault::Status { status, when: When::Before }).times(2));
    }
    world.destroy();
    assert_eq!(refusals.map(|(operation, _)| world.calls(operation)), [3; 4]);
    assert!(everything(&world.sandbox).is_empty());
}

#[test]
fn a_pod_action_waits_fires_once_and_leaves_the_pod_alone() {
    let world = slow();
    world.seed(Kind::Pod, &["pod"]);
    let config =
        |action: &str| resource("pod_action", "a", &format!(r#"pod_id = "pod"; action = {action:?}"#));
    let status = || world.state().resource("runpod_pod_action.a")["status"].clone();
    assert_eq!(world.converge(config("stop")), [json!({"action": "stop"})]);
    assert_eq!(status(), "EXITED");
    assert!(world.requests(|| world.apply()).is_empty());

    assert!(world.config(config("restart")).try_apply().error("409").mentions("EXITED"));
    world.converge(config("start"));
    assert!(world.server("runpod_pod_action.a")["runtime"].is_object());
    world.converge(config("terminate"));
    assert_eq!(status(), Value::Null);
    assert!(everything(&world.sandbox).is_empty());
    assert!(world.requests(|| world.destroy()).is_empty());
}

#[test]
fn fallback_types_are_tried_in_order_and_are_never_drift() {
    let world = World::new();
    [RTX_4090, "NVIDIA L4"].into_iter().for_each(|gpu| world.sandbox.set_stock(gpu, Some(0)));
    let error = world.config(pod("a", "")).try_apply().error("fallback_gpu_type_ids");
    assert_eq!(error.attribute.as_deref(), Some("gpu_type_id"));

    let fallbacks = r#"fallback_gpu_type_ids = ["NVIDIA L4", "NVIDIA A40", "NVIDIA L40"]"#;
    let tried: Vec<_> =
        world.converge(pod("a", fallbacks)).iter().map(|it| it["gpu"]["id"].clone()).collect();
    assert_eq!(tried, [RTX_4090, "NVIDIA L4", "NVIDIA A40"]);
    world.sandbox.set_stock(RTX_4090, None);
    assert_eq!(world.converge(pod("a", r#"name = "b""#)), [json!({"name": "b"})]);
    let state = world.state().resource(POD).clone();
    assert_eq!([&state["gpu_type_id"], &state["allocated_gpu_type_id"]], [RTX_4090, "NVIDIA A40"]);

    world.config(pod("a", r#"gpu_type_id = "NVIDIA A40""#)).plan().assert_action(POD, Action::Update);
    world.config(pod("a", r#"gpu_type_id = "NVIDIA L40""#)).plan().assert_action(POD, Action::Replace);
}

#[test]
fn a_configuration_can_pick_the_cheapest_gpu_in_stock() {
    let world = World::new();
    world.sandbox.set_stock("NVIDIA H200", Some(3));
    let filters = r#"include = ["AVAILABILITY"]; product = ["POD"]; gpu_count = 4; cloud = "SECURE""#;
    let choice = r#"
        locals {
          fit = [for gpu in data.runpod_gpu_types.a.gpu_types : gpu if gpu.memory > 100 && gpu.manufacturer == "NVIDIA"]
          up  = [for gpu in local.fit : gpu if gpu.availability != "NONE"]
          id  = [for gpu in local.up : gpu.id if gpu.price_secure == min(local.up[*].price_secure...)][0]
        }
        output "fit" { value = local.fit[*].id }
    "#;
    world.converge(
        data("gpu_types", "a", filters) + choice + &pod("a", "gpu_type_id = local.id; gpu_count = 4"),
    );
    assert_eq!(world.output("fit"), json!(["NVIDIA H200", "NVIDIA B200"]));
    assert_eq!(world.server(POD)["gpu"]["id"], "NVIDIA B200");
}
