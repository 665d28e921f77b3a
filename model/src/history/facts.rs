//! What can be told about an expression's value without evaluating it. It decides which guards a
//! conversion needs.

use crate::{Shape, Value};

#[derive(Debug, Clone, PartialEq)]
pub struct Facts {
    pub shape: Option<Shape>,
    pub may_be_null: bool,
    pub blank: Blankness,
    /// It is a list whose elements are strings already.
    pub holds_text: bool,
    /// The only values that it can have, besides null.
    pub choices: Option<Vec<Value>>,
}

/// Whether a value is `""`, `0`, `[]` or `{}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blankness {
    Never,
    Possible,
    /// The project itself gives such a value, as in `default = ""`.
    Seen,
}

impl Facts {
    pub const UNKNOWN: Self =
        Self { shape: None, may_be_null: true, blank: Blankness::Possible, holds_text: false, choices: None };

    pub const SET: Self =
        Self { shape: None, may_be_null: false, blank: Blankness::Never, holds_text: false, choices: None };

    /// The same, where the value is known to be neither null nor blank.
    pub fn when_set(self) -> Self {
        Self { may_be_null: false, blank: Blankness::Never, ..self }
    }

    pub fn may_be_blank(&self) -> bool {
        self.blank != Blankness::Never
    }

    pub fn may_be_unset(&self) -> bool {
        self.may_be_null || self.may_be_blank()
    }

    pub fn may_be(&self, value: &Value) -> bool {
        self.choices.as_ref().is_none_or(|choices| choices.contains(value))
    }

    /// What holds for a value that is either this or the other.
    pub fn or(self, other: Self) -> Self {
        Self {
            shape: self.shape.or(other.shape),
            may_be_null: self.may_be_null || other.may_be_null,
            blank: self.blank.max(other.blank),
            holds_text: self.holds_text && other.holds_text,
            choices: self.choices.zip(other.choices).map(|(left, right)| [left, right].concat()),
        }
    }
}
