//! The tasks that ship the provider, each on a copy of this repository's inputs with a Git remote of its own.

#![cfg(unix)]

mod checkout;
mod dist;
mod propose;
mod release;

use checkout::Checkout;

#[test]
fn the_demo_creates_and_destroys_a_pod() {
    let output = Checkout::new().built(&["demo"]).success().text();
    for step in ["successfully initialized", "Plan: 1 to add", "Resources: 1 added", "Resources: 1 destroyed"]
    {
        assert!(output.contains(step), "no {step:?} in {output}");
    }
}
