//! One tree type for Terraform values and API documents.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Index;

use serde::de::{Deserialize, Deserializer};
use serde::ser::{Error, Serialize, Serializer};

/// Objects and maps are both `Map`; lists and sets are both `List`. The schema tells them apart.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    /// Known only after apply.
    Unknown,
    Bool(bool),
    Number(Number),
    String(String),
    List(Vec<Value>),
    Map(Map),
}

pub type Map = BTreeMap<String, Value>;

/// A number in the form in which it arrived, since Terraform wants planned numbers back unchanged.
#[derive(Debug, Clone)]
pub enum Number {
    Int(i64),
    Float(f64),
    /// Decimal text, which is how Terraform writes what a float would round, such as 0.1.
    Decimal(String),
}

impl Number {
    pub fn as_f64(&self) -> f64 {
        match self {
            Self::Int(int) => *int as f64,
            Self::Float(float) => *float,
            Self::Decimal(text) => text.parse().unwrap_or(f64::NAN),
        }
    }

    pub fn as_i64(&self) -> Option<i64> {
        const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        match self {
            Self::Int(int) => Some(*int),
            _ => Some(self.as_f64()).filter(|n| n.fract() == 0.0 && n.abs() < EXACT).map(|n| n as i64),
        }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left == right,
            _ => self.as_f64() == other.as_f64(),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(int) => int.fmt(formatter),
            Self::Float(float) => float.fmt(formatter),
            Self::Decimal(text) => text.fmt(formatter),
        }
    }
}

choice! {
    /// A value that is part of a declaration.
    pub enum Literal = Null {
        Null,
        Bool(value: bool),
        Int(value: i64),
        Float(value: f64),
        Str(value: &'static str),
        List(items: &'static [Literal]),
        Map(entries: &'static [(&'static str, Literal)]),
    }
}

impl Literal {
    pub fn value(&self) -> Value {
        match *self {
            Self::Null => Value::Null,
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.into(),
            Self::Float(value) => value.into(),
            Self::Str(value) => value.into(),
            Self::List(items) => Value::List(items.iter().map(Self::value).collect()),
            Self::Map(entries) => entries.iter().map(|(key, value)| (*key, value.value())).collect(),
        }
    }

    /// The literal for a value that the generator read.
    pub fn of(value: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match value {
            Json::Null => Self::Null,
            Json::Bool(value) => Self::Bool(*value),
            Json::Number(number) => {
                number.as_i64().map_or_else(|| Self::Float(number.as_f64().unwrap_or_default()), Self::Int)
            }
            Json::String(text) => Self::Str(crate::leak_str(text)),
            Json::Array(items) => Self::List(items.iter().map(Self::of).collect::<Vec<_>>().leak()),
            Json::Object(entries) => {
                let entries = entries.iter().map(|(key, value)| (crate::leak_str(key), Self::of(value)));
                Self::Map(entries.collect::<Vec<_>>().leak())
            }
        }
    }
}

/// Splits a pointer into its first step, unescaped, and the rest.
pub fn first_step(pointer: &str) -> Option<(Cow<'_, str>, &str)> {
    let steps = pointer.strip_prefix('/')?;
    let (step, rest) = steps.split_at(steps.find('/').unwrap_or(steps.len()));
    if !step.contains('~') {
        return Some((step.into(), rest));
    }
    let unescaped = jsonptr::Token::from_encoded(step).ok()?.decoded().into_owned();
    Some((unescaped.into(), rest))
}

/// The pointer to the member `name` of what `parent` points at.
pub fn child_pointer(parent: &str, name: &str) -> String {
    format!("{parent}/{}", jsonptr::Token::new(name).encoded())
}

/// A pointer as people write it: `/gpu/id` is `gpu.id`.
pub fn dotted(pointer: &str) -> String {
    let steps = std::iter::successors(first_step(pointer), |(_, rest)| first_step(rest));
    steps.map(|(step, _)| step).collect::<Vec<_>>().join(".")
}

impl Value {
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    /// Null, or a string, list or map with nothing in it.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Null => true,
            Self::String(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Map(entries) => entries.is_empty(),
            _ => false,
        }
    }

    /// Whether nothing in it, at any depth, is unknown.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Unknown => false,
            Self::List(items) => items.iter().all(Self::is_known),
            Self::Map(entries) => entries.values().all(Self::is_known),
            _ => true,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number.as_f64()) } else { None }
    }

    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Number(number) = self { number.as_i64() } else { None }
    }

    /// The elements of a list; anything else has none.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The entries of a map; anything else has none.
    pub fn entries(&self) -> &Map {
        static NONE: Map = Map::new();
        if let Self::Map(entries) = self { entries } else { &NONE }
    }

    /// The entries of a map, which this value becomes if it is not one.
    pub fn entries_mut(&mut self) -> &mut Map {
        if !matches!(self, Self::Map(_)) {
            *self = Self::Map(Map::new());
        }
        let Self::Map(entries) = self else { unreachable!("just made a map") };
        entries
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.entries_mut().insert(name.to_owned(), value.into());
    }

    /// What `pointer` points at: null if nothing is there, unknown if it lies inside an unknown.
    pub fn at(&self, pointer: &str) -> Cow<'_, Value> {
        match (first_step(pointer), self) {
            (None, _) => Cow::Borrowed(self),
            (Some((step, rest)), Self::List(items)) if step == "*" => {
                Cow::Owned(Self::List(items.iter().map(|item| item.at(rest).into_owned()).collect()))
            }
            (Some((step, rest)), _) => self[&*step].at(rest),
        }
    }

    /// Stores `value` at `pointer`, making the maps on the way and merging into a map already there.
    pub fn put(&mut self, pointer: &str, value: Value) {
        match (first_step(pointer), value) {
            (None, Self::Map(entries)) => self.entries_mut().extend(entries),
            (None, value) => *self = value,
            (Some((step, rest)), Self::List(items)) if step == "*" => {
                let wrap = |item| {
                    let mut element = Self::Null;
                    element.put(rest, item);
                    element
                };
                *self = Self::List(items.into_iter().map(wrap).collect());
            }
            (Some((step, rest)), value) => {
                self.entries_mut().entry(step.into_owned()).or_default().put(rest, value);
            }
        }
    }

    /// Moves out what `pointer` points at. The pointer may not hold `*`.
    pub fn take(&mut self, pointer: &str) -> Value {
        match (first_step(pointer), self) {
            (None, whole) => std::mem::take(whole),
            (Some((step, rest)), Self::Map(entries)) => {
                entries.get_mut(&*step).map(|entry| entry.take(rest)).unwrap_or_default()
            }
            _ => Self::Null,
        }
    }

    /// A string as it is, and anything else as JSON.
    pub fn text(&self) -> Cow<'_, str> {
        self.as_str().map_or_else(|| self.to_string().into(), Cow::Borrowed)
    }
}

impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, name: &str) -> &Value {
        match self {
            Self::Map(entries) => entries.get(name).unwrap_or(&Self::Null),
            Self::Unknown => self,
            _ => &Self::Null,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(serde_json::to_string(self).as_deref().unwrap_or("(known after apply)"))
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Number(Number::Int(value))
    }
}

impl From<f64> for Value {
    /// Keeps the shortest decimal spelling, so that arithmetic on 0.35 in Terraform gains no stray digits.
    fn from(value: f64) -> Self {
        let whole = Number::Float(value).as_i64();
        Self::Number(whole.map_or_else(|| Number::Decimal(value.to_string()), Number::Int))
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::String(value.to_owned())
    }
}

impl From<String> for Value {
    fn from(value: String) -> Self {
        Self::String(value)
    }
}

impl<K: Into<String>> FromIterator<(K, Value)> for Value {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(entries: I) -> Self {
        Self::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}

impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Null,
            Json::Bool(value) => value.into(),
            Json::Number(number) => match number.as_i64() {
                Some(int) => int.into(),
                None if number.is_u64() => Self::Number(Number::Decimal(number.to_string())),
                None => number.as_f64().map_or(Self::Null, Self::from),
            },
            Json::String(text) => text.into(),
            Json::Array(items) => Self::List(items.into_iter().map(Self::from).collect()),
            Json::Object(entries) => entries.into_iter().map(|(key, value)| (key, value.into())).collect(),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_json::Value::deserialize(deserializer).map(Self::from)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Unknown => Err(S::Error::custom("an unknown value has no JSON form")),
            Self::Bool(value) => value.serialize(serializer),
            Self::Number(number) => match (number.as_i64(), number.to_string().parse::<u64>()) {
                (Some(int), _) => int.serialize(serializer),
                (None, Ok(large)) => large.serialize(serializer),
                (None, Err(_)) => number.as_f64().serialize(serializer),
            },
            Self::String(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Map(entries) => entries.serialize(serializer),
        }
    }
}
