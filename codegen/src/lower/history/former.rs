//! Lowers one former attribute, and the conversion of its value.

use tfsmith_model::history::child_path;
use tfsmith_model::{Attribute, Conversion, Former, Literal, Shape, Type};

use super::is_among;
use crate::overrides::Node;

const SOURCE_KEYS: &[&str] = &["name", "convert", "as", "implied", "read_as"];

pub fn former(node: &Node, attribute: &Attribute, other_keys: &[&str]) -> Former {
    let shape = Shape::of(&attribute.kind);
    if !node.json().is_object() {
        return Former { name: node.as_text().unwrap_or_default(), shape, ..Former::BLANK };
    }
    node.only(&[SOURCE_KEYS, other_keys]);
    let member = node.text("as").unwrap_or_default();
    let kind = member.split_terminator('.').try_fold(attribute.kind, |kind, name| {
        let found = kind.members().iter().find(|member| member.name == name);
        is_among(name, node, kind.members()).then_some(found?.kind)
    });
    if member.contains('.') && attribute.is_settable() {
        node.error("an argument can't be filled this deep", "name a member of the attribute itself");
    }
    // The first member of a list of objects comes from a list, with an object for each element.
    let is_lead = matches!(attribute.kind, Type::List(_) | Type::Set(_)) && node.get("implied").is_none();
    let today = if is_lead { Shape::List } else { kind.map_or(shape, |kind| Shape::of(&kind)) };
    let (conversion, shapes) =
        node.get("convert").and_then(|convert| conversion(&convert)).unwrap_or((Conversion::Same, None));
    if shapes.is_some_and(|(_, result)| result != today) {
        node.error(
            format!(
                "this conversion doesn't give what `{}` holds",
                child_path(attribute.name, member).trim_end_matches('.')
            ),
            "choose another",
        );
    }
    Former {
        name: node.text("name").unwrap_or(attribute.name),
        shape: shapes.map_or(today, |(former, _)| former),
        member,
        conversion,
        implied: node.get("implied").filter(|_| !member.is_empty()).map(|implied| implied.literal()),
        read_as: node.get("read_as").map_or(Literal::Null, |value| value.literal()),
    }
}

/// A conversion, with the shapes that it takes and gives if it changes or needs one.
fn conversion(node: &Node) -> Option<(Conversion, Option<(Shape, Shape)>)> {
    use Shape::{Bool, List, Map, Number, Text};
    const NAMES: [&str; 9] = [
        "blank_is_unset",
        "one",
        "key_values",
        "command",
        "entrypoint",
        "split",
        "switch",
        "words",
        "divide",
    ];
    let (name, detail) = match node.json().as_object().filter(|map| map.len() == 1) {
        Some(_) => node.entries().pop().map(|(name, detail)| (name, Some(detail)))?,
        None => (node.as_text()?, None),
    };
    let (conversion, from, to) = match (name, detail) {
        ("blank_is_unset", None) => return Some((Conversion::BlankIsUnset, None)),
        ("one", None) => (Conversion::One, Text, List),
        ("key_values", None) => (Conversion::KeyValues, List, Map),
        ("entrypoint", None) => (Conversion::Entrypoint, List, Text),
        ("command", entrypoint) => {
            (Conversion::Command(entrypoint.and_then(|name| name.as_text())), List, Text)
        }
        ("split", Some(separator)) => (Conversion::Split(separator.as_text()?), Text, List),
        ("divide", Some(divisor)) => (Conversion::Divide(divisor.as_count()?), Number, Number),
        ("switch", Some(words)) => {
            words.only(&[&["when_true", "when_false"]]);
            (
                Conversion::Switch(words.required_text("when_true"), words.required_text("when_false")),
                Bool,
                Text,
            )
        }
        ("words", Some(words)) if words.json().is_object() => {
            let Literal::Map(changes) = words.literal() else { return None };
            (Conversion::Words(changes), Text, Text)
        }
        _ if NAMES.contains(&name) => {
            node.error(
                format!("`{name}` is not written like this"),
                "see the table of conversions in the manual's page on overrides",
            );
            return None;
        }
        _ => {
            node.unknown("conversion", name, &NAMES);
            return None;
        }
    };
    Some((conversion, Some((from, to))))
}
