//! Other values to try when a create is refused in one particular way.

use super::value::Text;

keys! {
    pub struct Fallback {
        /// The name of a new argument, which lists the values to try in order.
        pub alternatives: Text,
        /// The name of a new attribute, which reports the value in use.
        pub outcome: Text,
        /// The entry of the provider's `errors.hints` that recognises the refusal.
        pub on: Text,
    }
}
