//! Rewrites Terraform configurations that were written for an earlier release of a provider.
//!
//! All that it knows of the provider is the history in the provider's model. Each folder uses only those
//! before it: `syntax` reads and edits HCL, `project` finds modules and state, `analysis` works out what
//! they mean, and `rewrite` edits the text by spans, so the rest stays as it is.

mod advice;
mod analysis;
mod command;
mod migration;
mod notice;
mod output;
mod program;
mod project;
mod rewrite;
mod syntax;

pub use analysis::catalog::ReadDataSource;
pub use command::Command;
pub use migration::{Migration, Options, plan, plan_text};
pub use notice::{Level, Notice};
pub use output::Change;
