//! Turns the fields of an object into attributes, and theirs into nested attributes.

use tfsmith_model::{Attribute, Mode, Type, dotted, leak, leak_str};

use super::behaviour::{reference, removal, shim};
use super::binding::{self, Binding, Declared, Mapping};
use super::fields::Found;
use super::level::Level;
use super::lowering::Lowering;
use super::siblings::Siblings;
use super::views::{View, Views};
use super::{exceptions, guesses, inference};
use crate::names::{RESERVED_NAMES, is_name};
use crate::openapi::{Kind, Shape};
use crate::overrides::{Place, ReadFrom};

/// The deepest nesting of objects and collections.
const MAX_NESTING: usize = 32;
/// The most attributes in a provider, nested ones included.
const MAX_ATTRIBUTES: usize = 500_000;
/// The most attributes in one type.
const MAX_TYPE_ATTRIBUTES: usize = 20_000;

impl Lowering<'_> {
    /// The attributes of one object, sorted by name.
    pub fn attributes(&mut self, views: &Views, mapping: &Mapping, level: &Level) -> Vec<Attribute> {
        let mut level = level.clone();
        level.ancestors.extend(views.iter().flatten().map(|shape| shape.origin.clone()));
        if views.create.as_ref().is_some_and(|it| !it.fields.is_empty() && it.element.is_some()) {
            let name = [self.name, &dotted(&level.pointer)].join(".");
            let notice = format!(
                "{} takes keys beyond its fields, which only `type: json` can send",
                name.trim_end_matches('.')
            );
            self.context.report.notice(notice);
        }
        let mut bindings = binding::bind(&self.context.document, views, mapping);
        // A very long name takes the room of several attributes.
        if !self.admit(bindings.iter().map(|it| 1 + it.name.len() / 256).sum(), &level) {
            return Vec::new();
        }
        if level.is_managed {
            reference::read_ids_from_objects(&self.context.document, &mut bindings);
        }
        self.note_unnamed_keys(views, &level);
        let mut attributes: Vec<_> =
            bindings.iter_mut().map(|binding| self.attribute(binding, mapping, &level)).collect();
        for (attribute, own) in attributes.iter_mut().zip(&bindings) {
            self.rules.extend(Siblings { own, all: &bindings }.link(attribute, &level));
        }
        attributes
    }

    /// Terraform's objects have fixed members, so `additionalProperties` beside `properties` has no place in one.
    fn note_unnamed_keys(&self, views: &Views, level: &Level) {
        let is_open =
            |shape: &Shape| shape.kind == Kind::Object && !shape.fields.is_empty() && shape.element.is_some();
        if views.iter().flatten().any(|shape| is_open(shape)) {
            let object = dotted(&format!("/{}{}", self.name, level.pointer));
            let remedy = if level.is_top() { "" } else { ", or take them all with `type: json`" };
            self.context.report.notice(format!(
                "{object} may have keys besides its named fields, which get no attribute: name one with `api: KEY`{remedy}"
            ));
        }
    }

    /// Counts more attributes, and says whether they are within the limits.
    fn admit(&mut self, count: usize, level: &Level) -> bool {
        self.attribute_count += count;
        self.context.attribute_count.update(|total| total + count);
        let is_within = self.attribute_count <= MAX_TYPE_ATTRIBUTES
            && self.context.attribute_count.get() <= MAX_ATTRIBUTES
            && level.depth <= MAX_NESTING;
        if !is_within && !self.is_past_limits {
            self.is_past_limits = true;
            let limits = format!(
                "{MAX_TYPE_ATTRIBUTES} attributes in a type, {MAX_ATTRIBUTES} in all, and {MAX_NESTING} levels"
            );
            self.place.error(
                format!("this is past the limits of {limits}"),
                "ignore the largest fields, or give them `type: json`",
            );
        }
        is_within
    }

    fn attribute(&mut self, binding: &mut Binding, mapping: &Mapping, level: &Level) -> Attribute {
        check_name(binding, mapping, level);
        if let Some(declared) = binding.declared {
            self.rebind(binding, declared);
            let names_a_field = declared.source.api.is_some() || declared.source.shim.is_some();
            // Its field was not found, which has been reported. Any other error would be an echo.
            if names_a_field && binding.all_fields().next().is_none() {
                return Attribute { name: leak_str(&binding.name), ..Attribute::BLANK };
            }
        }
        self.drop_mismatches(binding, level);

        let kind = self.declared_kind(binding, mapping.owner, level);
        let mut attribute = inference::infer(&self.context.document, binding, kind, level);
        if !self.context.repeats.borrow_mut().keeps_whole(&mut attribute) {
            let what = "a long description, enum or default that many fields share";
            self.context.report.notice(format!("{} repeats {what} only in part", self.name));
        }
        guesses::hide_secret(self, &mut attribute, binding, level);
        if let Some(declared) = binding.declared {
            exceptions::apply(self, &mut attribute, declared, level);
        }
        attribute.refers_by = reference::refers_by(&self.context.document, binding);
        attribute.unordered |= !attribute.refers_by.is_empty() && matches!(kind, Type::List(_));
        attribute.send_default &= attribute.default.is_some();
        if attribute.send_default {
            attribute.mode = Mode::OptionalComputed;
        }
        if level.is_managed && level.is_top() {
            let clear = binding.declared.and_then(|declared| declared.changes.clear);
            let in_update = binding.fields.update.first().map(|found| &*found.shape);
            attribute.on_removal = removal::lower(&attribute, clear, in_update);
        }
        attribute
    }

    /// Applies the keys that change which fields an attribute stands for.
    fn rebind(&mut self, binding: &mut Binding, declared: Declared) {
        if let Some(shim) = declared.source.shim {
            binding.fields.read = Vec::from_iter(shim::field(self, shim));
        }
        if declared.source.api.is_none() && matches!(declared.source.read.as_deref(), Some(ReadFrom::Nowhere))
        {
            binding.fields.read.clear();
        }
        let orphaned = |key: &str, place: Place| {
            let message = format!("with `{key}`, nothing would set or report this attribute");
            place.error(message, format!("remove `{key}`"));
        };
        let inferred = |key: &str, name: &str| {
            self.context.report.notice(format!("`{key}` on {}.{name} is already inferred", self.name));
        };
        if let Some(immutable) = declared.changes.immutable.filter(|flag| flag.value) {
            if binding.fields.create.is_empty() {
                orphaned("immutable", immutable.place);
            } else if binding.fields.update.is_empty() {
                inferred("immutable", &binding.name);
            }
            binding.fields.update.clear();
        }
        if let Some(computed) = declared.schema.computed.filter(|flag| flag.value) {
            if binding.fields.read.is_empty() {
                orphaned("computed", computed.place);
            } else if binding.fields.create.iter().any(Found::is_demanded) {
                let help = "remove `computed`, or give it a fixed value with `send`";
                computed.place.error("the API requires this field", help);
            } else if !binding.is_sent() {
                inferred("computed", &binding.name);
            }
            binding.fields.create.clear();
            binding.fields.update.clear();
        }
    }

    /// One attribute has one type, so a view that disagrees with the request can't be used.
    fn drop_mismatches(&self, binding: &mut Binding, level: &Level) {
        let signature = |shape: &Shape| {
            (shape.kind, shape.element.as_ref().map(|it| self.context.document.shape(it).kind))
        };
        let Some(sent) = binding.fields.create.first().or(binding.fields.update.first()) else { return };
        if sent.shape.kind == Kind::Any {
            return;
        }
        let wanted = signature(&sent.shape);
        for (view, verb) in [(View::Update, "updated in place"), (View::Read, "read back")] {
            let differs = binding.fields[view].first().is_some_and(|found| signature(&found.shape) != wanted);
            let is_reference =
                view == View::Read && !reference::refers_by(&self.context.document, binding).is_empty();
            if differs && !is_reference {
                let name = dotted(&level.inside(&binding.name).pointer);
                let notice = format!("{}.{name} is not {verb}, since its type there differs", self.name);
                self.context.report.notice(notice);
                binding.fields[view].clear();
            }
        }
    }

    /// The type that `type` declares, or else the inferred one.
    fn declared_kind(&mut self, binding: &Binding, owner: Place, level: &Level) -> Type {
        let shapes = Views::from_fn(|view| binding.fields[view].first().map(|found| found.shape.clone()));
        let is_updatable = level.is_updatable && shapes.update.is_some();
        let inner = Level { is_updatable, ..level.inside(&binding.name) };
        let Some(declared) = binding.declared else {
            return self.kind(shapes, &Mapping::none(owner), &inner);
        };
        if let Some(kind) = declared.schema.r#type {
            return kind;
        }
        if shapes.iter().all(Option::is_none) && !declared.place.has(&["type"]) {
            declared.place.error("`type` is missing", "add `type`");
        }
        let mut mapping = Mapping::of(declared.place, &declared.nested);
        mapping.ignore.extend(declared.changes.edits.as_ref().map(|edits| edits.remove));
        self.kind(shapes, &mapping, &inner)
    }

    fn kind(&mut self, shapes: Views, mapping: &Mapping, level: &Level) -> Type {
        let Some(shape) = shapes.iter().flatten().next().cloned() else { return Type::String };
        if self.context.document.closes_cycle(&shape, &level.ancestors) {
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
                let elements = Views::from_fn(|view| {
                    Some(self.context.document.shape(shapes[view].as_ref()?.element.as_ref()?))
                });
                let element = leak(self.element_kind(elements, mapping, &level));
                if shape.kind == Kind::Array { Type::List(element) } else { Type::Map(element) }
            }
            _ => Type::Json,
        }
    }

    /// The type of a collection's elements.
    pub fn element_kind(&mut self, shapes: Views, mapping: &Mapping, level: &Level) -> Type {
        let kind = self.kind(shapes, mapping, level);
        // Terraform can nest attributes in only one collection, so a list of lists of objects holds JSON.
        let is_collection_of_objects = kind.element().is_some() && kind.nesting().is_some();
        if is_collection_of_objects { Type::Json } else { kind }
    }
}

fn check_name(binding: &Binding, mapping: &Mapping, level: &Level) {
    let name = binding.name.as_str();
    let why = if !is_name(name) {
        "Terraform does not allow that name"
    } else if level.is_top() && RESERVED_NAMES.contains(&name) {
        "Terraform reserves that name"
    } else {
        return;
    };
    let field = binding.all_fields().next().map_or("FIELD".to_owned(), |found| found.path.join("."));
    binding.declared.map_or(mapping.owner, |declared| declared.place).error(
        format!("`{field}` can't be the attribute `{name}`: {why}"),
        format!("rename it with `{}: {{ NEW_NAME: {{ api: {field:?} }} }}`", mapping.table),
    );
}
