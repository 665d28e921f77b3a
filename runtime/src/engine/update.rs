//! Sends what changed, plus what the API would otherwise reset.

use async_trait::async_trait;
use tfsmith_model::{Attribute, Call, EVERY_UPDATE, Freshness, UpdateStyle, Value};

use super::behaviour::Chain;
use super::context::{Apply, Comparison, Edit, Private, Stage, UpdateNews};
use super::request::{self, Refusals};
use super::write::{self, Recovery, Write};
use super::{intent, invoke, observe, rename, wait};
use crate::http::{Answer, ApiError, Request};
use crate::mapping::to_api::{self, Purpose};
use crate::mapping::withheld;
use crate::mapping::{from_api, keys};
use crate::{Result, words};

pub async fn update(chain: &Chain, apply: &mut Apply) -> Result<()> {
    let Apply { resource, prior, config, private, .. } = &*apply;
    let intent = intent::update(chain, &Comparison { resource, prior, config, private });
    apply.edits = intent.sent().map(|(attribute, value)| Edit { attribute, value: value.clone() }).collect();
    if apply.edits.is_empty() {
        // What the plan left unknown turned out the same as before.
        let unchanged =
            from_api::fill_unknowns(apply.resource.schema.attributes, &intent.state, &apply.state);
        apply.state = apply.planned_with(&unchanged);
        apply.private = observe::applied(chain, apply);
        return Ok(());
    }
    if apply.resource.is_imperative() {
        return invoke::invoke(chain, apply).await;
    }
    let outcome = steps(chain, apply).await;
    if outcome.is_err() {
        observe::take_stock(chain, apply).await;
    }
    outcome
}

async fn steps(chain: &Chain, apply: &mut Apply) -> Result<()> {
    apply.is_disrupted = apply.edits.iter().any(|edit| edit.attribute.disruptive);
    let [first, main, last] =
        [Stage::First, Stage::Main, Stage::Last].map(|stage| edits_in(chain, apply, stage));

    let object = send_edits(chain, apply, first, Value::Null).await?;
    let mut object = send_edits(chain, apply, main, object).await?;
    if object.is_null() {
        object = apply.fetch().await?;
    }
    let observed = observe::answer(chain, apply, &object);
    for behaviour in chain {
        let edits = behaviour.review_update(apply, &observed);
        object = send_edits(chain, apply, edits, object).await?;
    }
    for behaviour in chain {
        behaviour.follow_up(apply, &mut object).await?;
    }
    // Renaming an object that had already failed is not to blame for that, and doesn't wait.
    let has_failed = wait::rule(apply).and_then(|rule| rule.fail).is_some_and(|fail| fail.holds(&object));
    if apply.is_disrupted || !has_failed {
        object = wait::until_ready(chain, apply, object).await?;
    }
    let object = send_edits(chain, apply, last, object).await?;
    observe::finish(chain, apply, object).await
}

fn edits_in(chain: &Chain, apply: &Apply, wanted: Stage) -> Vec<Edit> {
    let stage_of = |edit: &Edit| {
        let mut stage = if is_superseded(apply, edit.attribute) { Stage::First } else { Stage::Main };
        chain.iter().for_each(|behaviour| behaviour.stage(edit, &mut stage));
        stage
    };
    apply.edits.iter().filter(|edit| stage_of(edit) == wanted).cloned().collect()
}

/// Whether the attribute is cleared while one that it follows is set. If `args` follows `entrypoint`, one call
/// with both `args: ""` and a new `entrypoint` would contradict itself.
fn is_superseded(apply: &Apply, attribute: &Attribute) -> bool {
    let Freshness::Follows(others) = attribute.freshness else { return false };
    let is_cleared = apply.config[attribute.name].is_null() && attribute.update_style == UpdateStyle::Whole;
    is_cleared && others.iter().any(|other| apply.changes(other))
}

/// Makes the update calls that these edits need. `object` is the latest that is known, or null, and so is the result.
pub async fn send_edits(
    chain: &Chain,
    apply: &mut Apply,
    edits: Vec<Edit>,
    mut object: Value,
) -> Result<Value> {
    let resource = apply.resource;
    for call in resource.updates() {
        let is_taken = |attribute: &Attribute| {
            !attribute.update.is_empty() && resource.update_for(attribute) == Some(call)
        };
        let taken: Vec<_> = edits.iter().filter(|edit| is_taken(edit.attribute)).cloned().collect();
        let companions: Vec<_> = companions(apply, &edits).into_iter().filter(|it| is_taken(it)).collect();
        if !taken.is_empty() {
            object = send_call(chain, apply, call, taken, &companions, object).await?;
        }
    }
    Ok(object)
}

async fn send_call(
    chain: &Chain,
    apply: &mut Apply,
    call: &'static Call,
    edits: Vec<Edit>,
    companions: &[&'static Attribute],
    mut object: Value,
) -> Result<Value> {
    // State may be older than the object, and what is sent back unchanged must be what the object has now.
    let is_partial = |attribute: &Attribute| attribute.update_style != UpdateStyle::Whole;
    let needs_object = edits.iter().any(|edit| is_partial(edit.attribute))
        || companions.iter().any(|companion| is_partial(companion) || apply.config[companion.name].is_null());
    let echoed = if apply.resource.update.as_ref() == Some(call) { apply.resource.echoed } else { &[] };
    if object.is_null() && (needs_object || !echoed.is_empty()) {
        object = apply.fetch().await?;
    }
    let mut update = Update {
        chain,
        call,
        request: Request::for_call(call, &apply.state),
        edits,
        carried: Vec::new(),
        private_before: apply.private.clone(),
        refusals: Refusals::default(),
    };
    for (from, to) in echoed.iter().filter(|(from, _)| !object.at(from).is_null()) {
        update.request.parts.put(to, object.at(from).into_owned());
    }
    if update.fill_request(apply, companions, &object).await? {
        write::perform(apply, &mut update).await
    } else {
        update.record(apply, &object);
        Ok(object)
    }
}

/// The attributes that must travel with these edits.
fn companions(apply: &Apply, edits: &[Edit]) -> Vec<&'static Attribute> {
    let is_edited = |name: &str| edits.iter().any(|edit| edit.attribute.name == name);
    let travels = |attribute: &&Attribute| {
        let is_called_for =
            attribute.send_with.iter().any(|other| *other == EVERY_UPDATE || is_edited(other));
        // An unknown value is one that this very update is meant to change.
        let is_left_to_api = attribute.update_style == UpdateStyle::Whole
            && apply.planned[attribute.name].is_unknown()
            && !is_edited(attribute.name);
        is_called_for
            && !is_left_to_api
            && !attribute.update.is_empty()
            && attribute.only_when.holds(&apply.config)
    };
    apply.resource.schema.attributes.iter().filter(travels).collect()
}

struct Update<'a> {
    chain: &'a Chain,
    call: &'static Call,
    request: Request,
    edits: Vec<Edit>,
    /// Unconfigured attributes that are sent back as the object has them.
    carried: Vec<&'static Attribute>,
    private_before: Private,
    refusals: Refusals,
}

impl Update<'_> {
    /// Whether the request changes anything.
    async fn fill_request(
        &mut self,
        apply: &Apply,
        companions: &[&'static Attribute],
        object: &Value,
    ) -> Result<bool> {
        let is_companion = |name| companions.iter().any(|companion| companion.name == name);
        let mut is_needed = false;
        for Edit { attribute, value } in &self.edits {
            let field = request::field(self.chain, apply, attribute, value, object).await?;
            let is_idle = field.idle.as_ref() == Some(&field.value);
            is_needed |= !is_idle;
            if !is_idle || is_companion(attribute.name) {
                to_api::add(&mut self.request, attribute, Purpose::Update, field.value, &apply.planned);
            }
        }
        // State fills in what the object withholds, or a mask would be sent as the secret.
        let live = from_api::attributes(apply.resource.schema.attributes, object, &apply.state);
        let is_edited = |name| self.edits.iter().any(|edit| edit.attribute.name == name);
        for attribute in companions.iter().filter(|companion| !is_edited(companion.name)) {
            let is_carried = apply.config[attribute.name].is_null() && attribute.is_read_back();
            let kept = if is_carried { &live[attribute.name] } else { &apply.planned[attribute.name] };
            let field = request::field(self.chain, apply, attribute, kept, object).await?;
            if !field.value.is_null() {
                to_api::add(&mut self.request, attribute, Purpose::Update, field.value, &apply.planned);
            } else if withheld::is_mask(attribute, &from_api::raw(attribute, object)) {
                let name = attribute.name;
                let detail = format!(
                    "The update would erase `{name}`, which it must carry and which no read shows. Configure it."
                );
                return Err(apply.error(detail).on(name));
            }
            if is_carried && !kept.is_empty() {
                self.carried.push(attribute);
            }
        }
        Ok(is_needed)
    }

    fn announce(&self, apply: &mut Apply, news: UpdateNews) {
        for behaviour in self.chain {
            behaviour.track_update(apply, &self.edits, news);
        }
    }

    /// Stores edits that the API accepted, in case a later step fails.
    fn record(&self, apply: &mut Apply, object: &Value) {
        let observed = observe::answer(self.chain, apply, object);
        let reached = apply.planned_with(&observed);
        for name in self.edits.iter().map(|edit| edit.attribute.name) {
            apply.state.set(name, reached[name].clone());
            if let Some(configured) = &mut apply.private.configured
                && !apply.config[name].is_null()
            {
                configured.insert(name.to_owned());
            }
        }
        self.announce(apply, UpdateNews::Accepted(&observed));
    }
}

#[async_trait]
impl Write for Update<'_> {
    fn call(&self) -> &Call {
        self.call
    }

    fn request(&mut self, apply: &mut Apply) -> Request {
        self.announce(apply, UpdateNews::Sending);
        request::amended(self.chain, apply, self.request.clone())
    }

    fn accept(&mut self, apply: &mut Apply, answer: Answer) -> Result<Value, ApiError> {
        self.chain.iter().for_each(|behaviour| behaviour.read_answer(apply, &answer.body));
        Ok(from_api::object_in(self.call, answer.body))
    }

    /// Sending it again could restart the object twice, but a read can show that it arrived.
    async fn rescue(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        let sending = std::mem::replace(&mut apply.private, self.private_before.clone());
        let keys = rename::find_keys(apply, &self.edits).await;
        apply.state.put("", keys);
        let object = apply.fetch().await.unwrap_or_default();
        let mut has_arrived = !object.is_null();
        for edit in &self.edits {
            has_arrived = has_arrived
                && request::has_arrived(self.chain, apply, edit.attribute, &apply.planned, &object).await;
        }
        apply.private = sending;
        if has_arrived {
            return Ok(Recovery::Done(object));
        }
        self.announce(apply, UpdateNews::Unclear);
        Err(apply
            .failed(&error)
            .and("The change may have taken effect. State holds what the API reported afterwards."))
    }

    async fn meet_refusal(&mut self, apply: &mut Apply, error: ApiError) -> Result<Recovery> {
        apply.private = self.private_before.clone();
        let mut refusal = self.refusals.meet(self.chain, apply, error).await?;
        if refusal.should_retry {
            return Ok(Recovery::SendAgain);
        }
        if !self.carried.is_empty() {
            refusal.advice.push(format!(
                "So as not to reset it, the request also carried what the object has for {}. If that is at fault, \
                 configure it, if only as empty.",
                words::names(&self.carried)
            ));
        }
        Err(refusal.advise(apply.failed(&refusal.error)))
    }

    async fn store(&mut self, apply: &mut Apply, object: &Value) -> Result<()> {
        let keys = match object {
            Value::Map(_) => keys::keys_of(apply.resource, object),
            _ => rename::find_keys(apply, &self.edits).await,
        };
        rename::take_keys(apply, &keys, &rename::keys_after(apply, &self.edits))
    }

    async fn await_outcome(&mut self, apply: &mut Apply, answer: Value) -> Result<Value> {
        let object = if matches!(answer, Value::Map(_)) { answer } else { apply.fetch().await? };
        self.record(apply, &object);
        Ok(object)
    }
}
