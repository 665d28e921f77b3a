//! Lowers what the overrides say of a type's past.

use tfsmith_model::{Attribute, History};

use crate::overrides::{Kind, Node};

pub const PROVIDER_KEYS: &[&str] = &[];
pub const TYPE_KEYS: &[&str] = &[];
pub const ATTRIBUTE_KEYS: &[&str] = &[];

pub struct Declared {
    /// `None` for the provider block.
    pub kind: Option<Kind>,
    pub node: Node,
    pub provider: Node,
    /// The pointer to each attribute that has overrides, with no step for a list's index, and those overrides.
    pub attributes: Vec<(String, Node)>,
}

pub fn lower(_declared: &Declared, _type_name: &'static str, _attributes: &mut Vec<Attribute>) -> History {
    History::BLANK
}
