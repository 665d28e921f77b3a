//! The one way in which the engine and its behaviours change anything.

use async_trait::async_trait;
use tfsmith_model::{Call, Value};

use super::context::Apply;
use super::job;
use crate::Result;
use crate::http::{Answer, ApiError, Request};
use crate::mapping::from_api;

/// A call that changes something, and what each of its outcomes means.
#[async_trait]
pub trait Write: Send {
    fn call(&self) -> &Call;

    /// The request, which is asked for again before each try.
    fn request(&mut self, apply: &mut Apply) -> Request;

    /// The object in the answer, or null if it holds none.
    fn accept(&mut self, _apply: &mut Apply, answer: Answer) -> Result<Value, ApiError> {
        Ok(from_api::object_in(self.call(), answer.body))
    }

    /// The request left and no clear answer came, so it may have taken effect.
    async fn rescue(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        Err(apply.failed(&error).and("The request may have taken effect, so it was not sent again."))
    }

    /// The request certainly had no effect.
    async fn meet_refusal(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        Err(apply.failed(&error))
    }

    /// Puts what is certain by now into state, before any wait.
    async fn store(&mut self, _apply: &mut Apply, _object: &Value) -> Result<()> {
        Ok(())
    }

    /// Waits until the API shows what has happened, once any job has ended.
    async fn await_outcome(&mut self, _apply: &mut Apply, object: Value) -> Result<Value> {
        Ok(object)
    }
}

pub enum Recovery {
    /// The write is done. It holds the object, or null.
    Done(Value),
    SendAgain,
}

/// Sends, rescues, and awaits any job and the outcome. It gives the latest that is known of the object, or null.
pub async fn perform(apply: &mut Apply, write: &mut dyn Write) -> Result<Value> {
    let mut jobs;
    let mut object = loop {
        let request = write.request(apply);
        let answer = apply.session.call(&request).await;
        jobs =
            answer.as_ref().map(|answer| job::named_in(&apply.session, &request, answer)).unwrap_or_default();
        let recovery = match answer.and_then(|answer| write.accept(apply, answer)) {
            Ok(object) => Recovery::Done(object),
            Err(error) if error.may_have_happened() => write.rescue(apply, error).await?,
            Err(error) => write.meet_refusal(apply, error).await?,
        };
        if let Recovery::Done(object) = recovery {
            break object;
        }
    };
    write.store(apply, &object).await?;
    if !jobs.is_empty() {
        job::await_all(apply, jobs).await?;
        // The answer showed the object as it was before.
        object = Value::Null;
    }
    write.await_outcome(apply, object).await
}
