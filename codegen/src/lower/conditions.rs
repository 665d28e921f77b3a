//! Lowers conditions, whose paths name attributes or the fields of an API's object.

use std::rc::Rc;

use tfsmith_model::{Check, Condition, Literal, leak};

use super::fields;
use crate::openapi::{Document, Shape};
use crate::overrides::{self, At, Comparison, Place, Table, Test, Text};

/// Turns a dotted path into a pointer. The literals are those that its value is compared with.
pub type Resolve<'a> = dyn FnMut(Text, &[Literal]) -> &'static str + 'a;

pub fn lower(condition: &overrides::Condition, resolve: &mut Resolve) -> Condition {
    let alternative = |tests: &Table<At<Test>>| {
        all(tests.iter().map(|(path, declared)| test(path, declared, resolve)).collect())
    };
    any(condition.alternatives.iter().map(alternative).collect())
}

/// A condition on the API's object, whose fields and enum values are checked against the document.
pub fn on_object(document: &Document, shape: &Rc<Shape>, condition: &overrides::Condition) -> Condition {
    lower(condition, &mut |path, literals| {
        let Some(found) = fields::named(document, shape, path) else { return "" };
        check_literals(path.place, literals, found.shape.allowed());
        found.pointer()
    })
}

pub fn check_literals(place: Place, literals: &[Literal], allowed: Option<&[Literal]>) {
    let Some(allowed) = allowed else { return };
    let text = |literal: &Literal| literal.value().text().into_owned();
    for stray in literals.iter().filter(|literal| !allowed.contains(literal)) {
        place.unknown("value", &text(stray), &allowed.iter().map(text).collect::<Vec<_>>());
    }
}

pub fn all(parts: Vec<Condition>) -> Condition {
    if let [only] = parts[..] { only } else { Condition::All(parts.leak()) }
}

pub fn any(parts: Vec<Condition>) -> Condition {
    if let [only] = parts[..] { only } else { Condition::Any(parts.leak()) }
}

pub fn not(condition: Condition) -> Condition {
    if let Condition::Not(inner) = condition { *inner } else { Condition::Not(leak(condition)) }
}

fn test(path: &'static str, declared: &At<Test>, resolve: &mut Resolve) -> Condition {
    let subject = At::new(path, declared.place);
    match &declared.value {
        Test::Present => Condition::Present(resolve(subject, &[])),
        Test::Absent => not(Condition::Present(resolve(subject, &[]))),
        Test::OneOf(values) => Condition::Is(resolve(subject, values), Check::OneOf(values)),
        Test::Compare(comparison) => compare(subject, comparison, resolve),
    }
}

fn compare(subject: Text, comparison: &Comparison, resolve: &mut Resolve) -> Condition {
    let pointer = resolve(subject, &[]);
    let mut parts: Vec<_> = comparison.checks.all().map(|check| Condition::Is(pointer, check)).collect();
    parts.extend(comparison.below.map(|other| Condition::Below(pointer, resolve(other, &[]))));
    parts.extend(comparison.same_as.map(|other| Condition::Same(pointer, resolve(other, &[]))));
    parts.extend(comparison.not.as_ref().map(|inner| not(test(subject.value, inner, resolve))));
    all(parts)
}
