//! Reads JSON and YAML within limits, applies OpenAPI overlays, and points errors at their line.
//!
//! Values carry no positions. Code that finds a fault names it by JSON pointer, and only then does
//! [`Source::problem`] work out the line.

mod bundle;
mod limits;
mod outline;
pub mod overlay;
mod parse;
pub mod pointer;
mod problem;
mod source;
mod text;

pub use bundle::{Bundle, Destination, Part};
pub use limits::{MAX_BYTES, MAX_DEPTH, MAX_NODES};
pub use problem::{Problem, Problems};
pub use source::Source;
