//! Sends what changed, plus what the API would otherwise reset.

use tfsmith_model::{Attribute, Call, EVERY_UPDATE, Freshness, Source, UpdateStyle, Value};

use super::Apply;
use crate::Result;
use crate::engine::equivalence::equivalent;
use crate::engine::inputs::{self, Purpose};
use crate::engine::{intent, observe, remote, secrets, warnings};
use crate::http::Request;

/// An attribute, and the value to give it.
type Edit = (&'static Attribute, Value);

impl Apply {
    pub(super) async fn update(&mut self) -> Result<()> {
        let schema = &self.resource.schema;
        self.config =
            intent::as_planned(self.resource, &self.state, &self.config, &self.private, &self.planned);
        let intent = intent::update(self.resource, &self.state, &self.config, &self.private);
        let edits: Vec<Edit> = intent.sent().map(|(attribute, value)| (attribute, value.clone())).collect();
        if edits.is_empty() {
            // What the plan left unknown turned out the same as before.
            let unchanged = observe::settle(schema.attributes, &intent.state, &self.state);
            self.state = observe::settle(schema.attributes, &self.planned, &unchanged);
            self.private = self.private.applied(schema, &self.config);
            return Ok(());
        }
        let updated = self.carry_out(edits).await;
        if updated.is_err() {
            self.take_stock().await;
        }
        updated
    }

    async fn carry_out(&mut self, edits: Vec<Edit>) -> Result<()> {
        if self.resource.is_imperative() {
            let object = self.invoke().await?;
            let object = self.settle(object).await?;
            return self.finish(object).await;
        }
        let is_disruptive = edits.iter().any(|(attribute, _)| attribute.disruptive);
        let names: Vec<_> = edits.iter().map(|(attribute, _)| attribute.name).collect();
        // Clearing an attribute in the same call that sets the one it follows would be a contradiction.
        let is_superseded = |it: &Attribute| {
            let follows_edit = matches!(it.freshness, Freshness::Follows(others) if others.iter().any(|it| names.contains(it)));
            follows_edit && self.config[it.name].is_null() && it.update_style == UpdateStyle::Whole
        };
        let (locking, edits): (Vec<_>, Vec<_>) =
            edits.into_iter().partition(|(it, value)| it.lock && *value == true.into());
        let (first, edits): (Vec<_>, Vec<_>) =
            edits.into_iter().partition(|(it, _)| it.lock || is_superseded(it));

        let object = self.send_edits(first, Value::Null).await?;
        let object = self.send_edits(edits, object).await?;
        let object = if object.is_null() { self.fetch().await? } else { object };
        // A harmless edit of an object that had already failed is not to blame for that, and doesn't wait.
        let has_failed = self.wait_rule().and_then(|wait| wait.fail).is_some_and(|fail| fail.holds(&object));
        let is_left_alone = has_failed && !is_disruptive && self.transition(&object).is_none();
        let object = if is_left_alone { object } else { self.settle(object).await? };
        let object = self.send_edits(locking, object).await?;
        self.finish(object).await
    }

    /// After a create, sets what only an update can.
    pub(super) async fn send_update_only(&mut self, object: Value) -> Result<Value> {
        let declared = self.resource.schema.attributes;
        let current = observe::attributes(declared, &object, &Value::Null);
        let is_due = |it: &&Attribute| {
            let wanted = &self.config[it.name];
            it.create.is_empty()
                && !it.update.is_empty()
                && !wanted.is_null()
                && !equivalent(it, wanted, &current[it.name])
        };
        let edits = declared.iter().filter(is_due).map(|it| (it, self.planned[it.name].clone())).collect();
        self.send_edits(edits, object).await
    }

    /// Makes one update call if one is needed. `object` is the latest that is known, or null, and so is the result.
    async fn send_edits(&mut self, mut edits: Vec<Edit>, mut object: Value) -> Result<Value> {
        let (resource, declared) = (self.resource, self.resource.schema.attributes);
        let names: Vec<_> = edits.iter().map(|(attribute, _)| attribute.name).collect();
        edits.retain(|(attribute, _)| !attribute.update.is_empty());
        let Some(call) = resource.update.filter(|_| !edits.is_empty()) else { return Ok(object) };
        let companions = self.companions(&names, &edits);

        // State may be older than the object, and what is sent back unchanged must be what the object has now.
        let is_partial = |it: &Attribute| it.update_style != UpdateStyle::Whole;
        let needs_live = |it: &&Attribute| is_partial(it) || self.config[it.name].is_null();
        if object.is_null()
            && (edits.iter().any(|(it, _)| is_partial(it)) || companions.iter().any(needs_live))
        {
            object = self.fetch().await?;
        }
        let live = observe::attributes(declared, &object, &Value::Null);
        let mut request = Request::for_call(&call, &self.state);
        let mut is_needed = false;
        for (attribute, wanted) in &edits {
            let value = match attribute.update_style {
                UpdateStyle::Merge => self.merge(attribute, &object, &names).await?,
                _ => inputs::edits(attribute, &live[attribute.name], wanted),
            };
            let is_idle = match attribute.update_style {
                UpdateStyle::Merge => value.entries() == raw(attribute, &object).entries(),
                UpdateStyle::Edits(..) => value.is_empty(),
                UpdateStyle::Whole => false,
            };
            if !is_idle || companions.contains(attribute) {
                is_needed |= !is_idle;
                inputs::add(&mut request, attribute, Purpose::Update, value, &self.planned);
            }
        }
        for attribute in companions.iter().filter(|attribute| !names.contains(&attribute.name)) {
            let kept = if self.config[attribute.name].is_null() && attribute.is_read_back() {
                &live
            } else {
                &self.planned
            };
            let value = match attribute.update_style {
                UpdateStyle::Merge => self.merge(attribute, &object, &names).await?,
                _ => inputs::fields(attribute, Purpose::Update, &kept[attribute.name]),
            };
            if !value.is_null() {
                inputs::add(&mut request, attribute, Purpose::Update, value, &self.planned);
            }
        }
        if is_needed {
            let is_carried = |it: &&&Attribute| {
                self.config[it.name].is_null() && !names.contains(&it.name) && !live[it.name].is_empty()
            };
            let carried: Vec<_> = companions.iter().filter(is_carried).copied().collect();
            object = self.send_update(&call, &request, &edits).await.map_err(|error| match &carried[..] {
                [] => error,
                _ => error.and(format!(
                    "So as not to reset it, the request also carried what the object has for {}. If that is at \
                     fault, configure it, if only as empty.",
                    warnings::names(&carried)
                )),
            })?;
        }
        self.record(&edits, &object);
        Ok(object)
    }

    /// The attributes that must travel with these changes.
    fn companions(&self, changed: &[&str], edits: &[Edit]) -> Vec<&'static Attribute> {
        let travels = |attribute: &&Attribute| {
            let is_called_for =
                attribute.send_with.iter().any(|other| *other == EVERY_UPDATE || changed.contains(other));
            // An unknown value is one that this very update is meant to change.
            let is_wanted = attribute.update_style == UpdateStyle::Merge
                || !self.planned[attribute.name].is_unknown()
                || edits.iter().any(|(edited, _)| edited.name == attribute.name);
            is_called_for
                && is_wanted
                && !attribute.update.is_empty()
                && attribute.only_when.holds(&self.config)
        };
        self.resource.schema.attributes.iter().filter(travels).collect()
    }

    /// The live map, less the keys that the configuration dropped, plus those that it holds.
    async fn merge(&self, attribute: &Attribute, object: &Value, changed: &[&str]) -> Result<Value> {
        let name = attribute.name;
        let mut merged = raw(attribute, object).entries().clone();
        let (wanted, secret) = (&self.config[name], &self.config[&attribute.write_only_name()]);
        if let Some(call) =
            attribute.refilled_by.filter(|call| call.keys.iter().any(|(_, key)| changed.contains(key)))
        {
            let source = self.session.send(&Request::for_call(&call, &self.planned)).await;
            merged.extend(raw(attribute, &source.map_err(|error| self.failed(error))?).entries().clone());
        }
        // A write-only value is sent again only when its version changes.
        let version = attribute.write_only_version_name();
        let is_rotated =
            self.planned[&version] != self.state[&version] || self.private.unconfirmed.contains(name);
        let held = raw(attribute, object);
        let is_ignored = secrets::are_ignored(attribute, &self.config);
        for key in self.private.owned(name).chain(self.private.secrets(name).filter(|_| !is_ignored)) {
            match &held[key] {
                kept @ Value::String(_) if !is_rotated && !secret[key].is_null() => {
                    merged.insert(key.into(), kept.clone())
                }
                _ => merged.remove(key),
            };
        }
        let is_settled =
            |key: &str| !is_rotated && self.private.secrets(name).any(|it| it == key) && !held[key].is_null();
        let given =
            wanted.entries().iter().chain(secret.entries().iter().filter(|(key, _)| !is_settled(key)));
        merged.extend(
            given.filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.clone(), value.clone())),
        );
        Ok(Value::Map(merged))
    }

    async fn send_update(&mut self, call: &Call, request: &Request, edits: &[Edit]) -> Result<Value> {
        let (schema, before) = (&self.resource.schema, self.private.clone());
        self.private.claim_keys(schema, &self.config);
        let error = match self.session.send(request).await.map(|answer| remote::unwrap(call, answer)) {
            Ok(object @ Value::Map(_)) => return Ok(object),
            Ok(_) => return self.fetch().await,
            Err(error) => error,
        };
        if !error.may_have_happened() {
            self.private = before;
            return Err(self.failed(error));
        }
        // Sending it again could restart the object twice, but a read can show that it arrived.
        if let Ok(object) = self.fetch().await {
            let live = observe::attributes(schema.attributes, &object, &Value::Null);
            let expected = observe::settle(schema.attributes, &self.planned, &live);
            let has_arrived = |(attribute, _): &Edit| match attribute.update_style {
                UpdateStyle::Merge => {
                    attribute.update.iter().all(|it| *request.parts.at(it.at) == raw(attribute, &object))
                }
                _ => {
                    attribute.is_read_back()
                        && equivalent(attribute, &expected[attribute.name], &live[attribute.name])
                }
            };
            if edits.iter().all(has_arrived) {
                return Ok(object);
            }
        }
        let secrets =
            edits.iter().filter(|(attribute, _)| self.private.secret_keys.contains_key(attribute.name));
        let secrets: Vec<_> = secrets.map(|(attribute, _)| attribute.name.to_owned()).collect();
        self.private.unconfirmed.extend(secrets);
        Err(self
            .failed(error)
            .and("The change may have taken effect. State holds what the API reported afterwards."))
    }

    /// Stores edits that the API accepted, in case a later step fails.
    fn record(&mut self, edits: &[Edit], object: &Value) {
        let declared = self.resource.schema.attributes;
        let observed = observe::state(self.resource, object, &self.planned, &mut self.private.clone());
        let settled = observe::settle(declared, &self.planned, &observed);
        for (attribute, _) in edits {
            let name = attribute.name;
            self.state.set(name, settled[name].clone());
            if attribute.has_write_only {
                let version = attribute.write_only_version_name();
                self.state.set(&version, settled[&version].clone());
            }
            if let Some(configured) =
                self.private.configured.as_mut().filter(|_| !self.config[name].is_null())
            {
                configured.insert(name.to_owned());
            }
            if let Some(marker) = attribute.pending_until {
                self.private.pending.insert(name.to_owned(), observed[marker].clone());
            }
        }
    }
}

/// The attribute's value exactly as the API's object has it.
fn raw(attribute: &Attribute, object: &Value) -> Value {
    if let Source::Api([pointer, ..]) = attribute.source {
        object.at(pointer).into_owned()
    } else {
        Value::Null
    }
}
