//! Taking over what was made in the console, one object or a whole account.

use generated::PROVIDER;
use runpod_sandbox::Kind;
use serde_json::{Value, json};
use tfsmith_harness::{Action, Feature};

use crate::account::{ARN, RTX_4090, everything, needs_organization};
use crate::hcl::{import, pod, resource};
use crate::world::World;

const POD: &str = "runpod_pod.a";

#[test]
fn what_the_api_cannot_report_is_adopted_once_and_then_enforced() {
    let world = World::new();
    [Kind::Pod, Kind::Cluster, Kind::Registry, Kind::Delegation]
        .into_iter()
        .for_each(|kind| world.seed(kind, &["a"]));
    let config = |value: u32| {
        pod("a", &format!("min_ram_per_gpu = {value}"))
            + &resource("cluster", "a", &format!("disk = {}", 42 + value))
            + &resource("registry", "a", &format!(r#"password = "{value}""#))
            + &resource("registry_delegation", "a", &format!(r#"resource = "{ARN}{value}""#))
    };
    let addresses = ["runpod_cluster.a", POD, "runpod_registry.a", "runpod_registry_delegation.a"];
    world.config(config(8));
    addresses.iter().for_each(|address| drop(world.import(address, "a")));
    let plan = world.plan();
    assert_eq!(plan.warnings().iter().filter(|it| it.mentions("taken as true")).count(), 3);
    assert_eq!(world.writes(|| plan.apply()), [json!({"username": "user", "password": "8"})]);
    world.plan().assert_empty();
    assert_eq!(
        world.config(config(9)).plan().actions(),
        addresses
            .map(|it| (it.into(), if it == "runpod_registry.a" { Action::Update } else { Action::Replace }))
            .into()
    );
}

#[test]
fn a_pod_adopted_with_ignore_changes_keeps_what_it_had() {
    let world = World::new();
    world.seed_with(Kind::Pod, "a", json!({"env": {"A": "1", "CONSOLE": "c"}}));
    let arguments = r#"start_ssh = true; env = { A = "2" }"#;
    let ignoring = format!(r#"{arguments}; name = "b"; lifecycle {{ ignore_changes = [start_ssh, env] }}"#);
    assert_eq!(world.converge(import(POD, "a") + &pod("a", &ignoring)), [json!({"name": "b"})]);
    let writes = world.converge(pod("a", r#"name = "b"; env = { A = "2" }"#));
    assert_eq!(writes, [json!({"env": {"A": "2", "CONSOLE": "c"}})]);
}

#[test]
fn an_import_that_would_replace_is_refused() {
    let world = World::new();
    world.seed(Kind::Pod, &["a"]);
    let error =
        world.config(import(POD, "a") + &pod("a", "gpu_count = 2")).try_plan().error("would replace it");
    assert_eq!(error.attribute.as_deref(), Some("gpu_count"));
    world.config(import(POD, "absent") + &pod("a", "")).try_plan().error("non-existent");
}

#[test]
fn after_the_import_command_a_replacement_waits_for_one_apply_that_agrees() {
    let world = World::new();
    world.seed(Kind::Pod, &["a"]);
    world.config(pod("a", "gpu_count = 2")).import(POD, "a");
    for _ in 0..2 {
        let refused = world.run(&["apply", "-auto-approve", "-json"]).failure();
        assert!(refused.error("would replace it").mentions("terraform taint"));
    }
    assert_eq!(world.converge(pod("a", "")), Vec::<Value>::new());
    world.config(pod("a", "gpu_count = 2")).plan().assert_action(POD, Action::Replace);
}

#[test]
fn a_newly_imported_object_is_replaced_once_it_is_tainted() {
    let world = World::new();
    world.seed(Kind::Pod, &["a"]);
    world.config(pod("a", "gpu_count = 2")).import(POD, "a");
    world.run(&["taint", POD]).success();
    world.plan().assert_action(POD, Action::Replace);
}

#[test]
fn no_default_is_planned_over_an_imported_value() {
    let world = World::new();
    let gpu = json!({"id": RTX_4090, "count": 2});
    world.seed_with(
        Kind::Pod,
        "a",
        json!({"gpu": gpu, "cloud": "COMMUNITY", "args": "run", "env": {"A": "1"}}),
    );
    world.seed_with(
        Kind::Endpoint,
        "a",
        json!({"flashboot": "FLASHBOOT", "timeout": 9000, "workers": {"max": 9}}),
    );
    world.seed_with(Kind::Template, "a", json!({"category": "AMD", "startSsh": false, "serverless": true}));
    world.console("PATCH", "/v2/pods/a", json!({"locked": true}));
    let kinds = ["pod", "serverless_endpoint", "template"];
    let config = |name: &str| kinds.map(|kind| resource(kind, "a", &format!("name = {name:?}"))).concat();
    let imports = kinds.map(|kind| import(&format!("runpod_{kind}.a"), "a")).concat();
    let mut expected = everything(&world.sandbox);
    assert_eq!(world.converge(imports + &config("a")), Vec::<Value>::new());
    world.converge(config("b"));
    expected.iter_mut().for_each(|object| object["name"] = "b".into());
    assert_eq!(everything(&world.sandbox), expected);
}

#[test]
fn an_identity_imports_as_an_id_does() {
    let world = World::new();
    world.seed(Kind::Pod, &["pod"]);
    world.seed(Kind::CostCenter, &["center"]);
    world.console("PUT", "/v2/cost-centers/center/POD/pod", Value::Null);
    let keys = r#"cost_center_id = "center"; resource_type = "POD"; resource_id = "pod""#;
    let address = "runpod_cost_center_attachment.a";
    let block = format!("import {{\n  to = {address}\n  identity = {{ {} }}\n}}\n", keys.replace(';', ","));
    world.config(block + &resource("cost_center_attachment", "a", keys));
    if !world.cli().supports(Feature::Identity) {
        return assert!(world.try_plan().error("Unsupported argument").mentions("identity"));
    }
    world.plan().assert_action(address, Action::Import).apply();
    assert_eq!(world.state().id(address), "center/POD/pod");
    assert_eq!(world.state().instance(address)["identity"]["resource_id"], "pod");
}

#[test]
fn a_whole_account_is_adopted_from_generated_configuration() {
    let world = World::new().needing_graphql();
    furnish(&world);
    let listable = PROVIDER.resources.iter().filter(|it| it.is_listable()).map(|it| it.schema.name);
    let listable = listable.filter(|name| !needs_organization(name));
    let lists = listable.map(|name| format!("list \"{name}\" \"all\" {{\n  provider = runpod\n}}\n"));
    world.config(r#"provider "runpod" {}"#).write("all.tfquery.hcl", lists.collect::<String>());
    let run = world.run(&["query", "-no-color", "-generate-config-out=generated.tf"]);
    if !world.cli().supports(Feature::Query) {
        return assert!(run.failure().text().contains(r#"no command named "query""#));
    }
    assert!(!run.success().text().contains("incomplete"));
    let generated = world.read("generated.tf");
    assert!(!generated.contains("JUPYTER_PASSWORD"), "{generated}");

    // Only the required arguments that the API never returns are left to fill in.
    let fill = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [name @ ("username" | "resource"), "=", "null", ..] => format!("  {name} = {ARN:?}\n"),
        _ => format!("{line}\n"),
    };
    world.write("generated.tf", generated.lines().map(fill).collect::<String>());
    let plan = world.plan();
    let standalone = everything(&world.sandbox).into_iter().filter(|it| it["cluster"].is_null());
    assert_eq!(plan.actions().len(), standalone.count());
    for address in plan.actions().keys() {
        let is_filled_in = address.starts_with("runpod_registry");
        plan.assert_action(address, if is_filled_in { Action::Update } else { Action::Import });
    }
    assert_eq!(world.writes(|| plan.apply()), Vec::<Value>::new());
    world.plan().assert_empty();

    world.write("all.tfquery.hcl", "list \"runpod_pod\" \"some\" {\n  provider = runpod\n  limit = 2\n}\n");
    let run = world.run(&["query", "-json"]).success();
    assert_eq!(run.events("list_resource_found").len(), 2);
    run.warning("raise `limit`");
}

fn furnish(world: &World) {
    for kind in [
        Kind::NetworkVolume,
        Kind::GlobalVolume,
        Kind::Registry,
        Kind::Delegation,
        Kind::Secret,
        Kind::CostCenter,
        Kind::Machine,
        Kind::Template,
        Kind::Pod,
        Kind::Endpoint,
        Kind::Cluster,
    ] {
        world.seed(kind, &["plain"]);
    }
    let disk = json!({"persistent": {"size": 10, "path": "/a"}});
    let volumes =
        json!({"network": [{"volumeId": "plain", "path": "/a"}], "global": [{"volumeId": "plain"}]});
    let cpu = json!({"id": "cpu3c", "vcpuCount": 2});
    let by_count = json!({"type": "REQUEST_COUNT", "requestCount": 2});
    let gpu = json!({"pools": ["ADA_48_PRO"], "excludedTypes": ["NVIDIA L40"], "minCudaVersion": "12.1", "count": 2});
    let objects = [
        (
            Kind::Pod,
            json!({"mounts": disk, "startJupyter": true, "env": {"A": "${b}\n"}, "globalNetworking": true}),
        ),
        (Kind::Pod, json!({"gpu": null, "cpu": cpu, "mounts": volumes, "registry": "plain", "cmd": ["a b"]})),
        (
            Kind::Endpoint,
            json!({"gpu": gpu, "scaling": by_count, "networkVolumes": ["plain"], "args": "run"}),
        ),
        (Kind::Endpoint, json!({"gpu": null, "cpu": [cpu], "type": "LOAD_BALANCER", "scaling": by_count})),
        (Kind::Template, json!({"entrypoint": ["sh"], "cmd": ["-c"], "mounts": disk, "startSsh": false})),
        (Kind::Cluster, json!({"image": null, "templateId": "plain"})),
        (Kind::Secret, json!({"description": "text"})),
    ];
    for (index, (kind, fields)) in objects.into_iter().enumerate() {
        world.seed_with(kind, &format!("object{index}"), fields);
    }
    world.console("POST", "/v2/pods/plain/action", json!({"action": "stop"}));
}
