//! Tags and the default cost center: what is shared, and what belongs to others.

use runpod_sandbox::{ApiKey, Fault, Kind, MAIN_ACCOUNT, Rule, When};
use serde_json::{Value, json};
use tfsmith_harness::Action;

use crate::account::everything;
use crate::hcl::{endpoint, pod, resource};
use crate::world::World;

fn provider(settings: &str) -> String {
    format!("provider \"runpod\" {{\n  {settings}\n}}\n")
}

fn volume(name: &str, arguments: &str) -> String {
    resource("network_volume", name, arguments)
}

/// The server's tags on a resource, as `key=value` in order.
fn tags(world: &World, address: &str) -> String {
    let object = world.server(address);
    let pair = |tag: &Value| format!("{}={}", tag["key"].as_str().unwrap(), tag["value"].as_str().unwrap());
    let mut pairs: Vec<_> = object["tags"].as_array().unwrap().iter().map(pair).collect();
    pairs.sort();
    pairs.join(" ")
}

#[test]
fn resources_share_tags_and_never_touch_each_others() {
    let world = World::new();
    let config = |defaults: &str, on_pod: &str| {
        provider(&format!("default_tags = {defaults}"))
            + &pod("a", on_pod)
            + &endpoint("a", r#"tags = { env = "dev", job = null }"#)
            + &resource("cluster", "a", "")
            + &volume("a", r#"count = 8; tags = { job = "train", note = "" }"#)
    };
    let defaults = r#"{ env = "prod", team = "ml" }"#;
    world.sandbox.inject(Rule::on("createTag", Fault::Drop { when: When::After }));
    world.converge(config(defaults, r#"tags = { job = "train" }"#));
    assert_eq!((world.calls("createTag"), world.sandbox.objects(Kind::Tag).len()), (5, 5));
    assert_eq!(tags(&world, "runpod_pod.a"), "env=prod job=train team=ml");
    assert_eq!(tags(&world, "runpod_serverless_endpoint.a"), "env=dev team=ml");
    assert_eq!(tags(&world, "runpod_cluster.a"), "env=prod team=ml");
    let tags_all = &world.state().resource("runpod_pod.a")["tags_all"].clone();
    assert_eq!(*tags_all, json!({"env": "prod", "job": "train", "team": "ml"}));

    let id = world.state().id("runpod_pod.a");
    let on_pod = json!([{"type": "POD", "id": id}]);
    world.console("POST", "/v2/tags", json!({"key": "owner", "value": "console", "resources": on_pod}));
    world.plan().assert_empty();

    world.converge(config(r#"{ env = "test" }"#, ""));
    assert_eq!(tags(&world, "runpod_pod.a"), "env=test owner=console");
    assert_eq!(tags(&world, "runpod_network_volume.a[7]"), "env=test job=train note=");
    assert_eq!(world.calls("updatePod") + world.calls("updateTag") + world.calls("deleteTag"), 0);

    let shared = world.sandbox.objects(Kind::Tag).into_iter().find(|tag| tag["value"] == "test").unwrap();
    let path = format!("/v2/tags/{}/resources/POD/{id}", shared["id"].as_str().unwrap());
    world.console("DELETE", &path, Value::Null);
    world.console("POST", "/v2/tags", json!({"key": "env", "value": "drift", "resources": on_pod}));
    let plan = world.plan();
    assert_eq!(plan.actions(), [("runpod_pod.a".to_owned(), Action::Update)].into());
    plan.apply();
    assert_eq!(tags(&world, "runpod_pod.a"), "env=test owner=console");
}

#[test]
fn bad_or_refused_tags_cost_nothing_and_untagged_resources_need_no_scope() {
    let mut world = World::new();
    let many = r#"default_tags = { for n in range(25) : n => "x" }"#;
    let config = provider(many) + &volume("a", r#"tags = { one = "more" }"#);
    world.config(config).try_plan().error("there are 26");
    let run = world.config(volume("a", r#"tags = { "RunPod:x" = "", " b" = "" }"#)).try_validate();
    run.error("keeps for itself");
    run.error("whitespace");

    world.sandbox.add_key(ApiKey::new("narrow", MAIN_ACCOUNT).scoped(&["volumes:read", "volumes:write"]));
    world.project.set_env("RUNPOD_API_KEY", "narrow");
    world.config(volume("a", r#"tags = { a = "1" }"#)).try_apply().error("Could not tag");
    assert_eq!(everything(&world.sandbox), Vec::<Value>::new());
    assert_eq!(world.converge(volume("a", "")).len(), 1);
}

#[test]
fn a_tag_that_was_not_attached_is_planned_again() {
    let world = World::new();
    world.converge(volume("a", r#"tags = { a = "1" }"#));
    world.sandbox.inject(Rule::on("attachTagResource", Fault::Status { status: 400, when: When::Before }));
    let config = volume("a", r#"tags = { a = "2", b = "2" }"#);
    world.config(&config).try_apply().error("Could not tag");
    assert_eq!(world.state().resource("runpod_network_volume.a")["tags_all"], json!({}));
    world.converge(&config);
    assert_eq!(tags(&world, "runpod_network_volume.a"), "a=2 b=2");
}

#[test]
fn the_default_cost_center_takes_whatever_is_in_no_other() {
    let world = World::new();
    world.seed(Kind::CostCenter, &["chosen", "second"]);
    world.seed_with(Kind::CostCenter, "first", json!({"value": "Research"}));
    let attachment = r#"cost_center_id = "chosen"; resource_type = "NETWORK_VOLUME"; resource_id = runpod_network_volume.b.id"#;
    let config = |default: &str| {
        provider(&format!("default_cost_center = {default}"))
            + &volume("a", "")
            + &volume("b", "")
            + &resource("cost_center_attachment", "b", attachment)
    };
    let center = |name| world.server(&format!("runpod_network_volume.{name}"))["costCenter"]["id"].clone();
    let centers = || json!(["a", "b"].map(center));

    world.config(config(r#""Reserch""#)).try_apply().error(r#"Did you mean "Research"?"#);
    assert!(world.sandbox.objects(Kind::NetworkVolume).is_empty());
    for (default, expected) in [(r#""Research""#, json!("first")), (r#""second""#, json!("second"))] {
        world.converge(config(default));
        assert_eq!(centers(), json!([expected, "chosen"]));
    }
    let path =
        format!("/v2/cost-centers/second/NETWORK_VOLUME/{}", world.state().id("runpod_network_volume.a"));
    world.console("DELETE", &path, Value::Null);
    world.apply();
    assert_eq!(centers(), json!(["second", "chosen"]));
    world.converge(config("null"));
    assert_eq!(centers(), json!([null, "chosen"]));
}
