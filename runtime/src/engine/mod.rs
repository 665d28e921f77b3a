//! The lifecycle of every type, driven by its declaration.
//!
//! `intent` decides what a configuration asks of an object. `plan` shows that decision and `apply`
//! carries it out, so the two can't disagree. `observe` turns API objects into state.

pub mod adopt;
pub mod apply;
mod catalog;
pub mod data;
mod dependents;
mod equivalence;
mod inputs;
mod intent;
mod listing;
pub mod observe;
pub mod plan;
pub mod private;
pub mod refresh;
mod remote;
pub mod secrets;
mod sides;
pub mod upgrade;
pub mod validate;
mod warnings;
pub mod window;

#[cfg(test)]
mod properties;
