//! End-to-end tests: the built provider, under a real Terraform or OpenTofu, against the sandbox.

mod faults;
mod first_pod;
mod install;
mod migration;
mod schema;
mod world;
