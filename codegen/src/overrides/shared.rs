//! The keys that every kind of type has.

use super::attribute::Fields;
use super::call::Call;
use super::rule::Rule;
use super::value::{At, Joined, Prose, Text};

keys! {
    /// # Every type
    pub struct Shared {
        /// The first paragraph of its docs, in place of the document's.
        ///
        /// ```yaml
        /// description: A toothed wheel. It bills by the hour while it turns.
        /// ```
        pub description: Option<Prose>,
        /// Its group in the menu of the docs.
        ///
        /// ```yaml
        /// category: Machinery
        /// ```
        pub category: Option<Prose>,
        /// The warning for a configuration that uses it. Name its successor in backticks.
        ///
        /// ```yaml
        /// deprecated: Gears can no longer be ordered.
        /// ```
        pub deprecated: Option<Prose>,
        /// The field that wraps the object in requests and answers.
        ///
        /// ```yaml
        /// operations: { read: getWrappedGear }
        /// envelope: gear
        /// ```
        pub envelope: Option<Text>,
        /// [Rules](#rules) between its attributes. A family's and its member's add up.
        ///
        /// ```yaml
        /// rules:
        ///   - together: [teeth, size]
        /// ```
        pub rules: Joined<At<Rule>>,
        /// The operations that its hooks call. Each gets a module of constants in the generated `hooks`.
        ///
        /// ```yaml
        /// uses: [getGearWear]
        /// ```
        pub uses: Vec<At<Call>>,
        ..fields: Fields,
    }
}
