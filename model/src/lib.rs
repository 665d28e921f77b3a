//! The one model of a provider.
//!
//! The generator lowers an OpenAPI document and its overrides into these types and prints them as
//! Rust constants; the runtime, the docs and the configuration rewriter all read the same types.
//! Everything is `'static` data, so a provider spends no time building its schema when it starts.
//!
//! A *pointer* is a JSON pointer, in which the step `*` stands for every element of a list.

#[macro_use]
mod declare;

mod api;
mod attribute;
mod check;
mod condition;
#[cfg(feature = "emit")]
mod emit;
mod format;
pub mod history;
mod job;
mod paging;
mod provider;
mod spelling;
mod suggest;
mod types;
pub mod validate;
mod value;

pub use api::*;
pub use attribute::*;
pub use check::*;
pub use condition::*;
pub use declare::{Blank, leak, leak_str};
#[cfg(feature = "emit")]
pub use emit::{Emit, constant_name};
pub use format::format_parts;
pub use history::declarations::*;
pub use job::*;
pub use paging::*;
pub use provider::*;
pub use spelling::*;
pub use suggest::closest;
pub use types::*;
pub use value::*;
