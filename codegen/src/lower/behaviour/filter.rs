//! `filters`: arguments that the provider itself narrows a list by.

use std::rc::Rc;

use tfsmith_model::{Attribute, Check, Filter, Mode, Type, leak, leak_str};

use crate::lower::fields::{self, Found};
use crate::names::{RESERVED_NAMES, is_name};
use crate::openapi::{Document, Kind, Shape};
use crate::overrides::{self, At, Table, Text};

/// The arguments, and what each does. `item` is one listed object, if there is a list to narrow.
pub fn lower(
    document: &Document,
    declared: &Table<At<overrides::Filter>>,
    item: Option<&Rc<Shape>>,
) -> (Vec<Attribute>, Vec<Filter>) {
    let lower_one = |(&name, filter): (&&'static str, &At<overrides::Filter>)| {
        let Some(item) = item else {
            filter.place.useless("filters", "there is no list to narrow");
            return None;
        };
        if !is_name(name) || RESERVED_NAMES.contains(&name) {
            filter.place.error(format!("`{name}` can't name an argument"), "choose another name");
        }
        let field = fields::named(document, item, filter.field)?;
        let (argument, pair) = match &filter.pairs {
            None => (equal_to(&field, filter.field)?, None),
            Some(pairs) => having(document, &field, filter.field, pairs)?,
        };
        let argument = Attribute { name, mode: Mode::Optional, ..argument };
        Some((argument, Filter { argument: name, at: field.pointer(), pair }))
    };
    declared.iter().filter_map(lower_one).unzip()
}

fn equal_to(field: &Found, path: Text) -> Option<Attribute> {
    let choices = field.shape.checks.iter().copied().filter(|check| matches!(check, Check::OneOf(_)));
    Some(Attribute {
        kind: scalar(field, path)?,
        description: leak_str(format!("Keeps only those with exactly this `{}`.", path.value)),
        checks: choices.collect::<Vec<_>>().leak(),
        ..Attribute::BLANK
    })
}

fn having(
    document: &Document,
    field: &Found,
    path: Text,
    pairs: &overrides::Pairs,
) -> Option<(Attribute, Option<(&'static str, &'static str)>)> {
    let Some(pair) = field.shape.element.as_ref().filter(|_| field.shape.kind == Kind::Array) else {
        path.place.error("this field is not a list of pairs", "name a list, or remove `pairs`");
        return None;
    };
    let pair = document.shape(pair);
    let key = fields::named(document, &pair, pairs.key)?;
    let value = fields::named(document, &pair, pairs.value)?;
    let description =
        format!("Keeps only those with all of these `{}`. A null value matches any.", path.value);
    let argument = Attribute {
        kind: Type::Map(leak(scalar(&value, pairs.value)?)),
        description: leak_str(description),
        ..Attribute::BLANK
    };
    Some((argument, Some((key.pointer(), value.pointer()))))
}

fn scalar(field: &Found, path: Text) -> Option<Type> {
    match field.shape.kind {
        Kind::String => Some(Type::String),
        Kind::Number => Some(Type::Number),
        Kind::Bool => Some(Type::Bool),
        _ => {
            path.place
                .error("a filter compares a string, a number or a bool", "name such a field, or add `pairs`");
            None
        }
    }
}
