//! From an API object to state.

use tfsmith_model::Value;

use super::behaviour::Chain;
use super::context::{Apply, Occasion, Private, Reading};
use crate::Diagnostic;
use crate::http::Patience;
use crate::mapping::from_api;
use crate::remote;

/// The state that the object alone gives.
pub fn state(chain: &Chain, mut reading: Reading) -> Value {
    observe(chain, &mut reading);
    reading.state
}

/// The whole state, with what needs requests of its own.
pub async fn complete_state(chain: &Chain, mut reading: Reading<'_>, found: &mut Vec<Diagnostic>) -> Value {
    for behaviour in chain {
        behaviour.supplement(&mut reading).await;
    }
    observe(chain, &mut reading);
    found.append(&mut reading.found);
    reading.state
}

fn observe(chain: &Chain, reading: &mut Reading) {
    reading.state = from_api::attributes(reading.resource.schema.attributes, &reading.object, reading.prior);
    for attribute in std::mem::take(&mut reading.kept) {
        if reading.prior[attribute.name].is_known() {
            reading.keep_prior(attribute.name);
        }
    }
    for behaviour in chain {
        behaviour.observe(reading);
    }
}

/// The attributes of the answer to a write, in the plan's spelling.
pub fn answer(chain: &Chain, apply: &Apply, object: &Value) -> Value {
    let private = &mut apply.private.clone();
    state(
        chain,
        Reading::new(
            &apply.session,
            apply.resource,
            Occasion::Apply,
            object.clone(),
            &apply.planned,
            private,
        ),
    )
}

/// The private state of an object that has its whole configuration.
pub fn applied(chain: &Chain, apply: &Apply) -> Private {
    let mut private = apply.private.clone();
    let given = apply.config.entries().iter().filter(|(_, value)| !value.is_null());
    private.configured = Some(given.map(|(name, _)| name.clone()).collect());
    private.imported = false;
    for behaviour in chain {
        behaviour.remember(apply, &mut private);
    }
    private
}

/// Ends a create or an update: stores the plan, with its unknowns filled in from `object`.
pub async fn finish(chain: &Chain, apply: &mut Apply, object: Value) -> crate::Result<()> {
    let is_unseen = object.is_null() && !apply.resource.is_imperative();
    let object = if is_unseen { apply.fetch().await? } else { object };
    let mut private = applied(chain, apply);
    let known = apply.planned_with(&apply.state);
    let reading = Reading::new(&apply.session, apply.resource, Occasion::Apply, object, &known, &mut private);
    let mut observed = complete_state(chain, reading, &mut apply.diagnostics).await;
    apply.private = private;
    for behaviour in chain {
        behaviour.finish(apply, &mut observed).await?;
    }
    apply.state = apply.planned_with(&observed);
    Ok(())
}

/// After a failure, stores what the object now has, if the API can still say.
pub async fn take_stock(chain: &Chain, apply: &mut Apply) {
    let Apply { session, resource, state, private, .. } = apply;
    if resource.is_imperative() || session.stop.is_requested() {
        return;
    }
    if let Ok(Some(object)) = remote::fetch(session, resource, state, Patience::Brief).await {
        let reading = Reading::new(session, resource, Occasion::Apply, object, state, private);
        *state = complete_state(chain, reading, &mut Vec::new()).await;
    }
}
