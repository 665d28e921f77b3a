//! What the declarations of attributes say against a configuration. The engine reports it in a plan, and
//! the rewriter in what it has written.

use std::borrow::Cow;

use crate::{Attribute, Check, Mode, Type, Value};

pub struct Finding {
    pub pointer: String,
    pub attribute: &'static Attribute,
    pub kind: FindingKind,
}

pub enum FindingKind {
    /// It is required, and null.
    Missing,
    NullElement,
    Breaks(&'static Check, Value),
    Deprecated(&'static str),
}

/// The findings in an object with these attributes, and in the objects within it.
pub fn findings(declared: &'static [Attribute], object: &Value) -> Vec<Finding> {
    let mut found = Vec::new();
    collect(declared, object, "", &mut found);
    found
}

fn collect(declared: &'static [Attribute], object: &Value, parent: &str, found: &mut Vec<Finding>) {
    if object.is_null() || object.is_unknown() {
        return;
    }
    for attribute in declared {
        let value = &object[attribute.name];
        let pointer = || format!("{parent}/{}", attribute.name);
        let mut report = |kind| found.push(Finding { pointer: pointer(), attribute, kind });
        if value.is_null() && attribute.mode == Mode::Required {
            report(FindingKind::Missing);
        }
        if value.is_null() || value.is_unknown() || attribute.null_if_empty && value.is_empty() {
            continue;
        }
        let value = &*attribute.trim(value);
        if value.items().iter().any(Value::is_null) {
            report(FindingKind::NullElement);
        }
        for check in attribute.checks.iter().filter(|check| !check.allows(value)) {
            report(FindingKind::Breaks(check, value.clone()));
        }
        if let Some(message) = attribute.deprecated {
            report(FindingKind::Deprecated(message));
        }
        let (members, pointer) = (attribute.kind.members(), pointer());
        match attribute.kind {
            Type::Object(_) => collect(members, value, &pointer, found),
            Type::List(_) => (value.items().iter().enumerate())
                .for_each(|(index, item)| collect(members, item, &format!("{pointer}/{index}"), found)),
            _ => (value.items().iter().chain(value.entries().values()))
                .for_each(|item| collect(members, item, &pointer, found)),
        }
    }
}

impl Attribute {
    /// The value without the whitespace that means nothing in this attribute.
    pub fn trim<'a>(&self, value: &'a Value) -> Cow<'a, Value> {
        match value {
            Value::String(text) if self.trimmed => Cow::Owned(text.trim().into()),
            Value::List(items) if self.trimmed => {
                Cow::Owned(Value::List(items.iter().map(|item| self.trim(item).into_owned()).collect()))
            }
            _ => Cow::Borrowed(value),
        }
    }
}
