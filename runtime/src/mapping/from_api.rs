//! From an API object to attributes.

use serde::de::IgnoredAny;
use tfsmith_model::{Attribute, Call, Number, OnChange, Returns, Source, Type, UpdateStyle, Value};
use unicode_normalization::UnicodeNormalization;

use super::equivalence::{counterpart, equivalent};
use super::{reference, withheld};

/// The attributes as `object` has them. Where a value means the same as in `prior`, the prior spelling stays.
pub fn attributes(declared: &'static [Attribute], object: &Value, prior: &Value) -> Value {
    let read = |attribute: &Attribute| {
        let prior = &prior[attribute.name];
        match attribute.source {
            Source::Api(pointers) => {
                let found = pointers.iter().map(|pointer| object.at(pointer)).find(|found| !found.is_null());
                value(attribute, &found.unwrap_or_default(), prior)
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

/// One attribute's value, from what the API has `found` in its place.
pub fn value(attribute: &Attribute, found: &Value, prior: &Value) -> Value {
    // What an object was made from, such as an image, may since have been renamed or deleted.
    let is_origin = !attribute.refers_by.is_empty() && attribute.on_change == OnChange::Replace;
    if is_origin && prior.is_known() && !prior.is_null() {
        return prior.clone();
    }
    let mut value = convert(attribute, &attribute.kind, found, prior);
    withheld::restore_unread_keys(attribute, &mut value, prior);
    let value = if attribute.null_if_empty && value.is_empty() { Value::Null } else { value };
    if !prior.is_null() && equivalent(attribute, prior, &value) { prior.clone() } else { value }
}

/// The value of an attribute that follows from the others.
pub fn derived(attribute: &Attribute, others: &Value) -> Option<Value> {
    match attribute.source {
        Source::Format(template) => {
            let (start, parts) = tfsmith_model::format_parts(template);
            let mut text = start.to_owned();
            for (name, literal) in parts {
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
        _ if withheld::is_mask(attribute, found) => {
            Some(prior).filter(|it| it.is_known()).cloned().unwrap_or_default()
        }
        (Type::String | Type::Number, Value::Map(_)) => {
            scalar(kind, &reference::name_of(attribute, found, prior))
        }
        // A number that was sent may be stored as text.
        (Type::Json, Value::String(_)) if found == prior => prior.clone(),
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
                // The API lists the objects that are referred to in an order of its own.
                let in_same_place = prior.items().get(index).unwrap_or(&Value::Null);
                convert(
                    attribute,
                    element,
                    item,
                    if attribute.refers_by.is_empty() { in_same_place } else { prior },
                )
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
        // Without its quotes, the string "12345" would be taken for a number when it is sent back.
        (Type::Json, Value::String(text)) if serde_json::from_str::<IgnoredAny>(text).is_ok() => {
            found.to_string().nfc().collect::<String>().into()
        }
        // Terraform normalises every string, so state would otherwise differ from what was read.
        (Type::String, Value::String(_) | Value::Number(_) | Value::Bool(_)) | (Type::Json, _) => {
            found.text().nfc().collect::<String>().into()
        }
        _ => Value::Null,
    }
}

/// `planned`, with what it left unknown taken from `observed`. Terraform insists on every known value.
pub fn fill_unknowns(declared: &[Attribute], planned: &Value, observed: &Value) -> Value {
    let fill_attribute = |attribute: &Attribute| {
        let (planned, observed, members) =
            (&planned[attribute.name], &observed[attribute.name], attribute.kind.members());
        match (planned, &attribute.kind) {
            (Value::Unknown, _) => observed.clone(),
            _ if planned.is_known() => planned.clone(),
            (Value::List(items), _) => Value::List(
                (items.iter().enumerate())
                    .map(|(index, item)| {
                        fill_unknowns(members, item, counterpart(attribute, observed, item, index))
                    })
                    .collect(),
            ),
            (Value::Map(entries), Type::Map(_)) => entries
                .iter()
                .map(|(key, entry)| (key, fill_unknowns(members, entry, &observed[key.as_str()])))
                .collect(),
            _ => fill_unknowns(members, planned, observed),
        }
    };
    declared.iter().map(|attribute| (attribute.name, fill_attribute(attribute))).collect()
}

/// The attribute's value exactly as the API's object has it.
pub fn raw(attribute: &Attribute, object: &Value) -> Value {
    match attribute.source {
        Source::Api([pointer, ..]) => object.at(pointer).into_owned(),
        _ => Value::Null,
    }
}

/// The object in a call's answer, or null if the answer is something else.
pub fn object_in(call: &Call, mut answer: Value) -> Value {
    match call.returns {
        Returns::Whole => answer,
        Returns::Inside(pointer) => answer.take(pointer),
        Returns::Key(_) | Returns::KeyInJob | Returns::Nothing => Value::Null,
    }
}
