//! The example stack shows its price, applies, rolls a new image, and then plans nothing.

use std::fs;

use runpod_sandbox::Options;
use serde_json::json;

use crate::hcl::column;
use crate::world::{World, repository};

const POD: &str = "runpod_pod.server";
const ENDPOINT: &str = "runpod_serverless_endpoint.peaks";
const NEW_IMAGE: &str = "ghcr.io/acme/vllm:1.1.0";

#[test]
fn the_stack_shows_its_price_applies_and_rolls_a_new_image() {
    let world = World::with(Options { loading_requests: 1, ..Options::default() });
    let secrets = json!({"github_token": "ghp_1", "hf_token": "hf_1", "vllm_api_key": "sk_1"});
    world.write("secrets.auto.tfvars.json", secrets.to_string());
    world.config(fs::read_to_string(repository("examples/stack/main.tf")).unwrap());

    let plan = world.plan();
    assert_eq!(plan.json()["output_changes"]["hourly_cost"]["after"], 4.39);
    plan.apply();
    let pod = world.server(POD);
    assert_eq!(pod["registry"], world.server("runpod_registry.github")["id"]);
    assert_eq!(pod["mounts"]["network"][0]["volumeId"], world.server("runpod_network_volume.models")["id"]);
    assert_eq!(pod["env"]["HF_TOKEN"], "{{ RUNPOD_SECRET_hf_token }}");
    let tags = column(
        &world.console("GET", &format!("/v2/pods/{}", pod["id"].as_str().unwrap()), json!(null))["tags"],
        "value",
    );
    assert!([json!(["chat", "server"]), json!(["server", "chat"])].contains(&tags), "{tags}");

    world.write("image.auto.tfvars.json", json!({"image": NEW_IMAGE}).to_string()).apply();
    assert_eq!(world.server(POD)["id"], pod["id"]);
    assert_eq!([POD, ENDPOINT].map(|address| world.server(address)["image"].clone()), [NEW_IMAGE, NEW_IMAGE]);
    assert_eq!(world.sandbox.proxied_requests().iter().filter(|probe| probe.status == 200).count(), 2);
    world.plan().assert_empty();
}
