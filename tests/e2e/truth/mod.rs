//! Plans that tell the truth: no silent miss, no healthy object destroyed, no secret shown.

mod accounts;
mod creates;
mod history;
mod model;
mod secrets;
mod templates;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::world::World;

const POD: &str = "runpod_pod.a";
const ENDPOINT: &str = "runpod_serverless_endpoint.a";
const TEMPLATE: &str = "runpod_template.a";
const NO_WRITES: [Value; 0] = [];

impl World {
    /// Rewrites every stored instance.
    fn edit_state(&self, edit: impl Fn(&mut Value)) {
        let mut state: Value = serde_json::from_str(&self.read("terraform.tfstate")).unwrap();
        for resource in state["resources"].as_array_mut().unwrap() {
            resource["instances"].as_array_mut().unwrap().iter_mut().for_each(&edit);
        }
        self.write("terraform.tfstate", state.to_string());
    }

    /// Makes state what Runpod's 2.0.0 would have stored, which records only whether `env` of an id is configured.
    fn store_as_2_0(&self, has_env: impl Fn(&str) -> bool) {
        self.edit_state(|instance| {
            let flag =
                BASE64_STANDARD.encode(has_env(instance["attributes"]["id"].as_str().unwrap()).to_string());
            instance["private"] =
                BASE64_STANDARD.encode(json!({ "env_configured": flag }).to_string()).into();
            instance["schema_version"] = 0.into();
        });
    }
}
