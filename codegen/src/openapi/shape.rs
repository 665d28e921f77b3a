//! What a value looks like once `$ref`, `allOf` and `oneOf` are merged away.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::Value as Json;
use tfsmith_model::{Check, Literal, child_pointer, leak_str};

use super::{Document, MAX_INDIRECTION, downgrade};

/// The most schemas that may be merged into one value.
const MAX_MERGED: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Kind {
    /// Anything, or a mixture.
    #[default]
    Any,
    String,
    Number,
    Bool,
    Array,
    Object,
}

#[derive(Clone, Default)]
pub struct Shape {
    pub kind: Kind,
    /// The pointers to the schemas behind it, which identify it when it contains itself.
    pub origin: BTreeSet<String>,
    pub description: Option<&'static str>,
    pub default: Option<Literal>,
    pub example: Option<&'static Json>,
    pub format: Option<&'static str>,
    /// What the server's own code calls the field, where a tool that wrote the document kept that.
    pub alias: Option<&'static str>,
    pub checks: Vec<Check>,
    pub nullable: bool,
    pub read_only: bool,
    pub write_only: bool,
    pub deprecated: bool,
    pub sensitive: bool,
    pub fields: BTreeMap<String, Field>,
    /// An array's items, or the values of an object that is a map.
    pub element: Option<Field>,
    /// The field that tells the arms of a union apart.
    pub discriminator: Option<String>,
    /// A field, and one that a request must hold beside it.
    pub dependent_required: Vec<(String, String)>,
    required: BTreeSet<String>,
}

#[derive(Clone, Default)]
pub struct Field {
    /// Pointers to its value, from the value of the shape that has it.
    pub places: Vec<String>,
    pub required: bool,
    /// If only some arms of a union have it, their values of the discriminator.
    pub arms: Vec<Literal>,
    /// Overrides the schema's, as a parameter's does.
    pub description: Option<&'static str>,
    /// Alternatives, each of which is all of some schemas.
    schemas: Vec<Vec<String>>,
    /// A shape that the overrides declare, with no schema behind it.
    declared: Option<Rc<Shape>>,
}

impl Field {
    pub fn from_schema(place: String, schema: String) -> Self {
        Self { places: vec![place], schemas: vec![vec![schema]], ..Self::default() }
    }

    pub fn from_shape(place: String, shape: Rc<Shape>) -> Self {
        Self { places: vec![place], declared: Some(shape), ..Self::default() }
    }

    /// Alternatives, each of which is all of the schemas at some pointers.
    pub fn schemas(&self) -> &[Vec<String>] {
        &self.schemas
    }

    /// Narrows it by what another part of an `allOf` says.
    fn narrow(&mut self, other: &Self) {
        self.schemas.iter_mut().for_each(|all| all.extend(other.schemas.iter().take(1).flatten().cloned()));
        self.required |= other.required;
    }
}

impl Shape {
    pub fn of(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub fn allowed(&self) -> Option<&'static [Literal]> {
        self.checks
            .iter()
            .find_map(|check| if let Check::OneOf(allowed) = check { Some(*allowed) } else { None })
    }

    /// Whether both describe one kind of object, by one schema or by copies of it.
    pub fn is_like(&self, other: &Self) -> bool {
        !self.fields.is_empty() && self.fields.keys().eq(other.fields.keys())
    }

    /// The names of the shared schemas behind it.
    pub fn schema_names(&self) -> Vec<String> {
        let named = self
            .origin
            .iter()
            .filter_map(|it| it.strip_prefix("/components/schemas/").or(it.strip_prefix("/definitions/")));
        named.filter(|name| !name.contains('/')).map(str::to_owned).collect()
    }

    /// Adds what `other` says of the same value. For a description or a default, the first one stands.
    fn narrow(&mut self, other: &Self) {
        if self.kind == Kind::Any {
            (self.kind, self.nullable) = (other.kind, self.nullable || other.nullable);
        } else if other.kind != Kind::Any {
            self.nullable &= other.nullable || self.kind == Kind::Object;
        }
        self.origin.extend(other.origin.iter().cloned());
        self.description = self.description.or(other.description);
        self.default = self.default.or(other.default);
        self.example = self.example.or(other.example);
        self.format = self.format.or(other.format);
        self.alias = self.alias.or(other.alias);
        let new: Vec<_> = other.checks.iter().filter(|check| !self.checks.contains(check)).collect();
        self.checks.extend(new);
        self.read_only |= other.read_only;
        self.write_only |= other.write_only;
        self.deprecated |= other.deprecated;
        self.sensitive |= other.sensitive;
        for (name, field) in &other.fields {
            self.fields
                .entry(name.clone())
                .and_modify(|it| it.narrow(field))
                .or_insert_with(|| field.clone());
        }
        match (&mut self.element, &other.element) {
            (Some(element), Some(other)) => element.narrow(other),
            (element, other) => *element = element.take().or_else(|| other.clone()),
        }
        self.discriminator = self.discriminator.take().or_else(|| other.discriminator.clone());
        self.dependent_required.extend(other.dependent_required.iter().cloned());
        self.required.extend(other.required.iter().cloned());
        self.fields.iter_mut().for_each(|(name, field)| field.required |= self.required.contains(name));
    }
}

impl Document {
    pub fn shape(&self, field: &Field) -> Rc<Shape> {
        if let Some(declared) = &field.declared {
            return declared.clone();
        }
        let mut alternatives: Vec<_> = field.schemas.iter().map(|all| self.all_of(all)).collect();
        if alternatives.len() == 1 {
            alternatives.remove(0)
        } else {
            Rc::new(self.any_of(&alternatives, None))
        }
    }

    /// The field at a dotted path.
    pub fn field_at(&self, shape: &Shape, path: &str) -> Option<Field> {
        shape.fields.get(path).cloned().or_else(|| {
            let (first, rest) = path.split_once('.')?;
            self.field_at(&self.shape(shape.fields.get(first)?), rest)
        })
    }

    fn all_of(&self, pointers: &[String]) -> Rc<Shape> {
        if let Some(known) = self.shapes.borrow().get(pointers) {
            return known.clone();
        }
        let (mut shape, mut budget) = (Shape::default(), MAX_MERGED);
        for pointer in pointers {
            shape.narrow(&self.merge(pointer, &mut Vec::new(), &mut budget));
        }
        let shape = Rc::new(shape);
        self.shapes.borrow_mut().insert(pointers.to_vec(), shape.clone());
        shape
    }

    fn merge(&self, pointer: &str, path: &mut Vec<String>, budget: &mut usize) -> Shape {
        // An arm of a union commonly extends the union itself, which adds nothing.
        if *budget == 0 || path.iter().any(|outer| outer == pointer) {
            return Shape::default();
        }
        *budget -= 1;
        if *budget == 0 || path.len() == MAX_INDIRECTION {
            let message = format!(
                "this schema merges over {MAX_MERGED} others, or nests them over {MAX_INDIRECTION} deep"
            );
            self.error(
                path.first().map_or(pointer, String::as_str),
                message,
                "simplify it with an overlay action",
            );
            *budget = 0;
            return Shape::default();
        }
        let cached = self.schemas.borrow().get(pointer).cloned();
        let schema = cached.unwrap_or_else(|| downgrade::schema(self, pointer).map(Rc::new));
        self.schemas.borrow_mut().insert(pointer.to_owned(), schema.clone());
        let Some(schema) = schema else { return Shape::default() };

        let own = self
            .own_shapes
            .borrow_mut()
            .entry(pointer.to_owned())
            .or_insert_with(|| self.own_shape(pointer, &schema).into())
            .clone();
        let mut shape = Shape::clone(&own);
        path.push(pointer.to_owned());
        for base in &schema.bases {
            shape.narrow(&self.merge(base, path, budget));
        }
        if !schema.arms.is_empty() {
            let arms: Vec<_> = schema.arms.iter().map(|arm| Rc::new(self.merge(arm, path, budget))).collect();
            shape.narrow(&self.any_of(&arms, shape.discriminator.as_deref()));
        }
        path.pop();
        shape.nullable |= schema.data.nullable;
        shape
    }

    fn own_shape(&self, pointer: &str, schema: &downgrade::Schema) -> Shape {
        let (data, facts, json) = (&schema.data, &schema.facts, self.at(pointer));
        let kind = match facts.typ.as_deref() {
            _ if schema.is_mixed => Kind::Any,
            Some("string") => Kind::String,
            Some("number" | "integer") => Kind::Number,
            Some("boolean") => Kind::Bool,
            Some("array") => Kind::Array,
            Some("object") => Kind::Object,
            None | Some("null") if !schema.properties.is_empty() || schema.additional.is_some() => {
                Kind::Object
            }
            None | Some("null") if schema.items.is_some() => Kind::Array,
            None | Some("null") if facts.enumeration.first().is_some_and(Json::is_string) => Kind::String,
            None | Some("null") => Kind::Any,
            Some(other) => {
                let help = crate::report::suggestion(
                    other,
                    &["string", "number", "integer", "boolean", "array", "object"],
                );
                self.error(&format!("{pointer}/type"), format!("there is no type `{other}`"), help);
                Kind::Any
            }
        };
        let required: BTreeSet<_> = facts.required.iter().cloned().collect();
        let field = |(name, schema): &(&str, String)| {
            let field = Field::from_schema(child_pointer("", name), schema.clone());
            (name.to_string(), Field { required: required.contains(*name), ..field })
        };
        let pairs =
            schema.dependent_required.iter().flat_map(|(a, all)| all.iter().map(|b| (a.clone(), b.clone())));
        Shape {
            kind,
            origin: BTreeSet::from_iter(
                (!schema.properties.is_empty() || kind == Kind::Array || schema.additional.is_some())
                    .then(|| pointer.to_owned()),
            ),
            description: data.description.as_deref().map(crate::names::prose),
            default: data.default.as_ref().map(Literal::of),
            example: json.get("example").or(json["examples"].get(0)),
            format: json["format"].as_str(),
            alias: json["x-go-name"].as_str(),
            checks: self.checks(pointer, facts),
            nullable: data.nullable,
            read_only: data.read_only,
            write_only: data.write_only,
            deprecated: data.deprecated,
            sensitive: facts.format.as_deref() == Some("password"),
            fields: schema.properties.iter().map(field).collect(),
            element: schema
                .items
                .clone()
                .or(schema.additional.clone())
                .map(|it| Field::from_schema("/*".into(), it)),
            discriminator: data.discriminator.as_ref().map(|it| it.property_name.clone()),
            dependent_required: pairs.collect(),
            required,
        }
    }

    fn checks(&self, pointer: &str, facts: &openapiv3::AnySchema) -> Vec<Check> {
        let allowed: Vec<_> = facts.enumeration.iter().filter(|it| !it.is_null()).map(Literal::of).collect();
        let usable = |pattern: &&String| match Check::pattern_fault(pattern) {
            Some(fault) => {
                self.report.notice(format!("the pattern at {pointer} is left for the API to check: {fault}"));
                false
            }
            None => true,
        };
        let count = |bound: Option<usize>| bound.map(|bound| bound as u64);
        let checks = [
            (!allowed.is_empty()).then(|| Check::OneOf(allowed.leak())),
            (facts.typ.as_deref() == Some("integer")).then_some(Check::Whole),
            facts.minimum.map(if facts.exclusive_minimum == Some(true) { Check::Above } else { Check::Min }),
            facts.maximum.map(if facts.exclusive_maximum == Some(true) { Check::Below } else { Check::Max }),
            count(facts.min_length).filter(|least| *least > 0).map(Check::MinLength),
            count(facts.max_length).map(Check::MaxLength),
            count(facts.min_items).filter(|least| *least > 0).map(Check::MinItems),
            count(facts.max_items).map(Check::MaxItems),
            (facts.unique_items == Some(true)).then_some(Check::Unique),
            facts.pattern.as_ref().filter(usable).map(|pattern| Check::Pattern(leak_str(pattern))),
            (facts.format.as_deref() == Some("date-time")).then_some(Check::Timestamp),
        ];
        checks.into_iter().flatten().collect()
    }

    /// A shape that admits every arm: all of their fields, and only the constraints that they share.
    fn any_of(&self, arms: &[Rc<Shape>], discriminator: Option<&str>) -> Shape {
        // An arm that only requires fields says nothing of the type.
        let typed = || arms.iter().filter(|arm| arm.kind != Kind::Any || arm.required.is_empty());
        let Some(first) = typed().next() else { return Shape::default() };
        if typed().any(|arm| arm.kind != first.kind) {
            return Shape { sensitive: arms.iter().any(|arm| arm.sensitive), ..Shape::default() };
        }
        let mut union = Shape { fields: BTreeMap::new(), required: BTreeSet::new(), ..Shape::clone(first) };
        union.checks.retain(|check| {
            arms.iter().all(|arm| arm.checks.contains(check)) && !matches!(check, Check::OneOf(_))
        });
        if let Some(allowed) = arms.iter().map(|arm| arm.allowed()).collect::<Option<Vec<_>>>() {
            union.checks.insert(0, Check::OneOf(united(&allowed)));
        }
        union.sensitive = arms.iter().any(|arm| arm.sensitive);
        union.nullable = arms.iter().any(|arm| arm.nullable);
        union.origin = arms.iter().flat_map(|arm| arm.origin.iter().cloned()).collect();
        for arm in arms {
            let tag = discriminator.and_then(|name| arm.fields.get(name)).filter(|it| it.schemas.len() == 1);
            let tags = tag.and_then(|field| self.tags(field)).unwrap_or_default();
            for (name, field) in &arm.fields {
                let blank = || Field { places: field.places.clone(), required: true, ..Field::default() };
                let merged = union.fields.entry(name.clone()).or_insert_with(blank);
                let new: Vec<_> =
                    field.schemas.iter().filter(|it| !merged.schemas.contains(it)).cloned().collect();
                merged.schemas.extend(new);
                merged.required &= field.required;
                merged.arms.extend(&tags);
            }
        }
        for (name, field) in &mut union.fields {
            if arms.iter().all(|arm| arm.fields.contains_key(name)) {
                field.arms.clear();
            } else {
                field.required = false;
            }
        }
        union
    }

    /// The values that a discriminator has in one arm. It looks one reference deep, so it can't recurse.
    fn tags(&self, field: &Field) -> Option<Vec<Literal>> {
        field.schemas.iter().flatten().rev().find_map(|pointer| {
            let (pointer, _) = self.follow(pointer.clone())?;
            let allowed = downgrade::schema(self, &pointer)?.facts.enumeration;
            (!allowed.is_empty()).then(|| allowed.iter().map(Literal::of).collect())
        })
    }
}

/// Every value of the enums, once. A lone enum, as beside a null arm, is shared and not copied.
fn united(enums: &[&'static [Literal]]) -> &'static [Literal] {
    if let [only] = enums {
        return only;
    }
    let mut seen = BTreeSet::new();
    enums.concat().into_iter().filter(|it| seen.insert(it.value().to_string())).collect::<Vec<_>>().leak()
}
