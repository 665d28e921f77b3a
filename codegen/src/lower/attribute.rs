//! Infers an attribute's type, mode and places from its fields.

use std::collections::BTreeSet;
use std::rc::Rc;

use tfsmith_model::{
    Attribute, Check, Condition, EVERY_UPDATE, Freshness, Mode, OnChange, Rule, Source, Target, Type, leak,
    leak_str,
};

use super::binding::{self, Binding, CREATE, Found, Mapping, READ, UPDATE, Views};
use super::schema::Lowering;
use super::{behaviour, is_name};
use crate::openapi::{Kind, Shape};
use crate::overrides::Node;

/// Terraform reads these as its own at the top of a block.
pub const RESERVED_NAMES: [&str; 8] =
    ["connection", "count", "depends_on", "for_each", "lifecycle", "locals", "provider", "provisioner"];
/// The deepest nesting of objects and collections.
const MAX_NESTING: usize = 32;
/// The most attributes in a provider, nested ones included.
const MAX_ATTRIBUTES: usize = 500_000;
/// The most attributes in one type.
const MAX_TYPE_ATTRIBUTES: usize = 20_000;

/// Where an object stands among the attributes.
#[derive(Clone)]
pub struct Level {
    /// The pointer to it. Empty for the type itself.
    pub pointer: String,
    /// Whether it is stored, so that an update can change it and the API can fill it in.
    pub is_managed: bool,
    /// Whether an update can reach it.
    pub is_updatable: bool,
    /// How many objects and collections it is inside.
    depth: usize,
    /// The schemas of the objects that it is inside.
    ancestors: Vec<BTreeSet<String>>,
}

impl Level {
    pub fn top(is_managed: bool) -> Self {
        Self { pointer: String::new(), is_managed, is_updatable: is_managed, depth: 0, ancestors: Vec::new() }
    }

    pub fn inside(&self, name: &str) -> Self {
        Self { pointer: format!("{}/{name}", self.pointer), depth: self.depth + 1, ..self.clone() }
    }
}

impl Lowering<'_> {
    /// The attributes of one object, sorted by name.
    pub fn attributes(&mut self, views: &Views, mapping: &Mapping, level: &Level) -> Vec<Attribute> {
        let mut level = level.clone();
        level.ancestors.extend(views.iter().flatten().map(|shape| shape.origin.clone()));
        let mut bindings = binding::bind(&self.context.document, views, mapping);
        if !self.admit(bindings.len(), &level) {
            return Vec::new();
        }
        let mut attributes: Vec<_> =
            bindings.iter_mut().map(|binding| self.attribute(binding, mapping, &level)).collect();
        for index in 0..attributes.len() {
            self.link(index, &mut attributes, &bindings, &level);
        }
        attributes
    }

    /// Counts more attributes, and says whether they are within the limits.
    fn admit(&mut self, count: usize, level: &Level) -> bool {
        self.count += count;
        self.context.attribute_count.update(|total| total + count);
        let is_within = self.count <= MAX_TYPE_ATTRIBUTES
            && self.context.attribute_count.get() <= MAX_ATTRIBUTES
            && level.depth <= MAX_NESTING;
        if !is_within && !std::mem::replace(&mut self.is_past_limits, true) {
            let limits = format!(
                "{MAX_TYPE_ATTRIBUTES} attributes in a type, {MAX_ATTRIBUTES} in all, and {MAX_NESTING} levels"
            );
            self.node.error(
                format!("this is past the limits of {limits}"),
                "ignore the largest fields, or give them `type: json`",
            );
        }
        is_within
    }

    fn attribute(&mut self, binding: &mut Binding, mapping: &Mapping, level: &Level) -> Attribute {
        let name = leak_str(&binding.name);
        let node = binding.node.clone();
        let flag = |key| node.as_ref().is_some_and(|node| node.flag(key));
        if !is_name(name) || level.pointer.is_empty() && RESERVED_NAMES.contains(&name) {
            let field = binding
                .fields
                .iter()
                .flatten()
                .next()
                .map_or("FIELD".to_owned(), |found| found.path.join("."));
            let why = if is_name(name) {
                "Terraform reserves that name"
            } else {
                "Terraform does not allow that name"
            };
            let help = format!("rename it with `{}: {{ NEW_NAME: {{ api: {field:?} }} }}`", mapping.table);
            node.as_ref()
                .unwrap_or(&mapping.owner)
                .error(format!("`{field}` can't be the attribute `{name}`: {why}"), help);
        }
        if let Some(node) = &node {
            self.rebind(binding, node, level);
            // Its field was not found, which has been reported. Any other error would be an echo.
            if node.get("api").or(node.get("shim")).is_some() && binding.fields.iter().all(Vec::is_empty) {
                return Attribute { name, ..Attribute::BLANK };
            }
        }
        self.drop_mismatches(binding, level);

        let [read, create, update] = &binding.fields;
        let is_sent = !create.is_empty() || !update.is_empty();
        let is_local = flag("local")
            || node.as_ref().is_some_and(|it| it.get("hook").or(it.get("transitions")).is_some());
        let primary = create.iter().chain(update).chain(read).next();
        let shape = primary.map(|found| found.shape.clone()).unwrap_or_default();
        let inner = Level { is_updatable: level.is_updatable && !update.is_empty(), ..level.inside(name) };
        let shapes = [read, create, update].map(|fields| fields.first().map(|found| found.shape.clone()));
        let kind = self.declared_kind(shapes, node.as_ref(), &mapping.owner, &inner);

        // A default that the attribute can't hold, such as an object in the API's spelling, is left to the API.
        let default = shape.default.filter(|default| behaviour::fits(&kind, *default));
        // What every update needs must be configured, unless a read can supply it.
        let demanding = if create.is_empty() && read.is_empty() { update } else { create };
        let is_demanded = demanding.iter().any(|found| found.required_from == Some(0));
        let is_required = is_demanded && default.is_none();
        let is_filled_in = !read.is_empty() || is_sent && level.pointer.is_empty();
        let mode = match node.as_ref().and_then(|node| node.get("required")?.as_bool()).unwrap_or(is_required)
        {
            _ if !is_sent && !is_local => Mode::Computed,
            true => Mode::Required,
            false if level.is_managed && is_filled_in => Mode::OptionalComputed,
            false => Mode::Optional,
        };
        let places = |fields: &[Found]| {
            fields.iter().flat_map(|found| &found.places).map(leak_str).collect::<Vec<_>>()
        };
        let targets = |fields| {
            &*places(fields).into_iter().map(|at| Target { at, ..Target::BLANK }).collect::<Vec<_>>().leak()
        };
        let is_settable = mode != Mode::Computed;
        let mut attribute = Attribute {
            name,
            kind,
            mode,
            description: create
                .iter()
                .chain(update)
                .chain(read)
                .find_map(|found| found.description)
                .unwrap_or_default(),
            deprecated: shape.deprecated.then_some("The API has deprecated this field."),
            sensitive: binding.fields.iter().flatten().any(|found| self.holds_password(&found.shape)),
            checks: if is_settable && create.iter().all(|it| it.arm.is_none() || create.len() == 1) {
                self.checks(&shape, &kind)
            } else {
                &[]
            },
            default: default.filter(|_| is_settable),
            // The API demands it, and the document says what to give.
            send_default: mode != Mode::Required && is_demanded,
            source: if read.is_empty() { Source::Configuration } else { Source::Api(places(read).leak()) },
            create: targets(create),
            update: targets(update),
            on_change: if level.is_updatable && !create.is_empty() && update.is_empty() {
                OnChange::Replace
            } else {
                OnChange::InPlace
            },
            freshness: if is_settable && level.is_managed {
                Freshness::Follows(&[])
            } else {
                Freshness::Volatile
            },
            ..Attribute::BLANK
        };
        if let Some(node) = &node {
            self.apply_overrides(&mut attribute, node, level);
        }
        if attribute.send_default && attribute.default.is_some() {
            attribute.mode = Mode::OptionalComputed;
        }
        attribute.send_default &= attribute.default.is_some();
        if level.is_managed && level.pointer.is_empty() {
            attribute.on_removal =
                behaviour::on_removal(&attribute, node.as_ref(), update.first().map(|it| &*it.shape));
        }
        attribute
    }

    /// The elements of a list or a map have no attribute of their own to be sensitive.
    fn holds_password(&self, shape: &Shape) -> bool {
        shape.sensitive || shape.element.as_ref().is_some_and(|it| self.context.document.shape(it).sensitive)
    }

    /// Applies the keys that change which fields an attribute stands for.
    fn rebind(&mut self, binding: &mut Binding, node: &Node, level: &Level) {
        if let Some(shim) = node.get("shim") {
            binding.fields[READ] = Vec::from_iter(self.side_field(&shim, level));
        }
        if node.get("api").is_none() && node.get("read").is_some_and(|read| read.as_bool() == Some(false)) {
            binding.fields[READ].clear();
        }
        for (key, views) in [("immutable", &[UPDATE][..]), ("computed", &[CREATE, UPDATE])] {
            let Some(flag) = node.get(key).filter(|flag| flag.as_bool() == Some(true)) else { continue };
            let remains = if key == "immutable" { CREATE } else { READ };
            if binding.fields[remains].is_empty() {
                flag.error(
                    format!("with `{key}`, nothing would set or report this attribute"),
                    format!("remove `{key}`"),
                );
            } else if key == "computed" && binding.fields[CREATE].iter().any(|it| it.required_from == Some(0))
            {
                flag.error(
                    "the API requires this field",
                    "remove `computed`, or give it a fixed value with `send`",
                );
            } else if views.iter().all(|view| binding.fields[*view].is_empty()) {
                self.context
                    .report
                    .notice(format!("`{key}` on {}.{} is already inferred", self.name, binding.name));
            }
            views.iter().for_each(|view| binding.fields[*view].clear());
        }
    }

    /// One attribute has one type, so a view that disagrees with the request can't be used.
    fn drop_mismatches(&self, binding: &mut Binding, level: &Level) {
        let signature = |shape: &Shape| {
            (shape.kind, shape.element.as_ref().map(|it| self.context.document.shape(it).kind))
        };
        let first = [CREATE, UPDATE].into_iter().find_map(|view| binding.fields[view].first());
        let Some(wanted) = first.map(|found| signature(&found.shape)).filter(|(kind, _)| *kind != Kind::Any)
        else {
            return;
        };
        for (view, verb) in [(UPDATE, "updated in place"), (READ, "read back")] {
            if binding.fields[view].first().is_some_and(|found| signature(&found.shape) != wanted) {
                let name = tfsmith_model::dotted(&level.inside(&binding.name).pointer);
                self.context
                    .report
                    .notice(format!("{}.{name} is not {verb}, since its type there differs", self.name));
                binding.fields[view].clear();
            }
        }
    }

    /// The inferred type, or the one that `type` declares.
    fn declared_kind(&mut self, shapes: Views, node: Option<&Node>, owner: &Node, level: &Level) -> Type {
        let is_bound = shapes.iter().any(Option::is_some);
        let declared = node.and_then(|node| if is_bound { node.get("type") } else { node.require("type") });
        let name = declared.as_ref().and_then(Node::as_text);
        if name == Some("json") {
            return Type::Json;
        }
        let mut mapping = node.map_or_else(|| Mapping::none(owner), Mapping::of);
        if let Some(remove) = node.and_then(|node| node.get("edits")?.get("remove")) {
            mapping.ignore.extend(remove.as_text().map(|field| (field, remove.clone())));
        }
        let inferred = self.kind(shapes, &mapping, level);
        let scalar = |name: &str| match name {
            "string" => Some(Type::String),
            "number" => Some(Type::Number),
            "bool" => Some(Type::Bool),
            _ => None,
        };
        let Some((declared, name)) = declared.zip(name) else { return inferred };
        let parsed = match name.strip_suffix(')').and_then(|name| name.split_once('(')) {
            Some(("list", element)) => scalar(element).map(|element| Type::List(leak(element))),
            Some(("set", element)) => scalar(element).map(|element| Type::Set(leak(element))),
            Some(("map", element)) => scalar(element).map(|element| Type::Map(leak(element))),
            _ => scalar(name),
        };
        parsed.unwrap_or_else(|| {
            declared.unknown(
                "type",
                name,
                &["string", "number", "bool", "json", "list(string)", "set(string)", "map(string)"],
            );
            inferred
        })
    }

    pub fn kind(&mut self, shapes: Views, mapping: &Mapping, level: &Level) -> Type {
        let Some(shape) = [CREATE, UPDATE, READ].into_iter().find_map(|view| shapes[view].clone()) else {
            return Type::String;
        };
        // Terraform has no recursive types, so where a schema contains itself the rest is JSON text.
        if !shape.origin.is_empty() && level.ancestors.contains(&shape.origin) {
            return Type::Json;
        }
        match shape.kind {
            Kind::String => Type::String,
            Kind::Number => Type::Number,
            Kind::Bool => Type::Bool,
            Kind::Object if !shape.fields.is_empty() => match self.attributes(&shapes, mapping, level) {
                members if members.is_empty() => Type::Json,
                members => Type::Object(members.leak()),
            },
            Kind::Array | Kind::Object if shape.element.is_some() && self.admit(0, level) => {
                let mut level = level.clone();
                level.ancestors.push(shape.origin.clone());
                level.depth += 1;
                let element =
                    |shape: Option<Rc<Shape>>| Some(self.context.document.shape(shape?.element.as_ref()?));
                // Terraform can nest attributes in only one collection.
                let element = match self.kind(shapes.map(element), mapping, &level) {
                    nested if nested.element().is_some() && nested.nesting().is_some() => Type::Json,
                    element => element,
                };
                if shape.kind == Kind::Array { Type::List(leak(element)) } else { Type::Map(leak(element)) }
            }
            _ => Type::Json,
        }
    }

    fn checks(&self, shape: &Shape, kind: &Type) -> &'static [Check] {
        let mut checks = if *kind == Type::Json { Vec::new() } else { shape.checks.clone() };
        if let Some((field, element)) =
            shape.element.as_ref().zip(kind.element()).filter(|_| kind.nesting().is_none())
        {
            let each = self.checks(&self.context.document.shape(field), element);
            checks.extend((!each.is_empty()).then_some(Check::Each(each)));
        }
        checks.leak()
    }

    /// Works out what depends on an attribute's siblings: the arm of a union, and what must travel with it.
    fn link(&mut self, index: usize, attributes: &mut [Attribute], bindings: &[Binding], level: &Level) {
        let (binding, attribute) = (&bindings[index], &mut attributes[index]);
        let owners = |view: usize, is_wanted: &dyn Fn(&Found) -> bool| -> Vec<&'static str> {
            let others = bindings.iter().filter(|other| other.name != binding.name);
            others
                .filter(|other| other.fields[view].iter().any(is_wanted))
                .map(|other| leak_str(&other.name))
                .collect()
        };
        for (view, targets) in [(CREATE, &mut attribute.create), (UPDATE, &mut attribute.update)] {
            let alternatives = &binding.fields[view];
            let mut chosen = Vec::new();
            for found in alternatives.iter().filter(|_| alternatives.len() > 1) {
                let tag = found.arm.as_ref().and_then(|(path, values)| {
                    let tag = *owners(view, &|other| other.path == *path).first()?;
                    Some(Condition::Is(leak_str(format!("/{tag}")), Check::OneOf(values.clone().leak())))
                });
                let when = tag.unwrap_or(Condition::ALWAYS);
                chosen.extend(found.places.iter().map(|at| Target { at: leak_str(at), when }));
                if view == CREATE && level.pointer.is_empty() && tag.is_some() {
                    self.rules.extend(
                        found.shape.checks.iter().map(|check| arm_rule(attribute.name, when, *check)),
                    );
                }
            }
            if !chosen.is_empty() {
                *targets = chosen.leak();
            }
        }
        for view in [CREATE, UPDATE].into_iter().filter(|_| binding.node.is_some()) {
            let is_same = |other: &Found| binding.fields[view].iter().any(|found| found.path == other.path);
            if let Some((node, other)) = binding.node.as_ref().zip(owners(view, &is_same).first()) {
                node.error(format!("`{other}` writes the same field"), "remove one, or make it `computed`");
            }
        }
        if !level.pointer.is_empty() {
            return;
        }
        let mut send_with = BTreeSet::from_iter(attribute.send_with.iter().copied());
        for found in &binding.fields[UPDATE] {
            match found.required_from.or(found.arm.as_ref().map(|(tag, _)| tag.len() - 1)) {
                Some(0) => send_with.extend([EVERY_UPDATE]),
                Some(depth) => {
                    send_with.extend(owners(UPDATE, &|other| other.path.starts_with(&found.path[..depth])))
                }
                None => {}
            }
            if !found.needed_by.is_empty() {
                send_with.extend(owners(UPDATE, &|other| found.needed_by.contains(&other.path)));
            }
        }
        attribute.send_with = Vec::from_iter(send_with).leak();
    }
}

fn arm_rule(name: &'static str, when: Condition, check: Check) -> Rule {
    let at = leak_str(format!("/{name}"));
    let fails = [when, Condition::Present(at), Condition::Not(leak(Condition::Is(at, check)))];
    let message = leak_str(format!("When {when}, `{name}` must {check}."));
    Rule { broken_when: Condition::All(leak(fails)), at, message, ..Rule::BLANK }
}
