//! How a former attribute's value becomes today's.

use serde_json::Value as Json;
use tfsmith_model::{Conversion, Literal};

use super::form::Form;
use super::keys::Keys;
use super::place::Place;
use super::value::Value;

/// The conversions that need no detail.
const WORDS: &[(&str, Conversion)] = &[
    ("blank_is_unset", Conversion::BlankIsUnset),
    ("one", Conversion::One),
    ("key_values", Conversion::KeyValues),
    ("command", Conversion::Command(None)),
    ("entrypoint", Conversion::Entrypoint),
];

keys! {
    pub struct Detailed {
        /// Makes a list of a string, which is split at this separator.
        ///
        /// ```yaml
        /// attributes:
        ///   tags: { was: { convert: { split: "," }, before: "1.2" } }
        /// ```
        pub split: Option<&'static str>,
        /// Makes a word of a bool.
        ///
        /// ```yaml
        /// attributes:
        ///   metal:
        ///     was:
        ///       name: rustproof
        ///       convert: { switch: { when_true: brass, when_false: steel } }
        ///       before: "1.2"
        /// ```
        pub switch: Option<Switch>,
        /// Replaces some words with others. `~` means unset.
        ///
        /// ```yaml
        /// attributes:
        ///   metal: { was: { convert: { words: { iron: steel, any: ~ } }, before: "1.2" } }
        /// ```
        pub words: Option<Literal>,
        /// Gives the same amount in a larger unit.
        ///
        /// ```yaml
        /// attributes:
        ///   uptime_seconds: { was: { name: uptime_ms, convert: { divide: 1000 }, before: "1.2" } }
        /// ```
        pub divide: Option<u32>,
        /// Like the word `command`, with the former attribute that held the container's entrypoint.
        ///
        /// ```yaml
        /// attributes:
        ///   script: { was: { name: cmd, convert: { command: entrypoint }, before: "1.2" } }
        /// ```
        pub command: Option<&'static str>,
    }

    pub struct Switch {
        /// The word for `true`.
        pub when_true: &'static str,
        /// The word for `false`.
        pub when_false: &'static str,
    }
}

impl Value for Conversion {
    fn form() -> Form {
        Form::Either(vec![Form::Words(WORDS.iter().map(|(word, _)| *word).collect()), Detailed::form()])
    }

    fn read(place: Place) -> Option<Self> {
        let (name, conversion) = match place.json() {
            Json::Object(map) if map.len() == 1 => {
                (map.keys().next()?.as_str(), Detailed::read_keys(place)?.conversion())
            }
            _ => {
                let name = <&str>::read(place)?;
                (name, WORDS.iter().find(|(word, _)| *word == name).map(|(_, conversion)| *conversion))
            }
        };
        if conversion.is_none() {
            let detailed = Detailed::group().keys.iter().map(|key| key.name);
            let names: Vec<_> = WORDS.iter().map(|(word, _)| *word).chain(detailed).collect();
            if names.contains(&name) {
                place.error(
                    format!("`{name}` is not written like this"),
                    "see `convert` in the reference of keys",
                );
            } else {
                place.unknown("conversion", name, &names);
            }
        }
        conversion
    }
}

impl Detailed {
    fn conversion(&self) -> Option<Conversion> {
        let words = match self.words {
            Some(Literal::Map(changes)) => Some(Conversion::Words(changes)),
            _ => None,
        };
        let conversions = [
            self.split.map(Conversion::Split),
            self.switch.as_ref().map(|words| Conversion::Switch(words.when_true, words.when_false)),
            words,
            self.divide.map(Conversion::Divide),
            self.command.map(|entrypoint| Conversion::Command(Some(entrypoint))),
        ];
        conversions.into_iter().flatten().next()
    }
}
