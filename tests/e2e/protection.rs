//! `deletion_protection` stops every way in which Terraform deletes an object.

use runpod_sandbox::{Fault, Kind, Rule};

use crate::account::everything;
use crate::hcl::{pod, resource};
use crate::world::World;

const ON: &str = "deletion_protection = true";
const REFUSAL: &str = "is protected from deletion";

fn each_type(arguments: &str) -> String {
    ["pod", "cluster", "network_volume", "global_volume"].map(|kind| resource(kind, "a", arguments)).concat()
}

#[test]
fn no_plan_destroys_a_protected_object_until_that_is_turned_off() {
    let world = World::new();
    world.converge(each_type(ON));
    let destroy = world.run(&["plan", "-json", "-destroy"]);
    for refused in [destroy, world.config("").try_plan()] {
        assert_eq!(refused.errors().iter().filter(|error| error.mentions(REFUSAL)).count(), 4);
    }

    let writes = world.converge(each_type("deletion_protection = false"));
    assert!(writes.is_empty(), "{writes:?}");
    world.config("").apply();
    assert!(everything(&world.sandbox).is_empty());
}

#[test]
fn a_protected_object_is_updated_and_never_replaced() {
    let world = World::new();
    world.config(pod("a", ON)).apply();
    let id = world.state().id("runpod_pod.a");
    world.config(pod("a", &format!(r#"{ON}; image = "app:2""#))).apply();

    world.run(&["plan", "-json", "-replace=runpod_pod.a"]).error(REFUSAL);
    let at_once = pod("a", "deletion_protection = false; gpu_count = 2");
    assert!(world.config(at_once).try_plan().error(REFUSAL).mentions("`gpu_count`"));
    world.config(pod("a", ON)).run(&["taint", "runpod_pod.a"]).success();
    world.try_apply().error(REFUSAL);
    assert_eq!(world.sandbox.object(Kind::Pod, &id).unwrap()["image"], "app:2");
}

#[test]
fn what_a_failed_create_leaves_can_be_replaced() {
    let world = World::new();
    world.sandbox.inject(Rule::on("createPod", Fault::PodFails));
    world.config(pod("a", ON)).try_apply().failure();
    assert!(world.state().is_tainted("runpod_pod.a"));
    world.apply();
    assert_eq!(world.sandbox.objects(Kind::Pod).len(), 1);
    world.try_destroy().error(REFUSAL);
}
