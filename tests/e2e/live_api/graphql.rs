//! The day that GraphQL is retired.

use runpod_sandbox::{Graphql, Kind};
use serde_json::{Value, json};
use tfsmith_harness::Action;

use super::POD;
use crate::account::everything;
use crate::hcl::{data, endpoint, import, pod, resource};
use crate::world::World;

const TEMPLATE: &str = "runpod_template.a";

fn set(world: &World, graphql: Graphql) {
    world.sandbox.configure(|options| options.graphql = graphql);
}

#[test]
fn a_run_gives_up_on_graphql_keeps_what_it_has_and_says_nothing() {
    let mut world = World::new().needing_graphql();
    let templates = resource("template", "a", r#"count = 6; name = "t${count.index}""#);
    world.config(templates + &pod("a", "") + &endpoint("a", "")).apply();
    let stored = |world: &World| {
        let state = world.state();
        state.addresses().iter().map(|address| state.resource(address).clone()).collect::<Vec<_>>()
    };
    let before = stored(&world);
    assert!(world.state().resource(POD)["machine_id"].is_string());
    assert_eq!(world.state().resource("runpod_template.a[0]")["earned"], 0);

    world.project.set_env("RUNPOD_REQUEST_TIMEOUT", "3s");
    // Otherwise a refresh would need nothing of GraphQL.
    world.project.set_env("RUNPOD_LIVE_ATTRIBUTES", "true");
    for graphql in [Graphql::Off, Graphql::Hangs] {
        set(&world, graphql);
        world.sandbox.clear_requests();
        let run =
            world.run(&["apply", "-json", "-auto-approve", "-refresh-only", "-parallelism=1"]).success();
        assert_eq!((run.warnings(), world.calls("graphql")), (Vec::new(), 1));
        assert_eq!(stored(&world), before);
    }
}

#[test]
fn what_rest_has_needs_no_graphql() {
    let world = World::new().needing_graphql();
    world.seed(Kind::Endpoint, &["billed"]);
    let template = resource("template", "a", r#"readme = "Hello""#);
    world.config(&template).apply();
    set(&world, Graphql::Off);
    let reads = data("user", "a", "")
        + &data("billing_endpoint", "a", r#"endpoint_id = "billed""#)
        + &data("template", "a", r#"id = "runpod-vllm""#);
    let run = world.config(template + &reads + &endpoint("a", "")).apply();
    assert!(run.warning("`time_billed_ms` could not be read").mentions("410"));

    let state = world.state();
    let record = &state.resource("data.runpod_billing_endpoint.a")["billing_records"][0];
    assert!(record["amount"].as_f64() > Some(0.0) && record["time_billed_ms"].is_null(), "{record}");
    assert_eq!(state.resource("data.runpod_user.a")["email"], "sandbox@example.com");
    assert_eq!(state.resource("data.runpod_template.a")["readme"], "# Serverless vLLM");
    assert_eq!(state.resource(TEMPLATE)["readme"], "Hello");
    let endpoint = state.resource("runpod_serverless_endpoint.a");
    assert_eq!(json!([endpoint["users"], endpoint["version"]]), json!([["user_sandbox"], 1]));
}

#[test]
fn a_readme_that_cannot_be_written_never_taints_its_template() {
    let world = World::new();
    set(&world, Graphql::Off);
    let run = world.config(resource("template", "a", r#"readme = "Hello""#)).apply();
    assert_eq!(run.warning("was created without its `readme`").attribute.as_deref(), Some("readme"));
    world.plan().assert_action(TEMPLATE, Action::Update);
    world.try_apply().error("410");
    assert_eq!(world.state().resource(TEMPLATE)["readme"], Value::Null);

    set(&world, Graphql::On);
    world.plan().assert_action(TEMPLATE, Action::Update).apply();
    assert_eq!(world.server(TEMPLATE)["hidden"]["readme"], "Hello");
}

#[test]
fn every_other_type_lives_its_whole_life_without_graphql_or_a_word_of_it() {
    let world = World::new();
    set(&world, Graphql::Off);
    let named = [
        "cluster",
        "cost_center",
        "global_volume",
        "network_volume",
        "pod",
        "registry",
        "secret",
        "serverless_endpoint",
        "template",
    ];
    let config = |name: &str| named.map(|kind| resource(kind, "a", &format!("name = {name:?}"))).concat();
    let addresses = named.map(|kind| format!("runpod_{kind}.a"));
    let mut runs = vec![world.config(config("one")).apply(), world.config(config("two")).apply()];

    let imports = addresses.map(|address| import(&address, &world.state().id(&address))).concat();
    world.remove("terraform.tfstate");
    runs.push(world.config(config("two") + &imports).apply());
    world.plan().assert_empty();
    assert_eq!(
        everything(&world.sandbox).iter().filter(|it| it["name"] == "two" || it["value"] == "two").count(),
        named.len()
    );
    runs.push(world.destroy());
    assert_eq!(everything(&world.sandbox), Vec::<Value>::new());
    assert!(runs.iter().flat_map(|run| run.warnings()).all(|warning| !warning.mentions("GraphQL")));
}
