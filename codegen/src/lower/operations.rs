//! Resolves the operations that the overrides name, and infers their lists and paging.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::{Call, Operation, Returns, child_pointer, leak, leak_str};

use super::{Context, binding, graphql};
use crate::openapi::{Field, Kind, Location, Shape, Signature};
use crate::overrides::Node;

const CALL_KEYS: &[&str] = &["operation", "keys", "send", "when", "envelope", "items", "id"];

#[derive(Default)]
pub(super) struct Registry {
    /// By name, and whether it is walked as a list.
    operations: BTreeMap<(&'static str, bool), &'static Operation>,
    constants: BTreeSet<String>,
    for_hooks: BTreeMap<&'static str, HookOperation>,
}

/// The names that a hook may use for an operation's fields, each with its pointer.
pub struct HookOperation {
    pub operation: &'static Operation,
    pub inputs: BTreeMap<String, String>,
    /// For a list, the fields of one item.
    pub outputs: BTreeMap<String, String>,
}

/// An operation as one type uses it.
#[derive(Clone)]
pub(crate) struct Usage {
    pub node: Node,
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
    /// For a list of which only one page is read, the parameter that picks it.
    pub page_number: Option<&'static str>,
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

impl Registry {
    pub fn finish(self) -> (Vec<&'static Operation>, BTreeMap<&'static str, HookOperation>) {
        (self.operations.into_values().collect(), self.for_hooks)
    }

    pub fn has_paging(&self) -> bool {
        self.operations.values().any(|operation| operation.paging.is_some())
    }

    pub fn has(&self, name: &str) -> bool {
        self.operations.keys().any(|(used, _)| *used == name)
    }

    fn intern(&mut self, mut operation: Operation) -> &'static Operation {
        self.operations.entry((operation.name, operation.items.is_some())).or_insert_with(|| {
            let mut constant =
                operation.name.to_snake_case().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
            if !super::is_name(&constant) {
                constant.insert_str(0, "operation_");
            }
            while !self.constants.insert(constant.clone()) {
                constant.push('_');
            }
            operation.constant = leak_str(constant);
            leak(operation)
        })
    }
}

impl Context {
    /// `node` is an operation's name, or a map with that and how to call it.
    pub(super) fn usage(&self, node: &Node, as_list: bool, envelope: Option<&'static str>) -> Option<Usage> {
        let name_node = if node.json().is_object() {
            node.only(&[CALL_KEYS]).require("operation")?
        } else {
            node.clone()
        };
        self.usage_of(name_node.as_text()?, &name_node, node, as_list, envelope)
    }

    pub(super) fn usage_of(
        &self,
        name: &'static str,
        name_node: &Node,
        node: &Node,
        as_list: bool,
        envelope: Option<&'static str>,
    ) -> Option<Usage> {
        let declared = self.overrides.graphql.as_ref();
        let (signature, graphql) =
            match (declared.and_then(|it| it.get(name)), self.document.routes.get(name)) {
                (Some(declaration), _) => {
                    graphql::lower(&declaration).map(|(signature, it)| (signature, Some(it)))?
                }
                (None, Some(route)) => (self.document.signature(route), None),
                // That the document is unusable has been said once, which is enough.
                (None, None) if !self.document.is_openapi() => return None,
                (None, None) => {
                    let graphql =
                        declared.map(Node::entries).unwrap_or_default().into_iter().map(|(name, _)| name);
                    let known: Vec<_> =
                        self.document.routes.keys().map(String::as_str).chain(graphql).collect();
                    name_node.unknown("operation", name, &known);
                    return None;
                }
            };
        if let Some(media) = signature.other_body {
            name_node
                .error(format!("`{name}` takes {media}, and only JSON can be sent"), "use another operation");
        }
        let envelope = node.text("envelope").or(envelope);
        let path_parameters = path_parameters(&signature);
        let mut request = self.request(&signature, &path_parameters, envelope);
        let mut reply = signature.reply.as_ref().map(|reply| self.document.shape(reply));
        let paging = reply.as_mut().and_then(|reply| self.paging(name, name_node, &mut request, reply));
        let page_number = if as_list && paging.is_none() { self.page_number(name, &request) } else { None };

        let mut items = None;
        let mut returns = if reply.is_some() { Returns::Whole } else { Returns::Nothing };
        if as_list || paging.is_some() {
            items = Some(self.items(node, name_node, reply.as_ref())?);
        } else if let Some(inner) = envelope.and_then(|name| reply.as_ref()?.fields.get(name).cloned()) {
            (returns, reply) =
                (Returns::Inside(leak_str(&inner.places[0])), Some(self.document.shape(&inner)));
        }
        let mut fixed = Vec::new();
        for (field, value) in node.table("send") {
            match request.fields.remove(field) {
                Some(field) => {
                    fixed.extend(field.places.iter().map(|place| (leak_str(place), value.literal())))
                }
                None => value.unknown("request field", field, &Vec::from_iter(request.fields.keys())),
            }
        }
        let joined = signature.parameters.iter().filter(|it| it.is_joined).map(|it| leak_str(&it.name));
        let operation = self.operations.borrow_mut().intern(Operation {
            name,
            method: signature.method,
            path: signature.path,
            joined: joined.collect::<Vec<_>>().leak(),
            needs_body: signature.body.as_ref().is_some_and(|body| body.required),
            graphql,
            items: items
                .as_ref()
                .map(|path| leak_str(path.iter().fold(String::new(), |at, step| child_pointer(&at, step)))),
            paging,
            ..Operation::BLANK
        });
        Some(Usage {
            node: node.clone(),
            call: Call { operation, fixed: fixed.leak(), returns, ..Call::BLANK },
            summary: signature.summary,
            is_event_stream: signature.is_event_stream,
            request,
            path_parameters,
            reply,
            items,
            page_number,
        })
    }

    fn request(&self, signature: &Signature, in_path: &[PathParameter], envelope: Option<&str>) -> Shape {
        let mut request = Shape::of(Kind::Object);
        if let Some(mut body) = signature.body.clone() {
            if let Some(inner) =
                envelope.and_then(|name| self.document.shape(&body).fields.get(name).cloned())
            {
                body = binding::beneath(&body.places, inner);
            }
            let shape = self.document.shape(&body);
            if shape.kind == Kind::Object && shape.element.is_none() || !shape.fields.is_empty() {
                request = Shape::clone(&shape);
                request
                    .fields
                    .values_mut()
                    .for_each(|field| *field = binding::beneath(&body.places, field.clone()));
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
    fn items(&self, node: &Node, name_node: &Node, reply: Option<&Rc<Shape>>) -> Option<Vec<String>> {
        let Some(reply) = reply else {
            name_node.error("this operation has no JSON answer to list", "use another operation");
            return None;
        };
        let is_array = |(_, field): &(&String, &Field)| self.document.shape(field).kind == Kind::Array;
        let arrays: Vec<_> = reply.fields.iter().filter(is_array).map(|(name, _)| name).collect();
        match (node.get("items"), &arrays[..]) {
            (Some(items), _) => {
                let path = binding::steps(items.as_text()?, &[reply]);
                let is_list = binding::find(&self.document, reply, &path)
                    .is_some_and(|it| it.shape.kind == Kind::Array);
                if is_list {
                    return Some(path);
                }
                items.unknown("list", &path.join("."), &arrays);
            }
            _ if reply.kind == Kind::Array => return Some(Vec::new()),
            (None, [only]) => return Some(vec![only.to_string()]),
            (None, _) => name_node.error(
                "it is unclear which field of the answer is the list",
                "write `{ operation: NAME, items: FIELD }`",
            ),
        }
        None
    }

    /// The shape of one item of a list.
    pub(super) fn item_shape(&self, usage: &Usage) -> Option<Rc<Shape>> {
        let list = binding::find(&self.document, usage.reply.as_ref()?, usage.items.as_ref()?)?;
        Some(self.document.shape(list.shape.element.as_ref()?))
    }

    /// Makes an operation and the names of its fields available to hooks.
    pub(super) fn offer_to_hooks(&self, node: &Node) {
        let Some(usage) = self.usage(node, false, None) else { return };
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
            names.retain(|name, _| super::is_name(name));
            names
        };
        let (operation, outputs) = (usage.call.operation, reply.as_deref().map(names).unwrap_or_default());
        let offered = HookOperation { operation, inputs: names(&usage.request), outputs };
        self.operations.borrow_mut().for_hooks.insert(operation.constant, offered);
    }
}

fn path_parameters(signature: &Signature) -> Vec<PathParameter> {
    let in_path = signature.parameters.iter().filter(|parameter| parameter.location == Location::Path);
    let describe = |name: &'static str| {
        let (before, after) = signature.path.split_once(&format!("{{{name}}}")).unwrap_or_default();
        let steps: Vec<_> =
            before.split('/').map(|step| if step.starts_with('{') { "{}" } else { step }).collect();
        let collection = steps.iter().rfind(|step| !step.is_empty()).copied().unwrap_or_default();
        let is_parent = name == "id" && after.trim_end_matches('/').contains('/');
        let field =
            if is_parent { format!("{}_id", crate::words::singular(collection)) } else { name.to_owned() };
        PathParameter { name, field, prefix: steps.join("/") }
    };
    in_path.map(|parameter| describe(leak_str(&parameter.name))).collect()
}
