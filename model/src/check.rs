//! Constraints on one value, with the words that docs and errors use for them.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use jiff::{SignedDuration, Timestamp};
use regex_lite::Regex;

use crate::{Literal, Value};

choice! {
    pub enum Check {
        OneOf(allowed: &'static [Literal]),
        Min(bound: f64),
        Max(bound: f64),
        Above(bound: f64),
        Below(bound: f64),
        Whole,
        PowerOfTwo,
        MinLength(characters: u64),
        MaxLength(characters: u64),
        MinItems(count: u64),
        MaxItems(count: u64),
        Pattern(regex: &'static str),
        /// RFC 3339.
        Timestamp,
        /// A positive length of time, such as `90s` or `1h30m`.
        Duration,
        Unique,
        /// No two objects of a list have the same value for this member.
        UniqueBy(member: &'static str),
        Contains(element: Literal),
        /// Holds for every element of a list or map.
        Each(checks: &'static [Check]),
    }
}

impl Check {
    /// Whether `value` passes. What is still unknown passes for now.
    pub fn allows(&self, value: &Value) -> bool {
        let number = |test: &dyn Fn(f64) -> bool| value.as_f64().is_none_or(test);
        let text = |test: &dyn Fn(&str) -> bool| value.as_str().is_none_or(test);
        let count = (value.items().len() + value.entries().len()) as u64;
        match *self {
            _ if value.is_unknown() => true,
            Self::OneOf(allowed) => allowed.iter().any(|literal| literal.value() == *value),
            Self::Min(bound) => number(&|n| n >= bound),
            Self::Max(bound) => number(&|n| n <= bound),
            Self::Above(bound) => number(&|n| n > bound),
            Self::Below(bound) => number(&|n| n < bound),
            Self::Whole => number(&|n| n.fract() == 0.0),
            Self::PowerOfTwo => number(&|n| n.fract() == 0.0 && (n as u64).is_power_of_two()),
            Self::MinLength(least) => text(&|text| text.chars().count() as u64 >= least),
            Self::MaxLength(most) => text(&|text| text.chars().count() as u64 <= most),
            Self::MinItems(least) => count >= least,
            Self::MaxItems(most) => count <= most,
            Self::Pattern(pattern) => text(&|text| matches(pattern, text)),
            Self::Timestamp => text(&|text| text.parse::<Timestamp>().is_ok()),
            Self::Duration => text(&|text| parse_duration(text).is_some()),
            Self::Unique => distinct(value.items().iter()),
            Self::UniqueBy(member) => distinct(value.items().iter().map(|item| &item[member])),
            Self::Contains(element) => !value.is_known() || value.items().contains(&element.value()),
            Self::Each(checks) => (value.items().iter().chain(value.entries().values()))
                .all(|element| checks.iter().all(|check| check.allows(element))),
        }
    }

    /// Why a regular expression can't be used in [`Check::Pattern`], if it can't.
    pub fn pattern_fault(pattern: &str) -> Option<String> {
        Regex::new(pattern).err().map(|error| error.to_string())
    }
}

/// Reads a length of time as [`Check::Duration`] allows it.
pub fn parse_duration(text: &str) -> Option<std::time::Duration> {
    // A year outlasts any wait and keeps deadlines far from overflow.
    const LONGEST: SignedDuration = SignedDuration::from_hours(365 * 24);
    let duration = text.parse().ok().filter(SignedDuration::is_positive)?;
    Some(duration.min(LONGEST).unsigned_abs())
}

fn distinct<'a>(values: impl Iterator<Item = &'a Value>) -> bool {
    let mut seen = HashSet::new();
    values.filter(|value| value.is_known()).all(|value| seen.insert(value.to_string()))
}

fn matches(pattern: &'static str, text: &str) -> bool {
    static COMPILED: LazyLock<Mutex<HashMap<&str, Option<Regex>>>> = LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    let regex = compiled.entry(pattern).or_insert_with(|| Regex::new(pattern).ok());
    regex.as_ref().is_some_and(|regex| regex.is_match(text))
}

/// Completes the sentence "It must …".
impl fmt::Display for Check {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: u64| if count == 1 { "" } else { "s" };
        match *self {
            Self::OneOf([only]) => write!(formatter, "be `{}`", only.value().text()),
            Self::OneOf(allowed) => {
                let words: Vec<_> = allowed.iter().map(|word| format!("`{}`", word.value().text())).collect();
                write!(formatter, "be one of {}", words.join(", "))
            }
            Self::Min(bound) => write!(formatter, "be at least {bound}"),
            Self::Max(bound) => write!(formatter, "be at most {bound}"),
            Self::Above(bound) => write!(formatter, "be above {bound}"),
            Self::Below(bound) => write!(formatter, "be below {bound}"),
            Self::Whole => write!(formatter, "be a whole number"),
            Self::PowerOfTwo => write!(formatter, "be a power of two"),
            Self::MinLength(1) | Self::MinItems(1) => write!(formatter, "not be empty"),
            Self::MinLength(least) => write!(formatter, "have at least {least} characters"),
            Self::MaxLength(most) => write!(formatter, "have at most {most} character{}", plural(most)),
            Self::MinItems(least) => write!(formatter, "have at least {least} elements"),
            Self::MaxItems(most) => write!(formatter, "have at most {most} element{}", plural(most)),
            Self::Pattern(pattern) => write!(formatter, "match `{pattern}`"),
            Self::Timestamp => write!(formatter, "be an RFC 3339 time, such as `2026-01-31T00:00:00Z`"),
            Self::Duration => write!(formatter, "be a duration, such as `90s` or `1h30m`"),
            Self::Unique => write!(formatter, "not repeat an element"),
            Self::UniqueBy(member) => write!(formatter, "not repeat a `{member}`"),
            Self::Contains(element) => write!(formatter, "contain `{}`", element.value().text()),
            Self::Each(checks) => {
                let each: Vec<_> = checks.iter().map(Self::to_string).collect();
                write!(formatter, "hold only elements that each must {}", each.join(" and "))
            }
        }
    }
}
