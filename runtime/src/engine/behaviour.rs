//! The one trait behind which every feature stands, whether it is the runtime's or a provider's own.

use std::sync::Arc;

use async_trait::async_trait;
use tfsmith_model::{Attribute, Resource, Value};

use super::context::{
    Apply, Comparison, DataReading, Decision, Edit, Field, Likeness, Plan, Private, Reading, Refusal, Stage,
    UpdateNews, Watch,
};
use super::write::Recovery;
use crate::http::{ApiError, Request, Signature, Signer, Unsigned};
use crate::session::Session;
use crate::{Diagnostic, Result};

/// A feature. Each method is a step of a [pipeline](super), and does nothing unless it is implemented. Where a
/// method gets something to amend, it has the last word over the behaviours before it.
#[allow(unused_variables)]
#[async_trait]
pub trait Behaviour: Send + Sync {
    /// Whether the engine calls it for this resource or action.
    fn applies_to(&self, resource: &Resource) -> bool {
        true
    }

    /// Checks the provider's settings, once, before anything is read.
    async fn configure(&self, session: &Session) -> Result<()> {
        Ok(())
    }

    /// Checks a configuration without the API.
    fn validate(&self, resource: &'static Resource, config: &Value) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Brings private state that was just loaded up to date, before any pipeline uses it.
    fn recall(&self, resource: &'static Resource, state: &Value, private: &mut Private) {}

    /// With `auth: signed`, the headers that sign a request of any type, or why there can be none.
    fn sign(&self, request: &Unsigned) -> Option<Signature> {
        None
    }

    // Reading.

    /// Settles what an earlier run left open, before the object is refreshed, and may give a warning. If `state`
    /// becomes null, there is no object.
    async fn resume(
        &self,
        session: &Session,
        resource: &'static Resource,
        state: &mut Value,
        private: &mut Private,
    ) -> Result<Option<Diagnostic>> {
        Ok(None)
    }

    /// Completes the keys in `state`, before the object is refreshed or deleted.
    async fn identify(
        &self,
        session: &Session,
        resource: &'static Resource,
        state: &mut Value,
    ) -> Result<()> {
        Ok(())
    }

    /// Whether an object that is gone stays in state all the same.
    async fn outlives(&self, session: &Session, resource: &'static Resource, state: &Value) -> Result<bool> {
        Ok(false)
    }

    /// Whether what a list leaves out of this object is as `prior` has it, so that a refresh needs no read of its own.
    /// It is asked before the list is read, and again with the `listed` object.
    fn trusts_list(&self, session: &Session, prior: &Value, listed: Option<&Value>) -> bool {
        false
    }

    /// Adds what other requests know to `reading.object`.
    async fn supplement(&self, reading: &mut Reading) {}

    /// Amends `reading.state`.
    fn observe(&self, reading: &mut Reading) {}

    /// [`observe`](Self::observe) for the refresh of an imperative resource. It has no object, so `reading.state`
    /// starts as the prior state.
    fn observe_call(&self, reading: &mut Reading) {}

    /// [`supplement`](Self::supplement) for any data source.
    async fn supplement_data(&self, reading: &mut DataReading) {}

    /// [`observe`](Self::observe) for any data source.
    async fn observe_data(&self, reading: &mut DataReading) -> Result<()> {
        Ok(())
    }

    // Planning.

    /// Amends `plan.config` or `plan.private` before anything is decided. The apply gets both.
    async fn prepare(&self, plan: &mut Plan) -> Result<()> {
        Ok(())
    }

    /// Amends the decision for one attribute of an existing object. It runs for the plan and again for the apply.
    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {}

    /// Amends `plan.intent` by what the API or other resources' plans say.
    async fn amend_plan(&self, plan: &mut Plan) {}

    /// Refuses the finished plan, or warns of what Terraform's own display doesn't show.
    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        Vec::new()
    }

    // Applying.

    /// Runs before any write.
    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        Ok(())
    }

    /// Moves an edit to another of an update's calls.
    fn stage(&self, edit: &Edit, stage: &mut Stage) {}

    /// Amends what an update says about one attribute.
    async fn encode(&self, apply: &Apply, field: &mut Field) -> Result<()> {
        Ok(())
    }

    /// Amends a create, an update or a delete just before it is sent.
    fn amend_request(&self, apply: &Apply, request: &mut Request) {}

    /// Notes how an update call with these edits stands, so that state is true if a later step fails.
    fn track_update(&self, apply: &mut Apply, edits: &[Edit], news: UpdateNews) {}

    /// Amends how an object differs from a create whose answer was lost. One that differs in nothing is adopted.
    async fn tell_apart(&self, likeness: &mut Likeness) {}

    /// Asks for another try, adds advice, or fails with an error of its own.
    async fn meet_refusal(&self, apply: &mut Apply, refusal: &mut Refusal) -> Result<()> {
        Ok(())
    }

    /// Takes from the whole answer to a create, an update or an action what its object doesn't hold.
    fn read_answer(&self, apply: &mut Apply, body: &Value) {}

    /// Asks for more edits, in view of the attributes that were `observed` after the main update.
    fn review_update(&self, apply: &mut Apply, observed: &Value) -> Vec<Edit> {
        Vec::new()
    }

    /// Makes further writes, after the create or the main update and before the wait. `object` is the latest known.
    async fn follow_up(&self, apply: &mut Apply, object: &mut Value) -> Result<()> {
        Ok(())
    }

    /// Finds out what became of an imperative call that failed for the `tries`-th time. `None` fails the apply.
    async fn recover_call(
        &self,
        apply: &mut Apply,
        error: &ApiError,
        tries: u32,
    ) -> Result<Option<Recovery>> {
        Ok(None)
    }

    /// Takes part in the wait after a write. `answer` is the latest that is known of the object, or null.
    fn watch(&self, apply: &Apply, answer: &Value) -> Option<Box<dyn Watch>> {
        None
    }

    /// Makes the last writes, and amends the attributes that were `observed` after all others.
    async fn finish(&self, apply: &mut Apply, observed: &mut Value) -> Result<()> {
        Ok(())
    }

    /// Records in `private` that the whole of `apply.config` holds now.
    fn remember(&self, apply: &Apply, private: &mut Private) {}
}

/// The behaviours that apply to one resource, in order.
pub type Chain = [&'static dyn Behaviour];

/// All of a provider's behaviours, in order.
pub struct Behaviours(pub Vec<&'static dyn Behaviour>);

impl Behaviours {
    pub fn all(&self) -> &Chain {
        &self.0
    }

    /// Asks each in turn, until one signs.
    pub fn signer(&self) -> Signer {
        let behaviours = self.0.clone();
        Arc::new(move |request| {
            let unsigned = || Err("none of the provider's behaviours implements `sign`.".to_owned());
            behaviours.iter().find_map(|behaviour| behaviour.sign(request)).unwrap_or_else(unsigned)
        })
    }

    pub fn of(&self, resource: &Resource) -> Vec<&'static dyn Behaviour> {
        self.0.iter().copied().filter(|behaviour| behaviour.applies_to(resource)).collect()
    }
}
