//! An attribute, and the fields of one object.

mod changes;
mod reading;
mod schema;
mod secrets;
mod source;

pub use self::changes::{Changes, Clear};
pub use self::reading::Reading;
pub use self::schema::Schema;
pub use self::secrets::Secrets;
pub use self::source::{ReadFrom, Source};
use super::history::Origin;
use super::value::{At, Table, Text};

keys! {
    /// # Choosing fields
    ///
    /// These keys stand in a type, and in an attribute for its nested attributes.
    pub struct Fields {
        /// The exceptions for each attribute, by its Terraform name. An entry applies to the field of the same name,
        /// unless it names its source.
        ///
        /// ```yaml
        /// attributes:
        ///   hub:
        ///     attributes:
        ///       bore: { description: The width of the hole in millimetres. }
        /// ```
        #[needs(Members)]
        pub attributes: Table<At<Attribute>>,
        /// Fields that get no attribute, each with the reason. `"*"` ignores all that `attributes` doesn't name.
        ///
        /// ```yaml
        /// ignore:
        ///   links: Follows from the id.
        /// ```
        #[needs(Members)]
        pub ignore: Table<Text>,
        /// Objects whose fields become attributes of their own: `price.hourly` gives `price_hourly`.
        ///
        /// ```yaml
        /// flatten: [price]
        /// ```
        #[needs(Members)]
        pub flatten: Vec<Text>,
    }

    /// # History
    pub struct Attribute {
        /// What the attribute used to be. For several changes, give a list; each entry leads straight to today's form.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { was: { name: tooth_count, before: "1.2" } }
        /// ```
        pub was: Vec<At<Origin>>,
        ..source: Source,
        ..schema: Schema,
        ..secrets: Secrets,
        ..reading: Reading,
        ..changes: Changes,
        ..nested: Fields,
    }
}

impl Attribute {
    /// Whether it says that it has no field in the type's main operations.
    pub fn is_unbound(&self) -> bool {
        let source = &self.source;
        let is_derived = source.format.is_some() || source.cases.is_some();
        self.is_unsent_argument() || is_derived || source.dead || source.shim.is_some()
    }

    /// Whether it can be configured although no field of a request stands for it.
    pub fn is_unsent_argument(&self) -> bool {
        self.source.local || self.changes.hook.is_some() || self.changes.transitions.is_some()
    }
}
