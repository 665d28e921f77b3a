//! Reading a resource's objects from the API.

mod fetch;
mod gone;
pub mod listing;
mod recent;

pub use fetch::{all, fetch, is_gone, poll_interval};
pub use gone::fetch_or_confirm_gone;
pub use recent::{Existing, existing, made_since};
