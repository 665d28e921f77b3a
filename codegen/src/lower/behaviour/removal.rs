//! `clear` and `default`: what removing an argument from a configuration does.

use tfsmith_model::{Attribute, Check, Literal, OnRemoval, Type};

use crate::openapi::Shape;
use crate::overrides::{At, Clear};

/// Removing an argument restores its default, or else clears it, if an update can do either.
pub fn lower(attribute: &Attribute, clear: Option<At<Clear>>, in_update: Option<&Shape>) -> OnRemoval {
    let is_filled_in = attribute.is_computed() && attribute.is_settable();
    let is_written = attribute.is_sent() || attribute.hook.is_some();
    if !is_filled_in || !is_written {
        return OnRemoval::Forget;
    }
    let Some(in_update) = in_update else { return OnRemoval::Keep };
    match clear {
        Some(At { value: Clear::Never, .. }) => OnRemoval::Keep,
        Some(At { value: Clear::With(value), place, .. }) => {
            if !fits(&attribute.kind, value) {
                place.error(
                    "this value has another type than the attribute",
                    "give an empty value, or `never`",
                );
            }
            OnRemoval::Reset(value)
        }
        None => attribute.default.or(empty(attribute, in_update)).map_or(OnRemoval::Keep, OnRemoval::Reset),
    }
}

/// The value with which an update says "none".
fn empty(attribute: &Attribute, in_update: &Shape) -> Option<Literal> {
    let may_be_empty = !attribute.checks.iter().any(|check| matches!(check, Check::MinItems(_)));
    match attribute.kind {
        Type::List(_) | Type::Set(_) if may_be_empty => Some(Literal::List(&[])),
        Type::Map(_) => Some(Literal::Map(&[])),
        _ => in_update.nullable.then_some(Literal::Null),
    }
}

/// Whether an attribute of this type can hold the value.
pub fn fits(kind: &Type, literal: Literal) -> bool {
    match (kind, literal) {
        (Type::List(element) | Type::Set(element), Literal::List(items)) => {
            items.iter().all(|it| fits(element, *it))
        }
        (Type::Map(element), Literal::Map(entries)) => entries.iter().all(|(_, it)| fits(element, *it)),
        (Type::String, Literal::Str(_)) | (Type::Bool, Literal::Bool(_)) => true,
        (Type::Number, Literal::Int(_) | Literal::Float(_)) => true,
        _ => false,
    }
}
