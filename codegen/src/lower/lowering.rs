//! One type on its way into the model.

use std::collections::BTreeMap;

use tfsmith_model::{Attribute, Check, Condition, Literal, Rule};

use super::binding::Declared;
use super::context::Context;
use super::operations::Usage;
use super::{conditions, fields};
use crate::names::is_name;
use crate::overrides::{self, Place, Text};

pub struct Lowering<'a> {
    pub context: &'a Context,
    /// The type's overrides as a whole.
    pub place: Place,
    /// The full type name.
    pub name: &'static str,
    /// The rules that follow from the document and from other keys.
    pub rules: Vec<Rule>,
    /// The operations that shims name.
    pub shims: BTreeMap<&'static str, Usage>,
    /// The pointer to each attribute that has overrides, and those overrides.
    pub declared: Vec<(String, Declared)>,
    pub attribute_count: usize,
    pub is_past_limits: bool,
    /// Attributes that the overrides mention, with the values that they are compared with. They are
    /// checked once all attributes exist.
    references: Vec<(Text, Vec<Literal>)>,
}

impl<'a> Lowering<'a> {
    pub fn new(context: &'a Context, name: &'static str, place: Place) -> Self {
        Self {
            context,
            place,
            name,
            rules: Vec::new(),
            shims: BTreeMap::new(),
            declared: Vec::new(),
            attribute_count: 0,
            is_past_limits: false,
            references: Vec::new(),
        }
    }

    /// The name of an attribute that must exist in the end.
    pub fn refer(&mut self, name: Text) -> &'static str {
        self.references.push((name, Vec::new()));
        name.value
    }

    /// The pointer to an attribute that must exist in the end.
    pub fn pointer(&mut self, path: Text, compared_with: &[Literal]) -> &'static str {
        self.references.push((path, compared_with.to_vec()));
        fields::plain_pointer(path.value)
    }

    /// A condition on the type's attributes.
    pub fn condition(&mut self, condition: &overrides::Condition) -> Condition {
        conditions::lower(condition, &mut |path, literals| self.pointer(path, literals))
    }

    /// A `when`, which always holds if it is left out.
    pub fn when(&mut self, condition: Option<&overrides::Condition>) -> Condition {
        condition.map_or(Condition::ALWAYS, |condition| self.condition(condition))
    }

    /// Adds an attribute that no field stands behind.
    pub fn add(&self, attributes: &mut Vec<Attribute>, attribute: Attribute) {
        let name = attribute.name;
        if attributes.iter().any(|other| other.name == name) {
            self.place.error(
                format!("the generator needs the name `{name}` for an attribute of its own"),
                format!("rename the API's field with `attributes: {{ NEW_NAME: {{ api: {name} }} }}`"),
            );
        } else {
            attributes.push(attribute);
        }
    }

    /// Notes that the provider's crate must supply this function.
    pub fn hook(&self, name: Text) -> Option<&'static str> {
        if !is_name(name.value) || syn::parse_str::<syn::Ident>(name.value).is_err() {
            let help = "use a snake-case name that is not a keyword";
            name.place.error(format!("`{}` can't name a Rust function", name.value), help);
            return None;
        }
        self.context.hooks.borrow_mut().entry(name.value).or_default().push(self.name);
        Some(name.value)
    }

    pub fn check_references(&self, attributes: &[Attribute]) {
        // Past the limits, attributes are left out, so any reference might dangle.
        if !self.is_past_limits {
            for (path, literals) in &self.references {
                check_reference(attributes, path.place, path.value, literals);
            }
        }
    }
}

fn check_reference(attributes: &[Attribute], place: Place, path: &str, literals: &[Literal]) {
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    match attributes.iter().find(|attribute| attribute.name == step) {
        None => place.unknown("attribute", step, &attributes.iter().map(|it| it.name).collect::<Vec<_>>()),
        Some(attribute) if !rest.is_empty() => {
            check_reference(attribute.kind.members(), place, rest, literals)
        }
        Some(attribute) => {
            let allowed = attribute.checks.iter().find_map(|check| match check {
                Check::OneOf(allowed) => Some(*allowed),
                _ => None,
            });
            conditions::check_literals(place, literals, allowed);
        }
    }
}
