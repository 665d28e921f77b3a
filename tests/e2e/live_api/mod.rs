//! The provider against what the live service was seen to do, and that its document doesn't say.

mod boots;
mod calls;
mod graphql;
mod pods;
mod scopes;

use runpod_sandbox::{Fault, Options, Rule};

use crate::world::World;

const POD: &str = "runpod_pod.a";

/// A sandbox with no delays but those that `change` gives it.
fn world_with(change: impl FnOnce(&mut Options)) -> World {
    let mut options = Options::default().without_delays();
    change(&mut options);
    World::with(options)
}

fn once(world: &World, operation: &str, fault: Fault) {
    world.sandbox.inject(Rule::on(operation, fault));
}

fn gpu_limit() -> Fault {
    Fault::PlanLimit { code: "HIGH_PERFORMANCE_GPU_CONCURRENCY_EXCEEDED".into() }
}
