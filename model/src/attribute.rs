//! An attribute: its schema, where the API keeps it, and how it changes.

use crate::{Call, Catalog, Check, Condition, Literal, Spelling};

/// Stands for all attributes in [`Attribute::send_with`].
pub const EVERY_UPDATE: &str = "*";

record! {
    pub struct Attribute {
        pub name: &'static str,
        pub kind: Type,
        pub mode: Mode,
        pub description: &'static str,
        pub deprecated: Option<&'static str>,
        pub sensitive: bool,
        /// People put secrets in it, so an error that quotes the API hides it, although a plan shows it.
        pub unquoted: bool,
        /// The argument that the API derives it from. It is null while that is configured.
        pub repeats: Option<&'static str>,
        pub checks: &'static [Check],
        pub default: Option<Literal>,
        /// The default is planned and sent instead of being left to the API.
        pub send_default: bool,
        /// The attribute exists only while this holds for the other attributes.
        pub only_when: Condition,
        pub catalog: Option<Catalog>,

        pub source: Source,
        /// Where it goes in the request that creates the object or reads the data source. The
        /// members of an object give places inside their parent's.
        pub create: &'static [Target],
        pub update: &'static [Target],
        /// The hand-written function that writes it.
        pub hook: Option<&'static str>,
        /// It has the companions `NAME_wo` and `NAME_wo_version`.
        pub has_write_only: bool,

        pub on_change: OnChange,
        pub on_removal: OnRemoval,
        pub update_style: UpdateStyle,
        /// The key under which an earlier provider's private state says that a merged map was configured.
        pub configured_flag: Option<&'static str>,
        /// Reads the object, such as a template, whose keys the API itself puts into a merged map when
        /// an update names that object.
        pub refilled_by: Option<Call>,
        /// An update that sends any of these attributes sends this one too. See [`EVERY_UPDATE`].
        pub send_with: &'static [&'static str],
        /// While it is true the object refuses changes, so it is turned off first and turned on last.
        pub lock: bool,
        /// Changing it causes the resource's `disruption`.
        pub disruptive: bool,
        pub grow_only: bool,
        /// The bill grows with it.
        pub costly: bool,
        /// The API reports a new value only once this other attribute has changed.
        pub pending_until: Option<&'static str>,
        pub freshness: Freshness,
        /// It costs a request of its own, and is null when live attributes are off.
        pub live: bool,
        /// It moves by itself, so by default a refresh leaves it as it is.
        pub gauge: bool,

        /// The API may reorder the list.
        pub unordered: bool,
        /// Whitespace at the ends of its strings means nothing, and is not sent.
        pub trimmed: bool,
        /// The API reads its text as JSON if it can, so spacing and the order of keys mean nothing.
        pub may_be_json: bool,
        pub spelling: Spelling,
        pub null_if_empty: bool,
        /// It is read as an object, and written as one of these fields of that object.
        pub refers_by: &'static [&'static str],
        /// The pointer to it in the create's answer, if a read doesn't show it.
        pub shown_once: Option<&'static str>,
        /// The pattern of what the API shows in its place, if that is not a row of stars.
        pub mask: Option<&'static str>,
        /// Keys of the map that the API takes and never returns.
        pub unread_keys: &'static [&'static str],
        /// Keys of the map that stay out of state unless the configuration sets them.
        pub hidden_keys: &'static [&'static str],
        /// The API's number is multiplied by this.
        pub scale: Option<f64>,
    }

    /// A place in a request.
    pub struct Target {
        pub at: &'static str,
        /// Picks between the arms of a union, by the other attributes.
        pub when: Condition,
    }
}

choice! {
    pub enum Type = String {
        String,
        Number,
        Bool,
        List(element: &'static Type),
        Set(element: &'static Type),
        Map(element: &'static Type),
        Object(members: &'static [Attribute]),
        /// Any JSON value, held as a string: a string as it is, anything else encoded.
        Json,
    }

    pub enum Mode = Computed {
        Computed,
        Required,
        Optional,
        OptionalComputed,
        /// Optional, and never stored in a plan or state.
        WriteOnly,
    }

    /// Where the value in state comes from.
    pub enum Source = Configuration {
        /// The API never returns it, so state keeps what was configured.
        Configuration,
        /// The first of these pointers into the object that has a value. `/@NAME` is the answer of the shim `NAME`.
        Api(pointers: &'static [&'static str]),
        /// Text in which `${name}` stands for another attribute.
        Format(template: &'static str),
        /// The value of the first condition that holds for the other attributes.
        Cases(cases: &'static [(Condition, Literal)]),
        /// Nothing reports it, or only a hook does.
        Nowhere,
    }

    pub enum OnChange = InPlace {
        InPlace,
        Replace,
        /// Setting it replaces an object for which this holds.
        ReplaceWhen(prior: Condition),
    }

    /// What deleting the argument from a configuration does.
    pub enum OnRemoval = Forget {
        /// It becomes null, and the API is not told.
        Forget,
        /// The API can't undo it, so the object keeps the value and the plan says so.
        Keep,
        /// This value is sent.
        Reset(value: Literal),
    }

    pub enum UpdateStyle = Whole {
        Whole,
        /// The API replaces the map, so keys that others own are read and sent back.
        Merge,
        /// The API takes a list of edits: the member that identifies an entry, and the field that removes one.
        Edits(key: &'static str, remove: &'static str),
    }

    /// Which updates may change a value that the configuration leaves to the API.
    pub enum Freshness = Volatile {
        /// Any.
        Volatile,
        /// None.
        Stable,
        /// Only updates of these attributes.
        Follows(attributes: &'static [&'static str]),
    }
}

impl Attribute {
    pub fn is_settable(&self) -> bool {
        self.mode != Mode::Computed
    }

    pub fn is_optional(&self) -> bool {
        self.is_settable() && self.mode != Mode::Required
    }

    pub fn is_computed(&self) -> bool {
        matches!(self.mode, Mode::Computed | Mode::OptionalComputed)
    }

    /// Whether a refresh can tell its value.
    pub fn is_read_back(&self) -> bool {
        self.source != Source::Configuration
    }

    /// Whether some request carries it.
    pub fn is_sent(&self) -> bool {
        !self.create.is_empty() || !self.update.is_empty()
    }

    /// The shim that serves it, if one does.
    pub fn shim(&self) -> Option<&'static str> {
        let Source::Api([pointer, ..]) = self.source else { return None };
        pointer.strip_prefix("/@")?.split('/').next()
    }

    pub fn write_only_name(&self) -> String {
        format!("{}_wo", self.name)
    }

    pub fn write_only_version_name(&self) -> String {
        format!("{}_wo_version", self.name)
    }
}

/// How Terraform nests attributes.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Nesting {
    Single,
    List,
    Set,
    Map,
}

impl Type {
    pub fn element(&self) -> Option<&'static Type> {
        match *self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => Some(element),
            _ => None,
        }
    }

    /// The nested attributes of an object, or of a list, set or map of objects.
    pub fn members(&self) -> &'static [Attribute] {
        match *self.element().unwrap_or(self) {
            Self::Object(members) => members,
            _ => &[],
        }
    }

    /// How Terraform nests its [`members`](Self::members), if it has any.
    pub fn nesting(&self) -> Option<Nesting> {
        match (self, self.element().unwrap_or(self)) {
            (Self::List(_), Self::Object(_)) => Some(Nesting::List),
            (Self::Set(_), Self::Object(_)) => Some(Nesting::Set),
            (Self::Map(_), Self::Object(_)) => Some(Nesting::Map),
            (Self::Object(_), _) => Some(Nesting::Single),
            _ => None,
        }
    }

    /// The type in Terraform's JSON notation.
    pub fn notation(&self) -> serde_json::Value {
        use serde_json::json;
        match self {
            Self::String | Self::Json => json!("string"),
            Self::Number => json!("number"),
            Self::Bool => json!("bool"),
            Self::List(element) => json!(["list", element.notation()]),
            Self::Set(element) => json!(["set", element.notation()]),
            Self::Map(element) => json!(["map", element.notation()]),
            Self::Object(members) => {
                let members = members.iter().map(|member| (member.name, member.kind.notation()));
                json!(["object", members.collect::<serde_json::Value>()])
            }
        }
    }
}
