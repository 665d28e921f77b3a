//! Endpoints follow their template, and an update waits for its rollout.

use runpod_sandbox::{Kind, Options};
use serde_json::{Value, json};
use tfsmith_harness::Action;

use super::{ENDPOINT, NO_WRITES, POD, TEMPLATE};
use crate::hcl::{endpoint, pod, resource};
use crate::world::World;

const FROM_TEMPLATE: &str = "image = null; template_id = runpod_template.a.id";

fn template(arguments: &str) -> String {
    resource("template", "a", &format!("serverless = true; {arguments}"))
}

fn container(world: &World, address: &str) -> Value {
    let object = world.server(address);
    json!([object["image"], object["args"], object["ports"], object["env"]])
}

#[test]
fn an_edit_of_a_template_reaches_its_endpoints_in_the_same_apply() {
    let world = World::new();
    let users = endpoint("a", FROM_TEMPLATE)
        + &endpoint("own", &format!(r#"{FROM_TEMPLATE}; image = "own:1"; env = {{ A = "own" }}"#))
        + &endpoint("off", &format!("{FROM_TEMPLATE}; follow_template = false"));
    world.converge(template(r#"env = { A = "1", GOES = "1" }"#) + &users);
    let path = format!("/v2/serverless/{}", world.state().id(ENDPOINT));
    world.console("PATCH", &path, json!({"env": {"A": "1", "GOES": "1", "BY_HAND": "1"}}));

    let edited = template(
        r#"image = "app:2"; args = "serve"; ports = ["90/http", "80/http"]; env = { A = "2", NEW = "2" }"#,
    );
    let plan = world.config(edited.clone() + &users).plan();
    assert_eq!(plan.change(ENDPOINT)["after"]["image"], "app:2");
    plan.assert_action("runpod_serverless_endpoint.off", Action::NoOp).apply();
    let ports = json!(["80/http", "90/http"]);
    assert_eq!(
        container(&world, ENDPOINT),
        json!(["app:2", "serve", ports, {"A": "2", "NEW": "2", "BY_HAND": "1"}])
    );
    assert_eq!(
        container(&world, "runpod_serverless_endpoint.own"),
        json!(["own:1", "serve", ports, {"A": "own", "NEW": "2"}])
    );
    assert_eq!(world.server("runpod_serverless_endpoint.off")["image"], "app:1");
    world.plan().assert_empty();

    world.converge(edited + &endpoint("own", FROM_TEMPLATE) + &endpoint("off", FROM_TEMPLATE));
    for address in ["runpod_serverless_endpoint.own", "runpod_serverless_endpoint.off"] {
        assert_eq!(container(&world, address), json!(["app:2", "serve", ports, {"A": "2", "NEW": "2"}]));
    }
}

#[test]
fn a_template_that_is_managed_elsewhere_is_followed_from_the_upgrade_on() {
    let world = World::new();
    world.seed_with(Kind::Template, "one", json!({"serverless": true, "env": {"ONE": "1"}}));
    world.seed_with(
        Kind::Template,
        "two",
        json!({"serverless": true, "image": "two:1", "env": {"TWO": "2"}}),
    );
    let config = |id: &str| endpoint("a", &format!(r#"image = null; template_id = "{id}""#));
    world.converge(config("one"));
    world.store_as_2_0(|_| false);
    world.console("PATCH", "/v2/templates/one", json!({"image": "app:2"}));
    assert_eq!(world.converge(config("one")), NO_WRITES);

    world.console("PATCH", "/v2/templates/one", json!({"image": "app:3"}));
    world.converge(config("one"));
    assert_eq!(world.server(ENDPOINT)["image"], "app:3");
    world.converge(config("two"));
    assert_eq!(container(&world, ENDPOINT), json!(["two:1", "", [], {"TWO": "2"}]));
}

#[test]
fn a_pod_does_not_follow() {
    let world = World::new();
    let config =
        |image: &str| resource("template", "a", &format!("image = {image:?}")) + &pod("a", FROM_TEMPLATE);
    world.converge(config("app:1"));
    let plan = world.config(config("app:2")).plan();
    plan.assert_action(TEMPLATE, Action::Update).assert_action(POD, Action::NoOp);
}

#[test]
fn a_new_credential_reaches_the_endpoint_and_one_in_use_is_not_deleted() {
    let world = World::new();
    let config = |name: &str, following: bool| {
        resource("registry", "a", &format!("name = {name:?}; lifecycle {{ create_before_destroy = true }}"))
            + &template("registry = runpod_registry.a.id")
            + &endpoint("a", &format!("{FROM_TEMPLATE}; follow_template = {following}"))
    };
    world.converge(config("one", true));
    world.converge(config("two", true));
    let two = world.state().id("runpod_registry.a");
    assert_eq!(world.server(ENDPOINT)["registry"], two);

    let error = world.config(config("three", false)).try_apply().error("still used");
    assert!(error.mentions(&world.state().id(ENDPOINT)));
    assert_eq!(world.server(ENDPOINT)["registry"], two);
}

#[test]
fn an_update_waits_for_its_rollout_and_fails_with_its_workers() {
    let options = Options::default().without_delays();
    let world = World::with(Options { rollout_ms: 400, broken_image: vec!["broken:1".into()], ..options });
    let config = |image: &str| endpoint("a", &format!("image = {image:?}; workers_min = 2"));
    world.config(config("app:1")).apply();
    world.config(config("app:2")).apply();
    let workers = world.sandbox.objects(Kind::Worker);
    assert_eq!(
        Value::from_iter(workers.iter().map(|it| json!([it["image"], it["status"]]))),
        json!([["app:2", "IDLE"], ["app:2", "IDLE"]])
    );

    let error = world.config(config("broken:1")).try_apply().error("unhealthy");
    assert!(error.mentions(workers[0]["id"].as_str().unwrap()));
    assert_eq!(world.state().resource(ENDPOINT)["image"], "broken:1");
    world.converge(config("app:2"));
}
