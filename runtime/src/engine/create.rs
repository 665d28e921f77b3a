//! Creates an object, and gets its key into state before anything else can fail.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Call, Returns, Value};

use super::behaviour::Chain;
use super::context::{Apply, Edit};
use super::request::{self, Refusals};
use super::rescue::Turn;
use super::write::{self, Recovery, Write};
use super::{observe, update, wait};
use crate::http::{Answer, ApiError, Request};
use crate::mapping::equivalence::equivalent;
use crate::mapping::{from_api, keys, to_api};
use crate::{Diagnostic, Result, words};

pub async fn create(chain: &Chain, apply: &mut Apply) -> Result<()> {
    let Err(error) = steps(chain, apply).await else { return Ok(()) };
    if apply.state.is_null() {
        return Err(error);
    }
    observe::take_stock(chain, apply).await;
    let object = words::describe(apply.resource, &apply.state);
    Err(error.and(format!(
        "{object} exists and is in state as tainted: the next apply replaces it, and a destroy deletes it."
    )))
}

async fn steps(chain: &Chain, apply: &mut Apply) -> Result<()> {
    let turn = Turn::take(apply).await;
    let call = &apply.resource.create;
    let mut creation = Creation { chain, call, turn, refusals: Refusals::default(), keys: Value::Null };
    let mut object = write::perform(apply, &mut creation).await?;
    for behaviour in chain {
        behaviour.follow_up(apply, &mut object).await?;
    }
    let object = wait::until_ready(chain, apply, object).await?;
    if wait::rule(apply).is_some() {
        apply.private.unseen_since = None;
    }
    let edits = update_only(apply, &object);
    let object = update::send_edits(chain, apply, edits, object).await?;
    observe::finish(chain, apply, object).await
}

/// Whether only an update can set it.
fn is_update_only(attribute: &Attribute) -> bool {
    attribute.create.is_empty() && !attribute.update.is_empty()
}

fn update_only(apply: &Apply, object: &Value) -> Vec<Edit> {
    let declared = apply.resource.schema.attributes;
    let current = from_api::attributes(declared, object, &Value::Null);
    let is_due = |attribute: &&Attribute| {
        let wanted = &apply.config[attribute.name];
        is_update_only(attribute)
            && !wanted.is_null()
            && !equivalent(attribute, wanted, &current[attribute.name])
    };
    let edit =
        |attribute: &'static Attribute| Edit { attribute, value: apply.planned[attribute.name].clone() };
    declared.iter().filter(is_due).map(edit).collect()
}

struct Creation<'a> {
    chain: &'a Chain,
    call: &'static Call,
    turn: Turn,
    refusals: Refusals,
    /// The new object's, once they are known.
    keys: Value,
}

#[async_trait]
impl Write for Creation<'_> {
    fn call(&self) -> &Call {
        self.call
    }

    fn request(&mut self, apply: &mut Apply) -> Request {
        let request = to_api::request(self.call, apply.resource.schema.attributes, &apply.to_create);
        request::amended(self.chain, apply, request)
    }

    fn accept(&mut self, apply: &mut Apply, answer: Answer) -> Result<Value, ApiError> {
        let resource = apply.resource;
        let named_key = match (self.call.returns, resource.key_attributes().last()) {
            (Returns::Key(pointer), Some(key)) => {
                Some((key.name, from_api::scalar(&key.kind, &answer.body.at(pointer))))
            }
            _ => None,
        };
        let object = from_api::object_in(self.call, answer.body);
        self.keys = named_key.map_or_else(|| keys::keys_of(resource, &object), |key| Value::from_iter([key]));
        if resource.keys.iter().any(|key| apply.planned[key].is_unknown() && self.keys[key].is_empty()) {
            return Err(ApiError::unclear(
                self.call.operation,
                "The answer does not hold the new object's id.",
            ));
        }
        Ok(object)
    }

    async fn rescue(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        let object = self.turn.find_created(self.chain, apply, &error).await?;
        self.keys = keys::keys_of(apply.resource, &object);
        let adopted = words::describe(apply.resource, &apply.planned_with(&self.keys));
        let warning =
            Diagnostic::warning(format!("Adopted {adopted} after an unclear answer"), error.to_string());
        apply.diagnostics.push(warning.and("It is the only new object that matches the request."));
        Ok(Recovery::Done(object))
    }

    async fn meet_refusal(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        let refusal = self.refusals.meet(self.chain, apply, error).await?;
        if refusal.should_retry {
            Ok(Recovery::SendAgain)
        } else {
            Err(refusal.advise(apply.failed(&refusal.error)))
        }
    }

    async fn await_outcome(&mut self, apply: &mut Apply, object: Value) -> Result<Value> {
        apply.private = observe::applied(self.chain, apply);
        apply.private.unseen_since = Some(jiff::Timestamp::now().as_second());
        apply.state = apply.planned_with(&self.keys);
        self.turn.end(keys::key(apply.resource, &apply.state));
        if !object.is_null() {
            apply.state = apply.planned_with(&observe::answer(self.chain, apply, &object));
        }
        // Nothing has written these yet.
        for attribute in apply.resource.schema.attributes {
            if is_update_only(attribute) || attribute.hook.is_some() {
                apply.state.set(attribute.name, Value::Null);
            }
        }
        if object.is_null() { wait::until_readable(apply).await } else { Ok(object) }
    }
}
