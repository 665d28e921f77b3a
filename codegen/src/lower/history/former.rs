//! Lowers one former attribute, and the conversion of its value.

use tfsmith_model::history::child_path;
use tfsmith_model::{Attribute, Conversion, Former, Literal, Shape, Type};

use crate::overrides::{self, At, Place, Text};

pub fn former(declared: &overrides::Former, place: Place, attribute: &Attribute) -> Former {
    let member = declared.r#as.map_or("", |path| path.value);
    let filled = declared.r#as.and_then(|path| member_type(attribute, path)).unwrap_or(attribute.kind);
    if member.contains('.') && attribute.is_settable() {
        place.error("an argument can't be filled this deep", "name a member of the attribute itself");
    }
    // The first member of a list of objects comes from a list, with an object for each element.
    let is_lead = matches!(attribute.kind, Type::List(_) | Type::Set(_)) && declared.implied.is_none();
    let today = if is_lead { Shape::List } else { Shape::of(&filled) };
    let conversion = declared.convert.unwrap_or(Conversion::Same);
    let (shape, result) = shapes(conversion).unwrap_or((today, today));
    if result != today {
        let path = child_path(attribute.name, member);
        let message = format!("this conversion doesn't give what `{}` holds", path.trim_end_matches('.'));
        place.error(message, "choose another");
    }
    Former {
        name: declared.name.unwrap_or(attribute.name),
        shape,
        member,
        conversion,
        implied: if member.is_empty() { None } else { declared.implied },
        never_read: declared.never_read,
        read_as: declared.read_as.unwrap_or(Literal::Null),
    }
}

fn member_type(attribute: &Attribute, path: Text) -> Option<Type> {
    path.value
        .split_terminator('.')
        .try_fold(attribute.kind, |kind, name| Some(find(At::new(name, path.place), kind.members())?.kind))
}

/// What a conversion takes and gives, if it is for one shape only.
fn shapes(conversion: Conversion) -> Option<(Shape, Shape)> {
    match conversion {
        Conversion::Same | Conversion::BlankIsUnset => None,
        Conversion::One | Conversion::Split(_) => Some((Shape::Text, Shape::List)),
        Conversion::KeyValues => Some((Shape::List, Shape::Map)),
        Conversion::Entrypoint | Conversion::Command(_) => Some((Shape::List, Shape::Text)),
        Conversion::Divide(_) => Some((Shape::Number, Shape::Number)),
        Conversion::Switch(..) => Some((Shape::Bool, Shape::Text)),
        Conversion::Words(_) => Some((Shape::Text, Shape::Text)),
    }
}

/// Whether one of `attributes` has this name. If not, that is an error.
pub fn is_among(name: Text, attributes: &[Attribute]) -> bool {
    find(name, attributes).is_some()
}

fn find(name: Text, attributes: &[Attribute]) -> Option<&Attribute> {
    let found = attributes.iter().find(|attribute| attribute.name == name.value);
    if found.is_none() {
        name.place.unknown("attribute", name.value, &attributes.iter().map(|it| it.name).collect::<Vec<_>>());
    }
    found
}
