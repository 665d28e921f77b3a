//! State as 1.0.8 wrote it: at schema version 0, with a key for every attribute.

use serde_json::{Value, json};
use tfsmith_harness::Project;

fn keys(kind: &str) -> &'static str {
    match kind {
        "runpod_pod" => {
            "bid_per_gpu cloud_type cluster_ip container_disk_in_gb cost_per_hr created_at docker_args docker_entrypoint \
             docker_start_cmd env gpu_count gpu_type_id id image_name interruptible locked machine_id memory_in_gb name \
             network_volume_id port ports start_jupyter start_ssh status stop_after template_id terminate_after vcpu_count \
             volume_encrypted volume_in_gb volume_key volume_mount_path"
        }
        "runpod_endpoint" => {
            "allowed_cuda_versions compute_type cpu_flavor_ids cpu_flavor_priority created_at data_center_ids env \
             execution_timeout_ms flashboot gpu_count gpu_type_ids gpu_type_priority id idle_timeout min_cuda_version name \
             network_volume_id network_volume_ids scaler_type scaler_value template_id template_version users vcpu_count \
             version workers workers_max workers_min"
        }
        "runpod_template" => {
            "category container_disk_in_gb container_registry_auth_id docker_entrypoint docker_start_cmd earned env id \
             image_name is_public is_runpod is_serverless name ports readme runtime_in_min volume_in_gb volume_mount_path"
        }
        "runpod_network_volume" => "data_center_id id name size storage_tier",
        "runpod_pod_action" => "action pod_id status",
        _ => "",
    }
}

#[derive(Default)]
pub struct OldState {
    resources: Vec<Value>,
}

impl OldState {
    /// Adds an instance, in which the other attributes of 1.0.8 are null.
    pub fn add(self, address: &str, mut attributes: Value) -> Self {
        let kind = address.rsplit('.').nth(1).filter(|_| !address.starts_with("data.")).unwrap_or_default();
        for key in keys(kind).split_whitespace() {
            attributes.as_object_mut().unwrap().entry(key).or_insert(Value::Null);
        }
        self.add_exactly(address, attributes)
    }

    /// Adds an instance at an address such as `module.m.TYPE.NAME["key"]` or `data.TYPE.NAME`.
    pub fn add_exactly(mut self, address: &str, attributes: Value) -> Self {
        let (address, key) = address
            .strip_suffix(']')
            .and_then(|rest| rest.split_once('['))
            .map_or((address, None), |(address, key)| (address, Some(key)));
        let steps: Vec<_> = address.split('.').collect();
        let [scope @ .., kind, name] = &steps[..] else { panic!("{address} is no address") };
        let mut instance =
            json!({ "schema_version": 0, "attributes": attributes, "sensitive_attributes": [] });
        if let Some(key) = key {
            instance["index_key"] = serde_json::from_str(key).unwrap();
        }
        let module = (scope.len() == 2).then(|| scope.join("."));
        match self
            .resources
            .last_mut()
            .filter(|last| last["type"] == *kind && last["name"] == *name && last["module"] == json!(module))
        {
            Some(resource) => resource["instances"].as_array_mut().unwrap().push(instance),
            None => {
                let mode = if scope == ["data"] { "data" } else { "managed" };
                self.resources.push(json!({ "module": module, "mode": mode, "type": kind, "name": name, "instances": [instance] }));
            }
        }
        self
    }

    /// Marks the instance that was added last.
    pub fn tainted(mut self) -> Self {
        let instances = self.resources.last_mut().and_then(|resource| resource["instances"].as_array_mut());
        instances.and_then(|instances| instances.last_mut()).unwrap()["status"] = json!("tainted");
        self
    }

    /// Writes the state, and the lock file that went with it.
    pub fn store(mut self, project: &Project) {
        let address = format!("{}/runpod/runpod", project.cli().product.registry());
        for resource in &mut self.resources {
            resource["provider"] = json!(format!("provider[\"{address}\"]"));
        }
        let state = json!({ "version": 4, "terraform_version": "1.6.6", "serial": 7, "lineage": "old", "resources": self.resources });
        project.write("terraform.tfstate", state.to_string());
        project
            .write(".terraform.lock.hcl", format!("provider \"{address}\" {{\n  version = \"1.0.8\"\n}}\n"));
    }
}
