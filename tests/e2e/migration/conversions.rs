//! A value means the same whether it is a literal, comes from a variable, or was stored in state.

use std::fmt::Write;

use serde_json::{Value, json};
use tfsmith_runtime::model::history;

use super::{migrate_and_init, setting};

/// The type, its 1.x arguments with the types of variables for them, and what they must become.
fn cases() -> Vec<(&'static str, Value, Value)> {
    let (pod, template, endpoint) = ("runpod_pod", "runpod_template", "runpod_endpoint");
    vec![
        (pod, json!({ "ports": " 80/http,, 22/tcp " }), json!({ "ports": ["80/http", "22/tcp"] })),
        (
            pod,
            json!({ "ports": "", "env": [], "network_volume_id": "", "volume_in_gb": 0 }),
            json!({ "ports": ["8888/http", "22/tcp"], "network_volumes": null, "persistent_volume": null }),
        ),
        (
            pod,
            json!({ "ports": null, "env": null, "network_volume_id": null, "name": null }),
            json!({ "ports": ["8888/http", "22/tcp"], "env": null, "network_volumes": null }),
        ),
        (pod, json!({ "ports": "", "template_id": "runpod-torch" }), json!({ "ports": null })),
        (
            pod,
            json!({ "env": ["A=1", "B=x=y", "BARE", "A=2", "C=", "D=a\nb"] }),
            json!({ "env": { "A": "2", "B": "x=y", "C": "", "D": "a\nb" } }),
        ),
        (
            pod,
            json!({ "cloud_type": "ALL", "template_id": "" }),
            json!({ "cloud": null, "template_id": null }),
        ),
        (
            pod,
            json!({ "volume_mount_path": "/v" }),
            json!({ "persistent_volume": { "size": 20, "path": "/v" } }),
        ),
        (
            pod,
            json!({ "volume_in_gb": 20, "volume_mount_path": "" }),
            json!({ "persistent_volume": { "size": 20, "path": "/workspace" } }),
        ),
        (
            pod,
            json!({ "volume_in_gb": 20, "volume_mount_path": "/v", "network_volume_id": "vol1" }),
            json!({ "persistent_volume": null, "network_volumes": [{ "volume_id": "vol1", "path": "/v" }] }),
        ),
        (
            pod,
            json!({ "docker_args": "", "docker_entrypoint": ["sh"], "docker_start_cmd": [] }),
            json!({ "args": r#"{"entrypoint":["sh"]}"# }),
        ),
        (
            template,
            json!({ "docker_entrypoint": ["sh", "-c"], "docker_start_cmd": ["echo \"a b\""] }),
            json!({ "args": r#"{"cmd":["echo \"a b\""],"entrypoint":["sh","-c"]}"#, "docker_entrypoint": null }),
        ),
        (
            template,
            json!({ "docker_entrypoint": ["sh"], "docker_start_cmd": null }),
            json!({ "args": null, "docker_entrypoint": ["sh"] }),
        ),
        (
            endpoint,
            json!({ "flashboot": false, "scaler_type": "", "scaler_value": null }),
            json!({ "flashboot": "OFF", "scaling_type": "QUEUE_DELAY", "scaling_value": 4 }),
        ),
        (
            endpoint,
            json!({ "flashboot": null, "network_volume_id": "a", "network_volume_ids": ["a", "b"] }),
            json!({ "flashboot": null, "network_volumes": ["a", "b"] }),
        ),
        (
            endpoint,
            json!({ "compute_type": "CPU", "cpu_flavor_ids": ["cpu3c", "cpu5c"], "vcpu_count": null }),
            json!({ "cpu": [{ "cpu_type_id": "cpu3c", "vcpu_count": 2 }, { "cpu_type_id": "cpu5c", "vcpu_count": 2 }], "gpu_pools": null }),
        ),
    ]
}

#[test]
fn stored_values_are_converted() {
    for (kind, mut old, wanted) in cases() {
        old[if kind == "runpod_endpoint" { "execution_timeout_ms" } else { "image_name" }] = Value::Null;
        let schema = &generated::PROVIDER.resource(kind).unwrap().schema;
        let upgraded = json!(history::upgrade(schema, 0, old.clone().into()).unwrap());
        for (name, value) in wanted.as_object().unwrap() {
            assert_eq!(&upgraded[name], value, "{name} from {old}");
        }
    }
}

#[test]
fn literals_and_variables_are_converted_alike() {
    let (_sandbox, project) = setting();
    let mut config = String::new();
    let mut expected = Vec::new();
    let hardware = json!({ "gpu_pools": ["AMPERE_48", "ADA_24"], "excluded_types": ["NVIDIA RTX A6000"] });
    let gpus =
        ("runpod_endpoint", json!({ "gpu_type_ids": ["NVIDIA A40", "NVIDIA GeForce RTX 4090"] }), hardware);
    for (index, (kind, old, wanted)) in cases().into_iter().chain([gpus]).enumerate() {
        let base = match kind {
            "runpod_pod" => json!({ "name": "a", "image_name": "a", "gpu_type_id": "NVIDIA A40" }),
            "runpod_template" => json!({ "name": "a", "image_name": "a" }),
            _ => json!({ "name": "a", "template_id": "t", "gpu_type_ids": ["NVIDIA L4"] }),
        };
        writeln!(config, "variable \"v{index}\" {{\n  default = {old}\n}}").unwrap();
        for form in ["literal", "variable"] {
            writeln!(config, "resource \"{kind}\" \"{form}{index}\" {{").unwrap();
            for (name, value) in base.as_object().unwrap().iter().filter(|(name, _)| old.get(name).is_none())
            {
                writeln!(config, "  {name} = {value}").unwrap();
            }
            for (name, value) in old.as_object().unwrap() {
                let value =
                    if form == "literal" { value.to_string() } else { format!("var.v{index}.{name}") };
                writeln!(config, "  {name} = {value}").unwrap();
            }
            config.push_str("}\n");
            expected.push((format!("{form}{index}"), wanted.clone()));
        }
    }
    project.config(config);
    migrate_and_init(&project);

    let plan = project.plan();
    let changes = plan.json()["resource_changes"].as_array().unwrap();
    for (name, wanted) in expected {
        let after = &changes.iter().find(|change| change["name"] == name).unwrap()["change"]["after"];
        for (attribute, value) in wanted.as_object().unwrap() {
            // An argument that is left out takes the API's default.
            let default = json!({ "cloud": "SECURE", "flashboot": "OFF" });
            assert!(
                &after[attribute] == value || value.is_null() && after[attribute] == default[attribute],
                "{attribute} of {name} is {}",
                after[attribute]
            );
        }
    }
}
