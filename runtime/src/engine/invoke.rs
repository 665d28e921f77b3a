//! Makes the call of an action, or of a resource that stands for one.

use async_trait::async_trait;
use tfsmith_model::{Call, Value};
use tokio::time::Instant;

use super::behaviour::Chain;
use super::context::{Apply, Verb};
use super::write::{self, Recovery, Write};
use super::{observe, request, wait};
use crate::Result;
use crate::http::{Answer, ApiError, Request};
use crate::mapping::{from_api, to_api};

pub async fn invoke(chain: &Chain, apply: &mut Apply) -> Result<()> {
    let private = apply.private.clone();
    match write::perform(apply, &mut Invocation { chain, call: &apply.resource.create, tries: 0 }).await {
        Ok(object) => observe::finish(chain, apply, object).await,
        Err(error) => {
            // Terraform taints only what it was creating. With its old state, a failed update is planned again too.
            if apply.verb == Verb::Update {
                apply.state = apply.prior.clone();
                apply.private = private;
            }
            Err(error)
        }
    }
}

struct Invocation<'a> {
    chain: &'a Chain,
    call: &'static Call,
    tries: u32,
}

impl Invocation<'_> {
    async fn recover(&mut self, apply: &mut Apply, error: &ApiError) -> Result<Option<Recovery>> {
        self.tries += 1;
        for behaviour in self.chain {
            if let Some(recovery) = behaviour.recover_call(apply, error, self.tries).await? {
                return Ok(Some(recovery));
            }
        }
        Ok(None)
    }
}

#[async_trait]
impl Write for Invocation<'_> {
    fn call(&self) -> &Call {
        self.call
    }

    fn request(&mut self, apply: &mut Apply) -> Request {
        apply.report(format!("Calling {}", self.call.operation.name));
        apply.disrupted_at = Some(Instant::now());
        let request = to_api::request(self.call, apply.resource.schema.attributes, &apply.planned);
        request::amended(self.chain, apply, request)
    }

    fn accept(&mut self, apply: &mut Apply, answer: Answer) -> Result<Value, ApiError> {
        self.chain.iter().for_each(|behaviour| behaviour.read_answer(apply, &answer.body));
        Ok(from_api::object_in(self.call, answer.body))
    }

    async fn rescue(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        let unknown = "The request may have taken effect, so it was not sent again.";
        self.recover(apply, &error).await?.ok_or_else(|| apply.failed(&error).and(unknown))
    }

    async fn meet_refusal(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        self.recover(apply, &error).await?.ok_or_else(|| apply.failed(&error))
    }

    async fn await_outcome(&mut self, apply: &mut Apply, object: Value) -> Result<Value> {
        let answered = from_api::attributes(apply.resource.schema.attributes, &object, &apply.planned);
        apply.state = apply.planned_with(&answered);
        apply.private = observe::applied(self.chain, apply);
        apply.report("The API accepted the call");
        wait::until_ready(self.chain, apply, object).await
    }
}
