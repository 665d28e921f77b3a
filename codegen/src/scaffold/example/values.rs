//! A value for an argument: the document's example if it has one, and otherwise what its name and format suggest.

use std::rc::Rc;

use serde_json::{Value as Json, json};
use tfsmith_document::pointer;
use tfsmith_model::{Attribute, Check, Mode, Type, Value};

use super::hcl::Expression;
use crate::openapi::{Document, Shape};
use crate::words::mentions;

/// The public half of a key that was made for this purpose. The other half was not kept.
const SSH_KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIN66QoQBTCgRSqAVG+SRqpbXv7uC8paKP120DtvqjQyp";

/// Anything longer would bury the example.
const MAX_EXAMPLE_BYTES: usize = 1000;

/// `parent` is the request, or the object in it, that the attribute's places start from.
pub fn of(document: &Document, attribute: &Attribute, parent: &Rc<Shape>, noun: &str) -> Expression {
    Picker { document, attribute, noun }.value(
        &attribute.kind,
        &shape_of(document, attribute, parent),
        attribute.checks,
    )
}

pub fn has_example(document: &Document, attribute: &Attribute, parent: &Rc<Shape>) -> bool {
    shape_of(document, attribute, parent).example.is_some_and(|it| fits(&attribute.kind, it))
}

fn shape_of(document: &Document, attribute: &Attribute, parent: &Rc<Shape>) -> Rc<Shape> {
    let step = |shape: Rc<Shape>, key: String| {
        Some(document.shape(shape.fields.get(&key).or(shape.element.as_ref())?))
    };
    attribute
        .create
        .first()
        .and_then(|target| pointer::keys(target.at).try_fold(parent.clone(), step))
        .unwrap_or_default()
}

struct Picker<'a> {
    document: &'a Document,
    attribute: &'a Attribute,
    /// The last word of the type's name.
    noun: &'a str,
}

impl Picker<'_> {
    fn value(&self, kind: &Type, shape: &Rc<Shape>, checks: &[Check]) -> Expression {
        let is_allowed = |value: &Json| {
            fits(kind, value) && checks.iter().all(|check| check.allows(&Value::from(value.clone())))
        };
        if let Some(example) = shape.example.filter(|it| is_allowed(it)) {
            return Expression::Plain(example.clone());
        }
        let candidates = match kind {
            Type::Object(members) => return self.object(members, shape),
            Type::List(element) | Type::Set(element) => {
                let shape = shape.element.as_ref().map(|it| self.document.shape(it)).unwrap_or_default();
                return Expression::List(Box::new(self.value(element, &shape, &shape.checks)));
            }
            Type::Map(_) => vec![json!({})],
            Type::Json => vec![json!("{}")],
            Type::Bool => vec![json!(false), json!(true)],
            Type::Number => numbers(checks),
            Type::String => self.texts(shape, checks),
        };
        let allowed = shape.allowed().into_iter().flatten().map(|it| json!(it.value()));
        let chosen = allowed.chain(candidates.iter().cloned()).find(is_allowed);
        Expression::Plain(chosen.or(candidates.into_iter().next()).unwrap_or_default())
    }

    /// With its required members, or else the one that would identify it.
    fn object(&self, members: &'static [Attribute], shape: &Rc<Shape>) -> Expression {
        let mut shown: Vec<_> = members.iter().filter(|it| it.mode == Mode::Required).collect();
        if shown.is_empty() {
            shown.extend(members.iter().find(|it| it.is_settable() && ["id", "name"].contains(&it.name)));
        }
        Expression::Object(
            shown.into_iter().map(|it| (it.name, of(self.document, it, shape, self.noun))).collect(),
        )
    }

    fn texts(&self, shape: &Shape, checks: &[Check]) -> Vec<Json> {
        let (name, noun) = (self.attribute.name, self.noun);
        let is = |words: &[&str]| {
            shape.format.is_some_and(|it| words.contains(&it))
                || name.rsplit('_').next().is_some_and(|it| words.contains(&it))
        };
        let is_ssh_key =
            is(&["key"]) && (name == "public_key" || mentions(self.attribute.description, &["ssh"]));
        // Letters alone, since APIs disagree on every separator.
        let word = format!("example{noun}");
        let guesses = [
            (is_ssh_key, SSH_KEY.to_owned()),
            (is(&["email"]), format!("{word}@example.com")),
            (is(&["uri", "url", "uris", "urls", "endpoint"]), "https://example.com/".to_owned()),
            (is(&["hostname", "host", "domain"]), "example.com".to_owned()),
            (is(&["date-time"]), "2030-01-01T00:00:00Z".to_owned()),
            (is(&["date"]), "2030-01-01".to_owned()),
            (is(&["uuid"]), "00000000-0000-4000-8000-000000000000".to_owned()),
            (is(&["ipv4", "ip"]), "192.0.2.1".to_owned()),
            (is(&["cidr"]), "10.0.0.0/24".to_owned()),
            (is(&["color", "colour"]), "#336699".to_owned()),
            (is(&["password"]), "Change-me-1234".to_owned()),
            (is(&["description"]), "Managed by Terraform".to_owned()),
        ];
        let lengths = checks.iter().filter_map(|check| match check {
            Check::MinLength(length) | Check::MaxLength(length) => {
                Some(word.chars().cycle().take((*length).min(200) as usize).collect())
            }
            _ => None,
        });
        let fitting = guesses.into_iter().filter(|(fits, _)| *fits).map(|(_, text)| text);
        fitting.chain([word.clone(), word.to_uppercase()]).chain(lengths).map(Json::from).collect()
    }
}

fn numbers(checks: &[Check]) -> Vec<Json> {
    let near_bounds = checks.iter().filter_map(|check| match check {
        Check::Min(bound) | Check::Max(bound) => Some(*bound),
        Check::Above(bound) => Some(bound.floor() + 1.0),
        Check::Below(bound) => Some(bound.ceil() - 1.0),
        _ => None,
    });
    [1.0].into_iter().chain(near_bounds).map(|number| json!(Value::from(number))).collect()
}

/// Whether the document's value can stand as it is. An object's fields are spelled differently in Terraform.
fn fits(kind: &Type, value: &Json) -> bool {
    match (kind, value) {
        (_, Json::String(text)) if text.len() > MAX_EXAMPLE_BYTES => false,
        (Type::String, Json::String(_)) | (Type::Number, Json::Number(_)) | (Type::Bool, Json::Bool(_)) => {
            true
        }
        (Type::List(element) | Type::Set(element), Json::Array(items)) => {
            items.iter().all(|it| fits(element, it))
        }
        (Type::Map(element), Json::Object(entries)) => entries.values().all(|it| fits(element, it)),
        _ => false,
    }
}
