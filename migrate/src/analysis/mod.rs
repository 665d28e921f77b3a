//! What a project means: which blocks are ours, which release each was written for, and what can be told
//! about the values of expressions. Nothing here edits text.

pub mod age;
pub mod catalog;
pub mod context;
pub mod dependents;
pub mod evidence;
pub mod flow;
pub mod lift;
pub mod scope;
pub mod sensitivity;
pub mod settings;
pub mod subject;
mod types;
mod validation;
pub mod values;
