//! What is on disk: modules, the versions that they allow, the values of their variables, and state.

pub mod constraint;
pub mod inputs;
pub mod module;
pub mod requirements;
pub mod state;
pub mod tree;
