//! What a document's names and descriptions show, where its structure is silent.
//!
//! `scaffold` writes these findings into drafts, and `generate` holds hand-written overrides to the same ones.

pub mod key;
pub mod secret;
