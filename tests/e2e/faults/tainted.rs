//! Once an object exists, its id reaches state, whatever fails next.

use runpod_sandbox::{Fault, Kind, Options, Rule, When};

use super::{Faulty, IMPATIENT, POD, each, pod, status};
use crate::world::World;

#[test]
fn a_pod_is_tainted_and_can_be_destroyed_after_any_later_failure() {
    let stopped = r#"desired_state = "EXITED""#;
    let cases = [
        ("createPod", Fault::PodFails, "", "stopped without having come up"),
        ("createPod", Fault::PodHangs, IMPATIENT, "`timeouts.create` sets this limit"),
        ("getPod", Fault::RejectedKey, "", "401 Unauthorized"),
        ("getPod", Fault::Html { status: 404, when: When::Before }, IMPATIENT, "not the API's own"),
        ("getPod", status(500, When::Before), IMPATIENT, "`terraform untaint ADDRESS`"),
        ("podAction", status(403, When::Before), stopped, "podAction"),
        ("updatePod", status(400, When::Before), "locked = true", "updatePod"),
    ];
    each(cases, |(target, fault, arguments, cause)| {
        // The create's own answer must not end the wait.
        let mut world = World::with(Options::default());
        world.project.set_env("RUNPOD_MAX_RETRIES", "0");
        let error = world.always(target, fault).config(pod(arguments)).try_apply().error(cause);
        world.assert_tracks(POD, Kind::Pod);
        assert!(world.state().is_tainted(POD));
        assert!(error.mentions(&format!("runpod_pod {} exists", world.state().id(POD))), "{error}");

        world.sandbox.clear_faults();
        world.destroy();
        assert!(world.ids_of(Kind::Pod).is_empty());
    });
}

#[test]
fn a_wait_outlasts_failed_reads_and_a_404_for_the_new_object() {
    let mut world = World::with(Options::default());
    world.project.set_env("RUNPOD_MAX_RETRIES", "0");
    world.once("createPod", Fault::NotFoundAfterCreate { reads: 2 });
    world.once("getPod", Fault::Html { status: 524, when: When::Before }).config(pod("")).apply();
    let statuses: Vec<_> = world.sent("getPod").iter().filter_map(|request| request.status).collect();
    assert_eq!(statuses, [524, 404, 404, 200]);
    assert!(!world.state().is_tainted(POD));
}

#[test]
fn a_stop_after_the_create_is_repeated_only_if_it_did_not_arrive() {
    each([(When::Before, 2), (When::After, 1)], |(when, stops)| {
        let world = World::new();
        world.sandbox.inject(Rule::on("podAction", status(502, when)));
        world.config(pod(r#"desired_state = "EXITED""#)).apply();
        assert_eq!(world.sent("podAction").len(), stops);
        assert_eq!(world.sandbox.objects(Kind::Pod)[0]["status"], "EXITED");
    });
}
