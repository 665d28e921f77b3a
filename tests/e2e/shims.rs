//! What remains of 1.x: its values, its warnings, and what happens when GraphQL fails.

use generated::PROVIDER;
use runpod_sandbox::{Fault, Kind, Options, Rule, Sandbox, When};
use serde_json::{Value, json};
use tfsmith_harness::Feature;

use crate::data_sources::assert_reads;
use crate::hcl::{data, endpoint, pod, resource};
use crate::world::World;

const SERVED: [(&str, &[&str]); 3] = [
    ("runpod_pod.a", &["machine_id", "volume_encrypted"]),
    ("runpod_serverless_endpoint.a", &["workers"]),
    ("runpod_template.a", &["earned", "is_runpod", "runtime_in_min"]),
];

fn served() -> String {
    pod("a", "") + &endpoint("a", "workers_min = 1") + &resource("template", "a", "")
}

fn break_graphql(world: &World) {
    world.sandbox.inject(Rule::on("graphql", Fault::GraphqlError { message: "retired".into() }).always());
}

#[test]
fn a_failed_shim_read_is_null_and_heals() {
    let world = World::new().needing_graphql();
    break_graphql(&world);
    world
        .sandbox
        .inject(Rule::on("listEndpointWorkers", Fault::Status { status: 400, when: When::Before }).always());
    let run = world.config(served()).apply();
    for (address, names) in SERVED {
        for name in names {
            assert_eq!(world.state().resource(address)[name], Value::Null);
        }
    }
    // Only REST's failure is news.
    assert_eq!(run.warnings(), [run.warning("`workers`")]);
    world.plan().assert_empty();

    world.sandbox.clear_faults();
    assert_eq!(world.apply().warnings(), []);
    let state = world.state();
    let [pod, endpoint, template] = SERVED.map(|(address, _)| state.resource(address));
    assert_eq!(pod["machine_id"], world.server("runpod_pod.a")["hidden"]["machineId"]);
    assert_eq!(endpoint["users"], json!([world.console("GET", "/v2/account", Value::Null)["id"]]));
    let worker = &endpoint["workers"][0];
    assert_eq!(worker["pod_id"], world.sandbox.objects(Kind::Worker)[0]["id"]);
    assert_eq!(
        json!([
            pod["volume_encrypted"],
            endpoint["version"],
            endpoint["compute_type"],
            endpoint["template_version"]
        ]),
        json!([false, 1, "GPU", null])
    );
    assert_eq!(json!([worker["uptime_ms"], worker["last_busy_ms"]]), json!([3_600_000, null]));
    assert_eq!(
        json!([template["earned"], template["is_runpod"], template["runtime_in_min"]]),
        json!([0, false, 0])
    );

    world
        .sandbox
        .inject(Rule::on("listEndpointWorkers", Fault::Html { status: 403, when: When::Before }).always());
    world
        .write("provider.tf", "provider \"runpod\" { live_attributes = true }")
        .refresh()
        .warning("`workers`");
    assert_eq!(world.state().resource("runpod_serverless_endpoint.a"), endpoint);
}

#[test]
fn an_object_that_graphql_does_not_know_is_null_without_a_warning() {
    let world = World::new().needing_graphql();
    for field in ["pod", "podTemplate"] {
        world.sandbox.inject(Rule::on("graphql", Fault::GraphqlNull { field: field.into() }).always());
    }
    assert_eq!(world.config(served()).apply().warnings(), []);
    for (address, names) in [SERVED[0], SERVED[2]] {
        assert_eq!(world.state().resource(address)[names[0]], Value::Null);
    }
}

#[test]
fn what_needs_graphql_fails_without_it_and_loses_nothing() {
    let world = World::new().needing_graphql();
    let template = |readme: &str| resource("template", "a", &format!("readme = {readme:?}"));
    world.converge(template("one") + &resource("machine", "a", ""));
    break_graphql(&world);
    assert_eq!(world.try_apply().error("retired").address.as_deref(), Some("runpod_machine.a"));
    world.forget("runpod_machine.a");
    world.config(template("one")).plan().assert_empty();
    let config = template("two") + &resource("template", "b", r#"readme = "new""#);
    assert_eq!(
        world.config(config).try_apply().error("retired").address.as_deref(),
        Some("runpod_template.a")
    );
    assert_eq!(world.state().resource("runpod_template.a")["readme"], "one");
    assert_eq!(world.server("runpod_template.b")["name"], "b");

    let reads = [("machines", ""), ("billing_pod", r#"gpu_type_id = "g""#)];
    let run = world.config(reads.map(|(kind, arguments)| data(kind, "a", arguments)).concat()).try_plan();
    assert_eq!(run.errors().iter().filter(|it| it.mentions("retired")).count(), reads.len(), "{run}");
}

#[test]
fn writing_a_readme_keeps_the_rest_of_the_template() {
    let world = World::new().needing_graphql();
    world.seed(Kind::Registry, &["registry"]);
    let arguments = r#"category = "AMD"; disk = 7; env = { A = "1" }; ports = ["80/http"]; registry = "registry";
        docker_entrypoint = ["sh"]; persistent_volume = { size = 10, path = "/a" }; public = true; serverless = true;
        start_ssh = false; allowed_cuda_versions = ["12.4"]"#;
    world.converge(resource("template", "a", arguments));
    let stored = || {
        let mut template = world.server("runpod_template.a");
        template["hidden"].as_object_mut().unwrap().retain(|_, value| !value.is_null());
        template
    };
    let mut expected = stored();
    world.converge(resource("template", "a", &format!(r#"{arguments}; readme = "Say \"hi\" {{}}\n""#)));
    expected["hidden"]["readme"] = r#"Say "hi" {}"#.into();
    assert_eq!(stored(), expected);
}

#[test]
fn the_old_data_sources_fill_what_they_can() {
    let world = World::new().needing_graphql();
    world.seed(Kind::Registry, &["registry"]);
    world.seed(Kind::Machine, &["kept"]);
    world.seed_with(Kind::Machine, "deleted", json!({"markedForDeletion": true}));
    assert_reads(
        &world,
        r#"
        user | ; | [for name, value in it : name if value != null] | ["email", "id"]
        machines | ; | it.machines[*].id | ["kept"]
        machine | id = "kept" | [it.gpu_total, it.gpu_type_id, it.host_price_per_gpu] | [8, "NVIDIA GeForce RTX 4090", 0.35]
        registries | ; | it.registries | [{"id": "registry", "name": "registry", "username": null}]
    "#,
    );
}

#[test]
fn each_deprecated_type_and_argument_warns_exactly_once() {
    let world = World::new().needing_graphql();
    let mut expected = Vec::new();
    let mut config = "provider \"runpod\" {\n  rest_v1_url = \"http://127.0.0.1/v1\"\n}\n".to_owned();
    let resources = PROVIDER.resources.iter().map(|it| (false, it.schema));
    for (is_data, schema) in resources.chain(PROVIDER.data_sources.iter().map(|it| (true, it.schema))) {
        let kind = &schema.name["runpod_".len()..];
        let arguments = schema
            .attributes
            .iter()
            .filter(|it| it.is_settable())
            .filter_map(|it| Some((it.name, it.deprecated?)));
        for (name, message) in arguments.chain(schema.deprecated.map(|message| ("whole", message))) {
            let argument = match name {
                "whole" if is_data && kind == "machine" => r#"id = "a""#.to_owned(),
                "whole" => String::new(),
                "cpu_flavor_priority" => {
                    format!(
                        r#"{name} = "a"; gpu_pools = null; cpu = [{{ cpu_type_id = "cpu3c", vcpu_count = 2 }}]"#
                    )
                }
                _ => format!(r#"{name} = "GPU""#),
            };
            config += &if is_data { data(kind, name, &argument) } else { resource(kind, name, &argument) };
            expected.push((format!("{}{}.{name}", if is_data { "data." } else { "" }, schema.name), message));
        }
    }
    let warnings = world.config(config).validate().warnings();
    for (address, message) in &expected {
        let own = warnings.iter().filter(|it| it.address.as_ref() == Some(address) && it.mentions(message));
        assert_eq!(own.count(), 1, "{address}: {warnings:#?}");
    }
    // `rest_v1_url` warns too, and so does the type of `runpod_billing_pod.gpu_type_id`.
    assert_eq!(warnings.len(), expected.len() + 2, "{warnings:#?}");
    assert_eq!(warnings.iter().filter(|it| it.mentions("never calls REST v1")).count(), 1);
}

#[test]
fn using_a_deprecated_value_warns_where_terraform_can() {
    let world = World::new().needing_graphql();
    let config = pod("a", "") + "output \"host\" { value = runpod_pod.a.machine_id }";
    let warnings = world.config(config).validate().warnings();
    let expected = usize::from(world.cli().supports(Feature::DeprecationMessages));
    assert_eq!(
        warnings.iter().filter(|it| it.mentions("doesn't report the host")).count(),
        expected,
        "{warnings:?}"
    );
}

#[test]
fn each_url_goes_where_it_is_pointed_and_rest_v1_nowhere() {
    let mut world = World::new().needing_graphql();
    let [by_argument, by_variable, v1] = [(); 3].map(|()| Sandbox::start(Options::default()));
    world.project.set_env("RUNPOD_GRAPHQL_URL", format!("{}/graphql", by_variable.url()));
    for name in ["RUNPOD_REST_V1_URL", "RUNPOD_BASE_URL"] {
        world.project.set_env(name, v1.url());
    }
    let reads = data("machines", "a", "") + &data("account", "a", "");
    world.config(&reads).apply();
    let provider = format!(
        "provider \"runpod\" {{\n  graphql_url = \"{}/graphql\"\n  rest_v1_url = \"{}/v1\"\n}}\n",
        by_argument.url(),
        v1.url()
    );
    world.config(provider + &reads).apply();
    let paths = [&world.sandbox, &by_argument, &by_variable, &v1]
        .map(|sandbox| sandbox.requests().into_iter().map(|it| it.path).collect::<Vec<_>>().join(" "));
    assert_eq!(paths, ["/v2/account /v2/account", "/graphql", "/graphql", ""]);
}
