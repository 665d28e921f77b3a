//! The steps of `tfsmith test`, on examples that cost next to nothing.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;
use tfsmith::inputs::Inputs;
use tfsmith::lower::{Model, lower};
use tfsmith_acceptance::{Case, Interrupt, Names, Report, Suite};
use tfsmith_terraform::{Cli, Installation, Plugin, tools};

use crate::hardware::Hardware;
use crate::lab::IMAGE;

pub struct LifeCycles {
    model: Model,
    plugin: Plugin,
    cli: Cli,
    cases: Vec<Case>,
}

impl LifeCycles {
    /// Does all that can fail or take long before anything is rented.
    pub fn prepare(root: &Path, binary: Option<PathBuf>, hardware: &Hardware) -> Result<Self> {
        let model = lower(&Inputs::load(&root.join("overrides"), None)?).checked()?;
        let mut plugin = Plugin::new(model.provider.source, model.provider.version, "");
        plugin.binary = match binary {
            Some(given) => given,
            None => {
                let program = plugin.package().program();
                tools::run(tools::cargo().current_dir(root).args(["build", "--bin", &program]))?;
                tools::target_dir()?.join("debug").join(program + EXE_SUFFIX)
            }
        };
        let (mut types, mut examples) = (Vec::new(), BTreeMap::new());
        for (kind, arguments) in cheapest_arguments(hardware) {
            let example =
                |name| format!("resource \"{kind}\" \"live\" {{\nname = \"{name}\"\n{arguments}\n}}\n");
            examples.insert(format!("resources/{kind}/resource.tf"), example("live"));
            // Left to itself, the test might change a number, and with it the price.
            examples.insert(format!("changes/{kind}.tf"), example("renamed"));
            types.push(kind.to_owned());
        }
        Ok(Self { cases: Case::select(model.provider, &examples, &types)?, model, plugin, cli: Cli::find()? })
    }

    pub fn run(self, base_url: &str, names: &Names, interrupt: &Interrupt) -> Report {
        let suite = Suite {
            provider: self.model.provider,
            plugin: self.plugin,
            installation: Installation::DevOverride,
            cli: self.cli,
            base_url: base_url.to_owned(),
            names: names.clone(),
            interrupt: interrupt.clone(),
        };
        suite.run(&self.cases, io::stdout())
    }
}

/// Each type, and its arguments other than `name`.
fn cheapest_arguments(hardware: &Hardware) -> [(&'static str, String); 8] {
    let [cpu, pool, center] =
        [&hardware.cpu.id, &hardware.pool.id, &hardware.data_centers[0]].map(|id| json!(id));
    let container = format!("image = \"{IMAGE}\"\ndisk = 5");
    let no_workers = "workers_min = 0\nworkers_max = 0";
    let queue = "endpoint_type = \"QUEUE\"\nscaling_type = \"QUEUE_DELAY\"\nscaling_value = 4";
    [
        ("runpod_template", container.clone()),
        ("runpod_secret", "value = \"not a secret\"".to_owned()),
        ("runpod_registry", "username = \"nobody\"\npassword = \"not a secret\"".to_owned()),
        ("runpod_cost_center", String::new()),
        ("runpod_global_volume", String::new()),
        ("runpod_serverless_endpoint", format!("{container}\n{queue}\n{no_workers}\ngpu_pools = [{pool}]")),
        ("runpod_pod", format!("{container}\ncpu_type_id = {cpu}\nvcpu_count = {}", hardware.vcpus)),
        ("runpod_network_volume", format!("size = 10\ndata_center = {center}")),
    ]
}
