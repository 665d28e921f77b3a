//! `wait_for_capacity`: a create or a start keeps trying.

use runpod_sandbox::{Fault, Kind, Options, Rule};
use serde_json::Value;

use crate::account::RTX_4090;
use crate::hcl::{pod, resource};
use crate::world::World;

const WAIT: &str = "wait_for_capacity = true";
const L4: &str = "NVIDIA L4";

fn with_fallback(arguments: &str) -> String {
    pod("a", &format!(r#"{WAIT}; fallback_gpu_type_ids = ["{L4}"]; {arguments}"#))
}

fn tried_types(world: &World) -> Vec<Value> {
    let creates = world.sandbox.requests().into_iter().filter(|request| request.operation == "createPod");
    creates.map(|request| request.body["gpu"]["id"].clone()).collect()
}

#[test]
fn a_create_goes_round_its_types_until_one_is_free() {
    let world = World::new();
    world.sandbox.inject(Rule::on("createPod", Fault::NoCapacity).times(5));
    world.sandbox.inject(Rule::on("createCluster", Fault::NoCapacity).times(2));
    world.converge(with_fallback("") + &resource("cluster", "a", WAIT));
    assert_eq!(tried_types(&world), [RTX_4090, L4].repeat(3));
    assert_eq!(world.state().resource("runpod_pod.a")["allocated_gpu_type_id"], L4);
    assert_eq!((world.calls("createCluster"), world.sandbox.objects(Kind::Cluster).len()), (3, 1));
}

#[test]
fn trying_ends_at_the_timeout_and_stays_within_the_quota() {
    // Half of this is a call in two seconds, so one round of two calls in four.
    let quota = vec!["3600/3600".parse().unwrap()];
    let world = World::with(Options { quota, ..Options::default().without_delays() });
    world.sandbox.inject(Rule::on("createPod", Fault::NoCapacity).always());
    let error = world.config(with_fallback(r#"timeouts = { create = "4s" }"#)).try_apply().error("Timed out");
    assert!(error.mentions("no longer any instances") && error.mentions("`timeouts.create`"), "{error:?}");
    assert!(world.calls("createPod") <= 4, "{:?}", tried_types(&world));
    assert!(world.state().addresses().is_empty());
}

#[test]
fn a_refusal_that_waiting_does_not_cure_ends_it() {
    let world = World::new();
    world.sandbox.inject(Rule::on("createPod", Fault::NoCapacity).times(2));
    world.sandbox.inject(Rule::on("createPod", Fault::LowBalance).skip(2).always());
    world.config(with_fallback("")).try_apply().error("balance is too low");
    assert_eq!(tried_types(&world), [RTX_4090, L4, RTX_4090]);
}

#[test]
fn a_start_waits_for_its_host() {
    let world = World::new();
    world.seed(Kind::Pod, &["other"]);
    world.console("POST", "/v2/pods/other/action", serde_json::json!({"action": "stop"}));
    world.config(pod("a", r#"desired_state = "EXITED""#)).apply();

    world.sandbox.inject(Rule::on("podAction", Fault::NoCapacity).times(4));
    let action = resource("pod_action", "a", &format!(r#"{WAIT}; pod_id = "other"; action = "start""#));
    world.converge(pod("a", &format!(r#"{WAIT}; desired_state = "RUNNING""#)) + &action);
    assert_eq!(world.calls("podAction"), 4 + 2);
    assert!(world.sandbox.objects(Kind::Pod).iter().all(|pod| pod["status"] == "RUNNING"));
}
