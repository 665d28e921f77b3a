//! Turns an OpenAPI document and a few overrides into a Terraform provider.
//!
//! ```text
//! load (inputs) -> lower (one checked model) -> emit (files in memory) -> output (write or check)
//! ```
//!
//! Only the first and the last step touch the disk, and every decision is made in the second.

pub mod cli;
pub mod emit;
pub mod inputs;
pub mod lower;
mod openapi;
pub mod output;
mod overrides;
mod report;

pub use tfsmith_document::{Problem, Problems, Source};
