//! Changes to one argument that a server can be expected to take.

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use serde_json::Value as Json;
use tfsmith_model::{Attribute, Check, Resource, Type, Value};

use crate::names::naming;

/// Arguments that take any text. Other strings, such as a `color` or a `url`, have rules that only the server knows.
const FREE_TEXT: [&str; 10] = [
    "description",
    "comment",
    "note",
    "notes",
    "summary",
    "topic",
    "body",
    "title",
    "display_name",
    "full_name",
];

pub struct Candidate {
    pub argument: &'static str,
    pub value: Expression,
    /// Other text makes another object of the same sort. Another `resource_type` may make no sense at all.
    pub may_replace: bool,
}

/// The safest come first: free text, a name, then a flag, a choice or a number that the example sets.
pub fn candidates(resource: &Resource, block: &Block, state: &Json) -> Vec<Candidate> {
    let arguments = || resource.schema.attributes.iter().filter(|it| it.is_settable() && it.is_sent());
    let is_literal = |attribute: &&Attribute| {
        let value = block.body.get_attribute(attribute.name).map(|it| &it.value);
        matches!(value, Some(Expression::String(_) | Expression::Bool(_) | Expression::Number(_)))
    };
    let free_text = arguments().filter(|it| FREE_TEXT.contains(&it.name) && it.kind == Type::String);
    let texts = free_text.chain(naming(resource).filter(is_literal));
    let texts = texts.filter_map(|it| first_allowed(it, other_texts(&state[it.name]), true));
    let others = arguments().filter(is_literal);
    texts.chain(others.filter_map(|it| first_allowed(it, neighbours(it, &state[it.name]), false))).collect()
}

/// One that is longer, and one of the same length for text that is at its limit.
fn other_texts(current: &Json) -> Vec<Value> {
    let Some(text) = current.as_str().filter(|text| !text.is_empty()) else { return vec!["changed".into()] };
    let stem = &text[..text.floor_char_boundary(text.len() - 1)];
    let others = [format!("{text}2"), format!("{stem}x")];
    others.into_iter().filter(|other| other != text).map(Value::from).collect()
}

fn neighbours(attribute: &Attribute, current: &Json) -> Vec<Value> {
    let current = Value::from(current.clone());
    let choices = attribute.checks.iter().find_map(|check| match check {
        Check::OneOf(choices) => Some(choices),
        _ => None,
    });
    match (choices, &current, current.as_i64()) {
        (Some(choices), ..) => choices.iter().map(|it| it.value()).filter(|it| *it != current).collect(),
        (_, Value::Bool(flag), _) => vec![(!flag).into()],
        (.., Some(number)) => {
            [number.checked_add(1), number.checked_sub(1)].into_iter().flatten().map(Value::from).collect()
        }
        _ => Vec::new(),
    }
}

fn first_allowed(attribute: &Attribute, values: Vec<Value>, may_replace: bool) -> Option<Candidate> {
    let value = values.into_iter().find(|value| attribute.checks.iter().all(|check| check.allows(value)))?;
    let value = match value {
        Value::String(text) => text.into(),
        Value::Bool(flag) => flag.into(),
        number => number.as_i64()?.into(),
    };
    Some(Candidate { argument: attribute.name, value, may_replace })
}
