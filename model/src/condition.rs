//! Statements about a configuration, a state or an API document.

use std::fmt;

use crate::{Blank, Check, Value, dotted};

choice! {
    pub enum Condition {
        All(parts: &'static [Condition]),
        Any(parts: &'static [Condition]),
        Not(part: &'static Condition),
        /// The value at the pointer is neither null nor empty.
        Present(pointer: &'static str),
        /// The value at the pointer is not null and passes the check.
        Is(pointer: &'static str, check: Check),
        Same(left: &'static str, right: &'static str),
        /// Both are numbers, and the left one is the smaller.
        Below(left: &'static str, right: &'static str),
    }
}

impl Blank for Condition {
    const BLANK: Self = Self::ALWAYS;
}

impl Condition {
    pub const ALWAYS: Self = Self::All(&[]);

    /// `None` when the answer depends on something unknown.
    pub fn test(&self, subject: &Value) -> Option<bool> {
        let any = |parts: &[Self], wanted: bool| {
            let mut answer = Some(!wanted);
            for part in parts {
                match part.test(subject) {
                    Some(found) if found == wanted => return Some(wanted),
                    Some(_) => {}
                    None => answer = None,
                }
            }
            answer
        };
        match *self {
            Self::All(parts) => any(parts, false),
            Self::Any(parts) => any(parts, true),
            Self::Not(part) => part.test(subject).map(|holds| !holds),
            Self::Present(pointer) => {
                let value = subject.at(pointer);
                (!value.is_unknown()).then(|| !value.is_empty())
            }
            Self::Is(pointer, check) => {
                let value = subject.at(pointer);
                value.is_known().then(|| !value.is_null() && check.allows(&value))
            }
            Self::Same(left, right) => {
                let (left, right) = (subject.at(left), subject.at(right));
                (left.is_known() && right.is_known()).then(|| left == right)
            }
            Self::Below(left, right) => {
                let (left, right) = (subject.at(left), subject.at(right));
                let is_below = left.as_f64().zip(right.as_f64()).is_some_and(|(left, right)| left < right);
                (left.is_known() && right.is_known()).then_some(is_below)
            }
        }
    }

    /// Whether it certainly holds.
    pub fn holds(&self, subject: &Value) -> bool {
        self.test(subject) == Some(true)
    }

    /// Every pointer that it looks at, once each.
    pub fn pointers(&self) -> Vec<&'static str> {
        let mut pointers = match *self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::pointers).collect(),
            Self::Not(part) => part.pointers(),
            Self::Present(pointer) | Self::Is(pointer, _) => vec![pointer],
            Self::Same(left, right) | Self::Below(left, right) => vec![left, right],
        };
        pointers.sort_unstable();
        pointers.dedup();
        pointers
    }
}

/// Completes the sentence "This applies when …".
impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join = |parts: &[Self], word| parts.iter().map(Self::to_string).collect::<Vec<_>>().join(word);
        let is = |pointer, check: Check, not| match check.to_string().strip_prefix("be ") {
            Some(rest) => format!("`{}` is {not}{rest}", dotted(pointer)),
            None => format!("`{}` does {not}{check}", dotted(pointer)),
        };
        formatter.write_str(&match *self {
            Self::All(parts) => join(parts, " and "),
            Self::Any(parts) => join(parts, ", or "),
            Self::Present(pointer) => format!("`{}` is set", dotted(pointer)),
            Self::Not(Self::Present(pointer)) => format!("`{}` is not set", dotted(pointer)),
            Self::Is(pointer, check) => is(pointer, check, ""),
            Self::Not(Self::Is(pointer, check)) => is(pointer, *check, "not "),
            Self::Not(part) => format!("it is not so that {part}"),
            Self::Same(left, right) => format!("`{}` equals `{}`", dotted(left), dotted(right)),
            Self::Below(left, right) => format!("`{}` is below `{}`", dotted(left), dotted(right)),
        })
    }
}

record! {
    /// A constraint between attributes, checked before anything is sent.
    pub struct Rule {
        pub broken_when: Condition,
        /// The pointer to the attribute at fault.
        pub at: &'static str,
        pub message: &'static str,
        /// How the docs put it, if not as `message` does.
        pub statement: Option<&'static str>,
        /// Also checked against values that the object keeps without being configured.
        pub stored: bool,
        /// Checked only when a plan creates the object, since an imported one may do without.
        pub on_create: bool,
    }
}
