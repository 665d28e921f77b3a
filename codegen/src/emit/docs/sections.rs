//! The schema on a page: a section for the type and one for each nested object, with an entry for each attribute.

use serde::Serialize;
use tfsmith_model::{Attribute, Mode, OnChange, Type};

use super::facts::{self, Owner};
use crate::emit::links::anchor;

#[derive(Serialize)]
pub struct Section {
    path: Vec<&'static str>,
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    title: Heading,
    has_write_only: bool,
    entries: Vec<Entry>,
}

#[derive(Serialize, Clone, Copy, PartialEq)]
enum Heading {
    Required,
    Optional,
    #[serde(rename = "Read-Only")]
    ReadOnly,
}

#[derive(Serialize)]
pub struct Entry {
    name: &'static str,
    anchor: String,
    label: String,
    is_write_only: bool,
    is_nested: bool,
    description: &'static str,
    facts: Vec<String>,
    deprecated: Option<&'static str>,
}

/// The section for the attributes at `path`, then those of their nested objects, depth first.
pub fn of(attributes: &[Attribute], path: &[&'static str], owner: Owner) -> Vec<Section> {
    let mut groups = Vec::new();
    let mut nested_sections = Vec::new();
    for title in [Heading::Required, Heading::Optional, Heading::ReadOnly] {
        let members: Vec<_> = attributes.iter().filter(|attribute| heading(attribute) == title).collect();
        for parent in members.iter().filter(|member| member.kind.nesting().is_some()) {
            nested_sections.extend(of(&members_of(parent), &[path, &[parent.name]].concat(), owner));
        }
        if !members.is_empty() {
            groups.push(Group {
                title,
                has_write_only: members.iter().any(|member| member.mode == Mode::WriteOnly),
                entries: members.iter().map(|member| entry(member, path, owner)).collect(),
            });
        }
    }
    std::iter::once(Section { path: path.to_vec(), groups }).chain(nested_sections).collect()
}

fn heading(attribute: &Attribute) -> Heading {
    match attribute.mode {
        Mode::Required => Heading::Required,
        Mode::Computed => Heading::ReadOnly,
        _ => Heading::Optional,
    }
}

/// A member changes as its parent does, unless it says otherwise.
fn members_of(parent: &Attribute) -> Vec<Attribute> {
    let inherit = |member: &Attribute| match parent.on_change {
        OnChange::Replace => Attribute { on_change: OnChange::Replace, ..*member },
        _ => Attribute { disruptive: parent.disruptive, ..*member },
    };
    parent.kind.members().iter().map(inherit).collect()
}

pub fn entry(attribute: &Attribute, parent: &[&str], owner: Owner) -> Entry {
    let mut label = label(&attribute.kind);
    if attribute.sensitive {
        label += ", Sensitive";
    }
    if attribute.deprecated.is_some() {
        label += ", Deprecated";
    }
    Entry {
        name: attribute.name,
        anchor: anchor(&[parent, &[attribute.name]].concat()),
        label,
        is_write_only: attribute.mode == Mode::WriteOnly,
        is_nested: attribute.kind.nesting().is_some(),
        description: attribute.description,
        facts: facts::of(attribute, owner),
        deprecated: attribute.deprecated,
    }
}

fn label(kind: &Type) -> String {
    let collection = |name, element: &Type| match element {
        Type::Object(_) => format!("Attributes {name}"),
        _ => format!("{name} of {}", label(element)),
    };
    match kind {
        Type::String | Type::Json => "String".to_owned(),
        Type::Number => "Number".to_owned(),
        Type::Bool => "Boolean".to_owned(),
        Type::Object(_) => "Attributes".to_owned(),
        Type::List(element) => collection("List", element),
        Type::Set(element) => collection("Set", element),
        Type::Map(element) => collection("Map", element),
    }
}
