//! The catalog's search, metrics and the audit log.

use runpod_sandbox::Kind;
use serde_json::json;

use crate::data_sources::assert_reads;
use crate::world::World;

#[test]
fn the_catalog_metrics_and_the_audit_log_have_what_the_api_has() {
    let world = World::new();
    world.seed_with(Kind::Endpoint, "busy", json!({"workers": {"min": 2}}));
    world.seed(Kind::Secret, &["token"]);
    world.console("PATCH", "/v2/account/secrets/token", json!({"description": "changed"}));
    world.console("PATCH", "/v2/serverless/busy", json!({"name": "renamed"}));
    assert_reads(
        &world,
        r##"
        secret | name = "token" | [it.id, it.reference] | ["token", "{{ RUNPOD_SECRET_token }}"]
        secrets | ; | it.secrets[*].reference | ["{{ RUNPOD_SECRET_token }}"]
        catalog_templates | search = "vllm"; product = ["SERVERLESS"] | it.templates[*].id | ["runpod-vllm"]
        catalog_template | id = "runpod-torch" | [it.readme, it.versions[0].tags[0].template_id] | ["# Runpod PyTorch", "runpod-torch"]
        hub_repos | tags = ["image", "inference"] | it.repos[*].name | ["Painter"]
        hub_repos | order_by = "NAME" | it.repos[*].name | ["Painter", "vLLM"]
        hub_repo | name = "vLLM" | [it.readme, it.latest_release.deploy.env[0].key] | ["# vLLM", "MODEL_NAME"]
        gpu_type | id = "NVIDIA L4"; include = ["AVAILABILITY"]; product = ["POD"]; gpu_count = 2; min_ram_per_gpu = 100; min_vcpu_count_per_gpu = 12 | [it.min_ram, it.min_vcpu_count] | [200, 24]
        endpoint_request_metrics | endpoint_id = "busy"; interval = "5m" | [it.interval, it.records[0].failed, it.records[0].execution_time_ms.p90] | ["5m", 1, 1200]
        endpoint_cold_start_metrics | endpoint_id = "busy" | [it.interval, it.records[0].duration_ms.max] | ["1h", 18000]
        endpoint_worker_metrics | endpoint_id = "busy" | it.records[*].idle | [2]
        audit_logs | ; | it.audit_logs[*].resource_id | ["busy", "token"]
        audit_logs | actions = ["updateSecret", "deletePod"] | it.audit_logs[*].resource_id | ["token"]
    "##,
    );
}
