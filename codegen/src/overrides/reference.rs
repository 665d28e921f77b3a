//! The reference of keys, gathered by walking the declarations.

use std::collections::BTreeSet;

use serde::Serialize;

use super::attribute::Attribute;
use super::data_source::DataSource;
use super::doc::Doc;
use super::form::{Form, Group, Key};
use super::graphql::GraphQl;
use super::keys::Keys;
use super::provider::Provider;
use super::resource::{Action, Resource};

/// The order in which an author meets the tasks. A section that is not listed comes last.
const ORDER: &[&str] = &[
    "The provider",
    "The provider's files",
    "Talking to the API",
    "Every type",
    "Resources",
    "Data sources",
    "Actions",
    "Calls",
    "Waiting",
    "Choosing fields",
    "Where a value comes from",
    "An attribute's schema",
    "Secrets",
    "Reading a value back",
    "Changing a value",
    "Rules",
    "Conditions",
    "Checks",
    "GraphQL",
];

/// The keys for one task.
#[derive(Serialize)]
pub struct Section {
    pub title: &'static str,
    pub anchor: String,
    pub introduction: String,
    pub entries: Vec<Entry>,
}

#[derive(Serialize)]
pub struct Entry {
    /// The key, after the keys of this section that it is inside.
    pub path: Vec<&'static str>,
    /// What it is a key of, such as "a resource".
    pub owner: &'static str,
    /// Another entry of the section has the same path.
    pub is_ambiguous: bool,
    pub is_required: bool,
    pub effect: String,
    pub needs: Vec<String>,
    /// Its own, or else that of the key that it is inside.
    pub example: Option<String>,
    pub has_own_example: bool,
}

pub fn sections() -> Vec<Section> {
    let mut walk = Walk::default();
    for (owner, group) in [
        ("a resource", Resource::group()),
        ("a data source", DataSource::group()),
        ("an action", Action::group()),
        ("the provider", Provider::group()),
        ("a GraphQL operation", GraphQl::group()),
    ] {
        walk.group(group, &Parent { owner, section: "", path: Vec::new(), example: None });
    }
    let mut sections = walk.sections;
    sections
        .sort_by_key(|section| ORDER.iter().position(|title| *title == section.title).unwrap_or(ORDER.len()));
    for section in &mut sections {
        let paths: Vec<_> = section.entries.iter().map(|entry| entry.path.clone()).collect();
        for entry in &mut section.entries {
            entry.is_ambiguous = paths.iter().filter(|path| **path == entry.path).count() > 1;
        }
    }
    sections
}

/// The key whose value is being walked.
struct Parent {
    owner: &'static str,
    section: &'static str,
    path: Vec<&'static str>,
    example: Option<String>,
}

#[derive(Default)]
struct Walk {
    sections: Vec<Section>,
    /// A key that can stand in several places is listed at the first.
    listed: BTreeSet<(&'static str, &'static str)>,
}

impl Walk {
    fn form(&mut self, form: &Form, parent: &Parent) {
        match form {
            Form::Keys(group) | Form::KeysAndTable(group, _) => self.group(group, parent),
            Form::List(inner) | Form::Table(inner) => self.form(inner, parent),
            Form::Either(forms) => forms.iter().for_each(|form| self.form(form, parent)),
            _ => {}
        }
    }

    fn group(&mut self, group: &'static Group, parent: &Parent) {
        let owner = if std::ptr::eq(group, Attribute::group()) { "an attribute" } else { parent.owner };
        let mut keys: Vec<_> =
            group.keys.iter().filter(|key| self.listed.insert((key.declared_in, key.name))).collect();
        // Keys that their parent's example shows come straight after it.
        keys.sort_by_key(|key| Doc::parse(key.doc).example.is_some());
        for key in keys {
            let parent = self.entry(key, owner, parent);
            self.form(&(key.form)(), &parent);
        }
    }

    fn entry(&mut self, key: &Key, owner: &'static str, parent: &Parent) -> Parent {
        let doc = Doc::parse(key.doc);
        let group_doc = Doc::parse(key.group_doc);
        let title = group_doc.title.unwrap_or(parent.section);
        let mut path = if group_doc.title.is_some() { Vec::new() } else { parent.path.clone() };
        path.push(key.name);
        let example = doc.example.clone().or(parent.example.clone());

        let section = self.section(title);
        if group_doc.title.is_some() && section.introduction.is_empty() {
            section.introduction = group_doc.text;
        }
        section.entries.push(Entry {
            path: path.clone(),
            owner,
            is_ambiguous: false,
            is_required: key.is_required,
            effect: doc.text,
            needs: key.needs.iter().map(ToString::to_string).collect(),
            example: example.clone(),
            has_own_example: doc.example.is_some(),
        });
        Parent { owner, section: title, path, example }
    }

    fn section(&mut self, title: &'static str) -> &mut Section {
        let index = self.sections.iter().position(|section| section.title == title).unwrap_or_else(|| {
            let anchor = title.to_lowercase().replace(' ', "-").replace(['\'', ','], "");
            self.sections.push(Section { title, anchor, introduction: String::new(), entries: Vec::new() });
            self.sections.len() - 1
        });
        &mut self.sections[index]
    }
}
