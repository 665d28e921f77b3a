//! A configuration beside the prior state, and what is decided from the two.

use tfsmith_model::{Attribute, Mode, OnChange, Resource, Source, Type, Value};

use super::private::Private;
use crate::mapping::equivalence::{counterpart, equivalent};

pub struct Comparison<'a> {
    pub resource: &'static Resource,
    pub prior: &'a Value,
    pub config: &'a Value,
    pub private: &'a Private,
}

/// The value to plan for one attribute, and what it takes to get there.
#[derive(Debug, PartialEq)]
pub struct Decision {
    pub planned: Value,
    pub step: Option<Step>,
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

/// The decisions for all attributes.
#[derive(Default)]
pub struct Intent {
    pub changes: Vec<Change>,
    /// The state to plan. Unknown marks what the apply may change.
    pub state: Value,
}

pub struct Change {
    pub attribute: &'static Attribute,
    pub step: Step,
}

impl Decision {
    /// Plans a value that needs no request.
    pub fn plan(planned: Value) -> Self {
        Self { planned, step: None }
    }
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

impl Comparison<'_> {
    /// The configured value, with the members that it leaves to the API as the object has them.
    pub fn wanted(&self, attribute: &Attribute) -> Value {
        fill(attribute, &self.config[attribute.name], &self.prior[attribute.name])
    }

    /// The configured value, if there is one and the object has another.
    pub fn new_value(&self, attribute: &Attribute) -> Option<Value> {
        let wanted = self.wanted(attribute);
        let is_new = !wanted.is_null() && !equivalent(attribute, &wanted, &self.prior[attribute.name]);
        is_new.then_some(wanted)
    }

    /// What it takes to give the object this value.
    pub fn step_to(&self, attribute: &Attribute, wanted: Value) -> Step {
        let replaces = match attribute.on_change {
            OnChange::Replace => true,
            OnChange::ReplaceWhen(condition) => !wanted.is_empty() && condition.holds(self.prior),
            OnChange::InPlace => false,
        };
        if replaces || member_replaces(attribute, &wanted, &self.prior[attribute.name]) {
            Step::Replace
        } else {
            Step::Send(wanted)
        }
    }
}

/// Whether the API supplies the attribute when the configuration doesn't.
pub fn comes_from_api(attribute: &Attribute, siblings: &Value) -> bool {
    attribute.is_computed()
        && matches!(attribute.source, Source::Api(_))
        && attribute.only_when.test(siblings) != Some(false)
}

/// A configured object, with what it leaves to the API taken from `held`, or unknown if it is new.
pub fn fill_object(members: &[Attribute], configured: &Value, held: &Value) -> Value {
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

/// Whether a nested attribute that can't be updated differs between two objects that both exist.
fn member_replaces(attribute: &Attribute, wanted: &Value, held: &Value) -> bool {
    let differs = |wanted: &Value, held: &Value| {
        let replaces = |member: &Attribute| {
            let (wanted, held) = (&wanted[member.name], &held[member.name]);
            let is_changed_for_good =
                member.on_change == OnChange::Replace && !equivalent(member, wanted, held);
            is_changed_for_good || member_replaces(member, wanted, held)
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
