//! Makes the call of an action, or of a resource that stands for one.

use async_trait::async_trait;
use tfsmith_model::{Call, Value};

use super::behaviour::Chain;
use super::context::Apply;
use super::write::{self, Write};
use super::{observe, request, wait};
use crate::Result;
use crate::http::Request;
use crate::mapping::{from_api, to_api};

pub async fn invoke(chain: &Chain, apply: &mut Apply) -> Result<()> {
    let object = write::perform(apply, &mut Invocation { chain, call: &apply.resource.create }).await?;
    observe::finish(chain, apply, object).await
}

struct Invocation<'a> {
    chain: &'a Chain,
    call: &'static Call,
}

#[async_trait]
impl Write for Invocation<'_> {
    fn call(&self) -> &Call {
        self.call
    }

    fn request(&mut self, apply: &mut Apply) -> Request {
        apply.report(format!("Calling {}", self.call.operation.name));
        let request = to_api::request(self.call, apply.resource.schema.attributes, &apply.planned);
        request::amended(self.chain, apply, request)
    }

    async fn await_outcome(&mut self, apply: &mut Apply, object: Value) -> Result<Value> {
        let answered = from_api::attributes(apply.resource.schema.attributes, &object, &apply.planned);
        apply.state = apply.planned_with(&answered);
        apply.private = observe::applied(self.chain, apply);
        apply.report("The API accepted the call");
        wait::until_ready(self.chain, apply, object).await
    }
}
