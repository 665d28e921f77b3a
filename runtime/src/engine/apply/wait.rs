//! Brings an object to its wanted run state, and waits until it is really there.

use std::collections::HashMap;

use tfsmith_model::{Transition, Value, Wait, dotted};
use tokio::time::Instant;

use super::Apply;
use crate::Result;
use crate::engine::{listing, remote};
use crate::http::{Pager, Patience, Request};

/// How often a call such as start or stop is tried while the object is not ready for it.
const TRANSITION_TRIES: u32 = 8;
/// How many polls, about 25 s of them, may find nothing before a new object is taken to be gone.
const NOT_FOUND_POLLS: u32 = 8;
/// From this many waits on one type, one list is cheaper than a read each.
const CROWD: usize = 3;

/// The first page of the list, which holds the newest objects. Each wait in progress holds a reference.
#[derive(Default)]
struct Glance(tokio::sync::Mutex<Option<(Instant, HashMap<String, Value>)>>);

impl Apply {
    /// `object` is the latest that is known, or null.
    pub(super) async fn settle(&self, mut object: Value) -> Result<Value> {
        if object.is_null() && !self.resource.is_imperative() {
            object = self.wait(&Wait::BLANK, object).await?;
        }
        for tries in 1.. {
            let Some(transition) = self.transition(&object) else { break };
            let error = match self.session.send(&Request::for_call(&transition.call, &self.state)).await {
                Ok(answer) => {
                    object = remote::unwrap(&transition.call, answer);
                    break;
                }
                Err(error) => error,
            };
            // The status shows whether it arrived, so trying again is safe.
            if tries == TRANSITION_TRIES
                || !(error.may_have_happened() || matches!(error.status(), Some(404 | 409)))
            {
                return Err(self.failed(error));
            }
            self.pause(tries - 1, &error.to_string()).await?;
            object = self.wait(&Wait::BLANK, Value::Null).await?;
        }
        match self.wait_rule() {
            Some(rule) => self.wait(rule, object).await,
            None => Ok(object),
        }
    }

    pub(super) fn wait_rule(&self) -> Option<&'static Wait> {
        self.resource.waits.iter().find(|wait| wait.when.holds(&self.config))
    }

    pub(super) fn transition(&self, object: &Value) -> Option<&'static Transition> {
        let run_state = self.resource.run_state?;
        let status = object.at(run_state.status);
        let towards_goal =
            run_state.transitions.iter().find(|it| it.to.value() == self.planned[run_state.attribute]);
        towards_goal.filter(|transition| transition.from.iter().any(|from| from.value() == *status))
    }

    async fn wait(&self, rule: &Wait, mut object: Value) -> Result<Value> {
        let glance = self.session.shared::<Glance>(self.resource.schema.name);
        let (mut not_found, mut status) = (0, "It has not been seen yet.".to_owned());
        // The answer to a start may still show the failure that the start is meant to end.
        let mut is_polled = false;
        for polls in 0.. {
            if !object.is_null() {
                if rule.until.holds(&object) {
                    break;
                }
                status = format!("It has {}, and the wait is until {}.", report(rule, &object), rule.until);
                if is_polled && rule.fail.is_some_and(|fail| fail.holds(&object)) {
                    return Err(self.error(format!("The object failed: it has {}.", report(rule, &object))));
                }
                (self.progress)(format!("Waiting: {}", report(rule, &object)));
            }
            let since = Instant::now();
            if polls > 0 || !object.is_null() {
                self.pause(polls, &status).await?;
            }
            // The session holds one reference too.
            if std::sync::Arc::strong_count(&glance) > CROWD
                && let Some(listed) = self.listed(&glance, rule, since).await
            {
                (object, is_polled) = (listed, true);
                continue;
            }
            match remote::fetch(&self.session, self.resource, &self.state, Patience::Normal).await {
                Ok(Some(current)) => (object, is_polled) = (current, true),
                Ok(None) if not_found < NOT_FOUND_POLLS => not_found += 1,
                Ok(None) => return Err(self.error("The API no longer finds the object.")),
                Err(error) if error.is_transient() => (object, status) = (Value::Null, error.to_string()),
                Err(error) => return Err(self.failed(error)),
            }
        }
        Ok(object)
    }

    /// The object from a list read after `since`, if that is enough to tell how the wait stands.
    async fn listed(&self, glance: &Glance, rule: &Wait, since: Instant) -> Option<Value> {
        let (session, resource) = (&self.session, self.resource);
        let list = resource.list.filter(|_| resource.is_listable())?;
        let mut glance = glance.0.lock().await;
        if glance.as_ref().is_none_or(|(taken, _)| *taken < since) {
            let (taken, request) =
                (Instant::now(), Request::for_call(&list, &self.state).with(Patience::Brief));
            let page =
                Pager::new(request).next(session.client(list.operation).ok()?).await.unwrap_or_default();
            let present = page.into_iter().filter(|object| !remote::is_gone(resource, object));
            *glance =
                Some((taken, present.map(|object| (remote::key_of(resource, &object), object)).collect()));
        }
        let object = glance.as_mut()?.1.remove(&remote::key(resource, &self.state))?;
        let mut uncertain = object.clone();
        resource.list_omits.iter().for_each(|omitted| uncertain.put(omitted, Value::Unknown));
        let is_over = rule.until.test(&uncertain)?;
        (!is_over || listing::serves(session, resource)).then_some(object)
    }
}

/// The fields that a wait looks at, such as `status STARTING, runtime absent`.
fn report(rule: &Wait, object: &Value) -> String {
    let field = |pointer: &str| {
        let value = object.at(pointer);
        let shown = match *value {
            Value::Null => "absent".into(),
            Value::Map(_) | Value::List(_) => "present".into(),
            _ => value.text(),
        };
        format!("{} {shown}", dotted(pointer))
    };
    let mut pointers: Vec<_> =
        [Some(rule.until), rule.fail].iter().flatten().flat_map(|it| it.pointers()).collect();
    pointers.sort_unstable();
    pointers.dedup();
    pointers.into_iter().map(field).collect::<Vec<_>>().join(", ")
}
