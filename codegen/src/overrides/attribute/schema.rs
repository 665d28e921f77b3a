//! An attribute's type and the values that it may have.

use tfsmith_model::{Literal, Type};

use crate::overrides::condition::{Checks, Condition};
use crate::overrides::value::{At, Prose, Text, Words};

keys! {
    /// # An attribute's schema
    pub struct Schema {
        /// `string`, `number`, `bool`, `json`, or `list(…)`, `set(…)` or `map(…)` of the first three. Required where
        /// there is no field.
        ///
        /// ```yaml
        /// attributes:
        ///   tags: { type: set(string) }
        /// ```
        pub r#type: Option<Type>,
        /// Replaces the document's description.
        ///
        /// ```yaml
        /// attributes:
        ///   size: { description: The diameter in millimetres. }
        /// ```
        pub description: Option<Prose>,
        /// The warning for a configuration that uses it. Name its successor in backticks.
        ///
        /// ```yaml
        /// attributes:
        ///   note: { deprecated: Use `labels`. }
        /// ```
        pub deprecated: Option<Prose>,
        /// Whether it must be configured, whatever the document says.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { required: true }
        /// ```
        pub required: Option<bool>,
        /// Makes it read-only although a request takes it.
        ///
        /// ```yaml
        /// attributes:
        ///   size: { computed: true }
        /// ```
        pub computed: Option<At<bool>>,
        /// The API's default, which the docs show and which removing the argument restores.
        ///
        /// ```yaml
        /// attributes:
        ///   metal: { default: steel }
        /// ```
        #[needs(Argument)]
        pub default: Option<At<Literal>>,
        /// The default is planned and sent, and not left to the API.
        ///
        /// ```yaml
        /// attributes:
        ///   metal: { default: steel, send_default: true }
        /// ```
        pub send_default: Option<At<bool>>,
        /// [Checks](#checks) besides the document's.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { checks: { min: 6, max: 200 } }
        /// ```
        #[needs(Argument)]
        pub checks: Option<At<Checks>>,
        /// Drops the document's checks.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { unchecked: true }
        /// ```
        #[needs(Argument)]
        pub unchecked: bool,
        /// The provider's catalog that a new value must be in.
        ///
        /// ```yaml
        /// attributes:
        ///   metal: { catalog: metals }
        ///
        /// # provider.yaml
        /// catalogs:
        ///   metals: { noun: metal, list: listMetals, value: id }
        /// ```
        #[needs(Argument)]
        pub catalog: Option<Text>,
        /// A condition without which it can't be set and isn't sent.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { only_when: { blueprint_id: absent } }
        /// ```
        #[needs(TopLevel)]
        pub only_when: Option<Condition>,
    }
}

impl Words for Type {
    const NOUN: &str = "type";
    const WORDS: &[(&str, Self)] = &[
        ("string", Self::String),
        ("number", Self::Number),
        ("bool", Self::Bool),
        ("json", Self::Json),
        ("list(string)", Self::List(&Self::String)),
        ("list(number)", Self::List(&Self::Number)),
        ("list(bool)", Self::List(&Self::Bool)),
        ("set(string)", Self::Set(&Self::String)),
        ("set(number)", Self::Set(&Self::Number)),
        ("set(bool)", Self::Set(&Self::Bool)),
        ("map(string)", Self::Map(&Self::String)),
        ("map(number)", Self::Map(&Self::Number)),
        ("map(bool)", Self::Map(&Self::Bool)),
    ];
}
