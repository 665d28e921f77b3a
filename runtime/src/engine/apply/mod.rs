//! Carries out a plan. `state` is true after every step, so whatever goes wrong, it is what Terraform stores.

mod create;
mod delete;
mod rescue;
mod update;
mod wait;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tfsmith_model::{Resource, TIMEOUTS, Value, parse_duration};
use tokio::time::Instant;

use super::equivalence::equivalent;
use super::private::Private;
use super::{observe, remote, sides};
use crate::http::{ApiError, Patience};
use crate::session::Session;
use crate::{Diagnostic, HookCall, Result};

/// The bound on an operation of a resource that has no `timeouts`.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5 * 60);

pub struct Apply {
    pub state: Value,
    pub private: Private,
    pub diagnostics: Vec<Diagnostic>,
    session: Arc<Session>,
    resource: &'static Resource,
    planned: Value,
    config: Value,
    /// The member of `timeouts` that applies: "create", "update", "delete", or for an action "invoke".
    verb: &'static str,
    timeout: Duration,
    deadline: Instant,
    progress: Box<dyn Fn(String) + Send + Sync>,
}

impl Apply {
    pub fn new(
        session: Arc<Session>,
        resource: &'static Resource,
        prior: Value,
        planned: Value,
        config: Value,
        private: Private,
    ) -> Self {
        let (verb, settings) = match (&prior, &planned) {
            (_, Value::Null) => ("delete", &prior),
            _ if session.provider.action(resource.schema.name).is_some() => ("invoke", &planned),
            (Value::Null, _) => ("create", &planned),
            _ => ("update", &planned),
        };
        let timeouts =
            resource.schema.attribute(TIMEOUTS).map_or(&[][..], |timeouts| timeouts.kind.members());
        let default = timeouts.iter().find(|member| member.name == verb).and_then(|member| member.default);
        let given =
            [settings[TIMEOUTS][verb].clone(), default.map(|default| default.value()).unwrap_or_default()];
        let timeout = given.iter().find_map(|text| parse_duration(text.as_str()?)).unwrap_or(DEFAULT_TIMEOUT);
        let (deadline, diagnostics, progress) = (Instant::now() + timeout, Vec::new(), Box::new(drop));
        Self {
            state: prior,
            private,
            diagnostics,
            session,
            resource,
            planned,
            config,
            verb,
            timeout,
            deadline,
            progress,
        }
    }

    pub fn reporting(self, progress: impl Fn(String) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    pub async fn run(mut self) -> Self {
        let steps = async {
            match self.verb {
                "delete" => self.delete().await,
                "update" => self.update().await,
                _ => self.create().await,
            }
        };
        // A panic that reached gRPC would make Terraform forget an object that exists.
        let outcome = AssertUnwindSafe(steps).catch_unwind().await.unwrap_or_else(|_| {
            Err(self.error(
                "The provider hit a bug of its own; TF_LOG=error shows where. What it had done is in state.",
            ))
        });
        self.diagnostics.extend(outcome.err());
        self
    }

    fn error(&self, detail: impl Into<String>) -> Diagnostic {
        Diagnostic::error(format!("Could not {} {}", self.shown_verb(), self.resource.schema.name), detail)
    }

    fn failed(&self, error: ApiError) -> Diagnostic {
        error.diagnostic(self.shown_verb(), &self.resource.schema, &self.config)
    }

    fn shown_verb(&self) -> &'static str {
        if self.resource.is_imperative() { "run" } else { self.verb }
    }

    /// Sleeps before another try, or says why there can be none.
    async fn pause(&self, tries: u32, waiting_for: &str) -> Result<()> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            let has_setting = self.resource.schema.attribute(TIMEOUTS).is_some();
            let advice = if has_setting {
                format!(" `{TIMEOUTS}.{}` sets this limit.", self.verb)
            } else {
                String::new()
            };
            return Err(self.error(format!("Timed out after {:?}.{advice}", self.timeout)).and(waiting_for));
        }
        self.session.stop.sleep(remote::poll_interval(tries).min(left)).await;
        if self.session.stop.is_requested() {
            return Err(self.error("Terraform was interrupted.").and(waiting_for));
        }
        Ok(())
    }

    async fn fetch(&self) -> Result<Value> {
        let object = remote::fetch_or_confirm_gone(&self.session, self.resource, &self.state).await;
        object.map_err(|error| self.failed(error))?.ok_or_else(|| self.error("The object no longer exists."))
    }

    /// After a failure, stores what the object now has, if the API can still say.
    async fn take_stock(&mut self) {
        if self.resource.is_imperative() || self.session.stop.is_requested() {
            return;
        }
        if let Ok(Some(object)) =
            remote::fetch(&self.session, self.resource, &self.state, Patience::Brief).await
        {
            let (session, found) = (&self.session, &mut Vec::new());
            self.state =
                sides::complete_state(session, self.resource, object, &self.state, &mut self.private, found)
                    .await;
        }
    }

    /// Runs the hooks, and stores the plan with its unknowns filled in from `object`.
    async fn finish(&mut self, object: Value) -> Result<()> {
        let schema = &self.resource.schema;
        let mut private = self.private.applied(schema, &self.config);
        let mut known = observe::settle(schema.attributes, &self.planned, &self.state);
        for attribute in schema.attributes.iter().filter(|attribute| attribute.hook.is_some()) {
            known.set(attribute.name, self.state[attribute.name].clone());
        }
        let found = &mut self.diagnostics;
        let mut observed =
            sides::complete_state(&self.session, self.resource, object, &known, &mut private, found).await;
        for attribute in schema.attributes {
            let wanted = &self.config[attribute.name];
            if let Some(hook) = attribute.hook
                && !wanted.is_null()
                && !equivalent(attribute, wanted, &observed[attribute.name])
            {
                observed.set(attribute.name, wanted.clone());
                observed = HookCall::run(&self.session, schema, hook, observed)
                    .await
                    .map_err(|it| it.on(attribute.name))?;
            }
        }
        self.state = observe::settle(schema.attributes, &self.planned, &observed);
        self.private = private;
        Ok(())
    }
}
