//! A value that is known, or partly or wholly an HCL expression.
//!
//! Conversions work on terms, so one definition serves stored state (where all is known), literals
//! and expressions.

use std::fmt::{self, Write};

use super::facts::{Blankness, Facts};
use crate::{Shape, Value};

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    /// Null, a bool, a number or a string.
    Scalar(Value),
    List(Vec<Term>),
    Object(Vec<(String, Term)>),
    /// The JSON text of a term.
    Json(Box<Term>),
    If(String, Box<Term>, Box<Term>),
    Code(Code),
}

/// An expression, and what can be told about its value.
#[derive(Debug, Clone, PartialEq)]
pub struct Code {
    /// In parentheses, if it needs them beside an operator.
    pub text: String,
    pub facts: Facts,
}

pub(super) type Outcome = Result<Term, String>;

impl Term {
    pub const NULL: Self = Self::Scalar(Value::Null);

    /// An expression that is neither null nor blank.
    pub fn code(text: impl Into<String>) -> Self {
        Self::Code(Code { text: text.into(), facts: Facts::SET })
    }

    pub fn text(text: &str) -> Self {
        Self::Scalar(text.into())
    }

    pub fn choose(condition: String, yes: Self, no: Self) -> Self {
        match no {
            _ if yes == no => yes,
            // `a == "" ? null : (a == "ALL" ? null : a)` is one choice. Only such plain comparisons are
            // joined, since older Terraform evaluates both sides of `||`.
            Self::If(second, same, no) if *same == yes && compare_the_same(&condition, &second) => {
                Self::If(format!("{condition} || {second}"), same, no)
            }
            _ => Self::If(condition, yes.into(), no.into()),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Scalar(value) = self { value.as_str() } else { None }
    }

    /// Whether it is certainly null, `""`, `0`, `[]` or `{}`.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Scalar(value) => value.is_empty() || value.as_f64() == Some(0.0),
            Self::List(items) => items.is_empty(),
            Self::Object(entries) => entries.is_empty(),
            Self::If(_, yes, no) => yes.is_blank() && no.is_blank(),
            Self::Json(_) | Self::Code(_) => false,
        }
    }

    pub fn shape(&self) -> Option<Shape> {
        match self {
            Self::Scalar(Value::String(_)) | Self::Json(_) => Some(Shape::Text),
            Self::Scalar(Value::Number(_)) => Some(Shape::Number),
            Self::Scalar(Value::Bool(_)) => Some(Shape::Bool),
            Self::Scalar(_) => None,
            Self::List(_) => Some(Shape::List),
            Self::Object(_) => Some(Shape::Map),
            Self::If(_, yes, no) => yes.shape().or_else(|| no.shape()),
            Self::Code(code) => code.facts.shape,
        }
    }

    pub fn facts(&self) -> Facts {
        let blank = if self.is_blank() { Blankness::Seen } else { Blankness::Never };
        let plain = Facts { shape: self.shape(), blank, ..Facts::SET };
        match self {
            Self::Scalar(Value::Null) => {
                Facts { may_be_null: true, holds_text: true, choices: Some(Vec::new()), ..Facts::SET }
            }
            Self::Scalar(value) => Facts { choices: Some(vec![value.clone()]), ..plain },
            Self::List(items) => {
                Facts { holds_text: items.iter().all(|item| item.shape() == Some(Shape::Text)), ..plain }
            }
            Self::Object(_) | Self::Json(_) => plain,
            Self::If(_, yes, no) => yes.facts().or(no.facts()),
            Self::Code(code) => code.facts.clone(),
        }
    }

    /// The branches of a conditional, or else the whole.
    pub fn outcomes(&self) -> Vec<&Self> {
        match self {
            Self::If(_, yes, no) => [yes.outcomes(), no.outcomes()].concat(),
            whole => vec![whole],
        }
    }

    /// The texts of the expressions and conditions in it.
    pub fn expressions(&self) -> Vec<&str> {
        match self {
            Self::Scalar(_) => Vec::new(),
            Self::List(items) => items.iter().flat_map(Self::expressions).collect(),
            Self::Object(entries) => entries.iter().flat_map(|(_, term)| term.expressions()).collect(),
            Self::Json(term) => term.expressions(),
            Self::If(condition, yes, no) => {
                [vec![&**condition], yes.expressions(), no.expressions()].concat()
            }
            Self::Code(code) => vec![&code.text],
        }
    }

    /// The value, in which expressions are unknown.
    pub fn value(&self) -> Value {
        match self {
            Self::Scalar(value) => value.clone(),
            Self::List(items) => Value::List(items.iter().map(Self::value).collect()),
            Self::Object(entries) => entries.iter().map(|(key, term)| (key, term.value())).collect(),
            Self::Json(term) => serde_json::to_string(&term.value()).map_or(Value::Unknown, Value::from),
            Self::If(..) | Self::Code(_) => Value::Unknown,
        }
    }

    /// Applies `then` to each branch of a conditional, or else to the whole.
    pub(super) fn branches(self, then: &dyn Fn(Self) -> Outcome) -> Outcome {
        match self {
            Self::If(condition, yes, no) => {
                Ok(Self::choose(condition, yes.branches(then)?, no.branches(then)?))
            }
            whole => then(whole),
        }
    }

    /// `then` of it where it is set, and `otherwise` where it is null or blank.
    pub(super) fn if_set(self, shape: Shape, then: &dyn Fn(Self) -> Outcome, otherwise: &Self) -> Outcome {
        if let Some(code) = self.as_blank_to_null(shape) {
            let is_unchanged = *otherwise == Self::NULL && then(code.when_set())? == code.when_set();
            return if is_unchanged { Ok(self) } else { Self::Code(code).if_set(shape, then, otherwise) };
        }
        self.branches(&|term| match term {
            Self::Code(code) => {
                let result = then(code.when_set())?;
                // Null needs no test of its own where it would only be replaced by null.
                let passes_through = result == code.when_set() && *otherwise == Self::NULL;
                Ok(match code.unset_test(shape, passes_through) {
                    Some(test) if passes_through && matches!(shape, Shape::Text | Shape::Number) => {
                        let facts = Facts { blank: Blankness::Never, ..code.facts };
                        Self::choose(test, Self::NULL, Self::Code(Code { facts, ..code }))
                    }
                    Some(test) => Self::choose(test, otherwise.clone(), result),
                    None if passes_through => Self::Code(code),
                    None => result,
                })
            }
            blank if blank.is_blank() => Ok(otherwise.clone()),
            set => then(set),
        })
    }

    /// The X of `X != "" ? X : null` or `X == 0 ? null : X`, which say no more than X does where blank
    /// means unset. Going by X saves a second test inside each branch.
    fn as_blank_to_null(&self, shape: Shape) -> Option<Code> {
        let Self::If(condition, yes, no) = self else { return None };
        let (code, operator) = match (&**yes, &**no) {
            (Self::Code(code), Self::Scalar(Value::Null)) => (code, "!="),
            (Self::Scalar(Value::Null), Self::Code(code)) => (code, "=="),
            _ => return None,
        };
        let text = &code.text;
        let tests = match shape {
            Shape::Text => vec![format!("{text} {operator} \"\"")],
            Shape::Number => vec![format!("{text} {operator} 0"), format!("tonumber({text}) {operator} 0")],
            Shape::Bool | Shape::List | Shape::Map => Vec::new(),
        };
        let facts = Facts { blank: Blankness::Possible, ..code.facts.clone() };
        tests.contains(condition).then(|| Code { text: text.clone(), facts })
    }

    /// It, or `fallback` where it is unset.
    pub(super) fn or(self, shape: Shape, fallback: &Self) -> Outcome {
        self.branches(&|term| match (term, fallback) {
            (Self::Code(code), Self::Scalar(Value::Null)) => Ok(Self::Code(code)),
            // `coalesce` passes over "" as well as null, but not over 0.
            (Self::Code(code), Self::Scalar(_))
                if code.facts.may_be_unset()
                    && (shape == Shape::Text || code.facts.blank != Blankness::Seen) =>
            {
                Ok(Self::code(format!("coalesce({}, {fallback})", code.text)))
            }
            (other, _) => other.if_set(shape, &Ok, fallback),
        })
    }

    /// The term as it can stand beside an operator.
    pub fn operand(&self) -> String {
        if matches!(self, Self::If(..)) { format!("({self})") } else { self.to_string() }
    }

    /// `name` as the key of an object.
    pub fn key(name: &str) -> String {
        let bare = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
            && !matches!(name, "for" | "null" | "true" | "false");
        if bare { name.to_owned() } else { Self::text(name).to_string() }
    }
}

/// Whether both are of the form `X == "word"`, or several of those joined by `||`, with one X.
fn compare_the_same(first: &str, second: &str) -> bool {
    let is_word = |text: &str| {
        let quoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        text == "null" || quoted.is_some_and(|word| !word.contains(['"', '$', '%']))
    };
    let mut tests = first.split(" || ").chain(second.split(" || ")).map(|test| test.split_once(" == "));
    let subject = first.split(" == ").next();
    tests.all(|test| test.is_some_and(|(left, right)| Some(left) == subject && is_word(right)))
}

impl Code {
    fn when_set(&self) -> Term {
        Term::Code(Self { text: self.text.clone(), facts: self.facts.clone().when_set() })
    }

    fn unset_test(&self, shape: Shape, null_is_fine: bool) -> Option<String> {
        let Self { text, facts } = self;
        let null = (facts.may_be_null && !null_is_fine).then(|| format!("{text} == null"));
        let blank = match shape {
            _ if !facts.may_be_blank() => return null,
            Shape::Bool => return null,
            Shape::Text => format!("{text} == \"\""),
            Shape::Number if facts.shape == Some(Shape::Number) => format!("{text} == 0"),
            // `-var size=0` gives a variable with no type the string "0".
            Shape::Number => format!("tonumber({text}) == 0"),
            // Older Terraform evaluates both sides of `||`, and null has no length.
            Shape::List if facts.may_be_null => return Some(format!("length(coalesce({text}, [])) == 0")),
            Shape::Map if facts.may_be_null => return Some(format!("length(coalesce({text}, {{}})) == 0")),
            Shape::List | Shape::Map => format!("length({text}) == 0"),
        };
        Some(null.map_or_else(|| blank.clone(), |null| format!("{null} || {blank}")))
    }
}

impl From<&Value> for Term {
    fn from(value: &Value) -> Self {
        match value {
            Value::List(items) => Self::List(items.iter().map(Self::from).collect()),
            Value::Map(entries) => {
                Self::Object(entries.iter().map(|(key, item)| (key.clone(), item.into())).collect())
            }
            scalar => Self::Scalar(scalar.clone()),
        }
    }
}

/// HCL, spaced as `terraform fmt` would.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(Value::String(text)) => quote(text, out),
            Self::Scalar(value) => value.fmt(out),
            Self::List(items) => {
                write!(out, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Object(entries) if entries.is_empty() => out.write_str("{}"),
            Self::Object(entries) => {
                let entries = entries.iter().map(|(key, term)| format!("{} = {term}", Self::key(key)));
                write!(out, "{{ {} }}", entries.collect::<Vec<_>>().join(", "))
            }
            Self::Json(term) => write!(out, "jsonencode({term})"),
            Self::If(condition, yes, no) => write!(out, "{condition} ? {} : {}", yes.operand(), no.operand()),
            Self::Code(code) => out.write_str(&code.text),
        }
    }
}

fn quote(text: &str, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    out.write_char('"')?;
    for letter in text.replace("${", "$${").replace("%{", "%%{").chars() {
        match letter {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", letter.escape_default())?,
            control if control.is_control() => write!(out, "\\u{:04x}", control as u32)?,
            plain => out.write_char(plain)?,
        }
    }
    out.write_char('"')
}
