//! Providers for APIs that differ in how they page, take credentials and change objects, run by real Terraform.

mod credentials;
mod forge;
mod jobs;
mod life_cycles;
mod paging;
#[cfg(unix)]
mod prefect;
mod provider;
mod shown_once;
mod stand_in;
mod strangers;
