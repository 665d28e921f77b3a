//! Seeded series of edits, applies, imports, upgrades, refreshes and changes by hand. After each step the server must
//! have what a simple model says: a configured value is enforced, a removed one is reset once, and the rest is left.
//!
//! `TFSMITH_SEEDS=FIRST..END` runs other seeds.

use std::collections::BTreeMap;

use runpod_sandbox::Kind;
use serde_json::{Value, json};

use crate::hcl::{endpoint, import};
use crate::world::{World, seeds};

/// Endpoints in one configuration, each with a history of its own.
const ENDPOINTS: usize = 8;
const STEPS: usize = 12;

/// The argument, its place on the server, and its values. The first is what a removal leaves.
fn settings() -> [(&'static str, &'static str, [Value; 3]); 5] {
    [
        ("workers_min", "/workers/min", [json!(0), json!(1), json!(2)]),
        ("args", "/args", [json!(""), json!("a"), json!("b")]),
        ("flashboot", "/flashboot", [json!("OFF"), json!("FLASHBOOT"), json!("PRIORITY_FLASHBOOT")]),
        ("A", "/env/A", [Value::Null, json!("1"), json!("2")]),
        ("B", "/env/B", [Value::Null, json!("1"), json!("2")]),
    ]
}

type Settings = BTreeMap<&'static str, Value>;

#[derive(Default, Debug)]
struct Model {
    config: Settings,
    /// The configuration of the last apply, as far as it has been in effect since.
    applied: Settings,
    server: Settings,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Step {
    EditAndApply,
    Apply,
    ChangeByHand,
    RefreshOnly,
    ImportByBlock,
    ImportByCommand,
    Upgrade,
}

#[test]
fn the_server_has_what_the_configuration_and_its_history_say() {
    for seed in seeds(0..3) {
        run(seed);
    }
}

fn run(seed: u64) {
    use Step::*;
    let (mut random, world) = (fastrand::Rng::with_seed(seed), World::new());
    let unset = || settings().into_iter().map(|(name, _, [unset, ..])| (name, unset)).collect();
    let mut models: Vec<_> = (0..ENDPOINTS).map(|_| Model { server: unset(), ..Model::default() }).collect();
    (0..ENDPOINTS).for_each(|index| world.seed(Kind::Endpoint, &[&name(index)]));
    let mut history = Vec::new();
    for turn in 0..STEPS {
        let choices = [
            EditAndApply,
            EditAndApply,
            EditAndApply,
            Apply,
            ChangeByHand,
            ChangeByHand,
            RefreshOnly,
            ImportByBlock,
            ImportByCommand,
            Upgrade,
        ];
        let step = if turn == 0 { ImportByBlock } else { choices[random.usize(..choices.len())] };
        history.push(step);
        match step {
            EditAndApply | Apply | ImportByBlock => {
                let mut imports = String::new();
                if step == ImportByBlock {
                    world.write("terraform.tfstate", "");
                    imports = (0..ENDPOINTS).map(|index| import(&address(index), &name(index))).collect();
                    models.iter_mut().for_each(|model| model.applied.clear());
                }
                if step != Apply {
                    models.iter_mut().for_each(|model| model.edit(&mut random));
                }
                world.config(imports + &config(&models)).apply();
                models.iter_mut().for_each(Model::apply);
            }
            ChangeByHand => models
                .iter_mut()
                .enumerate()
                .for_each(|(index, model)| model.change_by_hand(&world, index, &mut random)),
            RefreshOnly => {
                world.refresh();
                models.iter_mut().for_each(Model::forget_what_is_reset);
            }
            ImportByCommand => {
                let index = random.usize(..ENDPOINTS);
                world.config(config(&models)).forget(&address(index));
                world.import(&address(index), &name(index));
                models[index].applied.clear();
            }
            Upgrade => {
                models.iter_mut().for_each(|model| model.applied.retain(|name, _| is_env_key(name)));
                world.store_as_2_0(|id| !models[id[1..].parse::<usize>().unwrap()].applied.is_empty());
            }
        }
        for (index, model) in models.iter().enumerate() {
            let object = world.sandbox.object(Kind::Endpoint, &name(index)).unwrap();
            let read = |(name, place, _)| (name, object.pointer(place).cloned().unwrap_or_default());
            let found: Settings = settings().into_iter().map(read).collect();
            assert_eq!(found, model.server, "seed {seed}, endpoint {index}, after {history:?}: {model:?}");
        }
    }
    world.config(config(&models)).apply();
    world.plan().assert_empty();
}

impl Model {
    /// Often writes down what the object has, which makes for applies that change nothing.
    fn edit(&mut self, random: &mut fastrand::Rng) {
        for (name, _, values) in settings() {
            match random.u8(..8) {
                0 | 1 => self.config.remove(name),
                2 => self.config.insert(name, values[random.usize(..3)].clone()),
                3 | 4 => self.config.insert(name, self.server[name].clone()),
                _ => None,
            };
        }
        self.config.retain(|_, value| !value.is_null());
    }

    fn apply(&mut self) {
        for (name, _, [unset, ..]) in settings() {
            if let Some(value) = self.config.get(name).or(self.applied.get(name).map(|_| &unset)) {
                self.server.insert(name, value.clone());
            }
        }
        self.applied = self.config.clone();
        self.forget_what_is_reset();
    }

    /// Removing a line whose value is the reset one plans nothing, so it must not have an effect later.
    fn forget_what_is_reset(&mut self) {
        for (name, _, [unset, ..]) in settings() {
            if self.server[name] == unset {
                self.applied.remove(name);
            }
        }
    }

    fn change_by_hand(&mut self, world: &World, index: usize, random: &mut fastrand::Rng) {
        for (name, _, values) in settings() {
            if random.u8(..3) == 0 {
                self.server.insert(name, values[random.usize(..3)].clone());
            }
        }
        let server = &self.server;
        let body = json!({
            "workers": {"min": server["workers_min"]}, "args": server["args"], "flashboot": server["flashboot"],
            "env": env(server),
        });
        world.console("PATCH", &format!("/v2/serverless/{}", name(index)), body);
    }
}

fn is_env_key(name: &str) -> bool {
    name.len() == 1
}

fn env(settings: &Settings) -> Value {
    let entries = settings.iter().filter(|(name, value)| is_env_key(name) && !value.is_null());
    Value::Object(entries.map(|(name, value)| ((*name).to_owned(), value.clone())).collect())
}

fn name(index: usize) -> String {
    format!("e{index}")
}

fn address(index: usize) -> String {
    format!("runpod_serverless_endpoint.{}", name(index))
}

fn config(models: &[Model]) -> String {
    let block = |(index, model): (usize, &Model)| {
        let plain = model.config.iter().filter(|(name, _)| !is_env_key(name));
        let mut arguments: Vec<_> = plain.map(|(name, value)| format!("{name} = {value}")).collect();
        if model.config.keys().any(|name| is_env_key(name)) {
            arguments.push(format!("env = {}", env(&model.config)));
        }
        endpoint(&name(index), &arguments.join(";"))
    };
    models.iter().enumerate().map(block).collect()
}
