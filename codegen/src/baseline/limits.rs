//! A check as it is recorded, and whether a new check refuses a value that the recorded ones allowed.

use serde::{Deserialize, Serialize};
use tfsmith_model::{Check, Value};

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    OneOf(Vec<Value>),
    Min(f64),
    Max(f64),
    Above(f64),
    Below(f64),
    Whole,
    PowerOfTwo,
    MinLength(u64),
    MaxLength(u64),
    MinItems(u64),
    MaxItems(u64),
    Pattern(String),
    Timestamp,
    Duration,
    Unique,
    UniqueBy(String),
    Contains(Value),
    Each(Vec<Limit>),
}

impl Limit {
    pub fn of(check: &Check) -> Self {
        match *check {
            Check::OneOf(allowed) => Self::OneOf(allowed.iter().map(|it| it.value()).collect()),
            Check::Min(bound) => Self::Min(bound),
            Check::Max(bound) => Self::Max(bound),
            Check::Above(bound) => Self::Above(bound),
            Check::Below(bound) => Self::Below(bound),
            Check::Whole => Self::Whole,
            Check::PowerOfTwo => Self::PowerOfTwo,
            Check::MinLength(least) => Self::MinLength(least),
            Check::MaxLength(most) => Self::MaxLength(most),
            Check::MinItems(least) => Self::MinItems(least),
            Check::MaxItems(most) => Self::MaxItems(most),
            Check::Pattern(pattern) => Self::Pattern(pattern.to_owned()),
            Check::Timestamp => Self::Timestamp,
            Check::Duration => Self::Duration,
            Check::Unique => Self::Unique,
            Check::UniqueBy(member) => Self::UniqueBy(member.to_owned()),
            Check::Contains(element) => Self::Contains(element.value()),
            Check::Each(checks) => Self::Each(checks.iter().map(Self::of).collect()),
        }
    }
}

/// Whether every value within `limits` surely passes `check`. Patterns are compared only as text.
pub fn imply(limits: &[Limit], check: &Check) -> bool {
    limits.iter().any(|limit| match (limit, *check) {
        (Limit::OneOf(values), _) => values.iter().all(|value| check.allows(value)),
        (Limit::Min(edge), Check::Min(_) | Check::Above(_))
        | (Limit::Max(edge), Check::Max(_) | Check::Below(_)) => check.allows(&Value::from(*edge)),
        (Limit::Above(old), Check::Min(new) | Check::Above(new)) => *old >= new,
        (Limit::Below(old), Check::Max(new) | Check::Below(new)) => *old <= new,
        (Limit::MinLength(old), Check::MinLength(new)) | (Limit::MinItems(old), Check::MinItems(new)) => {
            *old >= new
        }
        (Limit::MaxLength(old), Check::MaxLength(new)) | (Limit::MaxItems(old), Check::MaxItems(new)) => {
            *old <= new
        }
        (Limit::Each(limits), Check::Each(checks)) => checks.iter().all(|check| imply(limits, check)),
        _ => *limit == Limit::of(check),
    })
}
