//! Deletes an object. It leaves state only once the API has deleted it, or has shown that it is gone.

use tfsmith_model::{Call, Value};

use super::Apply;
use crate::engine::{remote, upgrade};
use crate::http::{ApiError, Request};
use crate::{Diagnostic, Result};

/// How often a delete may answer "not found" while a read still finds the object.
const NOT_FOUND_TRIES: u32 = 3;

impl Apply {
    pub(super) async fn delete(&mut self) -> Result<()> {
        if let Some(call) = self.resource.delete.filter(|call| call.when.holds(&self.state)) {
            let state = upgrade::identify(&self.session, self.resource, &self.state).await?;
            // Terraform doesn't say which resource a failed delete is about.
            let kept = format!("{} stays in state.", remote::describe(self.resource, &state));
            self.send_delete(&call, &state).await.map_err(|error| error.and(kept))?;
        }
        self.state = Value::Null;
        Ok(())
    }

    async fn send_delete(&self, call: &Call, state: &Value) -> Result<()> {
        let (session, resource) = (&self.session, self.resource);
        let mut not_found = 0;
        for tries in 0.. {
            let Err(error) = session.send(&Request::for_call(call, state)).await else { break };
            if error.is_not_found() || error.may_have_happened() {
                not_found += 1;
                match remote::fetch_or_confirm_gone(session, resource, state).await {
                    Ok(None) => break,
                    Ok(Some(_)) if error.is_not_found() && not_found < NOT_FOUND_TRIES => {}
                    // The client has already repeated whatever a server error allows it to.
                    Ok(Some(_)) => return Err(self.failed(error)),
                    Err(check) => {
                        return Err(self
                            .failed(error)
                            .and(format!("It may be gone, but the check failed. {check}")));
                    }
                }
            } else if !error.status().is_some_and(|status| resource.delete_retries.contains(&status)) {
                return Err(advise(&error, self.failed(error.clone())));
            }
            self.pause(tries, &error.to_string()).await.map_err(|timeout| advise(&error, timeout))?;
        }
        Ok(())
    }
}

/// Terraform deletes an object before it updates those that refer to it, which is the usual cause of a refusal.
fn advise(error: &ApiError, diagnostic: Diagnostic) -> Diagnostic {
    match error.status() {
        Some(400 | 409) => diagnostic.and(
            "If another resource still uses it, apply that resource's change first, or set `create_before_destroy` \
             in this one's `lifecycle`.",
        ),
        _ => diagnostic,
    }
}
