//! When two spellings of a value mean the same to the API.

use jiff::Timestamp;
use tfsmith_model::{Attribute, Check, Type, UpdateStyle, Value};

pub fn equivalent(attribute: &Attribute, left: &Value, right: &Value) -> bool {
    same(attribute, &attribute.kind, left, right)
}

fn same(attribute: &Attribute, kind: &Type, left: &Value, right: &Value) -> bool {
    let is_blank = |value: &Value| attribute.trim(value).is_empty();
    match (left, right, kind) {
        (Value::Unknown, ..) | (_, Value::Unknown, _) => false,
        _ if is_blank(left) && is_blank(right) => true,
        (Value::String(left), Value::String(right), _) if *kind == Type::Json || attribute.may_be_json => {
            let parse = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
            parse(left) == parse(right)
        }
        (Value::String(left), Value::String(right), _) => same_text(attribute, left, right),
        (Value::Map(_) | Value::Null, Value::Map(_) | Value::Null, Type::Object(members)) => {
            members.iter().all(|member| equivalent(member, &left[member.name], &right[member.name]))
        }
        (Value::Map(entries), Value::Map(others), Type::Map(element)) => {
            entries.keys().eq(others.keys())
                && entries.values().zip(others.values()).all(|(a, b)| same(attribute, element, a, b))
        }
        (Value::List(items), Value::List(others), Type::List(element) | Type::Set(element)) => {
            let found_in =
                |list: &[Value], item| list.iter().any(|other| same(attribute, element, item, other));
            if attribute.unordered || matches!(kind, Type::Set(_)) {
                items == others && left.is_known()
                    || items.iter().all(|item| found_in(others, item))
                        && others.iter().all(|it| found_in(items, it))
            } else {
                items.len() == others.len()
                    && items.iter().zip(others).all(|(a, b)| same(attribute, element, a, b))
            }
        }
        _ => left == right && left.is_known(),
    }
}

fn same_text(attribute: &Attribute, left: &str, right: &str) -> bool {
    let plain = |text| attribute.spelling.plain(if attribute.trimmed { str::trim(text) } else { text });
    let instant = |text: &str| text.parse::<Timestamp>().ok();
    let is_time =
        attribute.checks.iter().any(|it| matches!(it, Check::Timestamp | Check::Each([Check::Timestamp])));
    plain(left) == plain(right) || is_time && instant(left).is_some_and(|left| Some(left) == instant(right))
}

/// The element of `list` that stands for the same thing as `item`, which is at `index` in its own list.
pub fn counterpart<'a>(attribute: &Attribute, list: &'a Value, item: &Value, index: usize) -> &'a Value {
    let found = match attribute.update_style {
        UpdateStyle::Edits(key, _) => {
            list.items().iter().find(|it| it[key].is_known() && it[key] == item[key])
        }
        _ => list.items().get(index),
    };
    found.unwrap_or(&Value::Null)
}
