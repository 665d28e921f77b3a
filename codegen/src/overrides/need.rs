//! Where a key has an effect. A key declares its needs with `#[needs(…)]`, and `lower/needs.rs` tests them.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// The key speaks of other attributes or of whole requests.
    TopLevel,
    Resource,
    Argument,
    Sent,
    NoField,
    List,
    Map,
    Collection,
    Number,
    Bool,
    String,
    Strings,
    Members,

    CreateCall,
    DeleteCall,
    ListCall,
    KeyedCall,
}

/// Completes the sentence "It is for …".
impl fmt::Display for Need {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::TopLevel => "a top-level attribute",
            Self::Resource => "an attribute of a resource",
            Self::Argument => "an argument",
            Self::Sent => "an argument that a request carries",
            Self::NoField => "an attribute with no `api`",
            Self::List => "a list",
            Self::Map => "a map",
            Self::Collection => "a list, a set or a map",
            Self::Number => "a number",
            Self::Bool => "a bool",
            Self::String => "a string",
            Self::Strings => "a string or a collection of strings",
            Self::Members => "an object, or a collection of objects",
            Self::CreateCall => "the `create` of a resource",
            Self::DeleteCall => "the `delete` of a resource",
            Self::ListCall => "a call that lists",
            Self::KeyedCall => "a call whose path is filled from the attributes of another",
        })
    }
}
