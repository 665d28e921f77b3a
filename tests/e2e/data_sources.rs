//! Lists, look-ups, logs and billing.

use std::num::NonZeroUsize;

use generated::PROVIDER;
use runpod_sandbox::{Fault, Kind, Options, Rule};
use serde_json::{Value, json};

use crate::account::KINDS;
use crate::hcl::{data, table};
use crate::world::World;

/// Reads each row's data source, and compares an expression on it (`it`) with the expected JSON.
#[track_caller]
pub fn assert_reads(world: &World, rows: &str) -> tfsmith_harness::Run {
    let rows = table::<4>(rows);
    let block = |(row, [kind, arguments, expression, _]): (usize, &[&str; 4])| {
        let value = format!("[for it in [data.runpod_{kind}.row{row}] : {expression}][0]");
        data(kind, &format!("row{row}"), arguments)
            + &format!("output \"row{row}\" {{\n  value = {value}\n  sensitive = true\n}}\n")
    };
    let run = world.config(rows.iter().enumerate().map(block).collect::<String>()).apply();
    let state = world.state();
    let fault = |(row, [kind, arguments, _, expected]): (usize, &[&str; 4])| {
        let found = state.output(&format!("row{row}"));
        let is_right = *found == serde_json::from_str::<Value>(expected).unwrap();
        (!is_right).then(|| format!("{kind} with {arguments}: {found}, not {expected}\n"))
    };
    let faults: String = rows.iter().enumerate().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults}");
    run
}

#[test]
fn every_list_follows_its_cursor_to_the_end() {
    let world =
        World::with(Options { page_size: NonZeroUsize::new(2), ..Options::default().without_delays() });
    let ids = ["a", "b", "c", "d", "e"];
    for kind in
        [Kind::Pod, Kind::Cluster, Kind::Endpoint, Kind::Template, Kind::NetworkVolume, Kind::GlobalVolume]
    {
        world.seed(kind, &ids);
    }
    for id in ids {
        world.sandbox.seed(Kind::Build, id, json!({"endpointId": "a"}));
    }
    world.sandbox.inject(Rule::on("listTemplates", Fault::EmptyPage));
    assert_reads(
        &world,
        r#"
        pods | ; | join("", sort(it.pods[*].id)) | "abcde"
        pods | include_cluster_pods = true | length(distinct(it.pods[*].id)) | 15
        clusters | ; | join("", sort(it.clusters[*].id)) | "abcde"
        serverless_endpoints | ; | join("", sort(it.endpoints[*].id)) | "abcde"
        templates | ; | join("", sort(it.templates[*].id)) | "abcde"
        network_volumes | ; | join("", sort(it.network_volumes[*].id)) | "abcde"
        global_volumes | ; | join("", sort(it.global_volumes[*].id)) | "abcde"
        endpoint_builds | endpoint_id = "a" | join("", it.builds[*].id) | "edcba"
        endpoint_releases | endpoint_id = "a" | [it.releases[*].version, it.rollout.in_progress] | [[6, 5, 4, 3, 2, 1], false]
        pod | name = "a" | it.id | "a"
    "#,
    );
    world.sandbox.inject(Rule::on("listPods", Fault::RepeatCursor).always());
    world.config(data("pods", "a", "")).try_plan().error("repeated a page cursor");
}

#[test]
fn whatever_is_found_by_id_is_found_by_a_unique_name() {
    let world = World::organization().needing_graphql();
    let mut config = String::new();
    let sources: Vec<_> = PROVIDER
        .data_sources
        .iter()
        .filter(|it| it.schema.attribute("id").is_some_and(|id| id.is_settable()))
        .collect();
    let mut kinds: Vec<_> = sources.iter().map(|it| &it.schema.name["runpod_".len()..]).collect();
    // A build has no name.
    kinds.retain(|kind| *kind != "endpoint_build");
    for &kind in &kinds {
        let (id, name) = match kind {
            "gpu_type" => ("NVIDIA H100 80GB HBM3", "H100 SXM"),
            "data_center" => ("EU-RO-1", "EU-RO-1"),
            "catalog_template" => ("runpod-torch", "Runpod PyTorch"),
            "hub_repo" => ("repo-vllm", "vLLM"),
            "organization_role" => ("builtin:dev", "Dev"),
            "organization_group" | "cost_center" => {
                world.seed(
                    if kind == "cost_center" { Kind::CostCenter } else { Kind::Group },
                    &["one", "one more"],
                );
                ("one", "one")
            }
            // Two generations share each flavor's name.
            "cpu_type" => ("cpu3c", ""),
            _ => {
                let (_, stored) = KINDS.iter().find(|(name, _)| *name == kind).unwrap();
                world.seed_with(*stored, "id", json!({"name": "sought"}));
                world.seed(*stored, &["other"]);
                ("id", "sought")
            }
        };
        let by_id = format!("id = {id:?}");
        config += &data(kind, "id", &by_id);
        config += &data(kind, "name", &if name.is_empty() { by_id } else { format!("name = {name:?}") });
    }
    world.config(config).apply();
    let state = world.state();
    for kind in kinds {
        let [by_id, by_name] = ["id", "name"].map(|by| state.resource(&format!("data.runpod_{kind}.{by}")));
        assert_eq!(by_id, by_name);
    }

    let config = data("cpu_type", "a", r#"name = "Compute-Optimized""#)
        + &data("template", "a", r#"name = "sougth""#)
        + &data("pod", "a", r#"id = "absent""#)
        + &data("machine", "a", r#"id = "absent""#);
    let run = world.config(config).try_plan();
    assert!(run.error("More than one").mentions(r#"["cpu3c","cpu5c"]"#));
    run.error(r#"Did you mean "sought"?"#);
    assert_eq!(run.errors().iter().filter(|it| it.mentions("not found")).count(), 2, "{run}");
}

#[test]
fn reads_have_the_shape_and_the_digits_of_the_api() {
    let world = World::new().needing_graphql();
    world.seed(Kind::Cluster, &["cluster"]);
    world.seed_with(
        Kind::Pod,
        "pod",
        json!({"env": {"A": "1"}, "startJupyter": true, "args": "run it", "ports": ["22/tcp"]}),
    );
    world.seed_with(Kind::Endpoint, "endpoint", json!({"workers": {"min": 2}}));
    world.console("PATCH", "/v2/serverless/endpoint", json!({"image": "app:2", "ports": ["80/http"]}));
    assert_reads(
        &world,
        r#"
        gpu_type | id = "NVIDIA L40S" | [it.pool, it.price_secure, it.price_community * 100, it.max_count_secure] | ["ADA_48_PRO", 1.09, 79, 8]
        gpu_type | id = "Tesla V100-SXM2-16GB" | [it.pool, it.secure, it.availability] | [null, false, null]
        cpu_type | id = "cpu3m" | [it.vcpu_min, it.vcpu_max, it.price_secure_per_vcpu] | [2, 32, 0.055]
        data_centers | regions = ["EUROPE", "OCEANIA"]; global_network = false | it.data_centers[*].id | ["EUR-IS-1"]
        data_center | id = "EU-RO-1"; include = ["GPU_AVAILABILITY"] | distinct(it.gpu_availability[*].availability) | ["HIGH"]
        catalog_templates | ; | [it.source, it.templates[*].id] | ["official", ["runpod-torch", "runpod-vllm"]]
        catalog_templates | source = "verified" | it.templates[*].id | ["verified-notebook"]
        template | id = "runpod-torch" | [it.public, it.is_runpod, it.earned] | [true, true, 0]
        pod | id = "pod" | [it.env, it.docker_start_cmd, it.runtime.uptime_seconds, it.ssh.direct.username] | [{"A": "1"}, ["run", "it"], 0, "root"]
        pod_jupyter_password | pod_id = "pod" | length(it.password) | 20
        cluster_pods | cluster_id = "cluster" | sort(it.pods[*].cluster_ip) | ["10.65.0.2", "10.65.0.3"]
        endpoint_workers | endpoint_id = "endpoint" | [it.summary.idle, it.endpoint_version, it.workers[*].image] | [2, 2, ["app:2", "app:2"]]
        endpoint_releases | endpoint_id = "endpoint" | [it.releases[0].diff[*].new, it.releases[1].diff[0].old] | [["app:2", "[\"80/http\"]"], null]
        account | ; | it.id != "" && strcontains(it.email, "@") | true
    "#,
    );
    assert_eq!(world.calls("getAccount"), 1);
}

#[test]
fn a_log_read_ends_at_the_first_of_its_bounds() {
    let world = World::new();
    world.seed(Kind::Pod, &["long", "short", "silent"]);
    world.seed(Kind::Endpoint, &["endpoint"]);
    world.sandbox.seed(Kind::Worker, "worker", json!({"endpointId": "endpoint"}));
    [("long", 150), ("worker", 5), ("silent", 0)]
        .into_iter()
        .for_each(|(id, lines)| world.sandbox.seed_logs(id, lines));
    let run = assert_reads(
        &world,
        r#"
        pod_logs | pod_id = "long" | [length(it.lines), it.lines[0]] | [100, "line 51"]
        pod_logs | pod_id = "long"; tail = 1 | [it.entries, it.last_id] | [[{"line": "line 150", "source": "container", "timestamp": "2026-01-01T00:02:29Z"}], "2026-01-01T00:02:29Z/000000000150"]
        pod_logs | pod_id = "long"; tail = 1; since = "2026-01-01T00:00:10Z" | length(it.lines) | 140
        pod_logs | pod_id = "long"; since = "2026-01-01T00:00:10Z"; last_event_id = "2026-01-01T00:02:27Z/000000000148" | it.lines | ["line 149", "line 150"]
        pod_logs | pod_id = "long"; last_event_id = "2026-01-01T00:02:28Z" | it.lines | ["line 150"]
        pod_logs | pod_id = "short"; source = "container"; idle_timeout_seconds = 1 | it.lines | ["Loading the model", "", "Ready"]
        pod_logs | pod_id = "silent"; read_timeout_seconds = 2 | [it.lines, it.last_id] | [[], null]
        endpoint_worker_logs | endpoint_id = "endpoint"; worker_id = "worker"; tail = 2 | it.lines | ["line 4", "line 5"]
    "#,
    );
    let warned: Vec<_> =
        run.warnings().into_iter().map(|it| (it.mentions("read_timeout_seconds"), it.address)).collect();
    assert_eq!(warned, [(true, Some("data.runpod_pod_logs.row6".into()))]);

    world.sandbox.inject(Rule::on("getPodLogs", Fault::LogsBreak { after: 2 }));
    world.sandbox.inject(Rule::on("getWorkerLogs", Fault::LogsClose { after: 1 }));
    let run = assert_reads(
        &world,
        r#"
        pod_logs | pod_id = "long" | it.lines | ["line 51", "line 52"]
        endpoint_worker_logs | endpoint_id = "endpoint"; worker_id = "worker" | it.lines | ["line 1"]
    "#,
    );
    assert_eq!(run.warnings().len(), 1);
    run.warning("The stream broke");

    world.sandbox.inject(Rule::on("getPodLogs", Fault::LogsBreak { after: 0 }).always());
    world.config(data("pod_logs", "a", r#"pod_id = "long""#)).try_plan().error("Could not read");
}

#[test]
fn billing_takes_any_window_and_groups_its_amounts() {
    let world = World::new().needing_graphql();
    for kind in [Kind::Pod, Kind::Endpoint, Kind::NetworkVolume, Kind::Cluster] {
        world.seed(kind, &["a", "b"]);
    }
    assert_reads(
        &world,
        r#"
        billing | last_n = 3; bucket_size = "hour" | [length(it.records), it.records[0].amounts.endpoint_amount, it.metadata.totals.endpoint_amount] | [3, 0.01, 0.03]
        billing | end_time = "2026-03-31T00:00:00Z" | it.metadata.query | {"bucket_size": "day", "start_time": "2026-03-01T00:00:00Z", "end_time": "2026-03-31T00:00:00Z"}
        billing | start_time = "2026-01-01T01:00:00+01:00"; bucket_size = "year" | it.records[0].start_time | "2026-01-01T00:00:00Z"
        endpoint_billing | start_time = "2026-01-07T00:00:00Z"; end_time = "2026-01-08T00:00:00Z"; bucket_size = "week" | [it.records[*].start_time, it.records[0].amounts.total_amount] | [["2026-01-05T00:00:00Z"], 1.68]
        pod_billing | last_n = 1 | [sort(it.records[*].pod_id), it.records[0].amounts.disk_amount] | [["a", "b"], 0.12]
        pod_billing | last_n = 1; pod_id = "b" | it.records[*].pod_id | ["b"]
        serverless_billing | last_n = 1; serverless_id = "b" | it.records[*].serverless_id | ["b"]
        network_volume_billing | last_n = 1; network_volume_id = "b" | it.records[*].amounts.standard_amount | [0.024]
        cluster_billing | last_n = 1; cluster_id = "b" | it.records[*].amounts.networking_amount | [0.48]
        billing_pod | end_time = "2026-03-31"; pod_id = ""; gpu_type_id = "" | [length(it.billing_records), it.billing_records[0].time, it.billing_records[0].time_billed_ms] | [60, "2026-03-01T00:00:00Z", null]
        billing_pod | gpu_type_id = "NVIDIA GeForce RTX 4090" | distinct([for r in it.billing_records : [r.gpu_type_id, r.pod_id, r.time_billed_ms / 3600000, r.amount > 0]]) | [["NVIDIA GeForce RTX 4090", null, 48, true]]
        billing_pod | gpu_type_id = "NVIDIA GeForce RTX 4090"; bucket_size = "hour" | [contains([312, 313], length(it.billing_records)), distinct(it.billing_records[*].time_billed_ms)] | [true, [7200000]]
        billing_pod | gpu_type_id = "NVIDIA GeForce RTX 4090"; bucket_size = "year" | distinct([for r in it.billing_records : substr(r.time, 4, -1)]) | ["-01-01T00:00:00Z"]
        billing_pod | gpu_type_id = "NVIDIA L4"; bucket_size = "week" | it.billing_records | []
        billing_endpoint | endpoint_id = "b" | distinct([for r in it.billing_records : [r.endpoint_id, r.time_billed_ms]]) | [["b", 86400000]]
        billing_endpoint | bucket_size = "hour" | distinct(it.billing_records[*].time_billed_ms) | [null, 3600000]
        billing_endpoint | bucket_size = "year" | distinct(it.billing_records[*].time_billed_ms) | [null]
        billing_network_volume | end_time = "2026-03-31T00:00:00"; network_volume_id = "a" | it.billing_records[29] | {"amount": 0.024, "network_volume_id": "a", "time": "2026-03-30T00:00:00Z", "time_billed_ms": null, "disk_space_billed_gb": null}
    "#,
    );
    let error =
        world.config(data("billing_pod", "a", r#"end_time = "March""#)).try_plan().error("Invalid time");
    assert_eq!(error.attribute.as_deref(), Some("end_time"));
}
