//! Seeded runs of create, update and destroy through real Terraform, under a random mix of faults.
//!
//! A seed fixes the configuration and the sequence of faults. Which request meets which fault also depends on
//! the order in which parallel requests arrive. `TFSMITH_SEEDS=FIRST..END` runs other seeds.

mod audit;
mod scenario;
#[allow(dead_code, reason = "shared with the end-to-end tests")]
#[path = "../e2e/world.rs"]
mod world;

use std::sync::Mutex;
use std::thread;

use runpod_sandbox::{Chaos, Fault, Options, Quota, When};

use crate::audit::Tally;
use crate::scenario::Scenario;
use crate::world::World;

/// A run mostly sleeps.
const AT_ONCE: usize = 24;

#[test]
fn state_and_server_agree_after_every_run() {
    let seeds = world::seeds(0..200);
    let (queue, tally) = (Mutex::new(seeds.clone()), Mutex::new(Tally::default()));
    let next = || queue.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..AT_ONCE {
            scope.spawn(|| std::iter::from_fn(next).for_each(|seed| run(seed, &tally)));
        }
    });

    // Faults that never struck would prove nothing.
    let (tally, runs) = (tally.into_inner().unwrap(), seeds.count());
    println!("{runs} runs: {tally:?}");
    assert!(tally.faults >= 2 * runs, "{tally:?}");
    assert!(tally.adopted >= runs / 10 && tally.failed_commands >= runs / 10, "{tally:?}");
}

fn run(seed: u64, tally: &Mutex<Tally>) {
    let mut random = fastrand::Rng::with_seed(seed);
    let quota = Vec::from_iter((random.u8(..4) == 0).then(|| Quota::new(8, 1)));
    let read_lag_ms = if random.u8(..4) == 0 { 100 } else { 0 };
    let mut world = World::with(Options { quota, read_lag_ms, ..Options::default() });
    let scenario = Scenario::draw(seed, &mut random, &world.sandbox);
    // Terraform spends much of a small run on the plugin's TLS, which other tests cover, and on collecting garbage.
    for (name, value) in [("TF_DISABLE_PLUGIN_TLS", "1"), ("GOGC", "400"), ("GOMAXPROCS", "1")] {
        world.project.set_env(name, value);
    }
    world.project.set_env("TF_VAR_secret", scenario::SECRET);
    // This also bounds the search for a create that never arrived.
    world.project.set_env("RUNPOD_REQUEST_TIMEOUT", "3s");
    world.project.set_env("RUNPOD_MAX_RETRIES", random.u32(0..=3).to_string());

    for (command, version) in [("apply", 1), ("apply", 2), ("destroy", 2)] {
        world.sandbox.chaos(chaos(&mut random));
        let run = world.config(scenario.config(version)).run(&[command, "-json", "-auto-approve"]);
        world.sandbox.clear_faults();
        let wanted = (command == "apply").then_some(version);
        audit::check(&world, &scenario, wanted, &run, tally);
    }
    if !world.state().addresses().is_empty() {
        world.project.remove_env("RUNPOD_REQUEST_TIMEOUT");
        audit::check(&world, &scenario, None, &world.destroy(), tally);
    }
}

fn chaos(random: &mut fastrand::Rng) -> Chaos {
    let mut chaos = Chaos::new(random.u64(..), 0.1 + 0.25 * random.f64());
    let before = When::Before;
    chaos.faults.extend([
        Fault::PodFails,
        Fault::NoCapacity,
        Fault::RejectedKey,
        Fault::EmptyPage,
        Fault::Echo { status: 400 },
        Fault::StaleReads { reads: 1 },
        Fault::Status { status: 404, when: before },
        Fault::Html { status: 404, when: before },
        Fault::Html { status: 200, when: When::After },
        Fault::EmptyError { status: 503, when: When::Late { ms: 600 } },
        // It lands only after Terraform has given up.
        Fault::Drop { when: When::Late { ms: 600_000 } },
    ]);
    chaos
}
