//! Between Terraform's attributes and the API's JSON. Everything here is pure.

pub mod equivalence;
pub mod from_api;
pub mod keys;
mod reference;
pub mod to_api;
pub mod withheld;
