//! An object beside the create that may have made it.

use std::collections::BTreeSet;

use tfsmith_model::{Attribute, OnRemoval, Resource, UpdateStyle, Value};

use crate::mapping::equivalence::equivalent;
use crate::mapping::from_api;
use crate::session::Session;

pub struct Likeness<'a> {
    pub session: &'a Session,
    pub resource: &'static Resource,
    /// The attributes that the create carried. What it left to the API is unknown.
    pub wanted: &'a Value,
    /// The object's attributes.
    pub found: &'a Value,
    /// The attributes which show that the object is another's.
    pub differences: BTreeSet<&'static str>,
}

impl<'a> Likeness<'a> {
    pub fn new(
        session: &'a Session,
        resource: &'static Resource,
        wanted: &'a Value,
        found: &'a Value,
    ) -> Self {
        let is_set_by_another = |attribute: &&Attribute| {
            let is_left_out =
                wanted[attribute.name].is_unknown() && attribute.update_style != UpdateStyle::Merge;
            let OnRemoval::Reset(unset) = attribute.on_removal else { return false };
            let value = &found[attribute.name];
            is_left_out
                && !value.is_null()
                && attribute.repeats.is_none()
                && !equivalent(attribute, &unset.value(), value)
        };
        let mut differences = Self::differing_arguments(resource, wanted, found);
        differences.extend(
            resource.schema.attributes.iter().filter(is_set_by_another).map(|attribute| attribute.name),
        );
        Self { session, resource, wanted, found, differences }
    }

    /// The arguments that the create carried and that an object shows.
    pub fn comparable(resource: &Resource, wanted: &Value) -> impl Iterator<Item = &'static Attribute> {
        resource.schema.attributes.iter().filter(|attribute| {
            let value = &wanted[attribute.name];
            !attribute.create.is_empty()
                && attribute.is_read_back()
                && !value.is_null()
                && !value.is_unknown()
        })
    }

    pub fn differing_arguments(resource: &Resource, wanted: &Value, found: &Value) -> BTreeSet<&'static str> {
        let expected = from_api::fill_unknowns(resource.schema.attributes, wanted, found);
        let differs = |attribute: &&Attribute| {
            let (expected, found) = (&expected[attribute.name], &found[attribute.name]);
            match attribute.update_style {
                UpdateStyle::Merge => {
                    expected.entries().iter().any(|(key, value)| found[key.as_str()] != *value)
                }
                _ => !equivalent(attribute, expected, found),
            }
        };
        Self::comparable(resource, wanted).filter(differs).map(|attribute| attribute.name).collect()
    }
}
