//! `cargo xtask live`, against the sandbox.

mod guesses;
mod rig;
mod safety;
