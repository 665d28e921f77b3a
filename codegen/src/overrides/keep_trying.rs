//! Sending a refused call again until its timeout.

use super::value::{At, Prose, Text};

keys! {
    pub struct KeepTrying {
        /// The name of a new argument, with which a configuration asks for it.
        pub argument: Text,
        /// That argument's description.
        pub description: Prose,
        /// The entries of the provider's `errors.hints` that recognise a refusal which may pass.
        pub on: At<Vec<Text>>,
    }
}
