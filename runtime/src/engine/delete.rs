//! Deletes an object. It leaves state only once the API has deleted it, or has shown that it is gone.

use async_trait::async_trait;
use tfsmith_model::{Call, Value};

use super::behaviour::Chain;
use super::context::Apply;
use super::request::{self, Refusals};
use super::write::{self, Recovery, Write};
use crate::http::{Answer, ApiError, Request};
use crate::{Result, remote, words};

/// How often a delete may answer "not found" while a read still finds the object.
const NOT_FOUND_TRIES: u32 = 3;

pub async fn delete(chain: &Chain, apply: &mut Apply) -> Result<()> {
    if let Some(call) =
        apply.resource.delete.as_ref().filter(|call| !apply.state.is_null() && call.when.holds(&apply.state))
    {
        let mut identified = apply.state.clone();
        for behaviour in chain {
            behaviour.identify(&apply.session, apply.resource, &mut identified).await?;
        }
        // Terraform doesn't say which resource a failed delete is about.
        let kept = format!("{} stays in state.", words::describe(apply.resource, &identified));
        let (refusals, goes_on) = (Refusals::default(), apply.resource.awaits_delete);
        let mut deletion = Deletion { chain, call, identified, refusals, tries: 0, not_found: 0, goes_on };
        write::perform(apply, &mut deletion).await.map_err(|error| error.and(kept))?;
    }
    apply.state = Value::Null;
    Ok(())
}

struct Deletion<'a> {
    chain: &'a Chain,
    call: &'static Call,
    /// The state, with its keys complete.
    identified: Value,
    refusals: Refusals,
    tries: u32,
    not_found: u32,
    /// Whether the object may outlast the answer.
    goes_on: bool,
}

impl Deletion<'_> {
    async fn is_gone(&self, apply: &Apply, error: &ApiError) -> Result<bool> {
        match remote::fetch_or_confirm_gone(&apply.session, apply.resource, &self.identified).await {
            Ok(object) => Ok(object.is_none()),
            Err(check) => {
                Err(apply.failed(error).and(format!("It may be gone, but the check failed. {check}")))
            }
        }
    }

    async fn try_again(&mut self, apply: &Apply, error: &ApiError) -> Result<Recovery> {
        apply.pause(self.tries, &error.to_string()).await?;
        self.tries += 1;
        Ok(Recovery::SendAgain)
    }
}

#[async_trait]
impl Write for Deletion<'_> {
    fn call(&self) -> &Call {
        self.call
    }

    fn request(&mut self, apply: &mut Apply) -> Request {
        request::amended(self.chain, apply, Request::for_call(self.call, &self.identified))
    }

    fn accept(&mut self, _apply: &mut Apply, answer: Answer) -> Result<Value, ApiError> {
        self.goes_on |= answer.is_only_accepted();
        Ok(Value::Null)
    }

    /// Until the object is gone, its name is taken and its parent can't be deleted.
    async fn await_outcome(&mut self, apply: &mut Apply, _object: Value) -> Result<Value> {
        let can_be_watched = !apply.resource.is_imperative() && !apply.resource.is_singleton();
        if !self.goes_on || !can_be_watched {
            return Ok(Value::Null);
        }
        for polls in 0.. {
            match remote::fetch_or_confirm_gone(&apply.session, apply.resource, &self.identified).await {
                Ok(None) => break,
                Err(error) if !error.is_transient() => return Err(apply.failed(&error)),
                _ => apply.pause(polls, "The API accepted the delete, and still shows the object.").await?,
            }
        }
        Ok(Value::Null)
    }

    async fn rescue(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        // The client has already repeated whatever a server error allows it to.
        if self.is_gone(apply, &error).await? {
            Ok(Recovery::Done(Value::Null))
        } else if error.status().is_some_and(|status| apply.resource.delete_retries.contains(&status)) {
            // An earlier attempt was in doubt, and the object is still there.
            self.try_again(apply, &error).await
        } else {
            Err(apply.failed(&error))
        }
    }

    async fn meet_refusal(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        if error.is_not_found() {
            self.not_found += 1;
            return match self.is_gone(apply, &error).await? {
                true => Ok(Recovery::Done(Value::Null)),
                false if self.not_found < NOT_FOUND_TRIES => self.try_again(apply, &error).await,
                false => Err(apply.failed(&error)),
            };
        }
        let will_pass = error.status().is_some_and(|status| apply.resource.delete_retries.contains(&status));
        let refusal = self.refusals.meet(self.chain, apply, error).await?;
        let outcome = if will_pass || refusal.should_retry {
            self.try_again(apply, &refusal.error).await
        } else {
            Err(apply.failed(&refusal.error))
        };
        outcome.map_err(|error| refusal.advise(error))
    }
}
