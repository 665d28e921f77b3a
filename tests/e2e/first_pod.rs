//! The first thing that a new user does.

use runpod_sandbox::{Kind, Options};

use crate::world::World;

const FIRST_POD: &str = r#"
resource "runpod_pod" "first" {
  name          = "first"
  image         = "runpod/pytorch:2.8.0-py3.11-cuda12.8.1-cudnn-devel-ubuntu22.04"
  gpu_type_id   = "NVIDIA GeForce RTX 4090"
  gpu_count     = 1
  cloud         = "SECURE"
  disk          = 20
  ports         = ["8888/http", "22/tcp"]
  start_ssh     = true
  start_jupyter = true
}

output "pod" {
  value = runpod_pod.first
}
"#;

#[test]
fn a_pod_is_up_after_apply_and_gone_after_destroy() {
    let world = World::with(Options::default());
    world.config(FIRST_POD).apply();

    let pod = world.output("pod");
    assert_eq!(pod["id"], world.sandbox.objects(Kind::Pod)[0]["id"]);
    assert_eq!(pod["status"], "RUNNING");
    assert!(pod["runtime"]["ports"].is_array(), "{pod}");
    world.plan().assert_empty();

    world.destroy();
    assert!(world.sandbox.objects(Kind::Pod).is_empty());
}

#[test]
fn without_a_key_configuring_fails_and_says_where_to_put_one() {
    let mut world = World::new();
    world.project.remove_env("RUNPOD_API_KEY");
    assert!(world.config(FIRST_POD).try_plan().error("Missing API key").mentions("RUNPOD_API_KEY"));
    assert!(world.sandbox.requests().is_empty());
}
