//! Rules between attributes. Each form comes down to a condition under which the rule is broken.

use tfsmith_model::{Attribute, Condition, Rule, child_pointer, dotted, leak_str};

use super::conditions::{all, any, not};
use super::lowering::Lowering;
use crate::overrides::{self, At};

/// How many of some attributes may be set.
#[derive(Clone, Copy, PartialEq)]
pub enum HowMany {
    ExactlyOne,
    AtLeastOne,
    AtMostOne,
    AllOrNone,
}

pub fn lower(lowering: &mut Lowering, declared: &At<overrides::Rule>) -> Vec<Rule> {
    let lists = [
        (HowMany::ExactlyOne, &declared.exactly_one_of),
        (HowMany::AtLeastOne, &declared.at_least_one_of),
        (HowMany::AtMostOne, &declared.at_most_one_of),
        (HowMany::AllOrNone, &declared.together),
    ];
    let mut forms = Vec::new();
    for (how_many, names) in lists {
        let Some(names) = names else { continue };
        let pointers: Vec<_> = names.iter().map(|name| lowering.pointer(*name, &[])).collect();
        forms.push(listed(how_many, &pointers));
    }
    if let Some(required) = &declared.require {
        let required = lowering.condition(required);
        forms.push(broken_by(not(required), format!("The configuration is valid only if {required}.")));
    }
    if let Some(refused) = &declared.refuse {
        let refused = lowering.condition(refused);
        forms.push(broken_by(refused, format!("The configuration is not valid if {refused}.")));
    }
    if forms.len() > 1 {
        declared.place.error("this rule says several things", "make each an entry of its own");
    } else if forms.is_empty() && !declared.is_flawed {
        declared.place.error(
            "this rule says nothing",
            "give it `require`, `refuse`, `exactly_one_of`, `at_least_one_of`, `at_most_one_of` or `together`",
        );
    }

    let when = declared.when.as_ref().map(|when| lowering.condition(when));
    let finish = |rule: Rule| {
        let rule = when.map_or(rule, |when| only_while(when, rule));
        let message = declared.message.map_or(rule.message, |message| message.0);
        Rule { message, stored: declared.stored, on_create: declared.on_create, ..rule }
    };
    forms.into_iter().flatten().map(finish).collect()
}

fn broken_by(fault: Condition, message: String) -> Vec<Rule> {
    Vec::from_iter(fault.pointers().first().map(|at| rule(vec![fault], at, message)))
}

fn only_while(when: Condition, rule: Rule) -> Rule {
    let (initial, rest) = rule.message.split_at(1);
    let message = leak_str(format!("When {when}, {}{rest}", initial.to_lowercase()));
    Rule { broken_when: all(vec![when, rule.broken_when]), message, ..rule }
}

/// A rule for each way to get it wrong, so that the error points at the attribute at fault.
pub fn listed(how_many: HowMany, pointers: &[&'static str]) -> Vec<Rule> {
    let names: Vec<_> = pointers.iter().map(|pointer| format!("`{}`", dotted(pointer))).collect();
    let Some((last, others)) = names.split_last() else { return Vec::new() };
    let names = format!("{} and {last}", others.join(", "));
    let present: Vec<_> = pointers.iter().map(|pointer| Condition::Present(pointer)).collect();
    let mut rules = Vec::new();
    if matches!(how_many, HowMany::ExactlyOne | HowMany::AtLeastOne) {
        let none = present.iter().copied().map(not).collect();
        rules.push(rule(none, pointers[0], format!("Set one of {names}.")));
    }
    for (index, (pointer, &this)) in pointers.iter().zip(&present).enumerate() {
        match how_many {
            HowMany::AllOrNone => {
                rules.push(rule(
                    vec![not(this), any(present.clone())],
                    pointer,
                    format!("Set {names} together."),
                ));
            }
            HowMany::ExactlyOne | HowMany::AtMostOne if index > 0 => {
                let an_earlier_one = any(present[..index].to_vec());
                rules.push(rule(vec![this, an_earlier_one], pointer, format!("Set only one of {names}.")));
            }
            _ => {}
        }
    }
    rules
}

/// The rule that an argument's `only_when` implies.
pub fn only_when(attribute: &Attribute) -> Option<Rule> {
    if attribute.only_when == Condition::ALWAYS || !attribute.is_settable() {
        return None;
    }
    let at = pointer_to(attribute.name);
    let message = format!("`{}` can be set only when {}.", attribute.name, attribute.only_when);
    Some(rule(vec![Condition::Present(at), not(attribute.only_when)], at, message))
}

/// The pointer to a top-level attribute.
pub fn pointer_to(name: &str) -> &'static str {
    leak_str(child_pointer("", name))
}

/// A rule that is broken when all of `faults` hold.
pub fn rule(faults: Vec<Condition>, at: &'static str, message: String) -> Rule {
    Rule { broken_when: all(faults), at, message: leak_str(message), ..Rule::BLANK }
}
