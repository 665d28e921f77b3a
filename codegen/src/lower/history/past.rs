//! What declarations of the past are read against.

use tfsmith_model::{Attribute, Predecessor, Release, Schema, leak_str};

use crate::lower::binding::Declared;
use crate::lower::lowering::Lowering;
use crate::overrides::{self, Place};

pub struct Past<'a> {
    /// Today's attributes.
    pub schema: Schema,
    /// The pointer to each attribute that has overrides, and those overrides.
    pub declared: &'a [(String, Declared)],
    pub predecessor: Option<Predecessor>,
    /// What type names begin with.
    prefix: &'static str,
}

impl<'a> Past<'a> {
    pub fn new(lowering: &'a Lowering, attributes: &[Attribute]) -> Self {
        let provider = &lowering.context.overrides.provider;
        Self {
            schema: Schema { name: lowering.name, attributes: attributes.to_vec().leak(), ..Schema::BLANK },
            declared: &lowering.declared,
            predecessor: provider
                .past
                .was
                .as_ref()
                .map(|was| Predecessor { name: was.name, before: was.before.0 }),
            prefix: provider.name.0.map_or("", |name| name.value),
        }
    }

    pub fn type_name(&self, name: &str) -> &'static str {
        leak_str(format!("{}_{name}", self.prefix))
    }

    /// The first release with a change that is declared at `place`.
    pub fn before(&self, declared: Option<overrides::Release>, place: Place) -> Release {
        let release = declared.map(|release| release.0).or(self.predecessor.map(|it| it.before));
        release.unwrap_or_else(|| {
            let help = "add `before`, the first release with the change, such as \"1.2\"";
            place.error("this doesn't say when it changed", help);
            Release::default()
        })
    }
}

/// A dotted path as the path to its parent, and its last step.
pub fn split(path: &'static str) -> (&'static str, &'static str) {
    path.rsplit_once('.').unwrap_or(("", path))
}
