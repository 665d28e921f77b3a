//! Conditions and checks as the overrides write them.
//!
//! A map holds when all of its entries do, and a list of maps when any of them does.

use std::rc::Rc;

use serde_json::Value as Json;
use tfsmith_model::{Check, Condition, Literal, leak, leak_str};

use super::binding;
use crate::openapi::{Document, Shape};
use crate::overrides::Node;

#[rustfmt::skip]
const CHECKS: &[&str] = &[
    "contains", "max", "max_items", "max_length", "min", "min_items", "min_length", "one_of", "pattern", "power_of_two",
    "time", "unique", "unique_by", "whole",
];

/// Turns a dotted path, written at a node, into a pointer. The literals are those that it is compared with.
pub type Resolve<'a> = dyn FnMut(&Node, &'static str, &[Literal]) -> &'static str + 'a;

pub fn parse(node: &Node, resolve: &mut Resolve) -> Condition {
    let mut all = |map: &Node| {
        let tests = map.entries().into_iter().map(|(path, test)| self::test(path, &test, resolve));
        only_or(tests.collect(), Condition::All)
    };
    only_or(node.items().iter().map(&mut all).collect(), Condition::Any)
}

/// A condition on the API's object, whose fields and enum values are checked against the document.
pub fn on_object(document: &Document, shape: &Rc<Shape>, node: &Node) -> Condition {
    parse(node, &mut |node, path, literals| {
        let found = binding::find(document, shape, &binding::steps(path, &[shape]));
        check_literals(node, literals, found.and_then(|found| found.shape.allowed()));
        field_pointer(document, shape, node, path).unwrap_or_default()
    })
}

pub fn check_literals(node: &Node, literals: &[Literal], allowed: Option<&[Literal]>) {
    let text = |literal: &Literal| literal.value().text().into_owned();
    for (stray, allowed) in
        literals.iter().filter_map(|it| Some((it, allowed.filter(|all| !all.contains(it))?)))
    {
        node.unknown("value", &text(stray), &allowed.iter().map(text).collect::<Vec<_>>());
    }
}

pub fn field_pointer(
    document: &Document,
    shape: &Rc<Shape>,
    node: &Node,
    path: &str,
) -> Option<&'static str> {
    let found = binding::find(document, shape, &binding::steps(path, &[shape]));
    if found.is_none() {
        node.unknown("field", path, &binding::paths(document, &[shape]));
    }
    found.map(|found| leak_str(&found.places[0]))
}

pub fn only_or(mut parts: Vec<Condition>, join: fn(&'static [Condition]) -> Condition) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { join(parts.leak()) }
}

pub fn not(condition: Condition) -> Condition {
    if let Condition::Not(inner) = condition { *inner } else { Condition::Not(leak(condition)) }
}

pub fn literals(node: &Node) -> &'static [Literal] {
    node.items().iter().map(Node::literal).collect::<Vec<_>>().leak()
}

fn test(path: &'static str, node: &Node, resolve: &mut Resolve) -> Condition {
    match node.json() {
        Json::String(word) if word == "present" => Condition::Present(resolve(node, path, &[])),
        Json::String(word) if word == "absent" => not(Condition::Present(resolve(node, path, &[]))),
        Json::Object(_) => {
            let part = |(key, argument): (&str, Node)| match key {
                "not" => Some(not(test(path, &argument, resolve))),
                "same_as" | "below" => {
                    Some((if key == "below" { Condition::Below } else { Condition::Same })(
                        resolve(node, path, &[]),
                        resolve(&argument, argument.as_text()?, &[]),
                    ))
                }
                _ => Some(Condition::Is(resolve(node, path, &[]), check(key, &argument)?)),
            };
            only_or(node.entries().into_iter().filter_map(part).collect(), Condition::All)
        }
        _ => {
            let values = literals(node);
            Condition::Is(resolve(node, path, values), Check::OneOf(values))
        }
    }
}

pub fn check(name: &str, argument: &Node) -> Option<Check> {
    let when_true = |check| argument.as_bool()?.then_some(check);
    match name {
        "contains" => Some(Check::Contains(argument.literal())),
        "max" => argument.as_number().map(Check::Max),
        "max_items" => argument.as_count().map(Check::MaxItems),
        "max_length" => argument.as_count().map(Check::MaxLength),
        "min" => argument.as_number().map(Check::Min),
        "min_items" => argument.as_count().map(Check::MinItems),
        "min_length" => argument.as_count().map(Check::MinLength),
        "one_of" => Some(Check::OneOf(literals(argument))),
        "pattern" => argument.as_text().map(Check::Pattern).inspect(|_| {
            if let Some(fault) = argument.as_text().and_then(Check::pattern_fault) {
                argument.error(
                    format!("this is not a usable regular expression: {fault}"),
                    "correct the pattern",
                );
            }
        }),
        "power_of_two" => when_true(Check::PowerOfTwo),
        "time" => when_true(Check::Timestamp),
        "unique" => when_true(Check::Unique),
        "unique_by" => argument.as_text().map(Check::UniqueBy),
        "whole" => when_true(Check::Whole),
        _ => {
            argument.unknown("check", name, CHECKS);
            None
        }
    }
}
