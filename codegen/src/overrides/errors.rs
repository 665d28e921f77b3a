//! How to read the API's errors, and what to advise.

use super::condition::Condition;
use super::value::{At, Prose, Table, Text};
use super::wait::ErrorStatus;

keys! {
    pub struct Errors {
        /// A condition that holds for the API's own error bodies, and not for a proxy's.
        pub own: Option<Condition>,
        /// The dotted path to an error body's explanation.
        pub detail: Option<&'static str>,
        /// The dotted path to an error body's list of faults.
        pub list: Option<&'static str>,
        /// What stands before a field's name in a fault, so that the error points at its argument: `$.` for
        /// `$.size: too large`.
        ///
        /// ```yaml
        /// # provider.yaml
        /// errors: { field_prefix: "$." }
        /// ```
        pub field_prefix: Option<&'static str>,
        /// The statuses which say that an object doesn't exist, if not 404 and 410.
        ///
        /// ```yaml
        /// # provider.yaml
        /// errors: { gone: [404] }
        /// ```
        pub gone: Option<Vec<ErrorStatus>>,
        /// Statuses which say that nothing was done. Even a create is then sent again, until `request_timeout`.
        ///
        /// ```yaml
        /// # provider.yaml
        /// errors: { busy: [423, 503] }
        /// ```
        pub busy: Vec<At<ErrorStatus>>,
        /// Completes the warning that an object of an unclear create "is not in state, and …".
        ///
        /// ```yaml
        /// # provider.yaml
        /// errors: { orphan_risk: may be billing }
        /// ```
        pub orphan_risk: Option<&'static str>,
        /// By name, what to advise after a known kind of error.
        ///
        /// ```yaml
        /// # provider.yaml
        /// errors:
        ///   hints:
        ///     lack_of_stock:
        ///       status: 409
        ///       contains: out of stock
        ///       advice: Try again tomorrow, or choose another metal.
        ///       attributes: [metal]
        /// ```
        pub hints: Table<Hint>,
    }

    pub struct Hint {
        /// The status of the error.
        pub status: u16,
        /// Text that its body holds, such as a phrase of the explanation or an error code.
        pub contains: Option<&'static str>,
        /// What to do about it.
        pub advice: Prose,
        /// The error points at the first of these attributes that is set.
        pub attributes: Vec<Text>,
    }
}
