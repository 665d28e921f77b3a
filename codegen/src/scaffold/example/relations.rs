//! Which arguments of a type are the keys of other resources.

use std::collections::BTreeMap;
use std::rc::Rc;

use tfsmith_model::{Attribute, Call, Mode, Resource, Schema, child_pointer};

use crate::lower::{Model, Survey};
use crate::openapi::{Route, Shape};
use crate::scaffold::{answers, paths};
use crate::words::singular;

/// By attribute, the resource and the attribute that it refers to.
pub type References = BTreeMap<&'static str, (&'static Resource, &'static str)>;

pub struct Relations<'a> {
    survey: &'a Survey,
    /// Resources by the patterns of their objects' paths.
    by_pattern: BTreeMap<String, &'static Resource>,
    /// Those without a parent, by their names without the provider's.
    by_name: BTreeMap<&'static str, &'static Resource>,
    /// By the fields of an object, the resource that makes it, as opposed to those that link to it.
    by_fields: BTreeMap<Vec<String>, &'static Resource>,
}

impl<'a> Relations<'a> {
    pub fn new(survey: &'a Survey, model: &Model) -> Self {
        let (by_pattern, by_name, by_fields) = Default::default();
        let mut relations = Self { survey, by_pattern, by_name, by_fields };
        let mut resources: Vec<_> = model
            .provider
            .resources
            .iter()
            .copied()
            .filter(|it| it.delete.is_some() && !it.keys.is_empty())
            .collect();
        resources.sort_by_key(|it| it.keys.len());
        for resource in resources {
            let routes: Vec<_> = [resource.read, resource.delete]
                .iter()
                .flatten()
                .filter_map(|it| relations.route(it))
                .collect();
            relations.by_pattern.extend(routes.into_iter().map(|route| (paths::pattern(route), resource)));
            let (_, name) = resource.schema.name.split_once('_').unwrap_or_default();
            relations.by_name.extend((resource.keys.len() == 1).then_some((name, resource)));
            let is_link = resource.create.operation.path.matches('{').count() == resource.keys.len();
            if let Some(object) = relations.object(resource).filter(|_| !is_link) {
                relations.by_fields.entry(object.fields.keys().cloned().collect()).or_insert(resource);
            }
        }
        relations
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

    /// `own` is the type's name if it is a resource, which must not refer to itself.
    pub fn references(&self, schema: &'static Schema, route: &Route, own: Option<&str>) -> References {
        let mut references = self.in_path(schema, route, own);
        references.extend(self.by_id(schema).filter(|(_, (other, _))| Some(other.schema.name) != own));
        references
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
