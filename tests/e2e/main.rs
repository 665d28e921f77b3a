//! End-to-end tests: the built provider, under a real Terraform or OpenTofu, against the sandbox.

mod account;
mod attributes;
mod comparison;
mod data_sources;
mod examples;
mod faults;
mod first_pod;
mod hcl;
mod imports;
mod install;
mod interpreted;
mod lifecycle;
mod live_api;
mod migration;
mod pods;
mod requests;
mod rules;
mod schema;
mod shims;
mod ssh_keys;
mod stored;
mod tags;
mod updates;
mod world;
mod write_only;
