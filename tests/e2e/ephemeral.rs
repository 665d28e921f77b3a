//! Values that Terraform uses and never stores.

use std::fs;

use runpod_sandbox::Kind;
use tfsmith_harness::Feature;

use crate::world::{World, repository};

const EXAMPLE: &str = "examples/ephemeral-resources/runpod_pod_jupyter_password/ephemeral-resource.tf";

#[test]
fn the_jupyter_password_reaches_a_secret_and_neither_plan_nor_state() {
    let world = World::new();
    let example = fs::read_to_string(repository(EXAMPLE)).unwrap();
    if !world.cli().supports(Feature::WriteOnly) {
        return drop(world.config(example).try_validate().failure());
    }
    world.converge(&example);
    let pod = world.server("runpod_pod.notebook");
    let password = pod["env"]["JUPYTER_PASSWORD"].as_str().unwrap();
    assert_eq!(world.sandbox.objects(Kind::Secret)[0]["hidden"]["value"], password);
    assert!(!world.read("terraform.tfstate").contains(password));
    assert!(!world.plan().json().to_string().contains(password));

    let config = example.replace("runpod_pod.notebook.id", r#""absent""#);
    assert!(world.config(config).try_plan().error("Could not read").mentions("not found"));
}
