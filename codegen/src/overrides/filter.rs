//! Arguments that narrow a list.

use super::value::Text;

keys! {
    #[short(field)]
    pub struct Filter {
        /// The field of a listed object that must equal the argument.
        ///
        /// ```yaml
        /// operations: { list: listGears }
        /// filters:
        ///   bore: { field: hub.bore }
        /// ```
        pub field: Text,
        /// For a list of pairs, the fields that hold the key and the value. The argument is then a map, all of whose
        /// entries an object must have.
        ///
        /// ```yaml
        /// operations: { list: listGears }
        /// filters:
        ///   positions: { field: mounts, pairs: { key: shaftId, value: position } }
        /// ```
        pub pairs: Option<Pairs>,
    }

    pub struct Pairs {
        /// The field with a pair's key.
        pub key: Text,
        /// The field with a pair's value.
        pub value: Text,
    }
}
