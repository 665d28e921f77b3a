//! Refuses the keys that would do nothing where they stand.

use tfsmith_model::{Attribute, Type};

use super::level::Level;
use crate::overrides::{At, Keys, Need};

/// What a call is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Create,
    Read,
    Update,
    Delete,
    List,
    Invoke,
    Catalog,
    Hook,
    /// A call that a behaviour makes, such as a transition, a shim or the poll of a wait.
    Other,
}

impl Role {
    /// Whether its answer is walked as a list.
    pub fn lists(self) -> bool {
        matches!(self, Self::List | Self::Catalog)
    }
}

/// What some keys are written on.
#[derive(Clone, Copy)]
pub enum Site<'a> {
    Attribute(&'a Attribute, &'a Level),
    Call { role: Role, lists: bool },
}

pub fn check<T: Keys>(declared: &At<T>, site: Site) {
    for (key, place) in declared.written() {
        if let Some(need) = key.needs.iter().find(|need| !is_met(**need, site)) {
            place.useless(key.name, format_args!("it is for {need}"));
        }
    }
}

fn is_met(need: Need, site: Site) -> bool {
    match site {
        Site::Attribute(attribute, level) => match need {
            Need::TopLevel => level.is_top(),
            Need::Resource => level.is_managed,
            Need::Argument => attribute.is_settable(),
            Need::Sent => attribute.is_sent(),
            Need::NoField => !attribute.is_sent() && !attribute.is_read_back(),
            Need::List => matches!(attribute.kind, Type::List(_)),
            Need::Map => matches!(attribute.kind, Type::Map(_)),
            Need::Collection => attribute.kind.element().is_some(),
            Need::Number => attribute.kind == Type::Number,
            Need::Bool => attribute.kind == Type::Bool,
            Need::String => matches!(attribute.kind, Type::String | Type::Json),
            Need::Strings => *attribute.kind.element().unwrap_or(&attribute.kind) == Type::String,
            Need::Members => attribute.kind.nesting().is_some(),
            _ => false,
        },
        Site::Call { role, lists } => match need {
            Need::CreateCall => role == Role::Create,
            Need::DeleteCall => role == Role::Delete,
            Need::ListCall => lists,
            Need::KeyedCall => !matches!(role, Role::Create | Role::Invoke | Role::Catalog | Role::Hook),
            _ => false,
        },
    }
}
