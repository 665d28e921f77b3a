//! Hand-written functions that the overrides name.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tfsmith_model::{Operation, Schema, Value};

use crate::Result;
use crate::http::Request;
use crate::session::Session;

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
}

impl HookCall {
    pub(crate) async fn run(
        session: &Arc<Session>,
        schema: &'static Schema,
        name: &str,
        attributes: Value,
    ) -> Result<Value> {
        let Some((_, hook)) = session.hooks.iter().find(|(hook, _)| *hook == name) else {
            return Err(crate::Diagnostic::error("Missing hook", format!("The provider has no `{name}`.")));
        };
        hook.0(Self { attributes, session: session.clone(), schema }).await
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
