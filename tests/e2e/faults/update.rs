//! A failed update stores only what really changed.

use runpod_sandbox::{Fault, Kind, When};
use tfsmith_harness::Action;

use super::{Faulty, POD, each, pod, status};
use crate::world::World;

#[test]
fn an_update_that_did_not_arrive_leaves_state_as_it_was() {
    each(
        [status(400, When::Before), status(404, When::Before), Fault::Drop { when: When::Before }],
        |fault| {
            let world = World::new();
            world.config(pod("disk = 20\nenv = { A = \"1\" }")).apply();
            let before = world.state().resource(POD).clone();
            world.once("updatePod", fault).config(pod("disk = 30\nenv = { A = \"2\", B = \"3\" }"));
            world.try_apply().error("updatePod");
            assert_eq!(world.sent("updatePod").len(), 1);
            assert_eq!(world.state().resource(POD), &before);
            world.plan_with(&["-refresh=false"]).assert_action(POD, Action::Update);
        },
    );
}

#[test]
fn an_update_that_arrived_succeeds_and_restarts_the_pod_once() {
    each([status(502, When::After), Fault::CutBody], |fault| {
        let world = World::new();
        world.config(pod("disk = 20")).apply();
        world.once("updatePod", fault).config(pod("disk = 30\nenv = { A = \"2\" }")).apply();
        assert_eq!(world.sandbox.objects(Kind::Pod)[0]["hidden"]["restarts"], 1);
        assert_eq!(world.state().resource(POD)["disk"], 30);
    });
}

#[test]
fn of_two_steps_only_the_one_that_worked_is_stored() {
    let world = World::new();
    world.config(pod("disk = 20\ndesired_state = \"RUNNING\"")).apply();
    world.once("podAction", status(403, When::Before));
    // The read that follows a failure fails too, so state has only the steps themselves to go by.
    world.always("getPod", status(403, When::Before)).config(pod("disk = 30\ndesired_state = \"EXITED\""));
    world.run(&["apply", "-json", "-auto-approve", "-refresh=false"]).error("podAction");
    let stored = world.state().resource(POD).clone();
    assert_eq!((&stored["disk"], &stored["desired_state"]), (&30.into(), &"RUNNING".into()));
}

#[test]
fn an_update_that_breaks_the_pod_is_stored_with_its_status() {
    let world = World::new();
    world.config(pod("disk = 20")).apply();
    world.once("updatePod", Fault::PodFails).config(pod("disk = 30")).try_apply().error("stopped without");
    let stored = world.state().resource(POD).clone();
    assert_eq!((&stored["disk"], &stored["status"]), (&30.into(), &"EXITED".into()));
}

#[test]
fn a_secret_that_may_not_have_arrived_is_sent_by_the_next_apply() {
    let world = World::new();
    let secret =
        |value| format!("resource \"runpod_secret\" \"a\" {{\n name = \"a\"\n value = \"{value}\"\n}}");
    world.config(secret("first")).apply();
    world.once("updateSecret", status(502, When::Before)).config(secret("second"));
    world.try_apply().error("may have taken effect");
    assert_eq!(world.state().resource("runpod_secret.a")["value"], "first");
    world.apply();
    assert_eq!(world.sandbox.objects(Kind::Secret)[0]["hidden"]["value"], "second");
}
