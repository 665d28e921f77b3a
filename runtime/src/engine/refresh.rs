//! Brings a resource's state up to date.

use tfsmith_model::{Resource, Value};

use super::behaviour::Chain;
use super::context::{Occasion, Private, Reading};
use super::observe;
use crate::remote::{self, listing};
use crate::session::{Command, Purpose, Session};
use crate::{Diagnostic, Result};

/// The current state, or null if the object is gone.
pub async fn refresh(
    chain: &Chain,
    session: &Session,
    resource: &'static Resource,
    prior: &Value,
    private: &mut Private,
    found: &mut Vec<Diagnostic>,
) -> Result<Value> {
    let _question = session.activity.begin();
    let mut prior = prior.clone();
    if prior.is_null() {
        return Ok(prior);
    }
    if resource.is_imperative() {
        let mut reading = Reading::new(session, resource, Occasion::Refresh, Value::Null, &prior, private);
        reading.state = prior.clone();
        chain.iter().for_each(|behaviour| behaviour.observe_call(&mut reading));
        return Ok(reading.state);
    }
    for behaviour in chain {
        found.extend(behaviour.resume(session, resource, &mut prior, private).await?);
        if prior.is_null() {
            return Ok(prior);
        }
        behaviour.identify(session, resource, &mut prior).await?;
    }
    let Some(object) = find(chain, session, resource, &prior, private).await? else {
        for behaviour in chain {
            if behaviour.outlives(session, resource, &prior).await? {
                return Ok(prior);
            }
        }
        return Ok(Value::Null);
    };
    // `plan -refresh-only` would report even this as drift.
    if private.unseen_since.is_some() && Command::current().purpose != Purpose::Other {
        private.unseen_since = None;
    }
    let reading = Reading::new(session, resource, Occasion::Refresh, object, &prior, private);
    Ok(observe::complete_state(chain, reading, found).await)
}

async fn find(
    chain: &Chain,
    session: &Session,
    resource: &Resource,
    prior: &Value,
    private: &Private,
) -> Result<Option<Value>> {
    let serves_all = listing::serves(session, resource);
    let is_enough = |listed: Option<&Value>| {
        serves_all || chain.iter().any(|behaviour| behaviour.trusts_list(session, prior, listed))
    };
    if is_enough(None)
        && let Some(listed) = listing::take(session, resource, prior).await
        && is_enough(Some(&listed))
    {
        return Ok(Some(listed));
    }
    let mut polls = 0;
    loop {
        let fetched = remote::fetch_or_confirm_gone(session, resource, prior).await;
        let object = fetched.map_err(|error| error.diagnostic("read", &resource.schema, prior))?;
        // The list can lag behind a create as well, and dropping the object now would make a second one.
        if object.is_some() || !private.is_brand_new() {
            return Ok(object);
        }
        session.stop.sleep(remote::poll_interval(polls.min(3))).await;
        polls += 1;
    }
}
