//! An attribute that is reached through calls such as start and stop.

use tfsmith_model::Literal;

use super::call::Call;
use super::value::{At, Prose, Table, Text};

keys! {
    pub struct Transitions {
        /// The field of the API's object that reports the state.
        pub status: Text,
        /// Each value that can be configured, and how it is reached.
        pub to: At<Table<Transition>>,
    }

    pub struct Transition {
        /// The statuses in which the call is needed. Any other is, or is becoming, the wanted one.
        pub from: At<Vec<Literal>>,
        /// The call that leads there.
        pub call: At<Call>,
        /// What the call loses, of which the plan warns.
        pub data_loss: Option<Prose>,
    }
}
