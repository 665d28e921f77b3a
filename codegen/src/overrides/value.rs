//! The types that a key can have. A key is required unless its type can be empty, as `Option`, `bool`, `Vec` and
//! [`Table`] can.

use std::collections::BTreeMap;
use std::ops::Deref;

use tfsmith_model::Literal;

use super::form::Form;
use super::place::Place;
use crate::names::prose;

pub trait Value: Sized {
    fn form() -> Form;

    /// Reports every mistake in the value, and gives `None` if nothing of it is usable.
    fn read(place: Place) -> Option<Self>;

    /// What stands in for a key that is left out or unusable. With `None`, its whole map is unusable.
    fn absent() -> Option<Self> {
        None
    }

    fn is_required() -> bool {
        Self::absent().is_none()
    }
}

/// A value and where it is written, for the mistakes that only the document reveals.
#[derive(Clone, Copy)]
pub struct At<T> {
    pub value: T,
    pub place: Place,
    /// A mistake inside it has been reported, so it may lack something that its author wrote.
    pub is_flawed: bool,
}

pub type Text = At<&'static str>;

/// A map whose keys the author chooses.
pub type Table<T> = BTreeMap<&'static str, T>;

/// Text as one paragraph on one line.
#[derive(Clone, Copy)]
pub struct Prose(pub &'static str);

/// A required key whose absence stops nothing else from being checked.
pub struct Expected<T>(pub Option<T>);

/// A list in which a family member's elements add to the family's instead of replacing them.
pub struct Joined<T>(pub Vec<T>);

impl<T> At<T> {
    pub fn new(value: T, place: Place) -> Self {
        Self { value, place, is_flawed: false }
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Value> Value for At<T> {
    fn form() -> Form {
        T::form()
    }

    fn read(place: Place) -> Option<Self> {
        let mistakes_before = place.report().count();
        let value = T::read(place)?;
        Some(Self { value, place, is_flawed: place.report().count() > mistakes_before })
    }
}

impl<T: Value> Value for Option<T> {
    fn form() -> Form {
        T::form()
    }

    fn read(place: Place) -> Option<Self> {
        T::read(place).map(Some)
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Value> Value for Expected<T> {
    fn form() -> Form {
        T::form()
    }

    fn read(place: Place) -> Option<Self> {
        Some(Self(T::read(place)))
    }

    fn absent() -> Option<Self> {
        Some(Self(None))
    }

    fn is_required() -> bool {
        true
    }
}

impl<T: Value> Value for Vec<T> {
    fn form() -> Form {
        Form::List(Box::new(T::form()))
    }

    fn read(place: Place) -> Option<Self> {
        Some(place.items().into_iter().filter_map(T::read).collect())
    }

    fn absent() -> Option<Self> {
        Some(Self::new())
    }
}

impl<T: Value> Value for Joined<T> {
    fn form() -> Form {
        Vec::<T>::form()
    }

    fn read(place: Place) -> Option<Self> {
        Some(Self(place.layers().filter_map(Vec::read).flatten().collect()))
    }

    fn absent() -> Option<Self> {
        Some(Self(Vec::new()))
    }
}

impl<T: Value> Value for Table<T> {
    fn form() -> Form {
        Form::Table(Box::new(T::form()))
    }

    fn read(place: Place) -> Option<Self> {
        Some(place.entries()?.into_iter().filter_map(|(key, value)| Some((key, T::read(value)?))).collect())
    }

    fn absent() -> Option<Self> {
        Some(Self::new())
    }
}

impl Value for bool {
    fn form() -> Form {
        Form::Bool
    }

    fn read(place: Place) -> Option<Self> {
        place.expect(place.json().as_bool(), "`true` or `false`")
    }

    fn absent() -> Option<Self> {
        Some(false)
    }
}

impl Value for &'static str {
    fn form() -> Form {
        Form::Text
    }

    fn read(place: Place) -> Option<Self> {
        place.expect(place.json().as_str(), "text")
    }
}

impl Value for Prose {
    fn form() -> Form {
        Form::Text
    }

    fn read(place: Place) -> Option<Self> {
        <&str>::read(place).map(prose).map(Self)
    }
}

impl Value for f64 {
    fn form() -> Form {
        Form::Number
    }

    fn read(place: Place) -> Option<Self> {
        place.expect(place.json().as_f64(), "a number")
    }
}

impl Value for Literal {
    fn form() -> Form {
        Form::Any
    }

    fn read(place: Place) -> Option<Self> {
        Some(Self::of(place.json()))
    }
}

macro_rules! counts {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn form() -> Form {
                Form::Count
            }

            fn read(place: Place) -> Option<Self> {
                let count = place.json().as_u64().and_then(|count| Self::try_from(count).ok());
                place.expect(count, "a whole number in range")
            }
        }
    )*};
}
counts!(u16, u32, u64);

/// A value that is one of a few words.
pub trait Words: Copy + 'static {
    /// What an error calls one.
    const NOUN: &str;
    const WORDS: &[(&str, Self)];
}

impl<T: Words> Value for T {
    fn form() -> Form {
        Form::Words(T::WORDS.iter().map(|(word, _)| *word).collect())
    }

    fn read(place: Place) -> Option<Self> {
        let written = <&str>::read(place)?;
        let found = T::WORDS.iter().find(|(word, _)| *word == written);
        if found.is_none() {
            place.unknown(T::NOUN, written, &T::WORDS.iter().map(|(word, _)| *word).collect::<Vec<_>>());
        }
        found.map(|(_, value)| *value)
    }
}
