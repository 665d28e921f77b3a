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
    let lowered = lower(condition, &mut |path, literals| {
        let Some(found) = fields::named(document, shape, path) else { return "" };
        check_literals(path.place, literals, found.shape.allowed());
        found.pointer()
    });
    let At { place, is_flawed, .. } = condition.alternatives;
    if has_empty_part(&lowered) && !is_flawed {
        let help = "name a field and its value, as in `{ status: DONE }`";
        place.error("an empty condition holds for every object, or for none", help);
    }
    lowered
}

/// Whether it has a part such as `{}`, `[]`, `{ status: {} }` or `{ status: [] }`.
fn has_empty_part(condition: &Condition) -> bool {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.is_empty() || parts.iter().any(has_empty_part),
        Condition::Not(inner) => has_empty_part(inner),
        Condition::Is(_, Check::OneOf(values)) => values.is_empty(),
        _ => false,
    }
}

/// The conditions on which polling ends, well and badly.
pub fn until_and_fail(
    document: &Document,
    shape: &Rc<Shape>,
    until: &overrides::Condition,
    fail: Option<&overrides::Condition>,
) -> (Condition, Option<Condition>) {
    let until = on_object(document, shape, until);
    let Some(declared) = fail else { return (until, None) };
    let fail = on_object(document, shape, declared);
    // Fields that were not found all look alike, and have been reported.
    if fail == until && !fail.pointers().contains(&"") {
        let help = "let `fail` name what the object shows when it has failed, or remove it";
        declared.alternatives.place.error("`fail` is the same as `until`", help);
    }
    (until, Some(fail))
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
