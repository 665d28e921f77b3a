//! Ctrl-C and SIGTERM reach Terraform and the provider alike, and lose nothing.

use runpod_sandbox::{Fault, Kind, When};
use tfsmith_harness::{Run, Running};

use super::{Faulty, POD, each, pod, status};
use crate::world::World;

const SIGNALS: [fn(&Running); 2] = [Running::interrupt, Running::terminate];

/// Applies a Pod that never comes up, and sends the signal when a request for `operation` has arrived.
fn apply_until(world: &World, operation: &str, signal: fn(&Running)) -> Run {
    world.always("createPod", Fault::PodHangs);
    let mut apply = world.config(pod("")).spawn(&["apply", "-json", "-auto-approve"]);
    apply.wait_until(|| !world.sent(operation).is_empty());
    signal(&apply);
    apply.finish().failure()
}

#[test]
fn a_signal_during_the_create_waits_for_its_answer() {
    each(SIGNALS, |signal| {
        let world = World::new();
        apply_until(world.once("createPod", Fault::Latency { ms: 2000 }), "createPod", signal);
        world.assert_tracks(POD, Kind::Pod);
    });
}

#[test]
fn a_signal_during_a_create_that_fails_still_finds_the_object() {
    each(SIGNALS, |signal| {
        let world = World::new();
        world.once("createPod", Fault::Latency { ms: 2000 }).once("createPod", status(502, When::After));
        apply_until(&world, "createPod", signal);
        world.assert_tracks(POD, Kind::Pod);
    });
}

#[test]
fn a_signal_ends_the_wait_and_taints_the_pod() {
    each(SIGNALS, |signal| {
        let world = World::new();
        apply_until(&world, "getPod", signal).error("Terraform was interrupted");
        world.assert_tracks(POD, Kind::Pod);
        assert!(world.state().is_tainted(POD));
    });
}

#[test]
fn ctrl_c_while_waiting_for_the_quota_creates_nothing() {
    let world = World::new();
    apply_until(
        world.once("createPod", Fault::RateLimited { retry_after: 100 }),
        "createPod",
        Running::interrupt,
    );
    assert_eq!(world.sent("createPod").len(), 1);
    assert!(world.state().addresses().is_empty());
}
