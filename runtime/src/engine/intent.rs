//! What a configuration asks of an object, attribute by attribute. Nothing here calls the API.

use tfsmith_model::history::UPGRADED_FROM;
use tfsmith_model::{
    Attribute, Freshness, Mode, OnChange, OnRemoval, Resource, Source, Type, UpdateStyle, Value,
};

use super::equivalence::{counterpart, equivalent};
use super::private::Private;
use super::{observe, secrets};

pub struct Intent {
    pub changes: Vec<Change>,
    /// The state to plan. Unknown marks what the apply may change.
    pub state: Value,
}

pub struct Change {
    pub attribute: &'static Attribute,
    pub step: Step,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// The API can't report the value, so the configuration is taken at its word.
    Adopt,
    Send(Value),
    Replace,
    /// The argument was removed, and the API can't undo it.
    Stuck,
}

impl Intent {
    pub fn sent(&self) -> impl Iterator<Item = (&'static Attribute, &Value)> {
        self.changes.iter().filter_map(|change| match &change.step {
            Step::Send(value) => Some((change.attribute, value)),
            _ => None,
        })
    }

    pub fn with_step(&self, step: Step) -> impl Iterator<Item = &'static Attribute> {
        self.changes.iter().filter(move |change| change.step == step).map(|change| change.attribute)
    }

    pub fn sends(&self, name: &str) -> bool {
        self.sent().any(|(attribute, _)| attribute.name == name)
    }
}

/// The state to plan for an object that does not exist yet.
pub fn creation(resource: &Resource, config: &Value) -> Value {
    let mut state = fill_object(resource.schema.attributes, config, &Value::Null);
    derive(resource, config, &mut state);
    state
}

pub fn update(resource: &Resource, prior: &Value, config: &Value, private: &Private) -> Intent {
    let comparison = Comparison { resource, prior, config, private };
    let mut intent = Intent { changes: Vec::new(), state: Value::Null };
    for attribute in resource.schema.attributes {
        let (planned, step) = comparison.decide(attribute);
        intent.state.set(attribute.name, planned);
        intent.changes.extend(step.map(|step| Change { attribute, step }));
    }
    let is_writing = intent.sent().next().is_some();
    for attribute in resource.schema.attributes {
        let may_change = match attribute.freshness {
            Freshness::Volatile => is_writing && !intent.sends(attribute.name),
            Freshness::Follows(others) => others.iter().any(|other| intent.sends(other)),
        };
        if may_change && config[attribute.name].is_null() && comes_from_api(attribute, config) {
            intent.state.set(attribute.name, Value::Unknown);
        } else if matches!((attribute.mode, &intent.state[attribute.name]), (Mode::Computed, Value::Map(_))) {
            for member in attribute.kind.members() {
                if matches!(member.freshness, Freshness::Follows(others) if others.iter().any(|it| intent.sends(it)))
                {
                    intent.state.put(&format!("/{}/{}", attribute.name, member.name), Value::Unknown);
                }
            }
        }
    }
    derive(resource, config, &mut intent.state);
    intent
}

/// The configuration that `planned` was made from. Terraform applies `ignore_changes` to the one that it
/// sends with a plan, but not to the one that it sends with an apply.
pub fn as_planned(
    resource: &Resource,
    prior: &Value,
    config: &Value,
    private: &Private,
    planned: &Value,
) -> Value {
    let comparison = Comparison { resource, prior, config, private };
    let mut effective = config.clone();
    private.ignored.iter().for_each(|name| effective.set(name, Value::Null));
    for attribute in resource.schema.attributes.iter().filter(|it| !planned[it.name].is_unknown()) {
        let (name, (asked, _)) = (attribute.name, comparison.decide(attribute));
        let mut value = planned[name].clone();
        let is_derived = observe::derived(attribute, planned).is_some();
        let is_given = attribute.is_settable() && !config[name].is_null() || private.was_configured(name);
        if !is_given || is_derived || asked == value || equivalent(attribute, &asked, &value) {
            continue;
        }
        if let (UpdateStyle::Merge, Value::Map(entries)) = (attribute.update_style, &mut value) {
            entries.retain(|key, _| {
                !config[name][key.as_str()].is_null() || private.owned(name).any(|it| it == key)
            });
        }
        effective.set(name, value);
    }
    effective
}

fn comes_from_api(attribute: &Attribute, siblings: &Value) -> bool {
    attribute.is_computed()
        && matches!(attribute.source, Source::Api(_))
        && attribute.only_when.test(siblings) != Some(false)
}

fn derive(resource: &Resource, config: &Value, state: &mut Value) {
    for attribute in resource.schema.attributes.iter().filter(|attribute| config[attribute.name].is_null()) {
        if let Some(value) = observe::derived(attribute, state) {
            state.set(attribute.name, value);
        }
    }
}

/// A configured object, with what it leaves to the API taken from `held`, or unknown if it is new.
fn fill_object(members: &[Attribute], configured: &Value, held: &Value) -> Value {
    let fill_member = |member: &Attribute| match &configured[member.name] {
        _ if member.mode == Mode::WriteOnly => Value::Null,
        Value::Null if !member.is_computed() => Value::Null,
        Value::Null if !held.is_null() => held[member.name].clone(),
        Value::Null => {
            match (member.default.filter(|_| member.send_default), member.only_when.test(configured)) {
                (Some(default), Some(true)) => default.value(),
                (Some(_), None) => Value::Unknown,
                _ if comes_from_api(member, configured) => Value::Unknown,
                _ => Value::Null,
            }
        }
        value => fill(member, value, &held[member.name]),
    };
    members.iter().map(|member| (member.name, fill_member(member))).collect()
}

fn fill(attribute: &Attribute, configured: &Value, held: &Value) -> Value {
    let fill = |object: &Value, held: &Value| match object {
        Value::Map(_) => fill_object(attribute.kind.members(), object, held),
        other => other.clone(),
    };
    match (&attribute.kind, configured) {
        (Type::Object(_), _) => fill(configured, held),
        (Type::List(Type::Object(_)) | Type::Set(Type::Object(_)), Value::List(items)) => Value::List(
            items
                .iter()
                .enumerate()
                .map(|(index, item)| fill(item, counterpart(attribute, held, item, index)))
                .collect(),
        ),
        (Type::Map(Type::Object(_)), Value::Map(entries)) => {
            entries.iter().map(|(key, entry)| (key, fill(entry, &held[key.as_str()]))).collect()
        }
        _ => configured.clone(),
    }
}

struct Comparison<'a> {
    resource: &'a Resource,
    prior: &'a Value,
    config: &'a Value,
    private: &'a Private,
}

/// The value to plan, and what it takes to get there.
type Decision = (Value, Option<Step>);

impl Comparison<'_> {
    fn decide(&self, attribute: &Attribute) -> Decision {
        let (wanted, held) = (&self.config[attribute.name], &self.prior[attribute.name]);
        match attribute.mode {
            _ if attribute.name == UPGRADED_FROM => (Value::Null, None),
            Mode::WriteOnly => (Value::Null, None),
            Mode::Computed => (held.clone(), None),
            _ if attribute.update_style == UpdateStyle::Merge => self.merged(attribute, wanted, held),
            _ if !self.secret(attribute).is_null() => (Value::Null, self.secret_step(attribute, held)),
            _ if wanted.is_null() => self.unconfigured(attribute, held),
            _ => {
                let wanted = fill(attribute, wanted, held);
                match equivalent(attribute, &wanted, held) {
                    // Planning the prior value is how a provider says that two spellings are equal.
                    true => (if held.is_null() { wanted } else { held.clone() }, None),
                    false => (wanted.clone(), self.changed(attribute, wanted, held)),
                }
            }
        }
    }

    fn changed(&self, attribute: &Attribute, wanted: Value, held: &Value) -> Option<Step> {
        let is_run_state = self.resource.run_state.is_some_and(|it| it.attribute == attribute.name);
        let is_trigger =
            self.resource.schema.attributes.iter().any(|it| it.send_with.contains(&attribute.name));
        let is_unread = attribute.is_sent() && !attribute.is_read_back();
        if !(attribute.is_sent() || attribute.hook.is_some() || is_run_state || is_trigger) {
            return None;
        }
        if self.resource.is_imperative() {
            // The call was made under the earlier provider, and must not be made again.
            if !self.prior[UPGRADED_FROM].is_null() && attribute.on_change == OnChange::InPlace {
                return attribute.is_sent().then_some(Step::Adopt);
            }
        } else if is_unread && held.is_null() && !self.private.was_configured(&attribute.write_only_name()) {
            if self.private.adopts(attribute) {
                return Some(Step::Adopt);
            }
            if attribute.default.is_some_and(|default| default.value() == wanted) {
                return None;
            }
        }
        (!self.already_has(attribute, &wanted)).then(|| self.change_to(attribute, wanted, held))
    }

    fn change_to(&self, attribute: &Attribute, wanted: Value, held: &Value) -> Step {
        let replaces = match attribute.on_change {
            OnChange::Replace => true,
            OnChange::ReplaceWhen(condition) => !wanted.is_empty() && condition.holds(self.prior),
            OnChange::InPlace => false,
        };
        if replaces || member_replaces(attribute, &wanted, held) { Step::Replace } else { Step::Send(wanted) }
    }

    /// Whether the value that the object got through a fallback satisfies the new configuration.
    fn already_has(&self, attribute: &Attribute, wanted: &Value) -> bool {
        self.resource.fallback.filter(|fallback| fallback.attribute == attribute.name).is_some_and(
            |fallback| {
                let actual = &self.prior[fallback.outcome];
                actual == wanted
                    || self.private.is_inherited()
                        && self.config[fallback.alternatives].items().contains(actual)
            },
        )
    }

    fn unconfigured(&self, attribute: &Attribute, held: &Value) -> Decision {
        let default = attribute.default.map(|default| default.value());
        let kept = if attribute.is_computed() { held.clone() } else { Value::Null };
        match (attribute.only_when.test(self.config), attribute.on_removal) {
            (Some(false), _) => {
                (if attribute.only_when.holds(self.prior) { Value::Null } else { kept }, None)
            }
            _ if attribute.send_default && !attribute.is_sent() => (default.unwrap_or_default(), None),
            (None, OnRemoval::Reset(_)) if attribute.is_computed() => (Value::Unknown, None),
            _ if !self.private.was_configured(attribute.name) => (kept, None),
            (_, OnRemoval::Reset(reset)) if !equivalent(attribute, &reset.value(), held) => {
                let is_none = !attribute.is_computed() || attribute.null_if_empty && reset.value().is_empty();
                (if is_none { Value::Null } else { reset.value() }, Some(Step::Send(reset.value())))
            }
            (_, OnRemoval::Keep) if !held.is_empty() && default.as_ref() != Some(held) => {
                (kept, Some(Step::Stuck))
            }
            _ => (kept, None),
        }
    }

    fn secret(&self, attribute: &Attribute) -> &Value {
        if attribute.has_write_only { &self.config[&attribute.write_only_name()] } else { &Value::Null }
    }

    fn is_rotated(&self, attribute: &Attribute) -> bool {
        let version = attribute.write_only_version_name();
        attribute.has_write_only
            && !self.config[&version].is_null()
            && self.config[&version] != self.prior[&version]
    }

    fn secret_step(&self, attribute: &Attribute, held: &Value) -> Option<Step> {
        let secret = self.secret(attribute);
        let has_version = !self.prior[&attribute.write_only_version_name()].is_null();
        let differs = match held {
            // The move from the stored form to the write-only one changes nothing if the value is the same.
            Value::String(_) => held != secret,
            _ if self.private.adopts(attribute) && !has_version => {
                return self.is_rotated(attribute).then_some(Step::Adopt);
            }
            _ => self.is_rotated(attribute),
        };
        differs.then(|| self.change_to(attribute, secret.clone(), held))
    }

    fn merged(&self, attribute: &Attribute, wanted: &Value, held: &Value) -> Decision {
        let (name, secret) = (attribute.name, self.secret(attribute));
        let is_new = |(key, value): (&String, &Value)| !value.is_null() && held[key.as_str()] != *value;
        let is_dropped = |key: &str| wanted[key].is_null() && secret[key].is_null();
        let was_secret = |key: &str| self.private.secrets(name).any(|secret| secret == key);
        let differs = wanted.is_unknown()
            || secret.is_unknown()
                && (self.is_rotated(attribute) || self.private.secrets(name).next().is_none())
            || wanted.entries().iter().any(is_new)
            || secret
                .entries()
                .iter()
                .any(|entry| if was_secret(entry.0) { self.is_rotated(attribute) } else { is_new(entry) })
            || self.private.owned(name).any(|key| is_dropped(key) && !held[key].is_null())
            || self.private.secrets(name).any(is_dropped) && !secrets::are_ignored(attribute, self.config)
            || self.private.unconfirmed.contains(name);
        let planned = match wanted {
            Value::Null if differs => Value::Unknown,
            Value::Null if !held.is_null() => {
                let entries = held.entries().iter().filter(|(key, _)| secret[key.as_str()].is_null());
                entries.map(|(key, value)| (key, value.clone())).collect()
            }
            // A null entry means "no such key", which is how state has it after a refresh.
            _ if !held.is_null()
                && wanted.entries().iter().filter(|it| !it.1.is_null()).eq(held.entries())
                && !differs =>
            {
                held.clone()
            }
            _ => wanted.clone(),
        };
        (planned, differs.then(|| self.change_to(attribute, wanted.clone(), held)))
    }
}

/// Whether a nested attribute that can't be updated differs between two objects that both exist.
fn member_replaces(attribute: &Attribute, wanted: &Value, held: &Value) -> bool {
    let differs = |wanted: &Value, held: &Value| {
        let replaces = |member: &Attribute| {
            let (wanted, held) = (&wanted[member.name], &held[member.name]);
            member.on_change == OnChange::Replace && !equivalent(member, wanted, held)
                || member_replaces(member, wanted, held)
        };
        !wanted.is_null() && !held.is_null() && attribute.kind.members().iter().any(replaces)
    };
    match wanted {
        Value::List(items) => items
            .iter()
            .enumerate()
            .any(|(index, item)| differs(item, counterpart(attribute, held, item, index))),
        _ => differs(wanted, held),
    }
}
