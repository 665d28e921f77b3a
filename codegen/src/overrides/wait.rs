//! Waiting for an object to settle after a write.

use tfsmith_model::Check;

use super::condition::Condition;
use super::form::Form;
use super::place::Place;
use super::value::{At, Value};

keys! {
    /// # Waiting
    pub struct Waiting {
        /// After a create or an update, the first entry whose `when` holds polls the object.
        ///
        /// ```yaml
        /// wait:
        ///   - when: { locked: true }
        ///     until: { status: STOPPED }
        ///   - until: { status: RUNNING, startedAt: present }
        ///     fail: { status: FAILED }
        /// timeouts: { create: 10m, update: 10m }
        /// ```
        pub wait: Vec<At<Wait>>,
        /// Statuses with which the API refuses a delete only for a while, so that it is tried again.
        ///
        /// ```yaml
        /// delete_retries: [409]
        /// timeouts: { delete: 5m }
        /// ```
        pub delete_retries: Vec<ErrorStatus>,
        /// Adds the attribute `timeouts`, with these defaults. Required with `wait` and `delete_retries`.
        ///
        /// ```yaml
        /// timeouts: { create: 20m, update: 20m, delete: 90s }
        /// ```
        pub timeouts: Option<Timeouts>,
    }

    pub struct Wait {
        /// A condition on the configuration, without which this entry is passed over.
        pub when: Option<Condition>,
        /// A condition on the API's object that ends the wait.
        pub until: Condition,
        /// A condition on the API's object under which waiting is pointless, and the apply fails.
        pub fail: Option<Condition>,
    }

    pub struct Timeouts {
        /// How long a create may take.
        pub create: Option<Duration>,
        /// How long an update may take.
        pub update: Option<Duration>,
        /// How long a delete may take.
        pub delete: Option<Duration>,
    }

    pub struct ActionTimeouts {
        /// How long the call and its wait may take.
        pub invoke: Option<Duration>,
    }
}

/// A number and a unit, such as `90s`.
#[derive(Clone, Copy)]
pub struct Duration(pub &'static str);

impl Value for Duration {
    fn form() -> Form {
        Form::Text
    }

    fn read(place: Place) -> Option<Self> {
        let text = place.json().as_str().filter(|text| Check::Duration.allows(&(*text).into()));
        if text.is_none() {
            place.error(format!("this must {}", Check::Duration), "write a number and a unit");
        }
        text.map(Self)
    }
}

/// An HTTP status from 400 to 599.
#[derive(Clone, Copy)]
pub struct ErrorStatus(pub u16);

impl Value for ErrorStatus {
    fn form() -> Form {
        Form::Count
    }

    fn read(place: Place) -> Option<Self> {
        let status = u16::read(place)?;
        if !(400..600).contains(&status) {
            place.error("this must be the status of an error", "write a status from 400 to 599");
            return None;
        }
        Some(Self(status))
    }
}
