//! What the document implies about an attribute: its mode, its checks and its places.

use tfsmith_model::{Attribute, Check, Freshness, Mode, OnChange, Source, Target, Type, leak_str};

use super::behaviour::removal::fits;
use super::binding::Binding;
use super::fields::Found;
use super::level::Level;
use super::views::ByView;
use crate::openapi::{Document, Shape};

pub fn infer(document: &Document, binding: &Binding, kind: Type, level: &Level) -> Attribute {
    let ByView { read, create, update } = &binding.fields;
    let shape = binding.all_fields().next().map(|found| found.shape.clone()).unwrap_or_default();
    // A default that the attribute can't hold, such as an object in the API's spelling, is left to the API.
    let default = shape.default.filter(|default| fits(&kind, *default));
    // What every update needs must be configured, unless a read can supply it.
    let demanding = if create.is_empty() && read.is_empty() { update } else { create };
    let is_demanded = demanding.iter().any(Found::is_demanded);
    let mode = mode(binding, is_demanded && default.is_none(), level);
    let is_settable = mode != Mode::Computed;
    // The checks of one arm of a union become rules, which apply only in that arm.
    let spans_arms = create.len() > 1 && create.iter().any(|found| found.arm.is_some());
    let is_create_only = level.is_updatable && !create.is_empty() && update.is_empty();
    Attribute {
        name: leak_str(&binding.name),
        kind,
        mode,
        description: binding.all_fields().find_map(|found| found.description).unwrap_or_default(),
        deprecated: shape.deprecated.then_some("The API has deprecated this field."),
        sensitive: binding.all_fields().any(|found| holds_password(document, &found.shape)),
        checks: if is_settable && !spans_arms { checks(document, &shape, &kind) } else { &[] },
        default: if is_settable { default } else { None },
        // The API demands it, and the document says what to give.
        send_default: mode != Mode::Required && is_demanded,
        source: if read.is_empty() { Source::Configuration } else { Source::Api(places(read).leak()) },
        create: targets(create),
        update: targets(update),
        on_change: if is_create_only { OnChange::Replace } else { OnChange::InPlace },
        freshness: if is_settable && level.is_managed { Freshness::Stable } else { Freshness::Volatile },
        ..Attribute::BLANK
    }
}

fn mode(binding: &Binding, is_required_by_api: bool, level: &Level) -> Mode {
    let is_argument = binding.is_sent() || binding.declared.is_some_and(|it| it.is_unsent_argument());
    let is_required = binding.declared.and_then(|it| it.schema.required).unwrap_or(is_required_by_api);
    let is_read_back = !binding.fields.read.is_empty();
    let is_filled_in = is_read_back || (binding.is_sent() && level.is_top());
    if !is_argument {
        Mode::Computed
    } else if is_required {
        Mode::Required
    } else if level.is_managed && is_filled_in {
        Mode::OptionalComputed
    } else {
        Mode::Optional
    }
}

fn places(fields: &[Found]) -> Vec<&'static str> {
    fields.iter().flat_map(|found| &found.places).map(leak_str).collect()
}

fn targets(fields: &[Found]) -> &'static [Target] {
    places(fields).into_iter().map(|at| Target { at, ..Target::BLANK }).collect::<Vec<_>>().leak()
}

/// The elements of a list or a map have no attribute of their own to be sensitive.
fn holds_password(document: &Document, shape: &Shape) -> bool {
    shape.sensitive || shape.element.as_ref().is_some_and(|element| document.shape(element).sensitive)
}

fn checks(document: &Document, shape: &Shape, kind: &Type) -> &'static [Check] {
    let mut all = if *kind == Type::Json { Vec::new() } else { shape.checks.clone() };
    // Nested attributes have checks of their own.
    if kind.nesting().is_none()
        && let Some((field, element)) = shape.element.as_ref().zip(kind.element())
    {
        let each = checks(document, &document.shape(field), element);
        all.extend((!each.is_empty()).then_some(Check::Each(each)));
    }
    all.leak()
}
