//! `fallback`: other values to try when a create is refused in one particular way.

use tfsmith_model::{Attribute, Condition, Fallback, Freshness, Mode, Type, leak, leak_str};

use crate::lower::lowering::Lowering;
use crate::lower::rules::pointer_to;
use crate::names::is_name;
use crate::overrides::{self, Text};

/// Adds the two attributes that go with `main`.
pub fn lower(
    lowering: &Lowering,
    main: Attribute,
    declared: &overrides::Fallback,
    attributes: &mut Vec<Attribute>,
) -> Fallback {
    let fallback = Fallback {
        attribute: main.name,
        alternatives: new_name(declared.alternatives),
        outcome: new_name(declared.outcome),
        on: hint(lowering, declared.on),
    };

    let alternatives = Attribute {
        name: fallback.alternatives,
        kind: Type::List(leak(main.kind)),
        mode: Mode::Optional,
        description: leak_str(format!(
            "Values to try in place of `{}`, in order, when creating fails for {}. Changing the list leaves an existing object alone.",
            main.name,
            fallback.on.replace('_', " ")
        )),
        only_when: Condition::Present(pointer_to(main.name)),
        catalog: main.catalog,
        ..Attribute::BLANK
    };
    let outcome = Attribute {
        name: fallback.outcome,
        kind: main.kind,
        description: leak_str(format!(
            "The value in use: `{}`, or one of `{}`.",
            main.name, fallback.alternatives
        )),
        source: main.source,
        freshness: Freshness::Stable,
        ..Attribute::BLANK
    };
    lowering.add(attributes, alternatives);
    lowering.add(attributes, outcome);
    fallback
}

/// The name of one of the provider's hints.
pub fn hint(lowering: &Lowering, name: Text) -> &'static str {
    let errors = &lowering.context.overrides.provider.api.errors;
    let hints: Vec<_> = errors.iter().flat_map(|errors| errors.hints.keys().copied()).collect();
    if !hints.contains(&name.value) {
        name.place.unknown("hint", name.value, &hints);
    }
    name.value
}

/// The name of an attribute that a key adds.
pub fn new_name(name: Text) -> &'static str {
    if !is_name(name.value) {
        let help = "use lowercase letters, digits and underscores";
        name.place.error(format!("`{}` can't name an attribute", name.value), help);
    }
    name.value
}
