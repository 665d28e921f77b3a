//! What an update plans, what it warns of, and exactly what it sends.

use runpod_sandbox::Kind;
use serde_json::{Value, json};
use tfsmith_harness::Action;

use crate::hcl::{endpoint, import, pod, resource, table};
use crate::world::World;

const POD: &str = "runpod_pod.a";
const ENDPOINT: &str = "runpod_serverless_endpoint.a";
const NO_WRITES: [Value; 0] = [];

/// The type, its arguments, the change, and the bodies of the writes that it takes.
const SENT: &str = r#"
pod | env = { A = "1" }; ports = ["22/tcp"]; disk = 20 | name = "b" | {"name": "b"}
pod | env = { A = "1" }; ports = ["22/tcp"]; disk = 20 | disk = 30 | {"disk": 30}
pod | desired_state = "RUNNING" | desired_state = "EXITED" | {"action": "stop"}
pod | locked = true | locked = false; image = "app:2" | {"locked": false}, {"image": "app:2"}
pod | disk = 20 | locked = true; desired_state = "EXITED" | {"action": "stop"}, {"locked": true}
pod | network_volumes = [{ volume_id = "vol1", path = "/a" }] | network_volumes = [for n in [4, 3, 2, 1] : { volume_id = "vol${n}", path = n == 1 ? "/a" : "/${n}" }] | {"mounts": {"network": [{"volumeId": "vol4", "path": "/4"}, {"volumeId": "vol3", "path": "/3"}, {"volumeId": "vol2", "path": "/2"}]}}
pod | network_volumes = [{ volume_id = "vol1", path = "/a" }] | network_volumes = [{ volume_id = "vol2", path = "/a" }]; global_volumes = [{ volume_id = "global" }] | {"mounts": {"network": [{"volumeId": "vol1", "remove": true}, {"volumeId": "vol2", "path": "/a"}], "global": [{"volumeId": "global"}]}}
pod | network_volumes = [{ volume_id = "vol1", path = "/a" }] | network_volumes = null; persistent_volume = { size = 10, path = "/a" } | {"mounts": {"network": [{"volumeId": "vol1", "remove": true}], "persistent": {"size": 10, "path": "/a"}}}
pod | global_volumes = [{ volume_id = "global" }] | global_volumes = [{ volume_id = "global", path = "/b" }] | {"mounts": {"global": [{"volumeId": "global", "path": "/b"}]}}
serverless_endpoint | data_center_ids = ["EU-RO-1"]; template_id = "runpod-vllm" | workers_max = 5 | {"workers": {"max": 5}, "dataCenterIds": ["EU-RO-1"]}
serverless_endpoint | gpu_pools = ["ADA_48_PRO"] | excluded_types = ["NVIDIA L40"] | {"gpu": {"pools": ["ADA_48_PRO"], "excludedTypes": ["NVIDIA L40"]}, "dataCenterIds": []}
serverless_endpoint | min_cuda_version = "12.1" | min_cuda_version = null; allowed_cuda_versions = ["12.4"] | {"gpu": {"minCudaVersion": "", "allowedCudaVersions": ["12.4"]}, "dataCenterIds": []}
serverless_endpoint | allowed_cuda_versions = ["12.4"] | min_cuda_version = "12.1"; allowed_cuda_versions = [] | {"gpu": {"minCudaVersion": "12.1", "allowedCudaVersions": []}, "dataCenterIds": []}
serverless_endpoint | network_volumes = ["vol1"] | network_volumes = []; global_volumes = ["global"] | {"mounts": {"network": [], "global": [{"volumeId": "global"}]}, "dataCenterIds": []}
serverless_endpoint | idle_timeout = 30 | idle_timeout = null; scaling_type = "REQUEST_COUNT" | {"scaling": {"type": "REQUEST_COUNT", "requestCount": 4}, "dataCenterIds": []}
template | args = "serve" | args = null; docker_entrypoint = ["sh"] | {"args": ""}, {"entrypoint": ["sh"]}
template | docker_entrypoint = ["sh"] | args = "serve"; docker_entrypoint = null | {"entrypoint": []}, {"args": "serve"}
network_volume | size = 10 | size = 20 | {"size": 20}
cluster | disk = 20 | name = "b" | {"name": "b"}
secret | description = "a" | description = "b" | {"description": "b"}

# Terraform shows a provider the ignored changes again when it applies.
pod | lifecycle { ignore_changes = [image, env, desired_state] }; env = { A = "1" }; desired_state = "RUNNING" | name = "b"; image = "app:2"; env = { B = "2" }; desired_state = "EXITED" | {"name": "b"}
pod | lifecycle { ignore_changes = [args, env] }; args = "a"; env = { A = "1" } | name = "b"; args = null; env = null | {"name": "b"}
pod | lifecycle { ignore_changes = [env["A"]] }; env = { A = "1" } | env = { A = "2", B = "2" } | {"env": {"A": "1", "B": "2"}}
serverless_endpoint | lifecycle { ignore_changes = [workers_min, template_id] }; workers_min = 1; template_id = "runpod-vllm" | name = "b"; workers_min = 2; template_id = "other" | {"name": "b", "dataCenterIds": []}
pod | lifecycle { ignore_changes = [network_volumes, locked] }; network_volumes = [{ volume_id = "vol1", path = "/a" }] | name = "b"; network_volumes = []; locked = true | {"name": "b"}
template | lifecycle { ignore_changes = [readme] }; readme = "a" | disk = 9; readme = "b" | {"disk": 9}
"#;

/// The type, its arguments, and another way to write them.
const SAME: &str = r#"
pod | ports = ["8888/http", "22/tcp"]; data_center_ids = ["US-KS-2", "EU-RO-1"] | ports = ["22/tcp", "8888/http"]; data_center_ids = ["EU-RO-1", "US-KS-2"]
pod | network_volumes = [for n in [2, 1] : { volume_id = "vol${n}", path = "/${n}" }] | network_volumes = [for n in [1, 2] : { volume_id = "vol${n}", path = "/${n}" }]
pod | network_volumes = []; global_volumes = []; ports = []; args = ""; env = {}; data_center_ids = []; allowed_cuda_versions = [] | network_volumes = null; global_volumes = null; ports = null; args = null; env = null; data_center_ids = null; allowed_cuda_versions = null
pod | name = "café \"☕\" $${x}"; env = { A = "", B = null } | cloud = "SECURE"; gpu_count = 1; disk = 50; locked = false; global_networking = false
pod | allowed_cuda_versions = []; min_cuda_version = "12.1" | start_ssh = false; start_jupyter = false
pod | global_volumes = [{ volume_id = "global" }] | global_volumes = [{ volume_id = "global", path = "/global" }]
pod | global_volumes = [{ volume_id = "global", path = "/a" }] | global_volumes = [{ volume_id = "global" }]
pod | gpu_type_id = null; cpu_type_id = "cpu5c"; vcpu_count = 4; global_networking = false; network_volumes = [{ volume_id = "vol1", path = "/a" }]; global_volumes = [{ volume_id = "global" }] | disk = 50
serverless_endpoint | gpu_pools = ["AMPERE_24", "ADA_48_PRO"]; excluded_types = ["NVIDIA L40S", " NVIDIA L4"] | gpu_pools = ["ADA_48_PRO", "AMPERE_24"]; excluded_types = ["NVIDIA L4", "NVIDIA L40S"]
serverless_endpoint | excluded_types = []; min_cuda_version = ""; allowed_cuda_versions = []; network_volumes = []; global_volumes = []; data_center_ids = [] | excluded_types = null; min_cuda_version = null; network_volumes = null
serverless_endpoint | scaling_value = 0.7 | scaling_value = 0.70; workers_min = 0; workers_max = 3; idle_timeout = 10; timeout = 300000; flashboot = "OFF"; gpu_count = 1; compute_type = "GPU"
serverless_endpoint | scaling_value = 10 / 3 | workers_min = 0
serverless_endpoint | gpu_pools = null; cpu = [for id in ["cpu5c", "cpu3c"] : { cpu_type_id = id, vcpu_count = 2 }]; global_volumes = [] | compute_type = "CPU"
template | readme = "Hello\n"; docker_entrypoint = []; allowed_cuda_versions = ["12.8", "12.4"] | readme = "Hello"; docker_entrypoint = null; allowed_cuda_versions = ["12.4", "12.8"]; category = "NVIDIA"; start_ssh = true
template | args = jsonencode({ entrypoint = ["sh"], cmd = ["-c", "true"] }) | public = false
cluster | mounts = {}; ports = ["80/http", "22/tcp"]; env = {} | ports = ["22/tcp", "80/http"]; start_ssh = false
cluster | mounts = { network = [] } | mounts = {}
secret | description = "" | description = null
cluster | disk = 20 | mounts = {}; env = {}; ports = []
"#;

fn world() -> World {
    let world = World::new();
    world.seed(Kind::NetworkVolume, &["vol1", "vol2", "vol3", "vol4"]);
    world.seed(Kind::GlobalVolume, &["global"]);
    world
}

fn config(rows: &str, is_changed: bool) -> String {
    let block = |(row, [kind, arguments, change, _]): (usize, [&str; 4])| {
        resource(
            kind,
            &format!("row{row}"),
            &format!("{arguments}; {}", if is_changed { change } else { "" }),
        )
    };
    table(rows).into_iter().enumerate().map(block).collect()
}

#[test]
fn an_update_sends_only_what_changed_and_what_the_api_would_reset() {
    let world = world();
    world.converge(config(SENT, false));
    let state = world.state();
    world.converge(config(SENT, true));
    let requests = world.sandbox.requests();
    for (row, [kind, _, change, expected]) in table(SENT).into_iter().enumerate() {
        let id = state.id(&format!("runpod_{kind}.row{row}"));
        let sent = requests.iter().filter(|it| it.write && format!("{}{}", it.path, it.body).contains(&id));
        let expected: Value = serde_json::from_str(&format!("[{expected}]")).unwrap();
        assert_eq!(sent.map(|it| it.body.clone()).collect::<Value>(), expected, "{kind}: {change}");
    }
}

#[test]
fn another_spelling_of_the_same_thing_is_no_change() {
    let world = world().needing_graphql();
    world.converge(config(SAME, false));
    let plan = world.config(config(SAME, true)).plan();
    // Terraform itself insists that state takes up an argument which it had as null.
    let recorded = ["runpod_cluster.row15", "runpod_cluster.row18", "runpod_pod.row4"]
        .map(|it| (it.to_owned(), Action::Update));
    assert_eq!(plan.actions(), recorded.into(), "{}", plan.render());
    assert!(plan.warnings().iter().all(|it| it.mentions("deprecated")), "{:?}", plan.warnings());
    assert_eq!(world.writes(|| plan.apply()), NO_WRITES);
}

#[test]
fn values_that_are_unknown_in_the_plan_work_in_creates_and_updates() {
    let world = world().needing_graphql();
    let config = |round: u32| {
        let input = format!(
            r#"{{ round = {round}, text = "app:{round}", size = {round}0, yes = true, env = {{ A = "{round}" }},
            ports = ["{round}/http"], pools = ["ADA_24"], scaling = "QUEUE_DELAY", volume = "vol{round}", state = "RUNNING",
            disk = {{ size = {round}0, path = "/a" }}, mounts = [{{ volume_id = "global" }}], none = null }}"#
        );
        let blocks = pod(
            "a",
            "image = @text; env = @env; ports = @ports; persistent_volume = @disk; desired_state = @state",
        ) + &pod(
            "b",
            r#"env = { A = @text }; network_volumes = [{ volume_id = @volume, path = "/a" }]; global_volumes = @mounts; args = @none"#,
        ) + &pod(
            "c",
            "disk = @none; env = @none; ports = @none; locked = @none; persistent_volume = @none",
        ) + &endpoint(
            "a",
            "gpu_pools = @pools; scaling_type = @scaling; scaling_value = @size; network_volumes = [@volume]",
        ) + &resource(
            "template",
            "a",
            "readme = @text; public = @yes; timeouts = { create = @none }",
        ) + &resource("network_volume", "a", "size = @size")
            + &resource(
                "account_ssh_keys",
                "a",
                r#"keys = ["ssh-rsa ${@round}"]; remove_on_destroy = @none"#,
            );
        format!("resource \"terraform_data\" \"late\" {{\n  input = {input}\n}}\n")
            + &blocks.replace('@', "terraform_data.late.output.")
    };
    world.converge(config(1));
    let before = world.state();
    world.converge(config(2));
    for address in before.addresses() {
        assert_eq!(world.state().id(address), before.id(address), "{address}");
    }
    assert_eq!(world.server(POD)["mounts"]["persistent"]["size"], 20);
    assert_eq!(world.server("runpod_pod.b")["env"], json!({"A": "app:2"}));
    assert_eq!(world.server("runpod_pod.c")["hidden"]["restarts"], 0);
    assert_eq!(world.server(ENDPOINT)["networkVolumes"], json!(["vol2"]));
    assert_eq!(world.server("runpod_template.a")["hidden"]["readme"], "app:2");
}

#[test]
fn env_keys_that_the_configuration_never_held_survive() {
    let world = World::new();
    world.console("PUT", "/v2/account/ssh-keys", json!({"keys": ["ssh-rsa A"]}));
    world.seed_with(Kind::Template, "tpl", json!({"env": {"FROM_TEMPLATE": "t"}}));
    let config = |env: &str| pod("a", &format!(r#"template_id = "tpl"; env = {env}"#));
    let keys = |env: &Value| env.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    world.converge(config("null"));
    assert_eq!(keys(&world.state().resource(POD)["env"]), "FROM_TEMPLATE PUBLIC_KEY");

    world.converge(config(r#"{ A = "1", B = "1" }"#));
    let mut env = world.server(POD)["env"].clone();
    assert_eq!(keys(&env), "A B FROM_TEMPLATE JUPYTER_PASSWORD PUBLIC_KEY");
    assert_eq!(keys(&world.state().resource(POD)["env"]), "A B");

    let path = format!("/v2/pods/{}", world.state().id(POD));
    env["CONSOLE"] = "c".into();
    world.console("PATCH", &path, json!({"env": env}));
    world.plan().assert_empty();
    env["A"] = "drifted".into();
    world.console("PATCH", &path, json!({"env": env}));
    world.converge(config(r#"{ A = "1" }"#));
    assert_eq!(world.server(POD)["env"]["A"], "1");
    assert_eq!(keys(&world.server(POD)["env"]), "A CONSOLE FROM_TEMPLATE JUPYTER_PASSWORD PUBLIC_KEY");

    world.converge(config("null"));
    assert_eq!(keys(&world.server(POD)["env"]), "CONSOLE FROM_TEMPLATE JUPYTER_PASSWORD PUBLIC_KEY");
    assert_eq!(world.server(POD)["env"]["JUPYTER_PASSWORD"], env["JUPYTER_PASSWORD"]);
}

#[test]
fn an_endpoint_keeps_what_was_set_elsewhere() {
    let world = World::new();
    let gpu = json!({"pools": ["ADA_48_PRO"], "excludedTypes": ["NVIDIA L40"]});
    let fields =
        json!({"gpu": gpu, "env": {"CONSOLE": "c"}, "dataCenterIds": ["EU-RO-1"], "workers": {"max": 9}});
    world.seed_with(Kind::Endpoint, "a", fields);
    world.seed_with(Kind::Template, "tpl", json!({"serverless": true, "env": {"T": "t"}, "disk": 11}));
    let change = r#"gpu_pools = ["ADA_48_PRO", "ADA_24"]; env = { A = "1" }"#;
    world.converge(import(ENDPOINT, "a") + &endpoint("a", change));
    world.converge(endpoint("a", &format!(r#"{change}; template_id = "tpl""#)));

    let stored = world.server(ENDPOINT);
    assert_eq!(stored["gpu"]["excludedTypes"], json!(["NVIDIA L40"]));
    assert_eq!(stored["env"], json!({"A": "1", "CONSOLE": "c", "T": "t"}));
    assert_eq!(
        json!([stored["dataCenterIds"], stored["workers"]["max"], stored["disk"]]),
        json!([["EU-RO-1"], 9, 11])
    );
}

#[test]
fn a_plan_warns_when_it_destroys_data() {
    let rows = r#"
        network_volume | size = 10 | data_center = "US-KS-2" | Everything on the volume
        pod | persistent_volume = { size = 10, path = "/a" } | gpu_count = 2 | persistent disk
        pod | persistent_volume = { size = 10, path = "/a" } | persistent_volume = null; global_volumes = [{ volume_id = "global" }] | persistent disk
        cluster | mounts = { persistent = { size = 10, path = "/a" } } | pod_count = 3 | persistent disks
        pod | disk = 20 | image = "app:2" | wipes its container disk
        pod | disk = 20 | env = { A = "1" } | wipes its container disk
        pod | args = "a" | args = null | wipes its container disk
        pod | disk = 20 | desired_state = "EXITED" | wipes its container disk
        pod | desired_state = "EXITED" | desired_state = "RUNNING"
        pod | disk = 20 | name = "b"
        network_volume | size = 10 | size = 20
    "#;
    let world = world();
    world.config(config(rows, false)).apply();
    let warnings = world.config(config(rows, true)).plan().warnings();
    for (row, [kind, _, change, words]) in table(rows).into_iter().enumerate() {
        let own = warnings.iter().filter(|it| it.address == Some(format!("runpod_{kind}.row{row}")));
        let found: Vec<_> = own.map(|it| it.mentions("destroys data") && it.mentions(words)).collect();
        assert_eq!(found, vec![true; usize::from(!words.is_empty())], "{kind}: {change}: {warnings:?}");
    }
}

#[test]
fn an_update_leaves_stable_attributes_known() {
    let rows = r#"
        pod | disk = 20 | name = "b" | runtime status
        pod | disk = 20 | image = "app:2" | cuda_version private_dns_name private_ip runtime ssh started_at status
        serverless_endpoint | disk = 20 | workers_max = 5 | version workers
        network_volume | size = 10 | size = 20
        global_volume | name = "a" | name = "b"
        cluster | disk = 20 | name = "b" | pods_by_status pods_total primary_status
        secret | description = "a" | description = "b"
    "#;
    let world = world();
    world.config(config(rows, false)).apply();
    let plan = world.config(config(rows, true)).plan();
    for (row, [kind, _, change, expected]) in table(rows).into_iter().enumerate() {
        let marks = plan.change(&format!("runpod_{kind}.row{row}"))["after_unknown"].as_object().unwrap();
        let unknown: Vec<_> =
            marks.iter().filter(|(_, mark)| **mark == true).map(|(name, _)| &name[..]).collect();
        assert_eq!(unknown.join(" "), expected, "{kind}: {change}");
    }
}

#[test]
fn a_load_balancers_health_url_follows_its_env() {
    let world = World::new();
    let config = |path: &str| {
        let arguments = r#"endpoint_type = "LOAD_BALANCER"; scaling_type = "REQUEST_COUNT""#;
        endpoint("a", &format!(r#"{arguments}; env = {{ HEALTH_CHECK_PATH = "{path}" }}"#))
            + &format!("output \"urls\" {{ value = {ENDPOINT}.request_urls }}")
    };
    world.converge(config("/a"));
    let plan = world.config(config("/b")).plan();
    assert_eq!(plan.change(ENDPOINT)["after"]["request_urls"]["base"], world.output("urls")["base"]);
    plan.apply();
    assert!(world.output("urls")["health"].as_str().unwrap().ends_with("/b"));
}

#[test]
fn a_credential_in_use_is_renamed_as_its_page_says() {
    let world = World::new();
    for round in ["one", "two"] {
        let arguments =
            format!("name = {round:?}; password = {round:?}; lifecycle {{ create_before_destroy = true }}");
        world.converge(resource("registry", "a", &arguments) + &pod("a", "registry = runpod_registry.a.id"));
    }
    let [registry] = &world.sandbox.objects(Kind::Registry)[..] else { panic!("the old one is left") };
    assert_eq!(
        [&registry["id"], &registry["hidden"]["password"]],
        [&world.server(POD)["registry"], &json!("two")]
    );
}

#[test]
fn switching_between_gpus_and_cpus_replaces() {
    let rows = r#"
        pod | gpu_count = 2 | gpu_count = null; gpu_type_id = null; cpu_type_id = "cpu3c"; vcpu_count = 2
        serverless_endpoint | gpu_count = 2 | gpu_count = null; gpu_pools = null; cpu = [{ cpu_type_id = "cpu3c", vcpu_count = 2 }]
    "#;
    let world = World::new();
    world.converge(config(rows, false));
    for (is_changed, family) in [(true, "cpu"), (false, "gpu")] {
        world.converge(config(rows, is_changed));
        assert!(world.server("runpod_pod.row0").get(family).is_some());
        assert!(world.server("runpod_serverless_endpoint.row1").get(family).is_some());
    }
}

#[test]
fn replacing_a_mounted_volume_replaces_the_pod_and_swapping_one_does_not() {
    let world = World::new();
    let config = |volume: &str, tier: &str| {
        let mount = format!(r#"[{{ volume_id = runpod_network_volume.{volume}.id, path = "/a" }}]"#);
        resource("network_volume", "a", &format!(r#"data_center = "US-KS-2"; type = "{tier}""#))
            + &pod("a", &format!("network_volumes = {mount}"))
    };
    world.config(config("a", "STANDARD")).apply();
    world.config(config("a", "HIGH_PERFORMANCE")).plan().assert_action(POD, Action::Replace).apply();
    world.plan_with(&["-replace=runpod_network_volume.a"]).assert_action(POD, Action::Replace).apply();

    let second = resource("network_volume", "b", r#"data_center = "US-KS-2""#);
    world.config(config("b", "HIGH_PERFORMANCE") + &second).plan().assert_action(POD, Action::Update).apply();
    assert_eq!(
        world.server(POD)["mounts"]["network"][0]["volumeId"],
        world.state().id("runpod_network_volume.b")
    );
}

#[test]
fn a_template_that_an_imported_endpoint_gets_later_is_applied() {
    let world = World::new();
    world.seed(Kind::Endpoint, &["a"]);
    world.config(endpoint("a", "")).import(ENDPOINT, "a");
    world.apply();
    world.config(endpoint("a", r#"image = null; template_id = "runpod-vllm""#)).apply();
    let (_, template) = world.sandbox.call("GET", "/v2/templates/runpod-vllm", Value::Null);
    assert_eq!(world.server(ENDPOINT)["image"], template["image"]);
}

#[test]
fn a_refused_update_names_what_it_carried_unasked() {
    let world = World::new();
    world.config(endpoint("a", r#"gpu_pools = ["ADA_48_PRO"]"#)).apply();
    let excluded = json!({ "gpu": { "pools": ["ADA_48_PRO"], "excludedTypes": ["NVIDIA L40"] } });
    world.sandbox.call("PATCH", &format!("/v2/serverless/{}", world.state().id(ENDPOINT)), excluded);
    let run = world.config(endpoint("a", r#"gpu_pools = ["ADA_24"]"#)).try_apply();
    assert!(run.error("NVIDIA L40").mentions("what the object has for `excluded_types`"));
}

#[test]
fn stopping_a_locked_pod_fails_the_plan() {
    let world = World::new();
    world.config(pod("a", r#"locked = true; desired_state = "RUNNING""#)).apply();
    world.config(pod("a", r#"locked = true; desired_state = "EXITED""#)).try_plan().error("is locked");
}
