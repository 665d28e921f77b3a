//! What a plan would do to each resource.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

use crate::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NoOp,
    Create,
    Read,
    Update,
    Replace,
    Delete,
    /// Only the address changes. A move that also changes the object is an update or a replacement.
    Move,
    /// An import that leaves the object as it is.
    Import,
    /// The object leaves the state and lives on.
    Forget,
}

impl Action {
    /// Every address that something happens to, in the output of `plan -json`.
    pub fn planned(plan: &Run) -> Result<BTreeMap<String, Self>> {
        let mut actions = BTreeMap::new();
        for event in plan.events("planned_change") {
            let action = match event["change"]["action"].as_str() {
                Some("noop") => continue,
                Some("create") => Self::Create,
                // OpenTofu plans to open an ephemeral resource, each time.
                Some("read" | "open") => Self::Read,
                Some("update") => Self::Update,
                Some("replace") => Self::Replace,
                Some("delete") => Self::Delete,
                Some("move") => Self::Move,
                Some("import") => Self::Import,
                Some("remove" | "forget") => Self::Forget,
                _ => bail!("unknown action in {event}"),
            };
            let address = event["change"]["resource"]["addr"].as_str();
            actions.insert(address.with_context(|| format!("no address in {event}"))?.to_owned(), action);
        }
        Ok(actions)
    }
}
