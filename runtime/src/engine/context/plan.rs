//! A plan in the making.

use tfsmith_model::{Attribute, Resource, Value};

use super::comparison::{Intent, Step};
use super::private::Private;
use super::verb::Verb;
use crate::session::Session;
use crate::{Diagnostic, words};

pub struct Plan<'a> {
    pub session: &'a Session,
    pub resource: &'static Resource,
    /// A replacement is planned twice: as an update with a [`Step::Replace`], and then as a create.
    pub verb: Verb,
    /// Null for a create.
    pub prior: &'a Value,
    /// Null for a delete.
    pub config: Value,
    /// Whether `config` is certainly what is written, which `ignore_changes` can make it differ from.
    pub is_as_written: bool,
    pub private: Private,
    pub intent: Intent,
    /// Makes the plan an update even if nothing changes, because only an apply can store private state.
    pub needs_apply: bool,
    /// For a create, the key of the object that it replaces.
    pub predecessor: Option<String>,
}

impl Plan<'_> {
    /// The attributes whose change replaces the object.
    pub fn replacing(&self) -> Vec<&'static Attribute> {
        self.intent.with_step(Step::Replace).collect()
    }

    /// Whether the object exists, and stays.
    pub fn is_in_place(&self) -> bool {
        self.verb == Verb::Update && self.replacing().is_empty()
    }

    /// The existing object's type and id.
    pub fn object(&self) -> String {
        words::describe(self.resource, self.prior)
    }

    /// One warning for these attributes, if there are any. `detail` gets their names.
    pub fn warn_of(
        attributes: &[&Attribute],
        summary: String,
        detail: impl FnOnce(String) -> String,
    ) -> Option<Diagnostic> {
        let first = attributes.first()?;
        Some(Diagnostic::warning(summary, detail(words::names(attributes))).on(first.name))
    }
}
