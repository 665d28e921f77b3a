//! A list that an update changes by edits, and not as a whole.

use super::value::Text;

keys! {
    pub struct Edits {
        /// The nested attribute that identifies an entry.
        pub key: Text,
        /// The field that, set to `true`, removes an entry.
        pub remove: Text,
    }
}
