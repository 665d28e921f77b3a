//! How an attribute is read back, and when its value can change.

use crate::overrides::value::{At, Text};

keys! {
    /// # Reading a value back
    pub struct Reading {
        /// The API may reorder the list, which is no change.
        ///
        /// ```yaml
        /// attributes:
        ///   tags: { unordered: true }
        /// ```
        #[needs(List)]
        pub unordered: bool,
        /// Whitespace at the ends of its strings means nothing, and is not sent.
        ///
        /// ```yaml
        /// attributes:
        ///   name: { trimmed: true }
        /// ```
        #[needs(Strings)]
        pub trimmed: bool,
        /// Capitals make no difference. On a key, that holds for finding the object too.
        ///
        /// ```yaml
        /// attributes:
        ///   metal: { ignore_case: true }
        /// ```
        #[needs(Strings)]
        pub ignore_case: bool,
        /// Text that the API may add or drop at the start.
        ///
        /// ```yaml
        /// attributes:
        ///   note: { optional_prefix: "#" }
        /// ```
        #[needs(Strings)]
        pub optional_prefix: Option<&'static str>,
        /// Text that the API may add or drop at the end.
        ///
        /// ```yaml
        /// attributes:
        ///   name: { optional_suffix: "." }
        /// ```
        #[needs(Strings)]
        pub optional_suffix: Option<&'static str>,
        /// The API reads the string as JSON if it can, so spacing and the order of keys are no change.
        ///
        /// ```yaml
        /// attributes:
        ///   script: { may_be_json: true }
        /// ```
        pub may_be_json: bool,
        /// An empty value means none: it reads as null, skips the checks, and a create leaves it out.
        ///
        /// ```yaml
        /// attributes:
        ///   note: { null_if_empty: true }
        /// ```
        pub null_if_empty: bool,
        /// A factor for a computed number.
        ///
        /// ```yaml
        /// attributes:
        ///   uptime_ms: { api: uptimeSeconds, scale: 1000 }
        /// ```
        #[needs(Number)]
        pub scale: Option<At<f64>>,
        /// No update changes it, so it stays known in a plan, and a shim reads it once.
        ///
        /// ```yaml
        /// attributes:
        ///   created_at: { stable: true }
        /// ```
        #[needs(TopLevel, Resource)]
        pub stable: bool,
        /// Only updates of these attributes change it, so it stays known in other plans.
        ///
        /// ```yaml
        /// attributes:
        ///   price: { follows: [metal, size] }
        /// ```
        #[needs(Resource)]
        pub follows: Option<Vec<Text>>,
        /// It costs a request for each object, so the setting `live_attributes = false` leaves it null.
        ///
        /// ```yaml
        /// attributes:
        ///   uptime_seconds: { live: true }
        /// ```
        #[needs(Resource)]
        pub live: bool,
        /// It moves by itself. So that an untouched object shows no drift, state has it as of the last write, unless
        /// the setting `live_attributes` is given.
        ///
        /// ```yaml
        /// attributes:
        ///   uptime_seconds: { gauge: true }
        /// ```
        #[needs(Resource)]
        pub gauge: bool,
        /// The API shows a new value only once this other attribute has changed.
        ///
        /// ```yaml
        /// attributes:
        ///   script: { pending_until: started_at }
        /// ```
        #[needs(TopLevel, Resource, Sent)]
        pub pending_until: Option<Text>,
    }
}
