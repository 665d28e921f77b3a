//! Applies an attribute's override keys: the exceptions to what the document implies.

use tfsmith_model::{Attribute, Check, EVERY_UPDATE, Freshness, Literal, Mode, OnChange, Source, Spelling};

use super::behaviour::{catalog, edit_list, merged_map, removal};
use super::binding::Declared;
use super::level::Level;
use super::lowering::Lowering;
use super::needs::{self, Site};
use crate::overrides::{self, At, Place, Text};

pub fn apply(lowering: &mut Lowering, attribute: &mut Attribute, declared: Declared, level: &Level) {
    needs::check(declared, Site::Attribute(attribute, level));
    if let Some(checks) = &declared.schema.checks {
        needs::check(checks, Site::Attribute(attribute, level));
    }
    lowering.declared.push((level.inside(attribute.name).pointer, declared));

    schema(lowering, attribute, &declared.schema);
    source(lowering, attribute, &declared.source, level);
    secrets(lowering, attribute, &declared.secrets);
    reading(lowering, attribute, &declared.reading);
    changes(lowering, attribute, &declared.changes);
}

fn schema(lowering: &mut Lowering, attribute: &mut Attribute, declared: &overrides::Schema) {
    attribute.description = declared.description.map_or(attribute.description, |it| it.0);
    attribute.deprecated = declared.deprecated.map(|it| it.0).or(attribute.deprecated);
    attribute.only_when = lowering.when(declared.only_when.as_ref());
    attribute.catalog = declared.catalog.and_then(|name| catalog::lower(lowering.context, name));

    let mut checks = if declared.unchecked { Vec::new() } else { attribute.checks.to_vec() };
    checks.extend(declared.checks.iter().flat_map(|checks| checks.all()));
    attribute.checks = checks.leak();
    if let Some(declared) = &declared.checks {
        check_bounds(attribute.checks, declared.place);
    }

    if let Some(At { value: default, place, .. }) = declared.default {
        attribute.default = Some(default);
        if !removal::fits(&attribute.kind, default) {
            place.error("the default has another type than the attribute", "correct the default");
        }
        if let Some(check) = attribute.checks.iter().find(|check| !check.allows(&default.value())) {
            place.error(format!("the default must {check}"), "correct the default");
        }
    }
    if let Some(send_default) = declared.send_default {
        attribute.send_default |= send_default.value;
        if attribute.default.is_none() {
            send_default.place.error("there is no default to send", "add `default`");
        }
    }
}

/// The document's bounds count too, since they stay in force.
fn check_bounds(checks: &[Check], place: Place) {
    let cross = |lower: &Check, upper: &Check| match (lower, upper) {
        (Check::Min(least), Check::Max(most)) => least > most,
        (Check::MinItems(least), Check::MaxItems(most)) => least > most,
        (Check::MinLength(least), Check::MaxLength(most)) => least > most,
        _ => false,
    };
    for lower in checks {
        if let Some(upper) = checks.iter().find(|upper| cross(lower, upper)) {
            let help = "correct the bounds, or drop the document's with `unchecked: true`";
            place.error(format!("no value can both {lower} and {upper}"), help);
        }
    }
}

/// Where the value comes from, if not from a field.
fn source(lowering: &mut Lowering, attribute: &mut Attribute, declared: &overrides::Source, level: &Level) {
    if let Some(template) = declared.format {
        if level.is_top() {
            for (name, _) in tfsmith_model::format_parts(template.value).1 {
                lowering.refer(At::new(name, template.place));
            }
        }
        if let Some(cases) = &declared.cases {
            cases.place.useless("cases", "`format` gives the value");
        }
        attribute.source = Source::Format(template.value);
    } else if let Some(cases) = &declared.cases {
        let cases = cases.iter().map(|(value, when)| (lowering.condition(when), Literal::Str(value)));
        attribute.source = Source::Cases(cases.collect::<Vec<_>>().leak());
        attribute.mode = if attribute.is_settable() { Mode::OptionalComputed } else { Mode::Computed };
    } else if declared.dead {
        attribute.source = Source::Nowhere;
    }
}

fn secrets(lowering: &mut Lowering, attribute: &mut Attribute, declared: &'static overrides::Secrets) {
    attribute.sensitive = declared.sensitive.unwrap_or(attribute.sensitive);
    attribute.has_write_only = declared.write_only;
    attribute.unquoted = declared.unquoted;
    attribute.repeats = declared.repeats.map(|name| lowering.refer(name));
    attribute.hidden_keys = &declared.hidden_keys;
    attribute.unread_keys = &declared.unread_keys;
    attribute.mask = declared.mask.map(|pattern| pattern.value);
    if let Some((pattern, fault)) = declared.mask.zip(attribute.mask.and_then(Check::pattern_fault)) {
        pattern.place.error(format!("this is not a regular expression: {fault}"), "correct it");
    }
}

fn reading(lowering: &mut Lowering, attribute: &mut Attribute, declared: &overrides::Reading) {
    attribute.unordered = declared.unordered;
    attribute.trimmed = declared.trimmed;
    attribute.spelling = Spelling {
        ignore_case: declared.ignore_case,
        optional_prefix: declared.optional_prefix.unwrap_or_default(),
        optional_suffix: declared.optional_suffix.unwrap_or_default(),
    };
    attribute.may_be_json = declared.may_be_json;
    attribute.null_if_empty = declared.null_if_empty;
    if let Some(At { value: factor, place, .. }) = declared.scale {
        attribute.scale = Some(factor);
        if attribute.is_settable() {
            let message =
                "an argument can't be scaled: it would be read back as another number than was sent";
            place.error(message, "remove `scale`, or add `computed: true`");
        } else if factor == 0.0 {
            place.error("this would make every value 0", "give another factor, or remove `scale`");
        }
    }
    attribute.live = declared.live;
    attribute.gauge = declared.gauge;
    attribute.pending_until = declared.pending_until.map(|name| lowering.refer(name));
    if let Some(follows) = declared.follows.as_ref().filter(|follows| !follows.is_empty()) {
        attribute.freshness = Freshness::Follows(names(lowering, follows));
    } else if declared.stable || declared.follows.is_some() {
        attribute.freshness = Freshness::Stable;
    }
}

/// `transitions` and `fallback` concern the whole resource, which lowers them.
fn changes(lowering: &mut Lowering, attribute: &mut Attribute, declared: &'static overrides::Changes) {
    attribute.disruptive = declared.disruptive;
    attribute.grow_only = declared.grow_only;
    if let Some(costly) = declared.costly.filter(|flag| flag.value) {
        attribute.costly = true;
        if attribute.default.is_none() {
            costly.place.error("there is no default to compare with", "add `default`, or remove `costly`");
        }
    }
    attribute.lock = declared.lock;
    attribute.send_with = names(lowering, &declared.send_with);
    if let Some(own) = declared.send_with.iter().find(|name| name.value == attribute.name) {
        own.place
            .error("an attribute is always sent with itself", "name another attribute, or remove this one");
    }
    attribute.hook = declared.hook.and_then(|name| lowering.hook(name));
    if let Some(condition) = &declared.replace_when {
        attribute.on_change = OnChange::ReplaceWhen(lowering.condition(condition));
    }
    if let Some(merge) = &declared.merge {
        merged_map::lower(lowering, attribute, merge);
    }
    if let Some(edits) = &declared.edits {
        edit_list::lower(attribute, edits);
    }
}

/// The top-level attributes that a key lists.
fn names(lowering: &mut Lowering, names: &[Text]) -> &'static [&'static str] {
    let name = |name: &Text| if name.value == EVERY_UPDATE { EVERY_UPDATE } else { lowering.refer(*name) };
    names.iter().map(name).collect::<Vec<_>>().leak()
}
