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

/// How many objects deep a secret is looked for. Schemas can hold themselves.
const SEARCH_DEPTH: usize = 2;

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
    let mut lacking = Vec::new();
    for (name, field) in inside.chain(beside) {
        let is_sent = create.request.fields.contains_key(name);
        match object.fields.get(name) {
            None => lacking.push((name.clone(), field, is_sent)),
            Some(read) => {
                let sent =
                    create.request.fields.get(name).map(|sent| document.shape(sent)).unwrap_or_default();
                // The answer's `auth` has a `password` and a read's has none, which makes `auth_password`.
                let read = document.shape(read);
                for (member, inner) in &document.shape(&field).fields {
                    let joined = format!("{name}_{member}");
                    if !read.fields.contains_key(member) && !object.fields.contains_key(&joined) {
                        let inner = fields::beneath(&field.places, inner.clone());
                        lacking.push((joined, inner, sent.fields.contains_key(member)));
                    }
                }
            }
        }
    }
    let extra = |(name, field, is_sent): (String, Field, bool)| {
        let is_secret = holds_secret(document, &name, &document.shape(&field), SEARCH_DEPTH);
        let renames_it = |it: &&At<overrides::Attribute>| {
            it.source.api.iter().flatten().any(|it| it.value == name.as_str())
        };
        let own = declared.get(name.to_snake_case().as_str()).or(declared.values().find(renames_it));
        let is_wanted = match own.and_then(|own| own.secrets.shown_once) {
            Some(flag) => flag.value,
            // An argument that the answer echoes is kept as it was configured.
            None => (is_secret || own.is_some()) && !is_sent,
        };
        is_wanted.then_some(Extra { name, field, is_secret })
    };
    lacking.into_iter().filter_map(extra).collect()
}

fn holds_secret(document: &Document, name: &str, shape: &Shape, depth: usize) -> bool {
    let in_member =
        |(name, field): (&String, &Field)| holds_secret(document, name, &document.shape(field), depth - 1);
    let element = shape.element.as_ref().map(|element| document.shape(element));
    shape.sensitive
        || secret::is_likely(document, "", name, shape)
        || depth > 0 && element.as_deref().unwrap_or(shape).fields.iter().any(in_member)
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
            let is_answered = create.reply.as_ref().is_some_and(|reply| reply.fields.contains_key(&*step));
            let place = format!("{}{pointer}", envelope(create));
            if let Some(extra) = extras.iter().find(|extra| extra.name == step) {
                attribute.shown_once = Some(leak_str(format!("{}{rest}", extra.field.places[0])));
                attribute.freshness = Freshness::Stable;
                attribute.sensitive |= extra.is_secret && secrets.is_none_or(|it| it.sensitive.is_none());
            } else if is_answered {
                match flag.map(|flag| flag.value) {
                    Some(true) => attribute.shown_once = Some(leak_str(place)),
                    Some(false) => {}
                    None => mark_made_secrets(attribute, &place),
                }
            }
        }
        if let Some(flag) = flag.filter(|flag| flag.value && attribute.shown_once.is_none()) {
            flag.place.useless("shown_once", "the create's answer has no such field");
        }
    }
}

/// `place` is the attribute's in the create's answer.
fn mark_made_secrets(attribute: &mut Attribute, place: &str) {
    if let Type::Object(members) = attribute.kind {
        let mut members = members.to_vec();
        for member in &mut members {
            if let Source::Api([pointer, ..]) = member.source {
                mark_made_secrets(member, &format!("{place}{pointer}"));
            }
        }
        attribute.kind = Type::Object(members.leak());
    } else if attribute.sensitive && attribute.mode == Mode::Computed && attribute.kind == Type::String {
        attribute.shown_once = Some(leak_str(place));
    }
}

fn envelope(create: &Usage) -> &'static str {
    if let Returns::Inside(pointer) = create.call.returns { pointer } else { "" }
}
