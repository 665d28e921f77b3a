//! Conditions and checks.

use serde_json::Value as Json;
use tfsmith_model::{Check, Literal};

use super::form::Form;
use super::place::Place;
use super::value::{At, Table, Text, Value};

/// Holds when all tests of any one alternative do. Each test is keyed by the dotted path of its subject.
pub struct Condition {
    pub alternatives: At<Vec<Table<At<Test>>>>,
}

pub enum Test {
    Present,
    Absent,
    OneOf(&'static [Literal]),
    Compare(Box<Comparison>),
}

keys! {
    /// # Conditions
    ///
    /// A condition is a map from dotted paths to tests, and holds when all of them do. A list of such maps holds when
    /// any does. A test is `present` or `absent` (an empty value is absent), a value, a list of values, or a map of
    /// these keys and of [checks](#checks), which hold for a value that is set and passes them.
    pub struct Comparison {
        /// Holds when this test fails.
        ///
        /// ```yaml
        /// gone_when: { status: { not: [RUNNING, STOPPED, FAILED] } }
        /// ```
        pub not: Option<At<Test>>,
        /// Holds when the value equals the one at this path.
        ///
        /// ```yaml
        /// rules:
        ///   - refuse: { password: { same_as: name } }
        /// ```
        pub same_as: Option<Text>,
        /// Holds when the number is less than the one at this path.
        ///
        /// ```yaml
        /// rules:
        ///   - refuse: { size: { below: hub.bore } }
        /// ```
        pub below: Option<Text>,
        ..checks: Checks,
    }

    /// # Checks
    ///
    /// These go under an attribute's `checks`, or in a [condition](#conditions).
    pub struct Checks {
        /// The list holds this value.
        ///
        /// ```yaml
        /// attributes:
        ///   tags: { checks: { contains: managed } }
        /// ```
        #[needs(Collection)]
        pub contains: Option<Literal>,
        /// The largest number.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { checks: { max: 200 } }
        /// ```
        #[needs(Number)]
        pub max: Option<f64>,
        /// The most elements.
        ///
        /// ```yaml
        /// attributes:
        ///   tags: { checks: { max_items: 10 } }
        /// ```
        #[needs(Collection)]
        pub max_items: Option<u64>,
        /// The most characters.
        ///
        /// ```yaml
        /// attributes:
        ///   name: { checks: { max_length: 63 } }
        /// ```
        #[needs(String)]
        pub max_length: Option<u64>,
        /// The smallest number.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { checks: { min: 6 } }
        /// ```
        #[needs(Number)]
        pub min: Option<f64>,
        /// The fewest elements.
        ///
        /// ```yaml
        /// attributes:
        ///   tags: { checks: { min_items: 1 } }
        /// ```
        #[needs(Collection)]
        pub min_items: Option<u64>,
        /// The fewest characters.
        ///
        /// ```yaml
        /// attributes:
        ///   password: { checks: { min_length: 12 } }
        /// ```
        #[needs(String)]
        pub min_length: Option<u64>,
        /// The only values.
        ///
        /// ```yaml
        /// attributes:
        ///   metal: { checks: { one_of: [brass, steel] } }
        /// ```
        pub one_of: Option<Vec<Literal>>,
        /// A regular expression that matches some part of the string.
        ///
        /// ```yaml
        /// attributes:
        ///   name: { checks: { pattern: "^[a-z-]+$" } }
        /// ```
        #[needs(String)]
        pub pattern: Option<Pattern>,
        /// The number is a power of two.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { checks: { power_of_two: true } }
        /// ```
        #[needs(Number)]
        pub power_of_two: bool,
        /// The string is an RFC 3339 time.
        ///
        /// ```yaml
        /// attributes:
        ///   note: { checks: { time: true } }
        /// ```
        #[needs(String)]
        pub time: bool,
        /// No two elements are equal.
        ///
        /// ```yaml
        /// attributes:
        ///   tags: { checks: { unique: true } }
        /// ```
        #[needs(Collection)]
        pub unique: bool,
        /// No two elements are equal in this nested attribute.
        ///
        /// ```yaml
        /// attributes:
        ///   mounts: { checks: { unique_by: position } }
        /// ```
        #[needs(Collection)]
        pub unique_by: Option<&'static str>,
        /// The number has no fraction.
        ///
        /// ```yaml
        /// attributes:
        ///   size: { checks: { whole: true } }
        /// ```
        #[needs(Number)]
        pub whole: bool,
    }
}

impl Checks {
    pub fn all(&self) -> impl Iterator<Item = Check> {
        let checks = [
            self.contains.map(Check::Contains),
            self.max.map(Check::Max),
            self.max_items.map(Check::MaxItems),
            self.max_length.map(Check::MaxLength),
            self.min.map(Check::Min),
            self.min_items.map(Check::MinItems),
            self.min_length.map(Check::MinLength),
            self.one_of.clone().map(|values| Check::OneOf(values.leak())),
            self.pattern.as_ref().map(|pattern| Check::Pattern(pattern.0)),
            self.power_of_two.then_some(Check::PowerOfTwo),
            self.time.then_some(Check::Timestamp),
            self.unique.then_some(Check::Unique),
            self.unique_by.map(Check::UniqueBy),
            self.whole.then_some(Check::Whole),
        ];
        checks.into_iter().flatten()
    }
}

/// A regular expression that the runtime can use.
pub struct Pattern(&'static str);

impl Value for Pattern {
    fn form() -> Form {
        Form::Text
    }

    fn read(place: Place) -> Option<Self> {
        let pattern = <&str>::read(place)?;
        if let Some(fault) = Check::pattern_fault(pattern) {
            place.error(format!("this is not a usable regular expression: {fault}"), "correct the pattern");
        }
        Some(Self(pattern))
    }
}

impl Value for Condition {
    fn form() -> Form {
        Vec::<Table<Test>>::form()
    }

    fn read(place: Place) -> Option<Self> {
        At::read(place).map(|alternatives| Self { alternatives })
    }
}

impl Value for Test {
    fn form() -> Form {
        let values = Form::List(Box::new(Form::Either(vec![Form::Text, Form::Number, Form::Bool])));
        Form::Either(vec![Form::Words(vec!["present", "absent"]), values, Comparison::form()])
    }

    fn read(place: Place) -> Option<Self> {
        match place.json() {
            Json::String(word) if word == "present" => Some(Self::Present),
            Json::String(word) if word == "absent" => Some(Self::Absent),
            Json::Object(_) => Value::read(place).map(Box::new).map(Self::Compare),
            _ => Vec::read(place).map(|values| Self::OneOf(values.leak())),
        }
    }
}
