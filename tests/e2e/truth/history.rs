//! Removing an argument does the same, however the object came to be in state.

use runpod_sandbox::Kind;
use serde_json::{Value, json};
use tfsmith_harness::Action;

use super::{ENDPOINT, NO_WRITES, POD, TEMPLATE};
use crate::hcl::{endpoint, import, pod, resource};
use crate::world::World;

const ADDRESSES: [&str; 3] = [POD, ENDPOINT, TEMPLATE];

fn furnished() -> World {
    let world = World::new();
    world.seed_with(
        Kind::Pod,
        "a",
        json!({"args": "serve", "ports": ["80/http"], "env": {"A": "1", "B": "2"}}),
    );
    world.seed_with(Kind::Endpoint, "a", json!({"workers": {"min": 3}}));
    world.seed_with(Kind::Template, "a", json!({"public": true}));
    world
}

fn full() -> String {
    pod("a", r#"args = "serve"; ports = ["80/http"]; env = { A = "1", B = "2" }"#)
        + &endpoint("a", "workers_min = 3")
        + &resource("template", "a", "public = true")
}

fn reduced() -> String {
    pod("a", r#"env = { A = "1" }"#) + &endpoint("a", "") + &resource("template", "a", "")
}

fn import_blocks() -> String {
    ADDRESSES.map(|address| import(address, "a")).concat()
}

fn import_commands(world: &World) {
    ADDRESSES.iter().for_each(|address| drop(world.import(address, "a")));
}

fn on_server(world: &World) -> Value {
    let [pod, endpoint, template] = ADDRESSES.map(|address| world.server(address));
    json!([pod["args"], pod["ports"], pod["env"], endpoint["workers"]["min"], template["public"]])
}

#[test]
fn an_argument_removed_after_an_import_or_an_upgrade_is_reset() {
    for origin in ["block", "command", "2.0.0"] {
        let world = furnished();
        if origin == "command" {
            world.config(full());
            import_commands(&world);
        } else {
            let plan = world.config(import_blocks() + &full()).plan();
            assert_eq!(plan.actions(), ADDRESSES.map(|it| (it.to_owned(), Action::Import)).into());
            plan.apply();
        }
        if origin == "2.0.0" {
            world.store_as_2_0(|_| true);
        }
        if origin != "block" {
            let plan = world.config(full()).plan();
            plan.assert_empty();
            plan.apply();
        }
        world.converge(reduced());
        assert_eq!(on_server(&world), json!(["", [], {"A": "1"}, 0, false]), "{origin}");
    }
}

#[test]
fn an_argument_that_was_never_configured_is_never_reset() {
    let world = furnished();
    world.config(reduced());
    import_commands(&world);
    let before = on_server(&world);
    // Neither stores a comparison with the configuration.
    world.refresh();
    world.run(&["refresh"]).success();
    let plan = world.plan();
    assert!(plan.warning("costs more").mentions("workers_min = 3"));
    plan.warning("changes only state");
    assert_eq!(world.writes(|| plan.apply()), NO_WRITES);
    assert_eq!(world.converge(reduced()), NO_WRITES);
    assert_eq!(on_server(&world), before);
}

#[test]
fn a_deleted_line_is_no_longer_enforced() {
    let world = World::new();
    world.converge(pod("a", r#"args = ""; locked = false"#) + &endpoint("a", "workers_min = 0"));
    world.config(pod("a", "") + &endpoint("a", "")).apply();
    let state = world.state();
    world.console("PATCH", &format!("/v2/pods/{}", state.id(POD)), json!({"args": "serve", "locked": true}));
    let dearer = json!({"workers": {"min": 3, "max": 10}, "gpu": {"count": 4}});
    world.console("PATCH", &format!("/v2/serverless/{}", state.id(ENDPOINT)), dearer);
    let plan = world.plan();
    plan.assert_empty();
    let warning = plan.warning("costs more");
    assert!(
        ["workers_min = 3", "workers_max = 10", "gpu_count = 4"].iter().all(|line| warning.mentions(line))
    );
}

#[test]
fn a_change_by_hand_that_the_configuration_takes_up_can_be_removed() {
    let world = World::new();
    let ignoring = endpoint("b", "workers_min = 0; lifecycle { ignore_changes = [workers_min] }");
    world.converge(endpoint("a", "") + &ignoring);
    for address in [ENDPOINT, "runpod_serverless_endpoint.b"] {
        let path = format!("/v2/serverless/{}", world.state().id(address));
        world.console("PATCH", &path, json!({"workers": {"min": 2}, "env": {"A": "1"}}));
    }
    let plan = world.config(endpoint("a", r#"workers_min = 2; env = { A = "1" }"#) + &ignoring).plan();
    assert_eq!(plan.actions(), [(ENDPOINT.to_owned(), Action::Update)].into());
    assert_eq!(world.writes(|| plan.apply()), NO_WRITES);
    world.converge(endpoint("a", "") + &ignoring);
    let endpoint = world.server(ENDPOINT);
    assert_eq!(json!([endpoint["workers"]["min"], endpoint["env"]]), json!([0, {}]));
}

#[test]
fn what_a_template_gave_in_2_0_plans_nothing_and_stays() {
    let world = World::new();
    let given = json!({"args": "serve", "ports": ["80/http"], "env": {"T": "t"}});
    world.seed_with(Kind::Template, "tpl", given);
    world.config(pod("a", r#"template_id = "tpl""#)).apply();
    world.store_as_2_0(|_| false);
    for _ in 0..2 {
        let plan = world.plan();
        plan.assert_empty();
        plan.apply();
    }
    let plan = world.config(pod("a", r#"template_id = "tpl"; name = "b""#)).plan();
    assert_eq!(world.writes(|| plan.apply()), [json!({"name": "b"})]);
}

#[test]
fn a_value_that_the_object_or_its_state_contradicts_is_not_taken_as_true() {
    let world = World::new();
    world.seed_with(Kind::Pod, "a", json!({"dataCenterIds": ["US-KS-2"]}));
    world.seed(Kind::Cluster, &["a"]);
    world.seed(Kind::Secret, &["a"]);
    let elsewhere = import(POD, "a") + &pod("a", r#"data_center_ids = ["EU-RO-1"]"#);
    let other_image = import("runpod_cluster.a", "a") + &resource("cluster", "a", r#"image = "app:2""#);
    let mut refused = Vec::from_iter(
        world.config(elsewhere + &other_image).try_plan().errors().into_iter().filter_map(|it| it.attribute),
    );
    refused.sort();
    assert_eq!(refused, ["data_center_ids", "image"]);

    let secret = resource("secret", "a", r#"value = "another""#);
    world.converge(import("runpod_secret.a", "a") + &secret + &pod("b", ""));
    assert_eq!(world.server("runpod_secret.a")["hidden"]["value"], "another");
    world.store_as_2_0(|_| false);
    world
        .config(secret + &pod("b", "start_ssh = true"))
        .plan()
        .assert_action("runpod_pod.b", Action::Replace);
}

#[test]
fn no_guard_blocks_a_destroy_or_an_explicit_replacement() {
    const VOLUME: &str = "runpod_network_volume.a";
    let world = World::new();
    world.seed(Kind::Pod, &["a"]);
    world.seed_with(Kind::NetworkVolume, "a", json!({"size": 20}));
    world.config(pod("a", "gpu_count = 2") + &resource("network_volume", "a", "size = 10"));
    world.import(POD, "a");
    world.import(VOLUME, "a");
    world.refresh();
    let refused = world.try_plan();
    assert!(
        refused.error("would replace it").mentions("-replace")
            && refused.error("only grow").mentions("-replace")
    );

    // Naming another Pod must not let this one be replaced.
    world
        .write("other.tf", pod("other", ""))
        .run(&["apply", "-auto-approve", "-target=runpod_pod.other"])
        .success();
    world
        .run(&["plan", "-json", "-replace=runpod_pod.other", &format!("-replace={VOLUME}")])
        .error("would replace it");

    let plan = world.plan_with(&["-replace", POD, &format!("-replace={VOLUME}")]);
    plan.assert_action(POD, Action::Replace).assert_action(VOLUME, Action::Replace);
    world.plan_with(&["-destroy"]).assert_action(POD, Action::Delete);
    world.destroy();
    assert!(
        world.sandbox.objects(Kind::Pod).is_empty() && world.sandbox.objects(Kind::NetworkVolume).is_empty()
    );
}

#[test]
fn a_create_plan_shows_the_defaults() {
    let world = World::new();
    let plan = world.config(reduced()).plan();
    let [pod, endpoint, template] = ADDRESSES.map(|address| &plan.change(address)["after"]);
    assert_eq!(
        json!([pod["cloud"], pod["locked"], pod["global_networking"]]),
        json!(["SECURE", false, false])
    );
    let defaults = ["workers_min", "workers_max", "idle_timeout", "gpu_count", "flashboot", "timeout"];
    assert_eq!(
        Value::from_iter(defaults.map(|name| endpoint[name].clone())),
        json!([0, 3, 10, 1, "OFF", 300_000])
    );
    assert_eq!(json!([template["public"], template["category"]]), json!([false, "NVIDIA"]));
}
