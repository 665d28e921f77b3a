//! What a conversion reads from: stored state, or a block of a configuration.

use super::term::Term;
use crate::{Grouping, Value};

/// One object as an earlier release knew it.
pub trait FormerObject {
    /// The value of a former attribute; null if it is unset.
    fn attribute(&self, name: &str) -> Term;

    /// The catalog's list, or `None` to leave the look-up to Terraform.
    fn catalog(&self, _: &Grouping) -> Result<Option<Value>, String> {
        Ok(None)
    }

    /// An expression for the map from each key to its group, or `None` where there are no expressions.
    fn catalog_code(&self, _: &Grouping) -> Option<String> {
        None
    }

    /// A short way to refer to `term`, which is needed more than once.
    fn named(&self, _name: &str, _comment: String, term: Term) -> Term {
        term
    }
}

/// Stored state. Its upgrade makes no request: the refresh that follows fills in what needs a catalog.
impl FormerObject for Value {
    fn attribute(&self, name: &str) -> Term {
        Term::from(&self[name])
    }
}
