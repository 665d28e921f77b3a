//! Runs the real Terraform and OpenTofu programs against a local provider binary, offline.
//!
//! ```text
//! let plugin = Plugin::new("acme/widgets", "1.0.0", env!("CARGO_BIN_EXE_terraform-provider-widgets"));
//! let project = Project::builder(plugin).env("WIDGETS_URL", url).build();
//!
//! project.config(r#"resource "widgets_gear" "a" { teeth = 12 }"#);
//! assert_eq!(project.plan().action("widgets_gear.a"), Action::Create);
//! project.apply();
//! project.plan().assert_empty();
//! assert_eq!(project.state().resource("widgets_gear.a")["teeth"], 12);
//!
//! project.config(r#"resource "widgets_gear" "a" { teeth = -1 }"#);
//! assert_eq!(project.try_plan().error("at least 1").attribute.as_deref(), Some("teeth"));
//! ```
//!
//! A command such as [`Project::apply`] panics with Terraform's output unless it succeeds, and its `try_`
//! twin returns the [`Run`] whatever happened.

mod authored;
mod plan;
mod project;
mod proxy;
mod running;

pub use authored::Authored;
pub use plan::Plan;
pub use project::{Builder, Project};
pub use proxy::{Exchange, Proxy};
pub use running::Running;
pub use tfsmith_terraform::{
    Action, Cli, Diagnostic, Feature, Installation, Plugin, Product, Run, Severity, State, Version,
    tools as install,
};
