//! Rules in the words that a person would use.

use tfsmith_model::{Condition, dotted};

/// What a configuration has to do for the condition to hold, such as "`size` must be at least 1".
pub fn demand(condition: Condition) -> String {
    let each = |parts: &[Condition], word| parts.iter().copied().map(demand).collect::<Vec<_>>().join(word);
    match condition {
        Condition::All(parts) => each(parts, " and "),
        Condition::Any(parts) => each(parts, ", or "),
        Condition::Not(inner) => prohibition(*inner),
        Condition::Present(pointer) => format!("`{}` must be set", dotted(pointer)),
        Condition::Is(pointer, check) => format!("`{}` must {check}", dotted(pointer)),
        Condition::Same(left, right) => format!("`{}` must equal `{}`", dotted(left), dotted(right)),
        Condition::Below(left, right) => format!("`{}` must be below `{}`", dotted(left), dotted(right)),
    }
}

/// What a configuration has to do for the condition not to hold, such as "`name` must not be `root`".
pub fn prohibition(condition: Condition) -> String {
    match condition {
        Condition::Not(inner) => demand(*inner),
        Condition::Any(parts) => parts.iter().copied().map(prohibition).collect::<Vec<_>>().join(" and "),
        Condition::All([]) => "no configuration is valid".to_owned(),
        Condition::All([only]) => prohibition(*only),
        Condition::All([others @ .., last]) => {
            format!("{} while {}", prohibition(*last), Condition::All(others))
        }
        // A check may be worded as a negation already, as in "not be empty".
        _ => {
            demand(condition).replacen("` must ", "` must not ", 1).replacen("` must not not ", "` must ", 1)
        }
    }
}

/// The sentence, under a condition.
pub fn provided(clause: &str, sentence: &str) -> String {
    let mut characters = sentence.chars();
    let initial = characters.next().unwrap_or_default().to_lowercase();
    format!("{clause}, {initial}{}", characters.as_str())
}

#[cfg(test)]
mod tests {
    use tfsmith_model::Check;
    use tfsmith_model::Condition::{All, Any, Below, Is, Not, Present};

    use super::*;

    #[test]
    fn a_prohibition_negates_each_form() {
        for (condition, expected) in [
            (Not(&Present("/a")), "`a` must be set"),
            (Is("/a/b", Check::MinItems(1)), "`a.b` must be empty"),
            (Below("/max", "/min"), "`max` must not be below `min`"),
            (Any(&[Present("/a"), Present("/b")]), "`a` must not be set and `b` must not be set"),
            (All(&[Present("/a"), Is("/b", Check::Min(2.0))]), "`b` must not be at least 2 while `a` is set"),
        ] {
            assert_eq!(prohibition(condition), expected);
        }
    }
}
