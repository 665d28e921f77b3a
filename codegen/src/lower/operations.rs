//! Resolves the operations that the overrides name, and infers their lists and paging.

use std::collections::BTreeMap;
use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::{Call, GraphQl, Method, Operation, Paging, Returns, leak_str};

use super::context::Context;
use super::needs::{self, Role, Site};
use super::registry::HookOperation;
use super::{fields, graphql};
use crate::evidence::key::is_anonymous;
use crate::names::is_name;
use crate::openapi::{Document, Field, Kind, Location, Shape, Signature};
use crate::overrides::{self, At, Text};

/// An operation as one type uses it.
#[derive(Clone)]
pub(crate) struct Usage {
    pub declared: &'static At<overrides::Call>,
    /// Without its `keys`, which depend on the type's attributes.
    pub call: Call,
    pub summary: Option<&'static str>,
    /// Parameters and body fields side by side, less those that paging and `send` take care of.
    pub request: Shape,
    pub path_parameters: Vec<PathParameter>,
    /// The answer, inside any envelope and less its paging fields.
    pub reply: Option<Rc<Shape>>,
    /// For a list, the path to it in the answer.
    pub items: Option<Vec<String>>,
    /// The fields of the answer outside its envelope.
    pub beside_envelope: BTreeMap<String, Field>,
    /// Whether the document says that the answer has a `Location` header.
    pub has_location: bool,
    pub is_event_stream: bool,
}

#[derive(Clone)]
pub(crate) struct PathParameter {
    pub name: &'static str,
    /// Its name in `Usage::request`: an `{id}` that is not last is named after the step before it.
    pub field: String,
    /// The path before it, without parameter names, which is the same in every operation that it is part of.
    pub prefix: String,
}

impl Usage {
    /// Whether it answers with all of the fields of `object`.
    pub fn answers_with(&self, object: &Shape) -> bool {
        let has_all = |reply: &Rc<Shape>| object.fields.keys().all(|name| reply.fields.contains_key(name));
        self.reply.as_ref().is_some_and(has_all)
    }

    /// Where its answer holds `object`, if it holds all of it.
    pub fn returns(&self, object: &Shape) -> Returns {
        if self.answers_with(object) { self.call.returns } else { Returns::Nothing }
    }
}

impl Context {
    /// The operation with this name, in `graphql.yaml` or else in the document.
    fn signature(&self, name: Text) -> Option<(Signature, Option<GraphQl>)> {
        let declared = self.overrides.graphql.as_ref();
        if let Some(declaration) = declared.and_then(|operations| operations.get(name.value)) {
            let (signature, graphql) = graphql::lower(declaration.as_ref()?)?;
            return Some((signature, Some(graphql)));
        }
        if let Some(route) = self.document.routes.get(name.value) {
            return Some((self.document.signature(route), None));
        }
        // That the document is unusable has been said once, which is enough.
        if self.document.is_openapi() {
            let graphql = declared.into_iter().flat_map(|operations| operations.keys().copied());
            let known: Vec<_> = self.document.routes.keys().map(String::as_str).chain(graphql).collect();
            name.place.unknown("operation", name.value, &known);
        }
        None
    }

    /// `envelope` is the type's, which the call's own replaces.
    pub(super) fn usage(
        &self,
        declared: &'static At<overrides::Call>,
        role: Role,
        envelope: Option<&'static str>,
    ) -> Option<Usage> {
        let At { value: name, place, .. } = declared.operation;
        let (signature, graphql) = self.signature(declared.operation)?;
        if let Some(media) = signature.other_body {
            place
                .error(format!("`{name}` takes {media}, and only JSON can be sent"), "use another operation");
        }
        let as_list = role.lists();
        let envelope = declared.envelope.or(envelope);
        let path_parameters = path_parameters(&self.document, &signature);
        let mut request = self.request(&signature, &path_parameters, envelope);
        let mut reply = signature.reply.as_ref().map(|reply| self.document.shape(reply));
        let route = self.document.routes.get(name).filter(|_| graphql.is_none());
        let server = route.and_then(|route| self.document.own_server(route));
        let mut items = if as_list { Some(self.items(declared, reply.as_ref())?) } else { None };
        let list =
            items.as_ref().zip(reply.as_ref()).and_then(|(path, it)| fields::find(&self.document, it, path));
        let item = list.as_ref().and_then(|list| Some(self.document.shape(list.shape.element.as_ref()?)));
        let paging = reply.as_mut().map_or(Some(Paging::BLANK), |reply| {
            self.paging(declared, &mut request, reply, items.as_deref().map(|path| (path, item)))
        })?;
        if items.is_none() && paging != Paging::BLANK {
            items = Some(self.items(declared, reply.as_ref())?);
        }
        let is_write = signature.method != Method::Get && items.is_none() && route.is_some();
        let job = self.job.get().zip(reply.as_ref()).filter(|_| is_write);
        let jobs = job.map(|(job, reply)| job.ids_in(&self.document, reply)).unwrap_or_default();

        let mut returns = if reply.is_some() { Returns::Whole } else { Returns::Nothing };
        let mut beside_envelope = reply.as_ref().map(|reply| reply.fields.clone()).unwrap_or_default();
        match envelope.filter(|_| items.is_none()).and_then(|name| beside_envelope.remove(name)) {
            Some(inner) => {
                returns = Returns::Inside(leak_str(&inner.places[0]));
                reply = Some(self.document.shape(&inner));
            }
            None => beside_envelope.clear(),
        }
        needs::check(declared, Site::Call { role, lists: items.is_some() });
        let mut fixed = Vec::new();
        for (&field, sent) in &declared.send {
            match request.fields.remove(field) {
                Some(field) => fixed.extend(field.places.iter().map(|place| (leak_str(place), sent.value))),
                None => sent.place.unknown("request field", field, &Vec::from_iter(request.fields.keys())),
            }
        }
        let joined = signature.parameters.iter().filter(|it| it.is_joined).map(|it| leak_str(&it.name));
        let operation = self.operations.borrow_mut().intern(Operation {
            name,
            method: signature.method,
            path: signature.path,
            scope: signature.scope,
            answers_with_text: signature.answers_with_text,
            server,
            joined: joined.collect::<Vec<_>>().leak(),
            needs_body: signature.body.as_ref().is_some_and(|body| body.required),
            graphql,
            items: items.as_ref().map(fields::pointer_along),
            items_optional: list.is_some_and(|list| !list.is_demanded()),
            paging,
            jobs: jobs.leak(),
            ..Operation::BLANK
        });
        Some(Usage {
            declared,
            call: Call { operation, fixed: fixed.leak(), returns, ..Call::BLANK },
            summary: signature.summary,
            is_event_stream: signature.is_event_stream,
            request,
            path_parameters,
            reply,
            items,
            beside_envelope,
            has_location: route.is_some_and(|route| self.document.answers_with_header(route, "Location")),
        })
    }

    fn request(&self, signature: &Signature, in_path: &[PathParameter], envelope: Option<&str>) -> Shape {
        let mut request = Shape::of(Kind::Object);
        if let Some(mut body) = signature.body.clone() {
            if let Some(inner) =
                envelope.and_then(|name| self.document.shape(&body).fields.get(name).cloned())
            {
                body = fields::beneath(&body.places, inner);
            }
            let shape = self.document.shape(&body);
            let is_empty_object = shape.kind == Kind::Object && shape.element.is_none();
            if is_empty_object || !shape.fields.is_empty() {
                request = Shape::clone(&shape);
                request
                    .fields
                    .values_mut()
                    .for_each(|field| *field = fields::beneath(&body.places, field.clone()));
            } else {
                request.fields.insert("body".to_owned(), body);
            }
        }
        for (index, parameter) in signature.parameters.iter().enumerate() {
            let name =
                if parameter.location == Location::Path { &in_path[index].field } else { &parameter.name };
            let mut field = parameter.field.clone();
            // A body may repeat a parameter, unless its schema has that field only for answers.
            if let Some(mut same) =
                request.fields.remove(name).filter(|it| !self.document.shape(it).read_only)
            {
                same.places.splice(..0, field.places);
                same.required |= field.required;
                field = same;
            }
            request.fields.insert(name.clone(), field);
        }
        request
    }

    /// The path to the list in an answer: the answer itself, or its only array.
    fn items(&self, declared: &overrides::Call, reply: Option<&Rc<Shape>>) -> Option<Vec<String>> {
        let place = declared.operation.place;
        let Some(reply) = reply else {
            place.error("this operation has no JSON answer to list", "use another operation");
            return None;
        };
        let is_array = |(_, field): &(&String, &Field)| self.document.shape(field).kind == Kind::Array;
        let arrays: Vec<_> = reply.fields.iter().filter(is_array).map(|(name, _)| name).collect();
        match (declared.items, &arrays[..]) {
            (Some(items), _) => {
                let path = fields::steps(items.value, &[reply]);
                let is_list =
                    fields::find(&self.document, reply, &path).is_some_and(|it| it.shape.kind == Kind::Array);
                if is_list {
                    return Some(path);
                }
                items.place.unknown("list", &path.join("."), &arrays);
            }
            _ if reply.kind == Kind::Array => return Some(Vec::new()),
            (None, [only]) => return Some(vec![only.to_string()]),
            (None, _) => place.error(
                "it is unclear which field of the answer is the list",
                "write `{ operation: NAME, items: FIELD }`",
            ),
        }
        None
    }

    /// The shape of one item of a list.
    pub(super) fn item_shape(&self, usage: &Usage) -> Option<Rc<Shape>> {
        let list = fields::find(&self.document, usage.reply.as_ref()?, usage.items.as_ref()?)?;
        Some(self.document.shape(list.shape.element.as_ref()?))
    }

    /// Makes an operation and the names of its fields available to hooks.
    pub(super) fn offer_to_hooks(&self, declared: &'static At<overrides::Call>) {
        let Some(usage) = self.usage(declared, Role::Hook, None) else { return };
        let reply = usage.reply.as_ref().map(|reply| match &reply.element {
            Some(element) if reply.kind == Kind::Array => self.document.shape(element),
            _ => reply.clone(),
        });
        let names = |shape: &Shape| {
            let mut names = BTreeMap::new();
            for (name, field) in &shape.fields {
                names.insert(name.to_snake_case(), field.places[0].clone());
                for (inner_name, inner) in &self.document.shape(field).fields {
                    names.insert(
                        format!("{name} {inner_name}").to_snake_case(),
                        format!("{}{}", field.places[0], inner.places[0]),
                    );
                }
            }
            names.retain(|name, _| is_name(name));
            names
        };
        self.operations.borrow_mut().offer_to_hooks(HookOperation {
            operation: usage.call.operation,
            inputs: names(&usage.request),
            outputs: reply.as_deref().map(names).unwrap_or_default(),
        });
    }
}

fn path_parameters(document: &Document, signature: &Signature) -> Vec<PathParameter> {
    // In `POST /services/{name}/users`, the `name` in the body is the user's.
    let is_in_body_too = |name: &str| {
        let body = signature.body.as_ref().filter(|_| signature.method == Method::Post);
        is_anonymous(name) && body.is_some_and(|body| document.shape(body).fields.contains_key(name))
    };
    let in_path = signature.parameters.iter().filter(|parameter| parameter.location == Location::Path);
    let describe = |name: &'static str| {
        let (before, after) = signature.path.split_once(&format!("{{{name}}}")).unwrap_or_default();
        let steps: Vec<_> =
            before.split('/').map(|step| if step.starts_with('{') { "{}" } else { step }).collect();
        let collection = steps.iter().rfind(|step| !step.is_empty()).copied().unwrap_or_default();
        let is_parent = (name == "id" || is_in_body_too(name)) && after.trim_end_matches('/').contains('/');
        let field = if is_parent {
            format!("{}_{name}", crate::words::singular(collection))
        } else {
            name.to_owned()
        };
        PathParameter { name, field, prefix: steps.join("/") }
    };
    in_path.map(|parameter| describe(leak_str(&parameter.name))).collect()
}
