//! From an API object to state.

use tfsmith_model::history::UPGRADED_FROM;
use tfsmith_model::{Attribute, Number, Resource, Source, Type, UpdateStyle, Value};
use unicode_normalization::UnicodeNormalization;

use super::equivalence::{counterpart, equivalent};
use super::private::Private;

/// The attributes as `object` has them. Where a value means the same as in `prior`, the prior spelling stays.
pub fn attributes(declared: &'static [Attribute], object: &Value, prior: &Value) -> Value {
    let read = |attribute: &Attribute| {
        let prior = &prior[attribute.name];
        match attribute.source {
            Source::Api(pointers) => {
                let found = pointers.iter().map(|pointer| object.at(pointer)).find(|found| !found.is_null());
                let value = convert(attribute, &attribute.kind, &found.unwrap_or_default(), prior);
                let value = if attribute.null_if_empty && value.is_empty() { Value::Null } else { value };
                if !prior.is_null() && equivalent(attribute, prior, &value) { prior.clone() } else { value }
            }
            Source::Configuration if prior.is_known() => prior.clone(),
            _ => Value::Null,
        }
    };
    let mut state: Value = declared.iter().map(|attribute| (attribute.name, read(attribute))).collect();
    for attribute in declared {
        if let Some(value) = derived(attribute, &state) {
            state.set(attribute.name, value);
        }
    }
    state
}

/// The value of an attribute that follows from the others.
pub fn derived(attribute: &Attribute, others: &Value) -> Option<Value> {
    match attribute.source {
        Source::Format(template) => {
            let mut parts = template.split("${");
            let mut text = parts.next().unwrap_or_default().to_owned();
            for (name, literal) in parts.filter_map(|part| part.split_once('}')) {
                match &others[name] {
                    missing @ (Value::Null | Value::Unknown) => return Some(missing.clone()),
                    value => text.extend([&*value.text(), literal]),
                }
            }
            Some(text.into())
        }
        Source::Cases(cases) => {
            let outcome = cases.iter().find_map(|(condition, value)| match condition.test(others) {
                Some(holds) => holds.then(|| value.value()),
                None => Some(Value::Unknown),
            });
            Some(outcome.unwrap_or_default())
        }
        _ => None,
    }
}

/// Fits an API value to a type. What doesn't fit is null, so that a changed API breaks no plan.
fn convert(attribute: &Attribute, kind: &Type, found: &Value, prior: &Value) -> Value {
    match (kind, found) {
        (_, Value::Null) => Value::Null,
        (Type::Object(members), Value::Map(_)) => attributes(members, found, prior),
        (Type::Map(element), Value::Map(entries)) => (entries.iter())
            .filter(|(key, _)| {
                !attribute.hidden_keys.contains(&key.as_str()) || !prior[key.as_str()].is_null()
            })
            .map(|(key, entry)| {
                (key.nfc().collect::<String>(), convert(attribute, element, entry, &prior[key.as_str()]))
            })
            .collect(),
        (Type::List(element) | Type::Set(element), _) => {
            let items = if let Value::List(items) = found { items } else { std::slice::from_ref(found) };
            let read = |(index, item)| {
                convert(attribute, element, item, prior.items().get(index).unwrap_or(&Value::Null))
            };
            let mut items: Vec<_> = items.iter().enumerate().map(read).collect();
            if let UpdateStyle::Edits(key, _) = attribute.update_style {
                let place = |item: &Value| prior.items().iter().position(|it| it[key] == item[key]);
                items.sort_by_cached_key(|item| place(item).unwrap_or(usize::MAX));
            }
            Value::List(items)
        }
        _ => match (scalar(kind, found), attribute.scale) {
            (Value::Number(number), Some(scale)) => (number.as_f64() * scale).into(),
            (value, _) => value,
        },
    }
}

pub fn scalar(kind: &Type, found: &Value) -> Value {
    match (kind, found) {
        (Type::Bool, Value::Bool(_)) | (Type::Number, Value::Number(_)) => found.clone(),
        (Type::Bool, Value::String(text)) => text.parse::<bool>().map_or(Value::Null, Value::from),
        (Type::Number, Value::String(text)) => match (text.parse::<i64>(), text.parse::<f64>()) {
            (Ok(int), _) => int.into(),
            (_, Ok(float)) if float.is_finite() => Value::Number(Number::Decimal(text.clone())),
            _ => Value::Null,
        },
        (Type::String, Value::String(text)) if text.is_ascii() => found.clone(),
        // Terraform normalises every string, so state would otherwise differ from what was read.
        (Type::String, Value::String(_) | Value::Number(_) | Value::Bool(_)) | (Type::Json, _) => {
            found.text().nfc().collect::<String>().into()
        }
        _ => Value::Null,
    }
}

/// A resource's state: its attributes, less what belongs to others and what the API can't be believed on.
pub fn state(resource: &Resource, object: &Value, prior: &Value, private: &mut Private) -> Value {
    let mut state = attributes(resource.schema.attributes, object, prior);
    for attribute in resource.schema.attributes {
        let name = attribute.name;
        if attribute.update_style == UpdateStyle::Merge {
            trim_merged(attribute, &mut state, prior, private);
        }
        if let Some(marker) = attribute.pending_until {
            if private.pending.get(name).is_some_and(|then| *then == state[marker]) && prior[name].is_known()
            {
                state.set(name, prior[name].clone());
            } else {
                private.pending.remove(name);
            }
        }
    }
    if let Some(fallback) = resource.fallback
        && !prior[fallback.attribute].is_null()
        && prior[fallback.outcome] == state[fallback.outcome]
    {
        state.set(fallback.attribute, prior[fallback.attribute].clone());
    }
    if let Some(run_state) = resource.run_state
        && let wanted @ Value::String(_) = &prior[run_state.attribute]
    {
        let status = object.at(run_state.status);
        let transition = run_state.transitions.iter().find(|it| it.to.value() == *wanted);
        if transition.is_none_or(|it| it.from.iter().any(|from| from.value() == *status)) {
            state.set(run_state.attribute, status.into_owned());
        }
    }
    state
}

/// A configured map holds only its own keys. An unconfigured one holds all that are not secret.
fn trim_merged(attribute: &Attribute, state: &mut Value, prior: &Value, private: &Private) {
    let (name, held) = (attribute.name, &prior[attribute.name]);
    let Some(Value::Map(entries)) = state.entries_mut().get_mut(name) else { return };
    let is_owned = |key: &str| private.owned(name).any(|owned| owned == key);
    // State from another provider doesn't say whether the map is configured, so its keys are all there is to go by.
    let is_inherited = private.is_inherited() && !held.is_null();
    let was_configured_before_upgrade = !prior[UPGRADED_FROM].is_null();
    entries.retain(|key, _| match key.as_str() {
        key if is_owned(key) => !held[key].is_null() || private.secrets(name).all(|secret| secret != key),
        key if private.was_configured(name) || private.secrets(name).any(|secret| secret == key) => false,
        key if attribute.hidden_keys.contains(&key) && !was_configured_before_upgrade => false,
        key => !is_inherited || held.entries().contains_key(key),
    });
}

/// `planned`, with what it left unknown taken from `observed`. Terraform insists on every known value.
pub fn settle(declared: &[Attribute], planned: &Value, observed: &Value) -> Value {
    let settle_attribute = |attribute: &Attribute| {
        let (planned, observed, members) =
            (&planned[attribute.name], &observed[attribute.name], attribute.kind.members());
        match (planned, &attribute.kind) {
            (Value::Unknown, _) => observed.clone(),
            _ if planned.is_known() => planned.clone(),
            (Value::List(items), _) => Value::List(
                (items.iter().enumerate())
                    .map(|(index, item)| settle(members, item, counterpart(attribute, observed, item, index)))
                    .collect(),
            ),
            (Value::Map(entries), Type::Map(_)) => entries
                .iter()
                .map(|(key, entry)| (key, settle(members, entry, &observed[key.as_str()])))
                .collect(),
            _ => settle(members, planned, observed),
        }
    };
    declared.iter().map(|attribute| (attribute.name, settle_attribute(attribute))).collect()
}
