//! Resolves the entries of a type's `operations`.

use tfsmith_model::{Returns, child_pointer};

use super::context::Context;
use super::needs::Role;
use super::operations::Usage;
use crate::overrides::{self, At, Text};

pub struct Roles<'a> {
    context: &'a Context,
    envelope: Option<Text>,
    is_envelope_used: bool,
    are_all_found: bool,
}

impl<'a> Roles<'a> {
    pub fn new<T>(context: &'a Context, operations: &At<T>, shared: &overrides::Shared) -> Self {
        Self {
            context,
            envelope: shared.envelope,
            is_envelope_used: false,
            are_all_found: !operations.is_flawed,
        }
    }

    pub fn resolve(&mut self, role: Role, call: Option<&'static At<overrides::Call>>) -> Option<Usage> {
        let envelope = self.envelope.map(|name| name.value);
        let usage = self.context.usage(call?, role, envelope);
        self.are_all_found &= usage.is_some();
        self.is_envelope_used |=
            usage.as_ref().zip(envelope).is_some_and(|(usage, name)| unwraps(usage, name));
        usage
    }

    /// `None` if an operation was not found, after which more errors would only be echoes.
    pub fn finish(self) -> Option<()> {
        if let Some(envelope) = self.envelope
            && self.are_all_found
            && !self.is_envelope_used
        {
            let message = format!("no request or answer is wrapped in `{}`", envelope.value);
            envelope.place.error(message, "correct `envelope`, or remove it");
        }
        self.are_all_found.then_some(())
    }
}

fn unwraps(usage: &Usage, envelope: &str) -> bool {
    let inside = format!("{}/", child_pointer("/body", envelope));
    let mut places = usage.request.fields.values().flat_map(|field| &field.places);
    matches!(usage.call.returns, Returns::Inside(_)) || places.any(|place| place.starts_with(&inside))
}
