//! Creates an object, and gets its key into state before anything else can fail.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Call, Returns, TIMEOUTS, Type, Value};
use tokio::time::Instant;

use super::behaviour::Chain;
use super::context::{Apply, Edit};
use super::request::{self, Refusals};
use super::rescue::Rescue;
use super::write::{self, Recovery, Write};
use super::{job, observe, rename, update, wait};
use crate::http::{Answer, ApiError, Request};
use crate::mapping::equivalence::equivalent;
use crate::mapping::{from_api, keys, to_api};
use crate::{Diagnostic, Result, words};

pub async fn create(chain: &Chain, apply: &mut Apply) -> Result<()> {
    let Err(error) = steps(chain, apply).await else { return Ok(()) };
    if apply.state.is_null() {
        return Err(error);
    }
    if can_be_resumed(apply) {
        apply.state = apply.planned_with(&apply.state);
        let summary = format!("{} is still being created", words::describe(apply.resource, &apply.state));
        apply.diagnostics.push(Diagnostic::warning(summary, error.detail));
        return Ok(());
    }
    observe::take_stock(chain, apply).await;
    let object = words::describe(apply.resource, &apply.state);
    Err(error.and(format!(
        "{object} exists and is in state as tainted: the next apply replaces it, and a destroy deletes it."
    )))
}

/// An error would taint the object. After Ctrl-C during its job there is no need, provided that the next refresh
/// can tell whatever this apply had still to write.
fn can_be_resumed(apply: &Apply) -> bool {
    let would_be_lost = |attribute: &Attribute| {
        is_update_only(attribute) && !attribute.is_read_back() && !apply.config[attribute.name].is_null()
    };
    apply.session.stop.is_requested()
        && !apply.private.get(&job::UNFINISHED).jobs.is_empty()
        && !apply.resource.schema.attributes.iter().any(would_be_lost)
}

async fn steps(chain: &Chain, apply: &mut Apply) -> Result<()> {
    let rescue = Rescue::prepare(apply).await;
    let call = &apply.resource.create;
    let mut creation = Creation {
        chain,
        call,
        rescue,
        refusals: Refusals::default(),
        keys: Value::Null,
        answer: Value::Null,
    };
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

/// `17`, or a UUID.
fn looks_like_an_id(text: &str) -> bool {
    let is_hex = text.len() >= 16 && text.chars().all(|it| it.is_ascii_hexdigit() || it == '-');
    is_hex || text.chars().all(|it| it.is_ascii_digit())
}

/// Whether a create's answer has a label that the sent one can't have become, as `My Web` can become `my-web-2`.
/// Its key would then lead to somebody else's object.
fn is_about_another(apply: &Apply, object: &Value) -> bool {
    let Some(label) = apply.resource.label.and_then(|name| apply.resource.schema.attribute(name)) else {
        return false;
    };
    let answered = from_api::attributes(std::slice::from_ref(label), object, &Value::Null);
    let letters = |name: &Value| -> String {
        name.as_str()
            .unwrap_or_default()
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|it| it.to_ascii_lowercase())
            .collect()
    };
    let (sent, answered) = (letters(&apply.to_create[label.name]), letters(&answered[label.name]));
    !sent.contains(&answered) && !answered.contains(&sent)
}

struct Creation<'a> {
    chain: &'a Chain,
    call: &'static Call,
    rescue: Rescue,
    refusals: Refusals,
    /// The new object's, once they are known.
    keys: Value,
    /// The whole body, which may hold more than the object.
    answer: Value,
}

impl Creation<'_> {
    /// The new object's own key, from an answer that doesn't hold the object.
    fn named_key(&self, apply: &Apply, key: &Attribute, answer: &Answer) -> Value {
        if let Returns::Key(pointer) = self.call.returns {
            return answer.body.at(pointer).into_owned();
        }
        let addressing = apply.resource.read.or(apply.resource.delete);
        let located = addressing.and_then(|call| answer.located_key(call.operation.path));
        // A path that takes a name or an id may be located by the id, although the name was configured. Any other
        // word is the name that the API chose instead, and the configured one may be somebody else's.
        let is_named = key.kind == Type::String && apply.planned[key.name].is_known();
        located
            .filter(|located| !(is_named && looks_like_an_id(located)))
            .map(Value::from)
            .unwrap_or_default()
    }
}

#[async_trait]
impl Write for Creation<'_> {
    fn call(&self) -> &Call {
        self.call
    }

    fn request(&mut self, apply: &mut Apply) -> Request {
        self.rescue.note_sending();
        let mut request = to_api::request(self.call, apply.resource.schema.attributes, &apply.to_create);
        request.not_after = Some(apply.deadline);
        request::amended(self.chain, apply, request)
    }

    fn accept(&mut self, apply: &mut Apply, answer: Answer) -> Result<Value, ApiError> {
        let resource = apply.resource;
        let object = from_api::object_in(self.call, answer.body.clone());
        self.keys = keys::keys_of(resource, &object);
        if let Some(key) = resource.key_attributes().last().filter(|key| self.keys[key.name].is_empty()) {
            self.keys.set(key.name, from_api::scalar(&key.kind, &self.named_key(apply, key, &answer)));
        }
        let is_lacking = |key: &&str| apply.planned[key].is_unknown() && self.keys[key].is_empty();
        let job_will_tell = self.call.returns == Returns::KeyInJob
            && !job::named_in(&apply.session, &Request::new(self.call.operation), &answer).is_empty();
        if resource.keys.iter().any(is_lacking) && !job_will_tell {
            return Err(ApiError::unclear(
                self.call.operation,
                "The answer does not hold the new object's id.",
            ));
        }
        if is_about_another(apply, &object) {
            let text = "The answer describes an object of another name, such as a parent or a job.";
            return Err(ApiError::unclear(self.call.operation, text));
        }
        self.answer = answer.body;
        Ok(object)
    }

    async fn rescue(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        let object = self.rescue.find_created(self.chain, apply, &error).await?;
        self.keys = keys::keys_of(apply.resource, &object);
        let adopted = words::describe(apply.resource, &apply.planned_with(&self.keys));
        let warning =
            Diagnostic::warning(format!("Adopted {adopted} after an unclear answer"), error.to_string());
        apply
            .diagnostics
            .push(warning.and("It is new, matches the request, and no other create accounts for it."));
        Ok(Recovery::Done(object))
    }

    async fn meet_refusal(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        self.rescue.note_answer();
        let mut refusal = self.refusals.meet(self.chain, apply, error).await?;
        if refusal.error.is_rate_limited() && apply.resource.schema.attribute(TIMEOUTS).is_some() {
            refusal.advice.push(format!(
                "Nothing was created. `request_timeout` and `{TIMEOUTS}.create` bound the wait for a turn."
            ));
        }
        if refusal.should_retry {
            Ok(Recovery::SendAgain)
        } else {
            Err(refusal.advise(apply.failed(&refusal.error)))
        }
    }

    async fn store(&mut self, apply: &mut Apply, object: &Value) -> Result<()> {
        // The time spent on a rate limit or on a search is not the object's, and must not get it tainted.
        apply.deadline = Instant::now() + apply.timeout;
        apply.private = observe::applied(self.chain, apply);
        apply.private.unseen_since = Some(jiff::Timestamp::now().as_second());
        apply.state = apply.planned_with(&self.keys);
        if !object.is_null() {
            apply.state = apply.planned_with(&observe::answer(self.chain, apply, object));
        }
        // Nothing has written these yet.
        for attribute in apply.resource.schema.attributes {
            if is_update_only(attribute) || attribute.hook.is_some() {
                apply.state.set(attribute.name, Value::Null);
            }
        }
        self.chain.iter().for_each(|behaviour| behaviour.read_answer(apply, &self.answer));
        let taken = rename::take_keys(apply, &self.keys, &apply.planned.clone());
        self.rescue.claim(keys::key(apply.resource, &apply.state));
        taken
    }

    async fn await_outcome(&mut self, apply: &mut Apply, object: Value) -> Result<Value> {
        if object.is_null() { wait::until_readable(apply).await } else { Ok(object) }
    }
}
