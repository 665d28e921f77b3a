//! What must hold after every command, whether it succeeded or not.

use std::collections::HashSet;
use std::sync::Mutex;

use serde_json::Value;
use tfsmith_harness::Run;

use crate::scenario::{BYSTANDER, SECRET, Scenario, TYPES, size};
use crate::world::World;

#[derive(Debug, Default)]
pub struct Tally {
    pub faults: usize,
    pub failed_commands: usize,
    /// Objects that reached state although the answer to their create was lost.
    pub adopted: usize,
    pub strays: usize,
}

/// `wanted` is the version of the configuration that was applied, or `None` after a destroy. Like a user who
/// has read the error, this ends by deleting any stray object.
pub fn check(world: &World, scenario: &Scenario, wanted: Option<u64>, run: &Run, tally: &Mutex<Tally>) {
    let (state, errors, requests) = (world.state(), run.errors(), world.sandbox.requests());
    let log: Vec<_> = requests.iter().map(|it| (&it.operation, &it.path, it.status, &it.faults)).collect();
    let story = format!("\nseed {}: {run}\n{log:?}", scenario.seed);
    for error in &errors {
        assert!(error.summary.starts_with("Could not ") && !error.mentions("hit a bug"), "{story}");
    }
    assert_eq!(run.succeeded(), errors.is_empty(), "{story}");
    let stored = std::fs::read_to_string(world.path().join("terraform.tfstate")).unwrap_or_default();
    assert!(!run.text().contains(SECRET) && !stored.contains(SECRET), "the secret shows{story}");
    let failure_of = |address: &str| errors.iter().find(|error| error.address.as_deref() == Some(address));
    let started = run.events("apply_start");
    let mut strays = 0;

    for of in &TYPES {
        let resources: Vec<_> = scenario.resources.iter().filter(|it| it.of.name == of.name).collect();
        let mut tracked = HashSet::new();
        for address in resources.iter().map(|resource| resource.address()) {
            let Some(stored) = state.get(&address) else {
                assert!(wanted.is_none() || !run.succeeded(), "{address} was not created{story}");
                continue;
            };
            let id = state.id(&address);
            assert!(!id.starts_with(BYSTANDER), "{address} adopted a bystander{story}");
            assert!(tracked.insert(id.clone()), "{address} shares its object{story}");
            let object = world.sandbox.object(of.kind, &id);
            if run.succeeded() {
                assert_eq!(stored[of.size].as_u64(), wanted.map(size), "{address}{story}");
            }
            // State may lag only behind a write whose outcome the provider could not learn, and said so. It
            // catches up at the next refresh, which a failed plan doesn't store.
            let has_planned = !started.is_empty() || run.succeeded();
            let has_failed = failure_of(&address).is_some() || errors.iter().any(|error| error.mentions(&id));
            if !has_failed && has_planned {
                let object = object.unwrap_or_else(|| panic!("{address} has no object{story}"));
                assert_eq!(stored[of.size], object[of.size], "{address}{story}");
            } else if let Some(object) = object {
                assert!(stored[of.size].as_u64() <= object[of.size].as_u64(), "{address} is ahead{story}");
            }
        }

        let (bystanders, ours): (Vec<_>, Vec<_>) = (world.sandbox.objects(of.kind).into_iter())
            .partition(|object| object["id"].as_str().unwrap().starts_with(BYSTANDER));
        let untouched = bystanders.iter().filter(|object| object[of.size] == size(1)).count();
        assert_eq!(untouched, usize::from(of.twin.is_some()), "a bystander was changed{story}");
        // Each resource whose create ended in doubt accounts for one stray at most, so none is a duplicate.
        let mut in_doubt: Vec<_> = resources.iter().filter(|it| state.get(&it.address()).is_none()).collect();
        for object in ours.iter().filter(|object| !tracked.contains(object["id"].as_str().unwrap())) {
            let name = format!("{} with the name {}", of.name, object["name"]);
            let culprit = in_doubt.iter().position(|resource| {
                failure_of(&resource.address()).is_some_and(|it| it.mentions(&name) && it.mentions("import"))
            });
            in_doubt.remove(culprit.unwrap_or_else(|| panic!("no error names {object}{story}")));
            world.sandbox.remove(of.kind, object["id"].as_str().unwrap());
            strays += 1;
        }

        let processed =
            requests.iter().filter(|it| it.operation == of.create && it.status != Some(429)).count();
        let is_create =
            |hook: &Value| hook["action"] == "create" && hook["resource"]["resource_type"] == of.name;
        let asked = started.iter().filter(|event| is_create(&event["hook"])).count();
        assert!(processed <= asked, "a create was sent twice{story}");
    }

    world.sandbox.clear_requests();
    let mut tally = tally.lock().unwrap();
    tally.faults += requests.iter().map(|request| request.faults.len()).sum::<usize>();
    tally.failed_commands += usize::from(!run.succeeded());
    tally.adopted += run.warnings().iter().filter(|warning| warning.mentions("Adopted")).count();
    tally.strays += strays;
}
