//! Rules between attributes.

use super::condition::Condition;
use super::value::{At, Prose, Text};

keys! {
    /// # Rules
    ///
    /// Each entry of `rules` has one of the first six keys. A rule is checked once its values are known, and before
    /// anything is sent.
    pub struct Rule {
        /// Exactly one of these attributes is set.
        ///
        /// ```yaml
        /// rules:
        ///   - exactly_one_of: [teeth, blueprint_id]
        /// ```
        pub exactly_one_of: Option<At<Vec<Text>>>,
        /// At least one of these attributes is set.
        ///
        /// ```yaml
        /// rules:
        ///   - at_least_one_of: [teeth, size]
        /// ```
        pub at_least_one_of: Option<At<Vec<Text>>>,
        /// No two of these attributes are set.
        ///
        /// ```yaml
        /// rules:
        ///   - at_most_one_of: [hub, mounts]
        /// ```
        pub at_most_one_of: Option<At<Vec<Text>>>,
        /// All of these attributes are set, or none.
        ///
        /// ```yaml
        /// rules:
        ///   - together: [teeth, size]
        /// ```
        pub together: Option<At<Vec<Text>>>,
        /// A condition that must hold.
        ///
        /// ```yaml
        /// rules:
        ///   - { when: { locked: true }, require: { password: present } }
        /// ```
        pub require: Option<Condition>,
        /// A condition that must not hold.
        ///
        /// ```yaml
        /// rules:
        ///   - refuse: { name: default }
        /// ```
        pub refuse: Option<Condition>,
        /// The rule applies only while this condition holds.
        ///
        /// ```yaml
        /// rules:
        ///   - { when: { metal: brass }, at_most_one_of: [hub, mounts] }
        /// ```
        pub when: Option<Condition>,
        /// Replaces the generated wording of the error. The docs quote it after the rule.
        ///
        /// ```yaml
        /// rules:
        ///   - refuse: { name: { pattern: "^sys-" } }
        ///     message: Names that begin with `sys-` are reserved.
        /// ```
        pub message: Option<Prose>,
        /// How the docs state the rule, in place of the generated sentence and the quoted error.
        ///
        /// ```yaml
        /// rules:
        ///   - refuse: { name: { pattern: "[A-Z]" } }
        ///     statement: Write `name` in lower case.
        /// ```
        pub statement: Option<Prose>,
        /// Also checks the values that the object keeps without being configured.
        ///
        /// ```yaml
        /// rules:
        ///   - { at_most_one_of: [hub, mounts], stored: true }
        /// ```
        pub stored: bool,
        /// Checks only a plan that creates the object, so that an imported one can do without an argument that no
        /// read shows.
        ///
        /// ```yaml
        /// rules:
        ///   - { require: { password: present }, on_create: true }
        /// ```
        pub on_create: bool,
    }
}
