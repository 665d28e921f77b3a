//! The list of a type's rules.

use tfsmith_model::{Attribute, Condition, Rule, Schema, child_pointer};

use super::words::names;

/// One sentence for each thing that an author said, which may have become several rules.
pub fn sentences(schema: &Schema) -> Vec<String> {
    let limited: Vec<_> =
        schema.attributes.iter().filter(|it| it.is_settable() && it.only_when != Condition::ALWAYS).collect();
    let others = schema.rules.iter().filter(|rule| !limited.iter().any(|it| is_only_when(rule, it)));
    let mut sentences: Vec<_> =
        others.map(|rule| rule.statement.unwrap_or(rule.message).to_owned()).collect();
    sentences.dedup();

    // The arguments that share a condition share a sentence.
    for (index, first) in limited.iter().enumerate() {
        let shares = |other: &&&Attribute| other.only_when == first.only_when;
        if !limited[..index].iter().any(|earlier| shares(&earlier)) {
            let subjects = names(limited.iter().filter(shares).map(|it| it.name), "and");
            sentences.push(format!("{subjects} can be set only when {}.", first.only_when));
        }
    }
    sentences
}

fn is_only_when(rule: &Rule, attribute: &Attribute) -> bool {
    let Condition::All([Condition::Present(subject), fault]) = rule.broken_when else { return false };
    let negates =
        |left: Condition, right: Condition| matches!(left, Condition::Not(inner) if *inner == right);
    let is_negation = negates(*fault, attribute.only_when) || negates(attribute.only_when, *fault);
    is_negation && *subject == child_pointer("", attribute.name)
}
