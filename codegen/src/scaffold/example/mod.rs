//! Drafts a configuration for each type that has none. Each is complete: it declares the objects that it belongs to.

mod hcl;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tfsmith_model::{Attribute, Call, Mode, Resource, Schema, child_pointer};

use self::hcl::Expression;
use super::{answers, paths};
use crate::lower::{Kind, Model, Survey};
use crate::openapi::{Route, Shape};
use crate::words::singular;

/// Optional arguments that an example shows, since they are safe to set and APIs often need them without saying so.
const TELLING: [&str; 4] = ["description", "name", "password", "title"];

/// By attribute, the resource and the attribute that it refers to.
type References = BTreeMap<&'static str, (&'static Resource, &'static str)>;

/// Text by path below the examples folder.
pub fn missing(survey: &Survey, model: &Model) -> Vec<(String, String)> {
    let (writer, provider) = (Writer::new(survey, model), model.provider);
    let resources = provider.resources.iter().map(|it| (Kind::Resource, &it.schema, it.create, it.keys));
    let data_sources =
        provider.data_sources.iter().map(|it| (Kind::DataSource, &it.schema, it.read, &[][..]));
    let actions = provider.actions.iter().map(|it| (Kind::Action, &it.schema, it.create, &[][..]));
    let present: BTreeSet<_> =
        model.examples.keys().filter_map(|path| Some(path.rsplit_once('/')?.0)).collect();
    let draft = |(kind, schema, call, keys): (Kind, &'static Schema, Call, &[&str])| {
        let folder = format!("{}/{}", kind.folder(), schema.name);
        if present.contains(folder.as_str()) {
            return None;
        }
        let mut blocks = Vec::new();
        writer.write(kind, schema, &call, keys, &mut BTreeSet::new(), &mut blocks)?;
        Some((format!("{folder}/{}.tf", kind.folder().trim_end_matches('s')), blocks.join("\n")))
    };
    resources.chain(data_sources).chain(actions).filter_map(draft).collect()
}

struct Writer<'a> {
    survey: &'a Survey,
    /// Resources by the patterns of their objects' paths.
    by_pattern: BTreeMap<String, &'static Resource>,
    /// Those without a parent, by their names without the provider's.
    by_name: BTreeMap<&'static str, &'static Resource>,
    /// Resources by the fields of their objects, the one with the shortest path first.
    by_fields: BTreeMap<Vec<String>, &'static Resource>,
}

impl<'a> Writer<'a> {
    fn new(survey: &'a Survey, model: &Model) -> Self {
        let (by_pattern, by_name, by_fields) = Default::default();
        let mut writer = Self { survey, by_pattern, by_name, by_fields };
        let mut resources: Vec<_> = model
            .provider
            .resources
            .iter()
            .copied()
            .filter(|it| it.delete.is_some() && !it.keys.is_empty())
            .collect();
        resources.sort_by_key(|it| it.keys.len());
        for resource in resources {
            let routes: Vec<_> =
                [resource.read, resource.delete].iter().flatten().filter_map(|it| writer.route(it)).collect();
            writer.by_pattern.extend(routes.into_iter().map(|route| (paths::pattern(route), resource)));
            let (_, name) = resource.schema.name.split_once('_').unwrap_or_default();
            writer.by_name.extend((resource.keys.len() == 1).then_some((name, resource)));
            if let Some(object) = writer.object(resource) {
                writer.by_fields.entry(object.fields.keys().cloned().collect()).or_insert(resource);
            }
        }
        writer
    }

    fn route(&self, call: &Call) -> Option<&'a Route> {
        self.survey.document().routes.get(call.operation.name)
    }

    fn object(&self, resource: &Resource) -> Option<Rc<Shape>> {
        match &resource.read {
            Some(read) => answers::object(
                self.survey,
                read.operation.name,
                &singular(paths::noun(&paths::pattern(self.route(read)?))),
            ),
            None => self.survey.item_shape(&self.survey.usage(resource.list?.operation.name, true, None)?),
        }
    }

    /// Adds the type's block, after those of the resources that it refers to.
    fn write(
        &self,
        kind: Kind,
        schema: &'static Schema,
        call: &Call,
        keys: &[&str],
        written: &mut BTreeSet<&'static str>,
        blocks: &mut Vec<String>,
    ) -> Option<()> {
        let route = self.route(call)?;
        let own = (kind == Kind::Resource).then_some(schema.name);
        written.extend(own);
        let mut references = self.in_path(schema, route, own);
        references.extend(self.by_id(schema).filter(|(_, (other, _))| Some(other.schema.name) != own));
        for (parent, _) in references.values() {
            if !written.contains(parent.schema.name) {
                self.write(Kind::Resource, &parent.schema, &parent.create, parent.keys, written, blocks)?;
            }
        }

        let document = self.survey.document();
        let request = document.signature(route).request();
        let noun = schema.name.rsplit('_').next().unwrap_or_default();
        let is_shown = |it: &&Attribute| {
            let is_telling = kind == Kind::Resource
                && (TELLING.contains(&it.name) || keys.contains(&it.name) && it.name != "id");
            let is_in_path = it.create.iter().any(|target| target.at.starts_with("/path/"));
            it.mode == Mode::Required || is_in_path || is_telling && it.is_settable() && !it.create.is_empty()
        };
        let argument = |it: &Attribute| match references.get(it.name) {
            Some((other, attribute)) => {
                (it.name, Expression::Reference(format!("{}.example.{attribute}", other.schema.name)))
            }
            None => (it.name, values::of(document, it, &request, noun)),
        };
        let mut arguments: Vec<_> = schema.attributes.iter().filter(is_shown).map(argument).collect();
        arguments.sort_by_key(|(name, _)| (!references.contains_key(name), *name == "description"));
        blocks.push(hcl::block(kind, schema.name, &arguments));
        Some(())
    }

    /// The path's parameters that are other resources' keys.
    fn in_path(&self, schema: &Schema, route: &Route, own: Option<&str>) -> References {
        let pattern = paths::pattern(route);
        let is_other = |it: &&&Resource| Some(it.schema.name) != own;
        let ends = pattern.match_indices(paths::PARAMETER).map(|(at, it)| at + it.len()).collect::<Vec<_>>();
        let parent = ends.iter().rev().find_map(|end| self.by_pattern.get(&pattern[..*end]).filter(is_other));
        let mut sources: Vec<_> =
            parent.iter().flat_map(|it| it.keys.iter().map(|key| (**it, *key))).collect();
        // A member of a team is read as a user, so the rest of its path is a user's key.
        let member = self.by_pattern.get(&pattern).and_then(|it| self.object(it));
        let linked = member
            .and_then(|it| self.by_fields.get(&it.fields.keys().cloned().collect::<Vec<_>>()))
            .filter(is_other);
        if let Some(linked) = linked.filter(|it| sources.len() + it.keys.len() == ends.len()) {
            sources.extend(linked.keys.iter().map(|key| (*linked, *key)));
        }
        let holder = |parameter| {
            let place = child_pointer("/path", parameter);
            schema
                .attributes
                .iter()
                .find(|it| it.create.iter().any(|target| target.at == place))
                .map(|it| it.name)
        };
        route
            .parameters()
            .zip(sources)
            .filter_map(|(parameter, source)| Some((holder(parameter)?, source)))
            .collect()
    }

    /// Required arguments such as `project_id`.
    fn by_id(
        &self,
        schema: &'static Schema,
    ) -> impl Iterator<Item = (&'static str, (&'static Resource, &'static str))> {
        let in_body = |it: &&Attribute| {
            it.mode == Mode::Required && it.create.iter().all(|target| target.at.starts_with("/body/"))
        };
        schema.attributes.iter().filter(in_body).filter_map(|attribute| {
            let other = *self.by_name.get(attribute.name.strip_suffix("_id")?)?;
            let id = other.schema.attributes.iter().find(|it| [attribute.name, "id"].contains(&it.name))?;
            Some((attribute.name, (other, id.name)))
        })
    }
}
