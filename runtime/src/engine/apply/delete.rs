//! Deletes an object. It leaves state only once the API has deleted it, or has shown that it is gone.

use tfsmith_model::Value;

use super::Apply;
use crate::Result;
use crate::engine::{remote, upgrade};
use crate::http::Request;

/// How often a delete may answer "not found" while a read still finds the object.
const NOT_FOUND_TRIES: u32 = 3;

impl Apply {
    pub(super) async fn delete(&mut self) -> Result<()> {
        let (session, resource) = (&self.session, self.resource);
        if let Some(call) = resource.delete.filter(|call| call.when.holds(&self.state)) {
            let state = upgrade::identify(session, resource, &self.state).await?;
            let mut not_found = 0;
            for tries in 0.. {
                let Err(error) = session.send(&Request::for_call(&call, &state)).await else { break };
                if error.is_not_found() || error.may_have_happened() {
                    let remains = remote::fetch_or_confirm_gone(session, resource, &state).await;
                    if matches!(remains, Ok(None)) {
                        break;
                    }
                    not_found += 1;
                    // The client has already repeated whatever a server error allows it to.
                    if remains.is_err() || !error.is_not_found() || not_found == NOT_FOUND_TRIES {
                        return Err(self.failed(error));
                    }
                } else if !error.status().is_some_and(|status| resource.delete_retries.contains(&status)) {
                    return Err(self.failed(error));
                }
                self.pause(tries, &error.to_string()).await?;
            }
        }
        self.state = Value::Null;
        Ok(())
    }
}
