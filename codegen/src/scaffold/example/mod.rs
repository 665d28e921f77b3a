//! Drafts a configuration for each type that has none. Each is complete: it declares the objects that it belongs to.

mod hcl;
mod relations;
mod values;

use std::collections::BTreeSet;
use std::rc::Rc;

use tfsmith_model::{Attribute, Call, Mode, Resource, Schema, Type};

use self::hcl::Expression;
use self::relations::Relations;
use super::answers;
use crate::evidence::key;
use crate::lower::{Kind, Model, Survey};
use crate::openapi::{Document, Shape};

/// Optional arguments that an example shows, since they are safe to set and APIs often need them without saying so.
const TELLING: [&str; 5] = ["description", "name", "password", "redirect_uris", "title"];

/// Text by path below the examples folder.
pub fn missing(survey: &Survey, model: &Model) -> Vec<(String, String)> {
    let (relations, provider) = (Relations::new(survey, model), model.provider);
    let other = |kind, schema, call| Subject { kind, schema, call, resource: None };
    let resources = provider.resources.iter().map(|it| Subject::of(it));
    let data_sources = provider.data_sources.iter().map(|it| other(Kind::DataSource, &it.schema, &it.read));
    let actions = provider.actions.iter().map(|it| other(Kind::Action, &it.schema, &it.create));
    let present: BTreeSet<_> =
        model.examples.keys().filter_map(|path| Some(path.rsplit_once('/')?.0)).collect();
    let draft = |subject: Subject| {
        let folder = format!("{}/{}", subject.kind.folder(), subject.schema.name);
        if present.contains(folder.as_str()) {
            return None;
        }
        let (written, blocks) = Default::default();
        let mut example = Example { document: survey.document(), relations: &relations, written, blocks };
        example.add(&subject)?;
        Some((
            format!("{folder}/{}.tf", subject.kind.folder().trim_end_matches('s')),
            example.blocks.join("\n"),
        ))
    };
    let own =
        (!present.contains("provider")).then(|| ("provider/provider.tf".to_owned(), hcl::provider(provider)));
    resources.chain(data_sources).chain(actions).filter_map(draft).chain(own).collect()
}

struct Subject {
    kind: Kind,
    schema: &'static Schema,
    /// The call that takes its arguments.
    call: &'static Call,
    resource: Option<&'static Resource>,
}

impl Subject {
    fn of(resource: &'static Resource) -> Self {
        Self {
            kind: Kind::Resource,
            schema: &resource.schema,
            call: &resource.create,
            resource: Some(resource),
        }
    }
}

struct Example<'a> {
    document: &'a Document,
    relations: &'a Relations<'a>,
    /// The resources that have a block, or are about to.
    written: BTreeSet<&'static str>,
    blocks: Vec<String>,
}

impl Example<'_> {
    /// Adds the type's block, after those of the resources that it refers to.
    fn add(&mut self, subject: &Subject) -> Option<()> {
        let Subject { kind, schema, call, resource } = *subject;
        let route = self.document.routes.get(call.operation.name)?;
        let own = resource.map(|_| schema.name);
        self.written.extend(own);
        let references = self.relations.references(schema, route, own);
        for (parent, _) in references.values() {
            if !self.written.contains(parent.schema.name) {
                self.add(&Subject::of(parent))?;
            }
        }

        let request = self.document.signature(route).request();
        let worth_showing = resource.map(|it| self.worth_showing(it, &request)).unwrap_or_default();
        let is_shown = |it: &&Attribute| {
            let is_in_path = it.create.iter().any(|target| target.at.starts_with("/path/"));
            it.mode == Mode::Required || is_in_path || worth_showing.contains(it.name)
        };
        let noun = schema.name.rsplit('_').next().unwrap_or_default();
        let argument = |it: &Attribute| match references.get(it.name) {
            Some((other, key)) => {
                (it.name, Expression::Reference(format!("{}.example.{key}", other.schema.name)))
            }
            None => (it.name, values::of(self.document, it, &request, noun)),
        };
        let mut arguments: Vec<_> = schema.attributes.iter().filter(is_shown).map(argument).collect();
        arguments.sort_by_key(|(name, _)| (!references.contains_key(name), *name == "description"));
        self.blocks.push(hcl::block(kind, schema.name, &arguments));
        Some(())
    }

    /// The optional arguments to set.
    fn worth_showing(&self, resource: &Resource, request: &Rc<Shape>) -> BTreeSet<&'static str> {
        let sent: Vec<_> = resource
            .schema
            .attributes
            .iter()
            .filter(|it| it.is_settable() && !it.create.is_empty())
            .collect();
        let has_example = |it: &Attribute| values::has_example(self.document, it, request);
        // A document that gives every field an example means nothing by it. One that picks a few does.
        let are_examples_chosen = 3 * sent.iter().filter(|it| has_example(it)).count() <= sent.len();
        let update = resource.update.iter().filter_map(|it| self.document.routes.get(it.operation.name));
        let updates: Vec<_> = update
            .filter_map(|it| self.document.signature(it).body)
            .map(|it| self.document.shape(&it))
            .collect();
        let is_needed_later = |it: &Attribute| {
            matches!(it.kind, Type::String)
                && updates.iter().any(|body| {
                    answers::field_called(body, it.name).is_some_and(|name| body.fields[name].required)
                })
        };
        let is_worth_it = |it: &&Attribute| {
            let is_chosen_key = resource.keys.contains(&it.name) && !key::is_id(it.name);
            TELLING.contains(&it.name)
                || is_chosen_key
                || is_needed_later(it)
                || are_examples_chosen && has_example(it)
        };
        sent.iter().copied().filter(is_worth_it).map(|it| it.name).collect()
    }
}
