//! Turns an OpenAPI document and a few overrides into a Terraform provider.
//!
//! ```text
//! load (inputs) -> lower (one checked model) -> emit (files in memory) -> output (write or check)
//! ```
//!
//! Only the first and the last step touch the disk, and every decision is made in the second.

pub mod baseline;
pub mod cli;
pub mod diff;
pub mod download;
pub mod editor;
pub mod emit;
mod evidence;
pub mod guides;
pub mod init;
pub mod inputs;
pub mod lower;
mod names;
mod notes;
pub mod openapi;
pub mod output;
mod overrides;
pub mod pull;
mod report;
pub mod scaffold;
mod threads;
mod words;

pub use overrides::reference;
pub use tfsmith_document::{Problem, Problems, Source};
