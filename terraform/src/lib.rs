//! Runs the real Terraform and OpenTofu programs against a local provider, offline.
//!
//! `tfsmith test` and `tfsmith dist` stand on it, and so does the harness of this repository's own tests.

mod action;
mod cli;
mod run;
mod state;
pub mod tools;
mod workdir;

pub use action::Action;
pub use cli::{Cli, Feature, Product, Version};
pub use run::{Diagnostic, Run, Severity};
pub use state::State;
pub use workdir::{Installation, Plugin, Workdir};
