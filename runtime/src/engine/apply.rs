//! Carries out a plan.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use tfsmith_model::Mode;

use super::behaviour::Chain;
use super::context::{Apply, Verb};
use super::{create, delete, invoke, update};
use crate::Result;

/// Leaves in `apply` the state to store, and every diagnostic.
pub async fn run(chain: &Chain, apply: &mut Apply) {
    // A panic that reached gRPC would make Terraform forget an object that exists.
    let outcome = AssertUnwindSafe(steps(chain, apply)).catch_unwind().await.unwrap_or_else(|_| {
        Err(apply.error(
            "The provider hit a bug of its own; TF_LOG=error shows where. What it had done is in state.",
        ))
    });
    apply.diagnostics.extend(outcome.err());
    // Terraform takes any change to private state for drift, so the next refresh must find nothing to tidy.
    if !apply.state.is_null() {
        chain.iter().for_each(|behaviour| behaviour.recall(apply.resource, &apply.state, &mut apply.private));
    }
}

async fn steps(chain: &Chain, apply: &mut Apply) -> Result<()> {
    restore_planned_config(apply);
    for behaviour in chain {
        behaviour.begin(apply).await?;
    }
    match apply.verb {
        Verb::Create if !apply.resource.is_imperative() => create::create(chain, apply).await,
        Verb::Create | Verb::Invoke => invoke::invoke(chain, apply).await,
        Verb::Update => update::update(chain, apply).await,
        Verb::Delete => delete::delete(chain, apply).await,
    }
}

/// With `ignore_changes = [size]`, Terraform plans the size that the object has, but applies the written one.
fn restore_planned_config(apply: &mut Apply) {
    apply.private.planned_for = None;
    let planned = std::mem::take(&mut apply.private.planned_config);
    if planned.is_null() {
        return;
    }
    for attribute in apply.resource.schema.attributes {
        let (name, value) = (attribute.name, &planned[attribute.name]);
        let is_given_secret = attribute.mode == Mode::WriteOnly && !value.is_null();
        // Terraform also copies an ignored value that nobody wrote, which must not count as configured.
        let is_only_copied = apply.written[name].is_null()
            && !apply.private.was_configured(name)
            && *value == apply.prior[name];
        if !is_given_secret && !is_only_copied {
            apply.config.set(name, value.clone());
        }
    }
}
