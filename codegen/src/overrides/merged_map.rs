//! A map that the API replaces whole, although others own some of its keys.

use super::call::Call;
use super::value::At;

keys! {
    pub struct Merge {
        /// The key in an earlier provider's private state that says that the map was configured.
        ///
        /// ```yaml
        /// attributes:
        ///   labels: { merge: { configured_flag: labels_configured } }
        /// ```
        pub configured_flag: Option<&'static str>,
        /// A call that reads another object, whose keys the API puts into the map when an update names that object.
        ///
        /// ```yaml
        /// attributes:
        ///   labels:
        ///     merge:
        ///       refilled_by: { operation: getBlueprint, keys: { id: blueprint_id } }
        /// ```
        pub refilled_by: Option<At<Call>>,
    }
}
