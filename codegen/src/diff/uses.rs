//! Which types and attributes depend on each part of a document.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tfsmith_document::pointer;
use tfsmith_model::{Attribute, Call, Operation, Provider, Resource, Returns, Shim, Source};

use super::api::{Part, Side};
use crate::baseline::address;
use crate::lower::Kind;
use crate::openapi::{Document, Shape};

#[derive(Default)]
pub struct Uses {
    /// The addresses of types and attributes.
    pub users: BTreeMap<Part, BTreeSet<String>>,
    /// By address, the path to an attribute's field from the object that has it, as `api` would give it.
    pub fields: BTreeMap<String, Vec<String>>,
}

/// What the pointers of an object's attributes start from, in the read, the create and the update.
type Roots = [Option<Rc<Shape>>; 3];

pub fn of(provider: &Provider, document: &Document) -> Uses {
    let mut index = Index { document, uses: Uses::default() };
    provider.resources.iter().for_each(|it| index.resource(Kind::Resource, it));
    provider.actions.iter().for_each(|it| index.resource(Kind::Action, it));
    let data_sources = provider.data_sources.iter().map(|it| (Kind::DataSource, it));
    let ephemeral = provider.ephemeral_resources.iter().map(|it| (Kind::Ephemeral, it));
    for (kind, source) in data_sources.chain(ephemeral) {
        let address = address(Some(kind), source.schema.name);
        index.operations(
            &address,
            [source.read].into_iter().chain(source.lookup.map(|it| it.list)),
            source.shims,
        );
        let roots = [index.object(&source.read, false, &address), index.request(source.read.operation), None];
        index.attributes(&address, source.schema.attributes, &roots, source.shims);
    }
    index.uses
}

struct Index<'a> {
    document: &'a Document,
    uses: Uses,
}

impl Index<'_> {
    fn resource(&mut self, kind: Kind, resource: &Resource) {
        let Resource { create, read, update, delete, list, watch, shims, .. } = *resource;
        let address = address(Some(kind), resource.schema.name);
        let transitions = resource.run_state.iter().flat_map(|it| it.transitions).map(|it| it.call);
        let calls = [Some(create), read, update, delete, list, watch].into_iter().flatten();
        let further =
            resource.further_updates.iter().map(|it| it.call).chain(resource.parents.iter().copied());
        self.operations(&address, calls.chain(transitions).chain(further), shims);
        let object = self.object(&read.or(list).unwrap_or(create), read.is_none(), &address);
        let roots =
            [object, self.request(create.operation), update.and_then(|it| self.request(it.operation))];
        self.attributes(&address, resource.schema.attributes, &roots, shims);
    }

    fn operations(&mut self, address: &str, calls: impl Iterator<Item = Call>, shims: &[Shim]) {
        for call in calls.chain(shims.iter().map(|shim| shim.call)) {
            self.note(Part::Operation(call.operation.name.to_owned()), address);
        }
    }

    fn note(&mut self, part: Part, address: &str) {
        self.uses.users.entry(part).or_default().insert(address.to_owned());
    }

    fn request(&self, operation: &Operation) -> Option<Rc<Shape>> {
        Some(self.document.signature(self.document.routes.get(operation.name)?).request())
    }

    /// The object in a call's answer, or one item of its list.
    fn object(&mut self, call: &Call, as_item: bool, address: &str) -> Option<Rc<Shape>> {
        let reply = self.document.signature(self.document.routes.get(call.operation.name)?).reply?;
        let pointer = match (call.operation.items, call.returns) {
            (Some(items), _) if as_item => format!("{items}/*"),
            (_, Returns::Inside(pointer)) => pointer.to_owned(),
            _ => String::new(),
        };
        self.follow(self.document.shape(&reply), &pointer, Side::Answer, address)
    }

    fn attributes(&mut self, parent: &str, attributes: &[Attribute], roots: &Roots, shims: &[Shim]) {
        for attribute in attributes {
            let address = format!("{parent}.{}", attribute.name);
            let sources = if let Source::Api(pointers) = attribute.source { pointers } else { &[] };
            let places = [sources.to_vec()].into_iter().chain(
                [attribute.create, attribute.update].map(|targets| targets.iter().map(|it| it.at).collect()),
            );
            let mut inner = Roots::default();
            for (view, places) in places.enumerate() {
                let side = if view == 0 { Side::Answer } else { Side::Request };
                for place in places {
                    let side_read =
                        shims.iter().find(|it| side == Side::Answer && attribute.shim() == Some(it.name));
                    let (root, place) = match side_read.zip(tfsmith_model::first_step(place)) {
                        Some((read, (_, rest))) => (self.object(&read.call, false, &address), rest),
                        None => (roots[view].clone(), place),
                    };
                    let Some(shape) = root.and_then(|root| self.follow(root, place, side, &address)) else {
                        continue;
                    };
                    let part_of_request =
                        usize::from(side == Side::Request && roots[view].as_ref().is_some_and(is_request));
                    let path = || pointer::keys(place).skip(part_of_request).collect();
                    self.uses.fields.entry(address.clone()).or_insert_with(path);
                    let element = attribute
                        .kind
                        .element()
                        .and_then(|_| self.follow(shape.clone(), "/*", side, &address));
                    inner[view] = inner[view].take().or(element).or(Some(shape));
                }
            }
            self.attributes(&address, attribute.kind.members(), &inner, &[]);
        }
    }

    /// The shape at `place`. Every field on the way counts as used by `address`.
    fn follow(&mut self, mut shape: Rc<Shape>, place: &str, side: Side, address: &str) -> Option<Rc<Shape>> {
        for step in pointer::keys(place) {
            let field = shape.fields.get(&step).or(shape.element.as_ref())?;
            // The body is the way to every argument, and says nothing about any one of them.
            if !(step == "body" && is_request(&shape)) {
                for schema in field.schemas().iter().flatten() {
                    self.note(Part::Field(side, schema.clone()), address);
                }
            }
            shape = self.document.shape(field);
        }
        Some(shape)
    }
}

/// Whether it is a whole request, whose parts have no schemas, and not an object inside one.
fn is_request(shape: &Rc<Shape>) -> bool {
    shape.fields.get("query").is_some_and(|query| query.schemas().is_empty())
}
