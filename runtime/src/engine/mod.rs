//! The life cycle of every type, as three short pipelines. They name no feature: at each step in `code`, they
//! call that method of every [`Behaviour`] that applies, in order.
//!
//! | Pipeline | Steps |
//! |---|---|
//! | [`refresh`] | `resume`, `identify`, read the object, `supplement`, `observe` |
//! | [`plan`] | `prepare`, `decide` for each attribute, `amend_plan`, `check_plan` |
//! | [`apply`] | `begin`, the writes, `read_answer`, `review_update`, `follow_up`, the wait with each `watch`, `supplement`, `observe`, `finish`, `remember` |
//!
//! The plan shows what [`intent`] decides and the apply carries that out, so the two can't disagree. Each write
//! goes through [`write::perform`].

pub mod apply;
mod behaviour;
mod context;
mod create;
pub mod data;
mod delete;
mod filter;
pub mod import;
pub mod intent;
mod invoke;
pub mod job;
pub mod observe;
pub mod plan;
pub mod refresh;
mod rename;
mod request;
mod rescue;
mod update;
pub mod upgrade;
pub mod wait;
pub mod window;
pub mod write;

pub use behaviour::{Behaviour, Behaviours, Chain};
pub use context::*;
