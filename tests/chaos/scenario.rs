//! A random configuration, in an account that already holds its lookalikes.

use runpod_sandbox::{Kind, Sandbox};
use serde_json::{Value, json};
use tfsmith_harness::{Cli, Feature};

/// Starts the id of each object that was there before, and that Terraform must leave alone.
pub const BYSTANDER: &str = "bystander";

/// A write-only value that must reach the server, and no output or state.
pub const SECRET: &str = "Zq7mK2xw9PvB4nR8";

pub struct Type {
    pub name: &'static str,
    pub kind: Kind,
    pub create: &'static str,
    arguments: &'static str,
    /// A number that an update raises. State and the API call it the same.
    pub size: &'static str,
    /// The create request of an object that looks like the first one of a configuration.
    pub twin: Option<fn() -> Value>,
}

pub const TYPES: [Type; 4] = [
    Type {
        name: "runpod_pod",
        kind: Kind::Pod,
        create: "createPod",
        arguments: "image = \"i\"\n gpu_type_id = \"NVIDIA L4\"",
        size: "disk",
        twin: Some(
            || json!({"name": "same", "image": "i", "disk": 10, "gpu": {"id": "NVIDIA L4", "count": 1}}),
        ),
    },
    Type {
        name: "runpod_network_volume",
        kind: Kind::NetworkVolume,
        create: "createNetworkVolume",
        arguments: "data_center = \"EU-RO-1\"",
        size: "size",
        twin: Some(|| json!({"name": "same", "size": 10, "dataCenter": "EU-RO-1"})),
    },
    Type {
        name: "runpod_serverless_endpoint",
        kind: Kind::Endpoint,
        create: "createEndpoint",
        arguments: "image = \"i\"\n gpu_pools = [\"ADA_24\"]\n endpoint_type = \"QUEUE\"\n \
                    scaling_type = \"QUEUE_DELAY\"\n scaling_value = 4",
        size: "disk",
        twin: None,
    },
    Type {
        name: "runpod_template",
        kind: Kind::Template,
        create: "createTemplate",
        arguments: "image = \"i\"\n readme = \"Hello\"",
        size: "disk",
        twin: None,
    },
];

pub struct Scenario {
    pub seed: u64,
    pub resources: Vec<Resource>,
}

pub struct Resource {
    pub of: &'static Type,
    pub name: String,
    label: String,
    stopped: bool,
}

impl Scenario {
    pub fn draw(seed: u64, random: &mut fastrand::Rng, sandbox: &Sandbox) -> Self {
        for (kind, twin) in TYPES.iter().filter_map(|it| Some((it.kind, it.twin?))) {
            sandbox.seed(kind, &format!("{BYSTANDER}{kind:?}"), twin());
        }
        let draw = |index| {
            // Pods, which bill the most, come up most often.
            let of = &TYPES[random.usize(..TYPES.len() + 2).saturating_sub(2)];
            let label = format!("r{index}");
            // The API wants a template's name to be unique.
            let name = if of.kind != Kind::Template && random.bool() { "same".into() } else { label.clone() };
            Resource { of, name, label, stopped: of.kind == Kind::Pod && random.u8(..4) == 0 }
        };
        Self { seed, resources: (0..2 + seed % 3).map(draw).collect() }
    }

    pub fn config(&self, version: u64) -> String {
        let block = |Resource { of, name, label, stopped }: &Resource| {
            let state = if *stopped { "desired_state = \"EXITED\"" } else { "" };
            // One with the bystanders' name has no secret, so that it looks just like them.
            let takes_secret = of.kind != Kind::NetworkVolume
                && name != "same"
                && Cli::current().supports(Feature::WriteOnly);
            let secret = if takes_secret {
                format!("env_wo = {{ KEY{version} = var.secret }}")
            } else {
                String::new()
            };
            format!(
                "resource \"{}\" \"{label}\" {{\n name = \"{name}\"\n {}\n {} = {}\n {state}\n {secret}\n}}\n",
                of.name,
                of.arguments,
                of.size,
                size(version)
            )
        };
        "variable \"secret\" {}\n".to_owned() + &self.resources.iter().map(block).collect::<String>()
    }
}

impl Resource {
    pub fn address(&self) -> String {
        format!("{}.{}", self.of.name, self.label)
    }
}

pub fn size(version: u64) -> u64 {
    10 * version
}
