//! The overrides as typed declarations, with a module for each behaviour.
//!
//! To add a key, give a struct in a [`keys!`] block a documented field with an example, and use it in `lower`. Its
//! reader, its errors, its JSON Schema and its entry in the reference follow.

#[macro_use]
mod keys;

mod attribute;
mod auth;
mod call;
mod condition;
mod conversion;
mod data_source;
mod doc;
mod edit_list;
mod errors;
mod fallback;
mod files;
mod filter;
mod form;
mod graphql;
mod history;
mod job;
mod json_schema;
mod keep_trying;
mod locations;
mod merged_map;
mod need;
mod paging;
mod place;
mod provider;
pub mod reference;
mod resource;
mod rule;
mod run_state;
mod shared;
mod value;
mod wait;

pub use self::attribute::*;
pub use self::auth::*;
pub use self::call::*;
pub use self::condition::*;
pub use self::data_source::*;
pub use self::edit_list::*;
pub use self::errors::*;
pub use self::fallback::*;
pub use self::files::*;
pub use self::filter::*;
pub use self::graphql::*;
pub use self::history::*;
pub use self::json_schema::FileKind;
pub use self::keep_trying::*;
pub use self::keys::{Enabled, Keys};
pub use self::merged_map::*;
pub use self::need::Need;
pub use self::paging::*;
pub use self::place::Place;
pub use self::resource::*;
pub use self::rule::*;
pub use self::run_state::*;
pub use self::shared::*;
pub use self::value::{At, Table, Text};
pub use self::wait::*;
