//! The last step in lowering any kind of type.

use tfsmith_model::{Attribute, Schema};

use super::behaviour::write_only;
use super::lowering::Lowering;
use super::{history, rules};
use crate::overrides::{self, At};

/// What a schema has besides its attributes and its history.
pub struct Heading {
    pub description: Option<&'static str>,
    /// The document's words, for want of a description.
    pub summary: Option<&'static str>,
    pub deprecated: Option<&'static str>,
    pub rules: &'static [At<overrides::Rule>],
}

impl Lowering<'_> {
    pub fn finish_type(
        self,
        attributes: Vec<Attribute>,
        shared: &'static overrides::Shared,
        summary: Option<&'static str>,
        past: history::Of,
    ) -> Schema {
        shared.uses.iter().for_each(|operation| self.context.offer_to_hooks(operation));
        let heading = Heading {
            description: shared.description.map(|it| it.0),
            summary,
            deprecated: shared.deprecated.map(|it| it.0),
            rules: &shared.rules.0,
        };
        self.finish(attributes, heading, past)
    }

    pub fn finish(mut self, mut attributes: Vec<Attribute>, heading: Heading, past: history::Of) -> Schema {
        for attribute in &attributes {
            self.rules.extend(rules::only_when(attribute));
            self.rules.extend(write_only::rules(attribute));
        }
        write_only::add_companions(&self, &mut attributes);
        let declared: Vec<_> = heading.rules.iter().flat_map(|rule| rules::lower(&mut self, rule)).collect();
        let history = history::lower(&self, past, &mut attributes);
        attributes.sort_by_key(|attribute| attribute.name);
        self.check_references(&attributes);
        Schema {
            name: self.name,
            description: heading.description.or(heading.summary).unwrap_or_default(),
            deprecated: heading.deprecated,
            attributes: attributes.leak(),
            rules: [declared, self.rules].concat().leak(),
            history,
        }
    }
}
