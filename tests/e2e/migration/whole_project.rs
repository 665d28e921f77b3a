//! A realistic 1.x project with every resource type goes through the two commands.

use std::fs;

use runpod_sandbox::{Kind, Sandbox};
use serde_json::json;
use tfsmith_harness::{Action, Feature, Project};

use super::old_state::OldState;
use super::{migrate, migrate_and_init, setting, writes};

const FILES: [&str; 5] =
    ["versions.tf", "main.tf", "outputs.tf", "modules/worker/main.tf", "tests/plan.tftest.hcl"];
const ARN: &str = "arn:aws:ecr:eu-west-1:111122223333:repository/models";

#[test]
fn every_id_is_kept_and_nothing_is_written() {
    let (sandbox, project) = old_project();
    migrate_and_init(&project);
    project.run(&["fmt", "-check", "-recursive", "-diff"]).success();

    let plan = project.plan();
    let harmful: Vec<_> = plan
        .actions()
        .into_iter()
        .filter(|(_, action)| !matches!(action, Action::Move | Action::NoOp))
        .collect();
    assert_eq!(harmful, [], "{}", plan.render());
    plan.apply();
    assert_eq!(writes(&sandbox), Vec::<String>::new());
    project.plan().assert_empty();

    let [endpoint, registry, delegation] = match project.cli().supports(Feature::CrossTypeMoved) {
        true => ["runpod_serverless_endpoint", "runpod_registry", "runpod_registry_delegation"],
        false => ["runpod_endpoint", "runpod_container_registry_auth", "runpod_ecr_delegation"],
    };
    let state = project.state();
    for (address, id) in [
        ("runpod_network_volume.data[0]".to_owned(), "vol1"),
        ("runpod_pod.trainer".to_owned(), "pod1"),
        ("runpod_template.handler".to_owned(), "tpl1"),
        ("runpod_machine.rack".to_owned(), "mach1"),
        ("runpod_pod_action.wake".to_owned(), "pod2"),
        ("module.worker.runpod_pod.this".to_owned(), "pod2"),
        (format!("module.worker.{endpoint}.this"), "ep-cpu"),
        (format!("{endpoint}.fixed"), "ep-fixed"),
        (format!("{endpoint}.regional[\"eu\"]"), "ep-eu"),
        (format!("{endpoint}.regional[\"us\"]"), "ep-us"),
        (format!("{registry}.ghcr"), "reg1"),
        (format!("{delegation}.models"), "del1"),
    ] {
        assert_eq!(state.id(&address), id, "{address}");
    }
    assert_eq!(state.resource(&format!("{registry}.ghcr"))["password"], "not-a-real-token");

    assert_eq!(
        state.output("trainer"),
        "example/trainer:1 on 8888/http, 22/tcp\nFLAGS=--seed=1;MODEL=small;\nvol1 at /data\n"
    );
    assert_eq!(state.output("data_centers"), &json!(["EU-RO-1"]));
    assert_eq!(state.output("scalers"), &json!({ "regional-eu": 2, "regional-us": 2 }));
    assert_eq!(state.output("fixed"), &json!([true, ["NVIDIA A40"], ""]));
    assert_eq!(state.output("command"), &json!(["python handler.py --fast"]));
    assert_eq!(state.output("worker"), "8000/http with 25 GB");
    assert_eq!(state.output("handler_image"), "example/handler:2");
    assert_eq!(state.output("a40_memory"), 48);
    assert_eq!(state.output("credentials"), &json!(["ghcr"]));

    project.run(&["test"]).success();
    assert!(migrate(&project, &["--write"]).success().text().contains("No file needs changing."));
}

#[test]
fn former_type_names_can_be_left_behind_later() {
    let (sandbox, project) = old_project();
    migrate(&project, &["--write", "--terraform-version", "1.7.5"]).success();
    project.run(&["init", "-upgrade"]).success();
    project.apply();
    assert_eq!(project.state().id("runpod_endpoint.fixed"), "ep-fixed");

    migrate_and_init(&project);
    project.apply();
    project.plan().assert_empty();
    let can_move = project.cli().supports(Feature::CrossTypeMoved);
    assert_eq!(project.state().get("runpod_serverless_endpoint.fixed").is_some(), can_move);
    assert_eq!(writes(&sandbox), Vec::<String>::new());
}

fn old_project() -> (Sandbox, Project) {
    let (sandbox, project) = setting();
    let fixture = crate::world::repository("tests/e2e/migration/project");
    for file in FILES {
        project.write(file, fs::read(fixture.join(file)).unwrap());
    }
    seed(&sandbox);
    state().store(&project);
    (sandbox, project)
}

fn seed(sandbox: &Sandbox) {
    sandbox.seed(Kind::NetworkVolume, "vol1", json!({ "name": "data", "size": 50, "dataCenter": "EU-RO-1" }));
    sandbox.seed(
        Kind::Registry,
        "reg1",
        json!({ "name": "ghcr", "username": "deploy", "password": "not-a-real-token" }),
    );
    sandbox.seed(Kind::Delegation, "del1", json!({ "name": "models", "resource": ARN }));
    sandbox.seed(Kind::Machine, "mach1", json!({ "name": "rack" }));
    let trainer = json!({
        "name": "trainer", "image": "example/trainer:1", "gpu": { "id": "NVIDIA GeForce RTX 4090", "count": 1 }, "disk": 30,
        "ports": ["8888/http", "22/tcp"], "env": { "MODEL": "small", "FLAGS": "--seed=1", "PUBLIC_KEY": "ssh-ed25519 AAAA" },
        "mounts": { "network": [{ "volumeId": "vol1", "path": "/data" }] },
    });
    sandbox.seed(Kind::Pod, "pod1", trainer);
    let batch = json!({
        "name": "batch", "image": "example/batch:1", "gpu": { "id": "NVIDIA A40", "count": 1 }, "disk": 50, "ports": ["8000/http"],
        "env": { "ROLE": "batch" }, "mounts": { "persistent": { "size": 25, "path": "/workspace" } },
    });
    sandbox.seed(Kind::Pod, "pod2", batch);
    let template = json!({
        "name": "handler", "image": "example/handler:2", "serverless": true, "disk": 15, "registry": "reg1",
        "entrypoint": ["sh", "-c"], "cmd": ["python handler.py --fast"], "ports": ["8888/http", "22/tcp"],
    });
    sandbox.seed(Kind::Template, "tpl1", template);

    let endpoint = |id, name: &str, mut body: serde_json::Value| {
        (body["name"], body["type"], body["templateId"]) = (json!(name), json!("QUEUE"), json!("tpl1"));
        sandbox.seed(Kind::Endpoint, id, body);
    };
    let delay = json!({ "type": "QUEUE_DELAY", "queueDelay": 4 });
    let gpu = json!({ "pools": ["AMPERE_48"], "excludedTypes": ["NVIDIA RTX A6000"] });
    endpoint(
        "ep-fixed",
        "fixed",
        json!({ "gpu": gpu, "scaling": delay, "flashboot": "FLASHBOOT", "workers": { "max": 2 }, "timeout": 60000 }),
    );
    endpoint("ep-cpu", "on-cpu", json!({ "cpu": [{ "id": "cpu3c", "vcpuCount": 4 }], "scaling": delay }));
    let others = ["NVIDIA GeForce RTX 3090", "NVIDIA L4", "NVIDIA L40", "NVIDIA RTX 6000 Ada Generation"];
    let gpu = json!({ "pools": ["AMPERE_24", "ADA_48_PRO"], "excludedTypes": others });
    for (id, name) in [("ep-eu", "regional-eu"), ("ep-us", "regional-us")] {
        endpoint(id, name, json!({ "gpu": gpu, "scaling": { "type": "REQUEST_COUNT", "requestCount": 2 } }));
    }
}

/// The volume, the second Pod and one endpoint have been updated, and so have lost their ids.
fn state() -> OldState {
    let regional = |id: Option<&str>, name| {
        json!({
            "id": id, "name": name, "template_id": "tpl1", "gpu_type_ids": ["NVIDIA RTX A5000", "NVIDIA L40S"],
            "scaler_type": "REQUEST_COUNT", "scaler_value": 2,
        })
    };
    let trainer = json!({
        "id": "pod1", "name": "trainer", "image_name": "example/trainer:1", "template_id": "", "gpu_count": 1,
        "gpu_type_id": "NVIDIA GeForce RTX 4090", "cloud_type": "SECURE", "container_disk_in_gb": 30, "ports": "8888/http, 22/tcp",
        "start_ssh": true, "start_jupyter": false, "interruptible": false, "network_volume_id": "vol1", "volume_in_gb": 20,
        "volume_mount_path": "/data", "env": ["MODEL=small", "FLAGS=--seed=1"], "status": "RUNNING", "cost_per_hr": 0.69,
    });
    let batch = json!({
        "name": "batch", "image_name": "example/batch:1", "gpu_type_id": "NVIDIA A40", "ports": "8000/http",
        "env": ["ROLE=batch"], "volume_in_gb": 25,
    });
    let template = json!({
        "id": "tpl1", "name": "handler", "image_name": "example/handler:2", "is_serverless": true, "container_disk_in_gb": 15,
        "volume_in_gb": 0, "volume_mount_path": "/workspace", "docker_entrypoint": ["sh", "-c"], "category": "NVIDIA", "readme": "",
        "docker_start_cmd": ["python handler.py --fast"], "container_registry_auth_id": "reg1", "ports": ["8888/http", "22/tcp"],
    });
    let fixed = json!({
        "id": "ep-fixed", "name": "fixed", "template_id": "tpl1", "gpu_type_ids": ["NVIDIA A40"], "flashboot": true, "workers_max": 2,
        "execution_timeout_ms": 60000, "network_volume_id": "", "min_cuda_version": "", "env": {}, "gpu_count": 1, "idle_timeout": 5,
        "scaler_type": "QUEUE_DELAY", "scaler_value": 4, "users": ["user1"], "template_version": 1, "version": 0,
    });
    let on_cpu = json!({
        "id": "ep-cpu", "name": "on-cpu", "template_id": "tpl1", "compute_type": "CPU", "cpu_flavor_ids": ["cpu3c"], "vcpu_count": 4,
        "gpu_count": 1,
    });
    OldState::default()
        .add("data.runpod_gpu_types.all", json!({ "gpu_types": [{ "id": "NVIDIA A40", "display_name": "A40", "cuda_cores": 10752 }] }))
        .add("data.runpod_data_centers.all", json!({ "data_centers": [{ "id": "EU-RO-1", "location": "Europe" }] }))
        .add("data.runpod_container_registry_auths.all", json!({ "container_registry_auths": [{ "id": "reg1", "name": "ghcr" }] }))
        .add("data.runpod_template.handler", template.clone())
        .add("runpod_network_volume.data[0]", json!({ "name": "data", "size": 50, "data_center_id": "EU-RO-1" }))
        .add("runpod_container_registry_auth.ghcr", json!({ "id": "reg1", "name": "ghcr", "username": "deploy", "password": "not-a-real-token" }))
        .add("runpod_ecr_delegation.models", json!({ "id": "del1", "name": "models", "resource": ARN }))
        .add("runpod_machine.rack", json!({ "id": "mach1", "name": "rack", "gpu_type_id": "NVIDIA A40", "gpu_count": 1, "listed": true }))
        .add("runpod_pod.trainer", trainer)
        .add("runpod_template.handler", template)
        .add("runpod_endpoint.fixed", fixed)
        .add("runpod_endpoint.regional[\"eu\"]", regional(Some("ep-eu"), "regional-eu"))
        .add("runpod_endpoint.regional[\"us\"]", regional(None, "regional-us"))
        .add("runpod_pod_action.wake", json!({ "pod_id": "pod2", "action": "resume", "status": "" }))
        .add("module.worker.runpod_pod.this", batch)
        .add("module.worker.runpod_endpoint.this", on_cpu)
}
