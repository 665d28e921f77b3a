//! Rules between attributes. Each form comes down to a condition under which the rule is broken.

use tfsmith_model::{Attribute, Condition, Rule, child_pointer, dotted, leak_str};

use super::conditions::{all, any, not};
use super::lowering::Lowering;
use super::wording::{demand, prohibition, provided};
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
        let has_two = names.iter().any(|name| name.value != names[0].value);
        if !has_two && !names.is_flawed {
            let help = "name another attribute, or use `require` or `refuse` for a single one";
            names.place.error("this rule needs at least two different attributes", help);
        }
        forms.push(listed(how_many, &pointers));
    }
    if let Some(required) = &declared.require {
        let required = lowering.condition(required);
        forms.push(broken_by(not(required), format!("{}.", demand(required))));
    }
    if let Some(refused) = &declared.refuse {
        let refused = lowering.condition(refused);
        forms.push(broken_by(refused, format!("{}.", prohibition(refused))));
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
        let rule = if declared.on_create { only_on_create(rule) } else { rule };
        let rule = declared.message.map_or(rule, |message| reworded(rule, message.0));
        let statement = declared.statement.map(|statement| statement.0).or(rule.statement);
        Rule { stored: declared.stored, statement, ..rule }
    };
    forms.into_iter().flatten().map(finish).collect()
}

fn broken_by(fault: Condition, message: String) -> Vec<Rule> {
    Vec::from_iter(fault.pointers().first().map(|at| rule(vec![fault], at, message)))
}

fn only_while(when: Condition, rule: Rule) -> Rule {
    let limited = |sentence| leak_str(provided(&format!("When {when}"), sentence));
    Rule {
        broken_when: all(vec![when, rule.broken_when]),
        message: limited(rule.message),
        statement: rule.statement.map(limited),
        ..rule
    }
}

pub fn only_on_create(rule: Rule) -> Rule {
    let statement = provided("To create the object", rule.statement.unwrap_or(rule.message));
    Rule { on_create: true, statement: Some(leak_str(statement)), ..rule }
}

/// An author's message speaks to someone who has broken the rule, so the docs first say what the rule is.
fn reworded(rule: Rule, message: &'static str) -> Rule {
    let statement =
        format!("{} Otherwise the error is: \"{message}\"", rule.statement.unwrap_or(rule.message));
    Rule { message, statement: Some(leak_str(statement)), ..rule }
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
    let statement = match how_many {
        HowMany::ExactlyOne => format!("Set exactly one of {names}."),
        HowMany::AtLeastOne => format!("Set at least one of {names}."),
        HowMany::AtMostOne => format!("Set at most one of {names}."),
        HowMany::AllOrNone => format!("Set {names} together, or leave them all out."),
    };
    let statement = Some(leak_str(statement));
    rules.into_iter().map(|rule| Rule { statement, ..rule }).collect()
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
