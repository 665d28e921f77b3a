//! A job that an earlier run left running, after Ctrl-C or a timeout, is waited for before anything else.

use async_trait::async_trait;
use tfsmith_model::{Mode, Resource, Value};
use tokio::time::Instant;

use crate::engine::job::{self, Ending, UNFINISHED};
use crate::engine::{Apply, Behaviour, Change, Plan, Private, Slot, Step, Verb, timeout};
use crate::mapping::keys;
use crate::session::Session;
use crate::{Diagnostic, Result, words};

/// The job that was to make the object failed after its apply had ended, so Terraform could not taint it.
const HALF_MADE: Slot<bool> = Slot::named("half_made");

pub struct InterruptedJob;

#[async_trait]
impl Behaviour for InterruptedJob {
    async fn resume(
        &self,
        session: &Session,
        resource: &'static Resource,
        state: &mut Value,
        private: &mut Private,
    ) -> Result<Option<Diagnostic>> {
        let unfinished = private.get(&UNFINISHED);
        if unfinished.jobs.is_empty() {
            return Ok(None);
        }
        let summary = format!("An earlier job on {} did not succeed", words::describe(resource, state));
        let verb = if unfinished.is_create { Verb::Create } else { Verb::Update };
        let deadline = Instant::now() + timeout(resource, verb, state);
        // By now the API may well have forgotten it.
        private.edit(&UNFINISHED, |unfinished| unfinished.is_seen = true);
        let ending = job::follow(session, resource, state, private, deadline).await;
        match ending.map_err(|error| error.diagnostic("read", &resource.schema, state))? {
            Ending::Succeeded => Ok(None),
            Ending::Failed(why) => {
                private.set(&HALF_MADE, unfinished.is_create);
                Ok(Some(Diagnostic::warning(summary, why)))
            }
            Ending::StillRunning(status)
                if session.stop.is_requested() || !keys::are_complete(resource, state) =>
            {
                Err(Diagnostic::error(summary, status))
            }
            // A job that never ends must not stand in the way of a destroy.
            Ending::StillRunning(_) => {
                private.set(&UNFINISHED, Default::default());
                Ok(Some(Diagnostic::warning(summary, "It is still running, and is no longer waited for.")))
            }
        }
    }

    /// Terraform replaces only for an attribute that changes, so a computed one is made unknown.
    async fn amend_plan(&self, plan: &mut Plan) {
        let mut computed = plan.resource.schema.attributes.iter().filter(|it| it.mode == Mode::Computed);
        if plan.verb == Verb::Update
            && plan.private.get(&HALF_MADE)
            && let Some(attribute) = computed.next()
        {
            plan.intent.state.set(attribute.name, Value::Unknown);
            plan.intent.changes.push(Change { attribute, step: Step::Replace });
        }
    }

    /// With `-refresh=false`, or a saved plan, no refresh has waited.
    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        let warning =
            self.resume(&apply.session, apply.resource, &mut apply.state, &mut apply.private).await?;
        apply.diagnostics.extend(warning);
        Ok(())
    }
}
