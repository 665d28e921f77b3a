//! Where an attribute's value comes from.

use crate::overrides::condition::Condition;
use crate::overrides::form::Form;
use crate::overrides::place::Place;
use crate::overrides::value::{At, Table, Text, Value};

keys! {
    /// # Where a value comes from
    pub struct Source {
        /// The dotted path to its field, which renames the field. The other fields of that object are then
        /// flattened. `mounts.*.shaftId` makes a list of one field. Of several paths, a read takes the first with a
        /// value, and a request the one in the arm that the discriminator picks.
        ///
        /// ```yaml
        /// attributes:
        ///   bore: { api: hub.bore }
        /// ```
        pub api: Option<Vec<Text>>,
        /// The path in the answer, where it differs from `api`, or `false` if the value can't be read back.
        ///
        /// ```yaml
        /// attributes:
        ///   blueprint_id: { api: blueprintId, read: origin }
        /// ```
        pub read: Option<At<ReadFrom>>,
        /// Makes one object of the fields whose names end with this.
        ///
        /// ```yaml
        /// attributes:
        ///   times: { gather: At }
        /// ```
        pub gather: Option<Text>,
        /// `OPERATION.FIELD` of a second read. An answer in plain text or Markdown has the one field `text`. If the
        /// read fails, the attribute keeps its stored value, with a warning; for GraphQL, only if it is configured.
        ///
        /// ```yaml
        /// attributes:
        ///   wear: { shim: getGearWear.percent }
        /// ```
        #[needs(TopLevel)]
        pub shim: Option<Text>,
        /// Text in which `${name}` stands for another attribute.
        ///
        /// ```yaml
        /// attributes:
        ///   url: { type: string, format: "https://example.com/gears/${id}" }
        /// ```
        pub format: Option<Text>,
        /// By value, the condition on the other attributes under which it has that value.
        ///
        /// ```yaml
        /// attributes:
        ///   fit:
        ///     type: string
        ///     cases: { MOUNTED: { mounts: present }, LOOSE: { mounts: absent } }
        /// ```
        pub cases: Option<At<Table<Condition>>>,
        /// Makes an argument that is stored and never sent.
        ///
        /// ```yaml
        /// attributes:
        ///   triggers: { type: map(string), local: true }
        /// ```
        #[needs(NoField)]
        pub local: bool,
        /// Makes an attribute that nothing but a hook fills.
        ///
        /// ```yaml
        /// attributes:
        ///   colour: { type: string, dead: true, deprecated: No API reports it any more. }
        /// ```
        #[needs(NoField)]
        pub dead: bool,
    }
}

pub enum ReadFrom {
    Nowhere,
    Paths(Vec<Text>),
}

impl Value for ReadFrom {
    fn form() -> Form {
        Form::Either(vec![Form::Bool, Vec::<Text>::form()])
    }

    fn read(place: Place) -> Option<Self> {
        if *place.json() == false { Some(Self::Nowhere) } else { Vec::read(place).map(Self::Paths) }
    }
}
