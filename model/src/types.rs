//! Resources, actions and data sources.

use crate::{Attribute, Call, Condition, History, Literal, Rule};

/// The nested attribute whose members `create`, `update` and `delete` bound a resource's waits.
pub const TIMEOUTS: &str = "timeouts";
/// The argument under which no plan may destroy or replace an object.
pub const DELETION_PROTECTION: &str = "deletion_protection";

record! {
    /// What every kind of type has.
    pub struct Schema {
        /// The full type name, with the provider's prefix.
        pub name: &'static str,
        pub description: &'static str,
        pub deprecated: Option<&'static str>,
        /// Sorted by name.
        pub attributes: &'static [Attribute],
        pub rules: &'static [Rule],
        pub history: History,
    }

    /// A managed resource. One that can't be read is imperative: it only makes its call. An action is
    /// an imperative resource without state.
    pub struct Resource {
        pub schema: Schema,
        /// The attributes that identify the object. Empty if it can't be imported.
        pub keys: &'static [&'static str],
        /// Whether the names leave open that the last of them is what the read's path takes.
        pub has_doubtful_key: bool,
        /// The attribute that people know the object by.
        pub label: Option<&'static str>,

        pub create: Call,
        pub read: Option<Call>,
        pub update: Option<Call>,
        /// Calls that each change some attributes in place of `update`, in the order in which they are made.
        pub further_updates: &'static [FurtherUpdate],
        /// Fields without an attribute that `update` sends back: where the object has each, and where it goes.
        pub echoed: &'static [(&'static str, &'static str)],
        pub delete: Option<Call>,
        /// Whether a delete is over only once the object is gone, even if it doesn't answer with 202.
        pub awaits_delete: bool,
        /// Also reads the object, when there is no `read`.
        pub list: Option<Call>,
        /// Whether `list` starts with the newest object, so that a create needn't read all of it.
        pub lists_newest_first: bool,
        /// The attribute whose change makes a refresh take the gauges anew.
        pub gauges_renewed_by: Option<&'static str>,
        /// Pointers to what `list` leaves out of each object.
        pub list_omits: &'static [&'static str],
        /// The arguments of a `list` block, sorted by name, and what each does.
        pub list_arguments: &'static [Attribute],
        pub filters: &'static [Filter],
        /// What an imperative resource polls while it waits.
        pub watch: Option<Call>,
        /// The reads above the object in its path, the nearest first, which confirm a 404 where no list does.
        pub parents: &'static [Call],
        pub shims: &'static [Shim],

        /// Holds for an object that the API still returns although it is gone.
        pub gone_when: Option<Condition>,
        pub outcome: Option<Outcome>,
        pub successor: Option<Successor>,
        /// The first whose `when` holds applies after a create or an update.
        pub waits: &'static [Wait],
        /// Statuses with which the API refuses a delete only for a while.
        pub delete_retries: &'static [u16],
        pub run_state: Option<RunState>,
        pub fallback: Option<Fallback>,
        pub keep_trying: Option<KeepTrying>,
        /// It has the argument [`DELETION_PROTECTION`].
        pub is_protectable: bool,
        /// What replacing an object loses, and the objects for which that holds.
        pub data_loss: Option<(Condition, &'static str)>,
        /// What changing a disruptive attribute does.
        pub disruption: Option<&'static str>,
    }

    pub struct FurtherUpdate {
        pub call: Call,
        pub attributes: &'static [&'static str],
    }

    /// A second read that fills some attributes. If it fails they keep their stored values.
    pub struct Shim {
        pub name: &'static str,
        pub call: Call,
    }

    /// What an object turns into when it ends as it should, as an invitation does into a member.
    pub struct Successor {
        pub list: Call,
        /// The pointer to the field of a listed object that repeats the attribute `label`.
        pub at: &'static str,
        pub label: &'static str,
    }

    /// What the answer to an action's call says about how it went.
    pub struct Outcome {
        /// Pointers to the fields that the user is shown.
        pub shown: &'static [&'static str],
        /// The first condition that holds for the answer fails the action, with its message.
        pub failures: &'static [(Condition, &'static str)],
    }

    pub struct Wait {
        /// Tested on the attributes.
        pub when: Condition,
        /// Tested on the API's object, like `fail`.
        pub until: Condition,
        pub fail: Option<Condition>,
    }

    /// An attribute that is reached through calls such as start and stop.
    pub struct RunState {
        pub attribute: &'static str,
        /// The pointer to the object's status.
        pub status: &'static str,
        pub transitions: &'static [Transition],
    }

    pub struct Transition {
        pub to: Literal,
        /// The statuses in which the call is needed. Any other is, or is becoming, the wanted one.
        pub from: &'static [Literal],
        pub call: Call,
        /// What the call loses.
        pub data_loss: Option<&'static str>,
    }

    /// Other values to try for an attribute when a create is refused in one particular way.
    pub struct Fallback {
        pub attribute: &'static str,
        /// The attribute that lists the other values.
        pub alternatives: &'static str,
        /// The attribute that reports the value in use.
        pub outcome: &'static str,
        /// The name of the [`Hint`](crate::Hint) that recognises the refusal.
        pub on: &'static str,
    }

    /// Sending a refused create or start again until its timeout.
    pub struct KeepTrying {
        /// The attribute with which a configuration asks for it.
        pub argument: &'static str,
        /// The names of the [hints](crate::Hint) that recognise a refusal which may pass.
        pub on: &'static [&'static str],
    }

    pub struct DataSource {
        pub schema: Schema,
        pub read: Call,
        pub lookup: Option<Lookup>,
        pub filters: &'static [Filter],
        pub shims: &'static [Shim],
        pub gone_when: Option<Condition>,
        pub stream: Option<Stream>,
        pub window: Option<Window>,
        /// The hand-written function that amends what was read.
        pub hook: Option<&'static str>,
    }

    /// Finds the attribute `key` from the attribute `by`, through a list.
    pub struct Lookup {
        pub list: Call,
        pub by: &'static str,
        pub key: &'static str,
    }

    /// An argument that keeps only the listed objects that match it.
    pub struct Filter {
        pub argument: &'static str,
        /// The pointer to the field in the API's object.
        pub at: &'static str,
        /// For a field that is a list of pairs, the pointers to the key and the value in each.
        pub pair: Option<(&'static str, &'static str)>,
    }

    /// A bounded read of server-sent events, which gives the document `{ events, lastId }`.
    pub struct Stream {
        /// The field of an event that holds data that is not a JSON object.
        pub text: &'static str,
        /// The attribute that says how many events to expect.
        pub limit: &'static str,
        /// The limit does not apply when this holds.
        pub unlimited_when: Condition,
        /// The attribute with the seconds of silence that end the read.
        pub idle: &'static str,
        /// The attribute with the seconds after which the read ends.
        pub deadline: &'static str,
    }

    /// Two query parameters that the API takes only as a pair, so a missing one is worked out.
    pub struct Window {
        pub start: &'static str,
        pub end: &'static str,
        pub days: u32,
    }
}

impl Schema {
    pub fn attribute(&self, name: &str) -> Option<&'static Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}

impl Resource {
    pub fn is_imperative(&self) -> bool {
        self.read.is_none() && self.list.is_none()
    }

    /// Whether the account has exactly one, which always exists.
    pub fn is_singleton(&self) -> bool {
        self.read.is_some_and(|read| read.keys.is_empty())
    }

    /// Whether `terraform query` can list it.
    pub fn is_listable(&self) -> bool {
        self.list.is_some_and(|list| list.keys.is_empty())
    }

    /// Every call that changes the object in place.
    pub fn updates(&self) -> impl Iterator<Item = &Call> {
        self.update.iter().chain(self.further_updates.iter().map(|further| &further.call))
    }

    /// The call that changes this attribute.
    pub fn update_for(&self, attribute: &Attribute) -> Option<&Call> {
        let further = self.further_updates.iter().find(|it| it.attributes.contains(&attribute.name));
        further.map(|further| &further.call).or(self.update.as_ref())
    }

    /// The schema of a `list` block.
    pub fn list_schema(&self) -> Schema {
        Schema { attributes: self.list_arguments, rules: &[], ..self.schema }
    }

    pub fn key_attributes(&self) -> impl Iterator<Item = &'static Attribute> {
        self.keys.iter().filter_map(|key| self.schema.attribute(key))
    }
}
