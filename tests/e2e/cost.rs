//! Prices in the plan, and the budget that bounds their sum.

use runpod_sandbox::{ApiKey, Fault, Kind, MAIN_ACCOUNT, Rule};
use serde_json::{Value, json};
use tfsmith_harness::Action;

use crate::account::RTX_4090;
use crate::hcl::{data, endpoint, pod, resource};
use crate::world::{API_KEY, World};

const H100: &str = r#"gpu_type_id = "NVIDIA H100 80GB HBM3""#;

fn budget(limit: &str) -> String {
    format!("provider \"runpod\" {{\n  max_hourly_cost = {limit}\n}}\n")
}

#[test]
fn the_plan_shows_each_price_and_state_keeps_it() {
    let pools = r#"gpu_pools = ["ADA_24", "AMPERE_80"]; gpu_count = 2; workers_min = 1; workers_max = 5"#;
    let cases = [
        ("pod", "plain", "", json!(0.69)),
        ("pod", "community", r#"cloud = "COMMUNITY"; gpu_count = 3"#, json!(1.02)),
        ("pod", "cpu", r#"gpu_type_id = null; cpu_type_id = "cpu5g"; vcpu_count = 2"#, json!(0.092)),
        ("pod", "fallback", r#"fallback_gpu_type_ids = ["NVIDIA H200", "NVIDIA L4"]"#, json!(3.99)),
        ("pod", "stopped", r#"desired_state = "EXITED""#, json!(0)),
        ("cluster", "a", "gpu_count_per_pod = 4; pod_count = 3", json!(8.28)),
        ("serverless_endpoint", "plain", "", json!(3.3)),
        ("serverless_endpoint", "pools", pools, json!(27.2)),
    ];
    let world = World::new();
    let config: String =
        cases.iter().map(|(kind, name, arguments, _)| resource(kind, name, arguments)).collect();
    let plan = world.config(config).plan();
    plan.apply();
    world.refresh();

    let state = world.state();
    let costs = |address: &str, name: &str| {
        [&plan.change(address)["after"], state.resource(address)].map(|it| it[name].clone())
    };
    for (kind, name, _, price) in cases {
        assert_eq!(
            costs(&format!("runpod_{kind}.{name}"), "hourly_cost"),
            [price.clone(), price],
            "{kind}.{name}"
        );
    }
    assert_eq!(costs("runpod_serverless_endpoint.pools", "hourly_cost_floor"), [json!(2.2), json!(2.2)]);
    assert_eq!(costs("runpod_serverless_endpoint.plain", "hourly_cost_floor"), [json!(0), json!(0)]);
    assert_eq!(world.server("runpod_pod.community")["cost"], 1.02);
    world.plan().assert_empty();
}

#[test]
fn a_price_follows_a_change_and_waits_for_an_unknown_input() {
    let world = World::new();
    world.config(endpoint("a", "workers_max = 2") + &endpoint("b", "")).apply();

    let later = "resource \"terraform_data\" \"count\" {\n  input = 2\n}\n";
    let config = endpoint("a", "workers_max = 4")
        + &endpoint("b", r#"image = "app:2""#)
        + later
        + &pod("a", "gpu_count = terraform_data.count.output");
    let plan = world.config(config).plan();
    assert_eq!(plan.change("runpod_serverless_endpoint.a")["after"]["hourly_cost"], 4.4);
    assert_eq!(plan.change("runpod_serverless_endpoint.b")["after"]["hourly_cost"], 3.3);
    assert_eq!(plan.change("runpod_pod.a")["after_unknown"]["hourly_cost"], true);

    // The apply must find the same prices, although the catalog falters.
    world.sandbox.inject(Rule::on("listGpuTypes", Fault::RejectedKey).times(3));
    plan.apply();
    assert_eq!(world.state().resource("runpod_pod.a")["hourly_cost"], 1.38);
}

#[test]
fn state_without_the_newer_attributes_plans_nothing() {
    let world = World::new();
    world.config(pod("a", r#"ports = ["80/http"]"#) + &endpoint("a", "")).apply();
    let mut state = world.state().json;
    for resource in state["resources"].as_array_mut().unwrap() {
        let attributes = resource["instances"][0]["attributes"].as_object_mut().unwrap();
        let newer =
            ["hourly_cost", "hourly_cost_floor", "proxy_urls", "openai_base_url", "deletion_protection"];
        attributes.retain(|name, _| !newer.contains(&name.as_str()));
    }
    world.write("terraform.tfstate", state.to_string());
    world.plan_with(&["-refresh=false"]).assert_empty();
    world.plan().assert_empty();
}

#[test]
fn a_plan_past_the_budget_fails_and_names_the_largest_items() {
    let world = World::new();
    let kept = pod("kept", H100);
    world.config(budget("4.37") + &kept + &pod("small", "count = 2")).apply();

    // Its first choice would fit.
    let fallback = pod("wide", r#"fallback_gpu_type_ids = ["NVIDIA H200"]"#);
    let errors = world.config(budget("4.37") + &kept + &fallback).try_plan().errors();
    let [error] = &errors[..] else { panic!("{errors:?}") };
    let lines: Vec<_> = error.detail.lines().map(str::trim).collect();
    assert!(lines[0].contains("$6.98 an hour, and the limit is $4.37"), "{error:?}");
    assert_eq!(lines[1..3], [r#"$3.99  runpod_pod "wide", new"#, r#"$2.99  runpod_pod "kept""#]);

    // What goes makes room for what comes, whichever is planned first.
    world.config(budget("4.37") + &kept + &pod("other", "gpu_count = 2"));
    world.plan_with(&["-parallelism=1"]).apply();
    assert_eq!(world.sandbox.objects(Kind::Pod).len(), 2);
}

#[test]
fn a_configuration_that_is_past_its_budget_can_come_down() {
    let world = World::new();
    let big = pod("big", &format!("{H100}; gpu_count = 2"));
    world.config(big.clone() + &pod("swapped", H100) + &endpoint("a", "workers_max = 1")).apply();
    world
        .config(budget("0.5") + &big + &pod("swapped", H100) + &endpoint("a", "workers_max = 1"))
        .plan()
        .assert_empty();

    // The rises are planned at once, and the cut that pays for them only after a slow refresh.
    world.sandbox.inject(Rule::on("getPod", Fault::Latency { ms: 500 }).times(2));
    let lower = budget("0.5") + &pod("swapped", "") + &endpoint("a", "workers_max = 2") + &pod("new", "");
    let plan = world.config(lower).plan();
    plan.assert_action("runpod_pod.big", Action::Delete).apply();
    assert_eq!(world.server("runpod_pod.swapped")["gpu"]["id"], RTX_4090);

    world.run(&["taint", "runpod_pod.new"]).success();
    world.plan_with(&["-replace=runpod_pod.swapped"]);

    // A configuration that would raise it is no reason to keep anything.
    world.config(budget("0.5") + &pod("swapped", H100) + &big).destroy();
    assert_eq!(world.sandbox.objects(Kind::Pod), Vec::<Value>::new());
}

#[test]
fn a_key_without_the_catalog_works_until_there_is_a_budget_to_check() {
    let world = World::new();
    world
        .sandbox
        .add_key(ApiKey::new(API_KEY, MAIN_ACCOUNT).scoped(&["serverless:read", "serverless:write"]));
    world.converge(endpoint("a", "workers_max = 2"));
    assert_eq!(world.state().resource("runpod_serverless_endpoint.a")["hourly_cost"], Value::Null);

    let error =
        world.config(budget("100") + &endpoint("a", "workers_max = 3")).try_plan().error("can't be checked");
    assert!(error.mentions("The catalog could not be read"), "{error:?}");
    world
        .config(budget("100") + &endpoint("a", "workers_max = 1"))
        .try_plan()
        .success()
        .warning("can't count");
}

#[test]
fn a_budget_refuses_what_has_no_price_yet_or_none_at_all() {
    let world = World::new();
    let config = budget("100")
        + "resource \"terraform_data\" \"count\" {\n  input = 2\n}\n"
        + &pod("a", "gpu_count = terraform_data.count.output")
        + &endpoint("a", r#"gpu_pools = null; cpu = [{ cpu_type_id = "cpu3c", vcpu_count = 2 }]"#);
    let error = world.config(config).try_plan().error("can't be checked");
    assert!(error.mentions("not known until the apply") && error.mentions("serverlessPerVcpu"), "{error:?}");
}

#[test]
fn the_balance_and_the_limits_are_read() {
    let world = World::new();
    world.seed(Kind::Pod, &["a"]);
    world.config(data("balance", "a", "") + &data("account_limits", "a", "")).apply();
    let state = world.state();
    assert_eq!(state.resource("data.runpod_balance.a"), &json!({"amount": 250.5, "billing_mode": "PREPAID"}));
    let limits = state.resource("data.runpod_account_limits.a");
    let workers = &world.console("GET", "/v2/account/limits", Value::Null)["serverlessWorkers"]["limit"];
    assert_eq!(
        limits,
        &json!({"hourly_spend": 0.69, "max_hourly_spend": null, "max_serverless_workers": workers})
    );
}
