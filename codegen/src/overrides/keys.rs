//! `keys!` declares a map of the overrides once: its struct, its reader, its JSON Schema and its reference.
//!
//! ```text
//! keys! {
//!     /// # The title of a section of the reference, unless the keys belong under their parent's
//!     #[short(name)]                    `x` may be written for `{ name: x }`
//!     pub struct Example {
//!         /// The key's effect, and then an example in a `yaml` fence, which a test generates from.
//!         #[needs(Resource, Number)]    anywhere else the key is an error
//!         pub grow_only: bool,
//!         ..shared: Shared,             the keys of another struct, in the same map
//!     }
//! }
//! ```

use super::form::{Form, Group, Key};
use super::place::Place;
use super::value::{At, Value};

/// A struct whose fields are the keys of a map.
pub trait Keys: Sized {
    fn group() -> &'static Group;

    /// Reads its own keys, whatever else the map holds.
    fn read_keys(place: Place) -> Option<Self>;
}

impl<T: Keys> At<T> {
    /// The keys that are written, each with its place.
    pub fn written(&self) -> impl Iterator<Item = (&'static Key, Place)> {
        let place = self.place;
        T::group().keys.iter().filter_map(move |key| Some((key, place.get(key.name)?)))
    }
}

/// `true`, `false`, or a map that turns something on and says more about it.
pub struct Enabled<T>(pub T);

impl<T: Keys> Value for Enabled<T> {
    fn form() -> Form {
        Form::Either(vec![Form::Bool, Form::Keys(T::group())])
    }

    fn read(place: Place) -> Option<Self> {
        match place.json().as_bool() {
            Some(false) => None,
            Some(true) => T::read_keys(place).map(Self),
            None => read_map(place).map(Self),
        }
    }
}

pub fn read_map<T: Keys>(place: Place) -> Option<T> {
    let Group { keys, short, .. } = T::group();
    if let Some(short) = short
        && !place.json().is_object()
    {
        <&str>::read(place)?;
        return T::read_keys(place.under(short));
    }
    for (name, value) in place.entries()? {
        if keys.iter().all(|key| key.name != name) {
            value.unknown("override key", name, &keys.iter().map(|key| key.name).collect::<Vec<_>>());
        }
    }
    T::read_keys(place)
}

pub fn read_key<T: Value>(map: Place, name: &str) -> Option<T> {
    let value = map.get(name);
    if value.is_none() && T::is_required() {
        map.error(format!("`{name}` is missing"), format!("add `{name}`"));
    }
    value.and_then(T::read).or_else(T::absent)
}

/// The key that a field stands for: `r#type` is `type`.
pub fn key_name(field: &'static str) -> &'static str {
    field.trim_start_matches("r#")
}

macro_rules! keys {
    ($(
        $(#[doc = $group_doc:literal])*
        $(#[short($short:ident)])?
        pub struct $name:ident {
            $($(#[doc = $doc:literal])* $(#[needs($($need:ident),*)])? pub $field:ident: $type:ty,)*
            $(..$part:ident: $part_type:ty,)*
        }
    )*) => {$(
        $(#[doc = $group_doc])*
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $type,)*
            $(pub $part: $part_type,)*
        }

        const _: () = {
            use std::sync::LazyLock;

            use $crate::overrides::form::{Form, Group, Key};
            use $crate::overrides::keys::{Keys, key_name, read_key, read_map};
            use $crate::overrides::place::Place;
            use $crate::overrides::value::Value;

            const GROUP_DOC: &[&str] = &[$($group_doc),*];

            static GROUP: LazyLock<Group> = LazyLock::new(|| {
                let own: &[Key] = &[$(Key {
                    name: key_name(stringify!($field)),
                    doc: &[$($doc),*],
                    declared_in: stringify!($name),
                    group_doc: GROUP_DOC,
                    needs: &[$($($crate::overrides::need::Need::$need),*)?],
                    is_required: <$type as Value>::is_required(),
                    form: <$type as Value>::form,
                }),*];
                let short: &[&str] = &[$(key_name(stringify!($short)))?];
                Group {
                    name: stringify!($name),
                    short: short.first().copied(),
                    keys: [own, $(&<$part_type as Keys>::group().keys),*].concat(),
                }
            });

            impl Keys for $name {
                fn group() -> &'static Group {
                    &GROUP
                }

                fn read_keys(place: Place) -> Option<Self> {
                    // Every key is read before any is missed, so that one run reports all mistakes.
                    $(let $field = read_key(place, key_name(stringify!($field)));)*
                    $(let $part = Keys::read_keys(place);)*
                    Some(Self { $($field: $field?,)* $($part: $part?,)* })
                }
            }

            impl Value for $name {
                fn form() -> Form {
                    Form::Keys(&GROUP)
                }

                fn read(place: Place) -> Option<Self> {
                    read_map(place)
                }
            }
        };
    )*};
}
