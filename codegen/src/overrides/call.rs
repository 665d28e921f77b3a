//! An operation, and how a type calls it.

use tfsmith_model::Literal;

use super::condition::Condition;
use super::paging::CallPaging;
use super::value::{At, Table, Text, Value};

keys! {
    /// # Calls
    ///
    /// Wherever an operation is named, a map with these keys can say how to call it.
    #[short(operation)]
    pub struct Call {
        /// The `operationId`, or a name in `graphql.yaml`.
        ///
        /// ```yaml
        /// operations:
        ///   read: { operation: getGear }
        /// ```
        pub operation: Text,
        /// Request fields that always have these values, and so get no attribute.
        ///
        /// ```yaml
        /// operations:
        ///   delete: { operation: deleteGear, send: { force: true } }
        /// ```
        pub send: Table<At<Literal>>,
        /// The attribute for each path parameter whose name and place don't tell.
        ///
        /// ```yaml
        /// operations:
        ///   delete: { operation: scrapGear, keys: { gear: name } }
        /// ```
        #[needs(KeyedCall)]
        pub keys: Table<Text>,
        /// A condition on the attributes, without which the call is skipped.
        ///
        /// ```yaml
        /// operations:
        ///   delete: { operation: deleteGear, when: { locked: false } }
        /// ```
        #[needs(DeleteCall)]
        pub when: Option<Condition>,
        /// The field that wraps the object in this call alone.
        ///
        /// ```yaml
        /// operations:
        ///   read: { operation: getWrappedGear, envelope: gear }
        /// ```
        pub envelope: Option<&'static str>,
        /// The field that is the list, if the answer has several.
        ///
        /// ```yaml
        /// operations:
        ///   list: { operation: searchGears, items: hits }
        /// ```
        #[needs(ListCall)]
        pub items: Option<Text>,
        /// How this call pages, in place of the provider's `paging`: `link` for the `Link` header, `none` for a single
        /// page whose parameters stay arguments, or a map of names.
        ///
        /// ```yaml
        /// # data-sources/shafts.yaml
        /// operations:
        ///   list:
        ///     operation: listShafts
        ///     paging: { cursor: mark, limit: batch, next: resume, more: truncated }
        /// ```
        #[needs(ListCall)]
        pub paging: Option<CallPaging>,
        /// The field with the new object's key, for a create that doesn't answer with the object. `Location` is the
        /// header of that name.
        ///
        /// ```yaml
        /// operations:
        ///   create: { operation: orderGear, id: gearId }
        /// ```
        #[needs(CreateCall)]
        pub id: Option<Text>,
    }
}

impl Call {
    /// The plain call of an operation that another key mentions.
    pub fn named(name: Text) -> Option<At<Self>> {
        At::read(name.place.holding(name.value.into()))
    }
}
