//! `write_only`: a second form of an argument, which Terraform never stores.

use tfsmith_model::{Attribute, Check, Condition, Mode, OnChange, Rule, Type, UpdateStyle, leak_str};

use crate::lower::conditions::not;
use crate::lower::lowering::Lowering;
use crate::lower::rules::{HowMany, listed, only_on_create, pointer_to, rule};

pub fn rules(attribute: &Attribute) -> Vec<Rule> {
    let mut rules = Vec::new();
    if !attribute.has_write_only {
        return rules;
    }
    let twin = attribute.write_only_name();
    let version = attribute.write_only_version_name();
    // The two forms of a merged map add up, and any other value has one or the other.
    if attribute.update_style != UpdateStyle::Merge {
        let pair = [pointer_to(attribute.name), pointer_to(&twin)];
        if attribute.mode == Mode::Required {
            // No read shows a secret, so a configuration generated for an import has neither.
            let needed = listed(HowMany::AtLeastOne, &pair);
            rules.extend(needed.into_iter().map(only_on_create));
        }
        rules.extend(listed(HowMany::AtMostOne, &pair));
    }
    // An empty map counts as set here, so that the last key can be removed without touching the version.
    let is_unset = not(Condition::Is(pointer_to(&twin), Check::MinItems(0)));
    let message = format!("`{version}` means nothing without `{twin}`.");
    rules.push(rule(vec![Condition::Present(pointer_to(&version)), is_unset], pointer_to(&version), message));
    rules
}

pub fn add_companions(lowering: &Lowering, attributes: &mut Vec<Attribute>) {
    let mut added = Vec::new();
    for attribute in attributes.iter_mut().filter(|attribute| attribute.has_write_only) {
        added.extend(companions(attribute));
        // Removing such an argument changes nothing, so state goes on saying what the object has.
        let outlasts_removal = attribute.mode == Mode::OptionalComputed
            && attribute.on_change == OnChange::Replace
            && !attribute.sensitive;
        if !attribute.is_read_back() && !outlasts_removal {
            // It has to become null when the write-only form takes over.
            attribute.mode = Mode::Optional;
        }
    }
    added.into_iter().for_each(|companion| lowering.add(attributes, companion));
}

/// The attributes `NAME_wo` and `NAME_wo_version`.
fn companions(attribute: &Attribute) -> [Attribute; 2] {
    let name = attribute.name;
    let twin = leak_str(attribute.write_only_name());
    let effect = if attribute.on_change == OnChange::Replace { ", which replaces the resource" } else { "" };
    let value = Attribute {
        name: twin,
        mode: Mode::WriteOnly,
        // Even a null sensitive attribute makes an output of the whole resource an error.
        sensitive: attribute.sensitive,
        description: leak_str(format!("Like `{name}`, but never stored in a plan or in state.")),
        kind: attribute.kind,
        checks: attribute.checks,
        ..Attribute::BLANK
    };
    let version = Attribute {
        name: leak_str(attribute.write_only_version_name()),
        kind: Type::Number,
        mode: Mode::Optional,
        description: leak_str(format!(
            "Terraform can't see a change to `{twin}`. Change this number to send it again{effect}."
        )),
        ..Attribute::BLANK
    };
    [value, version]
}
