//! Values that only the create's answer holds.

use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::{Attribute, Freshness, Mode, Returns, Source, Type, child_pointer, first_step, leak_str};

use crate::evidence::secret;
use crate::lower::fields;
use crate::lower::operations::Usage;
use crate::openapi::{Document, Field, Shape};
use crate::overrides::{self, At, Table};

type Declared = Table<At<overrides::Attribute>>;

/// A field of the create's answer that the object lacks.
pub struct Extra {
    name: String,
    /// Its place is in the whole answer.
    field: Field,
    is_secret: bool,
}

/// Those that are secrets, which could never be had again, and those that the overrides name.
pub fn extras(document: &Document, create: &Usage, object: &Shape, declared: &Declared) -> Vec<Extra> {
    let inside = create
        .reply
        .iter()
        .flat_map(|reply| &reply.fields)
        .map(|(name, field)| (name, fields::beneath(&[envelope(create).to_owned()], field.clone())));
    let beside = create.beside_envelope.iter().map(|(name, field)| (name, field.clone()));
    let extra = |(name, field): (&String, Field)| {
        let shape = document.shape(&field);
        let is_secret = shape.sensitive || secret::is_likely(document, "", name, &shape);
        let renames_it =
            |it: &&At<overrides::Attribute>| it.source.api.iter().flatten().any(|it| it.value == name);
        let own = declared.get(name.to_snake_case().as_str()).or(declared.values().find(renames_it));
        let is_wanted = match own.and_then(|own| own.secrets.shown_once) {
            Some(flag) => flag.value,
            // An argument that the answer echoes is kept as it was configured.
            None => (is_secret || own.is_some()) && !create.request.fields.contains_key(name),
        };
        (is_wanted && !object.fields.contains_key(name)).then(|| Extra {
            name: name.clone(),
            field,
            is_secret,
        })
    };
    inside.chain(beside).filter_map(extra).collect()
}

/// The object as if a read had the extras too.
pub fn with_extras(object: &Rc<Shape>, extras: &[Extra]) -> Rc<Shape> {
    let mut object = object.clone();
    for Extra { name, field, .. } in extras {
        let mut field = field.clone();
        field.places = vec![child_pointer("", name)];
        Rc::make_mut(&mut object).fields.insert(name.clone(), field);
    }
    object
}

/// Marks the extras' attributes, the declared ones, and secrets that the API makes, which a read may leave empty.
pub fn lower(attributes: &mut [Attribute], create: &Usage, extras: &[Extra], declared: &Declared) {
    for attribute in attributes {
        let secrets = declared.get(attribute.name).map(|declared| &declared.secrets);
        let flag = secrets.and_then(|secrets| secrets.shown_once);
        if let Source::Api([pointer, ..]) = attribute.source
            && let Some((step, rest)) = first_step(pointer)
        {
            let is_made_secret =
                attribute.sensitive && attribute.mode == Mode::Computed && attribute.kind == Type::String;
            if let Some(extra) = extras.iter().find(|extra| extra.name == step) {
                attribute.shown_once = Some(leak_str(format!("{}{rest}", extra.field.places[0])));
                attribute.freshness = Freshness::Stable;
                attribute.sensitive |= extra.is_secret && secrets.is_none_or(|it| it.sensitive.is_none());
            } else if flag.map_or(is_made_secret, |flag| flag.value)
                && create.reply.as_ref().is_some_and(|reply| reply.fields.contains_key(&*step))
            {
                attribute.shown_once = Some(leak_str(format!("{}{pointer}", envelope(create))));
            }
        }
        if let Some(flag) = flag.filter(|flag| flag.value && attribute.shown_once.is_none()) {
            flag.place.useless("shown_once", "the create's answer has no such field");
        }
    }
}

fn envelope(create: &Usage) -> &'static str {
    if let Returns::Inside(pointer) = create.call.returns { pointer } else { "" }
}
