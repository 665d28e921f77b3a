//! The edits. `blocks` goes through a file, and hands references to `references` and arguments to
//! `arguments`. They share a `Walker`, which holds the edits to one top-level block.

mod arguments;
pub mod blocks;
mod fidelity;
mod inverse;
pub mod json;
mod lifecycle;
mod locals;
mod mocks;
mod namer;
mod nested;
mod paths;
mod pins;
mod print;
mod provider_block;
mod references;
mod successors;
mod walker;
