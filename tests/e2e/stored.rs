//! State that a release wrote keeps its meaning. Add a case for a new format, and never edit an old one.

use runpod_sandbox::Kind;
use serde_json::json;

use crate::hcl::resource;
use crate::world::World;

#[test]
fn state_from_2_1_plans_nothing_and_remembers_what_was_configured() {
    let world = World::new();
    world.seed_with(
        Kind::Template,
        "a",
        json!({ "name": "a", "args": "serve", "env": { "A": "1", "B": "2", "THEIRS": "3" } }),
    );
    let instance = json!({
        "schema_version": 1,
        "attributes": {
            "allowed_cuda_versions": [], "args": "serve", "category": "NVIDIA", "disk": 50, "docker_entrypoint": null,
            "earned": 0, "env": { "A": "1", "B": "2" }, "env_wo": null, "env_wo_version": null, "id": "a", "image": "app:1",
            "is_runpod": false, "name": "a", "persistent_volume": null, "ports": ["22/tcp", "8888/http"], "public": false,
            "readme": null, "registry": null, "runtime_in_min": 0, "serverless": false, "start_jupyter": true,
            "start_ssh": true, "timeouts": null, "upgraded_from": null,
        },
        // {"configured":["args","env","image","name"],"owned_keys":{"env":["A","B"]},"unseen_since":1798916444}
        "private": "eyJjb25maWd1cmVkIjpbImFyZ3MiLCJlbnYiLCJpbWFnZSIsIm5hbWUiXSwib3duZWRfa2V5cyI6eyJlbnYiOlsiQSIsIkIiXX0sInVuc2Vlbl9zaW5jZSI6MTc5ODkxNjQ0NH0=",
    });
    let provider = format!("provider[\"{}/runpod/runpod\"]", world.cli().product.registry());
    let template = json!({ "mode": "managed", "type": "runpod_template", "name": "a", "provider": provider, "instances": [instance] });
    world.write(
        "terraform.tfstate",
        json!({ "version": 4, "serial": 1, "lineage": "a", "resources": [template] }).to_string(),
    );

    world
        .config(resource("template", "a", r#"args = "serve"; env = { A = "1", B = "2" }"#))
        .plan()
        .assert_empty();
    let writes = world.converge(resource("template", "a", r#"env = { A = "1" }"#));
    assert_eq!(writes, [json!({ "args": "", "env": { "A": "1", "THEIRS": "3" } })]);
}
