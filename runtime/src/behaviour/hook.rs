//! Hand-written functions that the overrides name.

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tfsmith_model::{Attribute, Operation, Resource, Schema, Value};

use crate::engine::{Apply, Behaviour, Comparison, DataReading, Decision, Verb};
use crate::http::Request;
use crate::mapping::equivalence::equivalent;
use crate::session::Session;
use crate::{Diagnostic, Result, words};

/// Hooks by name. Generated code builds it from a struct, so a missing hook is a compile error.
pub type HookTable = Vec<(&'static str, Hook)>;

/// An `async fn(HookCall) -> Result<Value>` that returns the attributes as they now are.
pub struct Hook(Box<dyn Fn(HookCall) -> BoxFuture<'static, Result<Value>> + Send + Sync>);

impl Hook {
    pub fn new<F: Future<Output = Result<Value>> + Send + 'static>(function: fn(HookCall) -> F) -> Self {
        Self(Box::new(move |call| Box::pin(function(call))))
    }
}

pub struct HookCall {
    /// For a data source, what was read. For a resource, its state with the value to write.
    pub attributes: Value,
    session: Arc<Session>,
    schema: &'static Schema,
    warnings: Arc<Mutex<Vec<Diagnostic>>>,
}

impl HookCall {
    fn new(session: &Arc<Session>, schema: &'static Schema, attributes: Value) -> Self {
        Self { attributes, session: session.clone(), schema, warnings: Arc::default() }
    }

    /// Shows a warning, however the hook ends.
    pub fn warn(&self, warning: Diagnostic) {
        self.warnings.lock().push(warning);
    }

    /// Calls an operation. Each input is a pointer into the request, from the operation's generated module.
    pub async fn send<const N: usize>(
        &self,
        operation: &'static Operation,
        inputs: [(&str, Value); N],
    ) -> Result<Value> {
        let mut request = Request::new(operation);
        for (pointer, value) in inputs {
            request.parts.put(pointer, value);
        }
        if !operation.is_read() {
            request.keep_secret(&request.parts.clone());
        }
        let answer = self.session.send(&request).await;
        answer.map_err(|error| error.diagnostic("complete", self.schema, &self.attributes))
    }
}

pub struct Hooks(pub HookTable);

impl Hooks {
    async fn run(&self, name: &str, call: HookCall, found: &mut Vec<Diagnostic>) -> Result<Value> {
        let warnings = call.warnings.clone();
        let outcome = match self.0.iter().find(|(hook, _)| *hook == name) {
            Some((_, hook)) => hook.0(call).await,
            None => Err(Diagnostic::error("Missing hook", format!("The provider has no `{name}`."))),
        };
        found.append(&mut warnings.lock());
        outcome
    }
}

#[async_trait]
impl Behaviour for Hooks {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.attributes.iter().any(|attribute| attribute.hook.is_some())
    }

    async fn observe_data(&self, reading: &mut DataReading) -> Result<()> {
        if let Some(hook) = reading.source.hook {
            let attributes = std::mem::take(&mut reading.state);
            let call = HookCall::new(reading.session, &reading.source.schema, attributes);
            reading.state = self.run(hook, call, reading.found).await?;
        }
        Ok(())
    }

    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        if attribute.hook.is_some()
            && let Some(wanted) = comparison.new_value(attribute)
        {
            decision.step = Some(comparison.step_to(attribute, wanted));
        }
    }

    async fn finish(&self, apply: &mut Apply, observed: &mut Value) -> Result<()> {
        let schema = &apply.resource.schema;
        for attribute in schema.attributes {
            let wanted = &apply.config[attribute.name];
            if let Some(hook) = attribute.hook
                && !wanted.is_null()
                && !equivalent(attribute, wanted, &apply.state[attribute.name])
            {
                observed.set(attribute.name, wanted.clone());
                let call = HookCall::new(&apply.session, schema, observed.clone());
                match self.run(hook, call, &mut apply.diagnostics).await {
                    Ok(written) => *observed = written,
                    // An error would taint the new object, and replacing it would not help.
                    Err(error) if apply.verb == Verb::Create => {
                        let object = words::describe(apply.resource, observed);
                        let summary = format!("{object} was created without its `{}`", attribute.name);
                        let warning =
                            Diagnostic::warning(summary, error.detail).and("The next apply tries again.");
                        apply.diagnostics.push(warning.on(attribute.name));
                    }
                    Err(error) => return Err(error.on(attribute.name)),
                }
            }
        }
        Ok(())
    }
}
