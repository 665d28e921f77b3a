//! Mistakes are found before anything is sent, on the argument at fault.

use runpod_sandbox::{Fault, Kind, Rule, When};
use tfsmith_harness::{Diagnostic, Run};

use crate::hcl::{data, endpoint, pod, resource, table};
use crate::world::World;

/// The type, its arguments, the argument at fault, and words of the error.
const OFFLINE: &str = r#"
pod | cpu_type_id = "cpu3c"; vcpu_count = 2 | cpu_type_id | only one of
pod | gpu_type_id = null | gpu_type_id | Set one of
pod | image = null | image | Set one of
pod | CPU; vcpu_count = null | vcpu_count | together
pod | CPU; vcpu_count = 6 | vcpu_count | power of two
pod | CPU; gpu_count = 1 | gpu_count | only when
pod | CPU; min_cuda_version = "12.1" | min_cuda_version | only when
pod | CPU; allowed_cuda_versions = ["12.1"] | allowed_cuda_versions | only when
pod | CPU; min_ram_per_gpu = 8 | min_ram_per_gpu | only when
pod | CPU; min_vcpu_count_per_gpu = 2 | min_vcpu_count_per_gpu | only when
pod | CPU; fallback_gpu_type_ids = ["NVIDIA L4"] | fallback_gpu_type_ids | only when
pod | CPU; global_networking = true | global_networking | needs a GPU
pod | CPU; persistent_volume = { size = 10, path = "/a" } | persistent_volume | only when
pod | allowed_cuda_versions = ["12.4"]; min_cuda_version = "12.1" | min_cuda_version | only one of
pod | persistent_volume = { size = 10, path = "/a" }; network_volumes = [{ volume_id = "v", path = "/b" }] | persistent_volume | only one of
pod | persistent_volume = { size = 10, path = "/a" }; global_volumes = [{ volume_id = "v" }] | persistent_volume | only one of
pod | persistent_volume = { size = 9, path = "/a" } | persistent_volume.size | at least 10
pod | network_volumes = [for n in range(5) : { volume_id = "v${n}", path = "/${n}" }] | network_volumes | at most 4
pod | network_volumes = [for n in range(2) : { volume_id = "v", path = "/${n}" }] | network_volumes | not repeat a `volume_id`
pod | network_volumes = [for n in range(2) : { volume_id = "v${n}", path = "/a" }] | network_volumes | not repeat a `path`
pod | global_volumes = [{ volume_id = "a" }, { volume_id = "b" }] | global_volumes | at most 1
pod | cloud = "secure" | cloud | Did you mean `SECURE`?
pod | desired_state = "STOPPED" | desired_state | one of
pod | gpu_count = 0 | gpu_count | at least 1
pod | min_ram_per_gpu = 0 | min_ram_per_gpu | at least 1
pod | disk = 0 | disk | at least 1
pod | disk = 1.5 | disk | whole number
pod | ports = [null] | ports | null element
pod | env_wo_version = 1 | env_wo_version | means nothing
pod | timeouts = { create = "soon" } | timeouts.create | duration
pod_action | pod_id = "p"; action = "reset" | action | one of
serverless_endpoint | cpu = [{ cpu_type_id = "cpu3c", vcpu_count = 2 }] | cpu | only one of
serverless_endpoint | gpu_pools = [] | gpu_pools | not be empty
serverless_endpoint | gpu_pools = null; cpu = [] | cpu | not be empty
serverless_endpoint | image = null | image | Set one of
serverless_endpoint | CPU; gpu_count = 1 | gpu_count | only when
serverless_endpoint | CPU; excluded_types = ["NVIDIA L4"] | excluded_types | only when
serverless_endpoint | CPU; min_cuda_version = "12.1" | min_cuda_version | only when
serverless_endpoint | CPU; allowed_cuda_versions = ["12.1"] | allowed_cuda_versions | only when
serverless_endpoint | CPU; gpu_type_priority = "a" | gpu_type_priority | only when
serverless_endpoint | CPU; global_volumes = ["v"] | global_volumes | only when
serverless_endpoint | CPU; compute_type = "GPU" | compute_type | must not be
serverless_endpoint | CPU; cpu = [{ cpu_type_id = "cpu3c", vcpu_count = 6 }] | cpu.0.vcpu_count | power of two
serverless_endpoint | compute_type = "CPU" | compute_type | must not be
serverless_endpoint | cpu_flavor_priority = "a" | cpu_flavor_priority | only when
serverless_endpoint | endpoint_type = "LOAD_BALANCER" | scaling_type | REQUEST_COUNT
serverless_endpoint | endpoint_type = "STREAM" | endpoint_type | one of
serverless_endpoint | scaling_type = "LOAD" | scaling_type | one of
serverless_endpoint | scaling_value = 0.4 | scaling_value | at least 0.5
serverless_endpoint | scaling_type = "REQUEST_COUNT"; scaling_value = 1.5 | scaling_value | whole number
serverless_endpoint | scaling_type = "REQUEST_COUNT"; idle_timeout = 5 | idle_timeout | only when
serverless_endpoint | idle_timeout = 3601 | idle_timeout | at most 3600
serverless_endpoint | flashboot = true | flashboot | one of
serverless_endpoint | workers_min = -1 | workers_min | at least 0
serverless_endpoint | workers_min = 3; workers_max = 2 | workers_max | below
serverless_endpoint | allowed_cuda_versions = ["12.4"]; min_cuda_version = "12.1" | min_cuda_version | only one of
serverless_endpoint | network_volumes = ["a"]; global_volumes = ["b"] | global_volumes | only one of
serverless_endpoint | global_volumes = ["a", "b"] | global_volumes | at most 1
template | category = "INTEL" | category | one of
template | args = "a"; docker_entrypoint = ["b"] | docker_entrypoint | only one of
template | persistent_volume = { size = 9, path = "/a" } | persistent_volume.size | at least 10
template | readme = " \n" | readme | blank
template | readme = "" | readme | blank
cluster | type = "GRID" | type | one of
cluster | pod_count = 0 | pod_count | at least
cluster | image = null; template_id = "t"; disk = 20 | disk | only when
cluster | mounts = { persistent = { size = 10, path = "/a" }, network = [{ volume_id = "v", path = "/b" }] } | mounts.network | only one of
network_volume | size = 9 | size | at least 10
network_volume | size = 4097 | size | at most 4096
network_volume | type = "FAST" | type | one of
global_volume | name = "a " | name | whitespace
global_volume | name = format("%192s", "") | name | at most 191
secret | name = "runpod_key" | name | RUNPOD
secret | name = "1st" | name | match
cost_center_attachment | cost_center_id = "c"; resource_id = "r"; resource_type = "TEMPLATE" | resource_type | one of
data.pod | id = "a"; name = "b" | name | only one of
data.pod_logs | pod_id = "p"; source = "both" | source | one of
data.pod_logs | pod_id = "p"; tail = 5001 | tail | at most 5000
data.pod_logs | pod_id = "p"; since = "yesterday" | since | RFC 3339
data.pod_logs | pod_id = "p"; idle_timeout_seconds = 0 | idle_timeout_seconds | at least 1
data.pod_logs | pod_id = "p"; read_timeout_seconds = 61 | read_timeout_seconds | at most 60
data.billing | bucket_size = "minute" | bucket_size | one of
data.billing | last_n = 0 | last_n | at least 1
data.billing | last_n = 1; end_time = "2026-01-01T00:00:00Z" | last_n | only one of
data.billing_pod | pod_id = "p"; gpu_type_id = "g" | gpu_type_id | only one of
data.catalog_templates | source = "mine" | source | one of
data.gpu_types | include = ["AVAILABILITY"] ; product = null | product | together
"#;

const ON_CREATE: &str = r#"
cluster | image = null | image | Set one of
registry | password = null | password | Set one of
secret | value = null | value | Set one of
"#;

const AGAINST_THE_CATALOG: &str = r#"
pod | gpu_type_id = "NVIDIA GeForce RTX 409" | gpu_type_id | Did you mean "NVIDIA GeForce RTX 4090"?
pod | gpu_type_id = "h100 sxm" | gpu_type_id | Did you mean "NVIDIA H100 80GB HBM3"?
pod | fallback_gpu_type_ids = ["NVIDIA L4", "A100 PCIe"] | fallback_gpu_type_ids | Did you mean "NVIDIA A100 80GB PCIe"?
pod | CPU; cpu_type_id = "cpu3c-2-4" | cpu_type_id | cpu3c
pod | data_center_ids = ["EU-R0-1"] | data_center_ids | Did you mean "EU-RO-1"?
serverless_endpoint | gpu_pools = ["RTX 4090"] | gpu_pools | Did you mean "ADA_24"?
serverless_endpoint | excluded_types = ["L40S"] | excluded_types | Did you mean "NVIDIA L40S"?
serverless_endpoint | CPU; cpu = [{ cpu_type_id = "cpu5x", vcpu_count = 2 }] | cpu | Unknown CPU flavor
serverless_endpoint | data_center_ids = ["Mars"] | data_center_ids | It has: CA-MTL-3
cluster | gpu_type_id = "H200 SXM" | gpu_type_id | Did you mean "NVIDIA H200"?
network_volume | data_center = "eu-ro-1" | data_center | Did you mean "EU-RO-1"?
"#;

/// A block for each row. `CPU` stands for the arguments that give it CPUs in place of GPUs.
fn config(rows: &str) -> String {
    let block = |(row, [kind, arguments, ..]): (usize, [&str; 4])| {
        let cpu = match kind {
            "pod" => r#"gpu_type_id = null; cpu_type_id = "cpu3c"; vcpu_count = 2;"#,
            _ => r#"gpu_pools = null; cpu = [{ cpu_type_id = "cpu3c", vcpu_count = 2 }];"#,
        };
        let (name, arguments) = (format!("row{row}"), arguments.replace("CPU;", cpu));
        kind.strip_prefix("data.")
            .map_or_else(|| resource(kind, &name, &arguments), |it| data(it, &name, &arguments))
    };
    table(rows).into_iter().enumerate().map(block).collect()
}

#[track_caller]
fn assert_refused(rows: &str, run: &Run) {
    let (errors, mut faults) = (run.errors(), Vec::new());
    for (row, [kind, arguments, attribute, words]) in table(rows).into_iter().enumerate() {
        let is_own = |address: &str| address.ends_with(&format!(".row{row}"));
        let own: Vec<_> = errors.iter().filter(|it| it.address.as_deref().is_some_and(is_own)).collect();
        let is_at_fault = |error: &Diagnostic| match (attribute.rsplit_once('.'), error.attribute.as_deref())
        {
            // Terraform 1.7 underlines nothing inside a nested attribute, so the text has to say it.
            (Some((_, inner)), underlined) => {
                error.mentions(attribute) && underlined.is_none_or(|it| it == inner)
            }
            (None, underlined) => underlined == Some(attribute),
        };
        if !own.iter().any(|it| is_at_fault(it) && it.mentions(words)) {
            faults.push(format!("{kind} with {arguments}: {own:?}"));
        }
    }
    assert!(faults.is_empty(), "{}\n{:?}", faults.join("\n"), errors.first());
}

#[test]
fn every_offline_rule_fails_validation_on_the_argument_at_fault() {
    let world = World::new();
    assert_refused(OFFLINE, &world.config(config(OFFLINE)).try_validate());
    assert!(world.sandbox.requests().is_empty());
}

#[test]
fn what_only_a_create_needs_fails_its_plan() {
    assert_refused(ON_CREATE, &World::new().config(config(ON_CREATE)).try_plan());
}

#[test]
fn a_name_that_the_catalog_lacks_fails_the_plan_with_a_suggestion() {
    let world = World::new();
    assert_refused(AGAINST_THE_CATALOG, &world.config(config(AGAINST_THE_CATALOG)).try_plan());
    assert_eq!(["listGpuTypes", "listCpuTypes", "listDataCenters"].map(|it| world.calls(it)), [1, 1, 1]);
}

#[test]
fn the_catalog_is_read_only_for_new_values_and_prices_and_may_be_down() {
    let world = World::new();
    world.converge(pod("a", r#"data_center_ids = ["EU-RO-1"]"#));
    let requests =
        world.requests(|| world.config(pod("a", r#"data_center_ids = ["EU-RO-1"]; disk = 9"#)).apply());
    let catalogs = requests.iter().filter(|it| it.path.contains("catalog")).map(|it| &it.operation);
    // Once for the refresh's price, and once for the apply's.
    assert_eq!(Vec::from_iter(catalogs), ["listGpuTypes", "listGpuTypes"]);
    world.sandbox.clear_requests();

    world
        .sandbox
        .inject(Rule::on("listGpuTypes", Fault::Status { status: 400, when: When::Before }).always());
    assert!(world.config(pod("b", r#"gpu_type_id = "Next year's GPU""#)).plan().diagnostics().is_empty());
    assert_eq!(world.calls("listGpuTypes"), 1);
}

#[test]
fn what_the_object_rules_out_fails_the_plan() {
    let world = World::new();
    world.seed(Kind::NetworkVolume, &["vol"]);
    let changes = r#"
        network_volume | size = 19 | size | can only grow
        pod | persistent_volume = { size = 19, path = "/a" } | persistent_volume.size | can only grow
        pod | locked = true; image = "app:2" | image | `locked`
        serverless_endpoint | global_volumes = ["global"] | global_volumes | empty value
    "#;
    let before = resource("network_volume", "row0", "size = 20")
        + &pod("row1", r#"persistent_volume = { size = 20, path = "/a" }"#)
        + &pod("row2", "locked = true")
        + &endpoint("row3", "");
    world.config(before).apply();
    let path = format!("/v2/serverless/{}", world.state().id("runpod_serverless_endpoint.row3"));
    world.console("PATCH", &path, serde_json::json!({"networkVolumes": ["vol"]}));
    assert_refused(changes, &world.config(config(changes)).try_plan());
}
