//! A type's past, as the overrides declare it.

use crate::{Blank, Literal, Type};

/// A major and a minor version of the provider.
pub type Release = (u32, u32);

impl Blank for Release {
    const BLANK: Self = (0, 0);
}

record! {
    pub struct History {
        /// How often the shape of its state has changed since the first release.
        pub revisions: u32,
        /// Former type names that are still served, each with its deprecation message.
        pub aliases: &'static [(&'static str, &'static str)],
        /// The attributes by which to find an object whose stored key is null, the most telling first.
        pub find_by: &'static [&'static str],

        /// Set if the type comes from the provider that this one replaces.
        pub predecessor: Option<Predecessor>,
        /// Attributes that the predecessor's state lacks, for a type in which nothing else gives it away.
        pub lacked: &'static [&'static str],
        /// Dotted paths of the predecessor's attributes that came through unchanged.
        pub kept: &'static [&'static str],
        /// The release that began each revision, oldest first.
        pub revised_in: &'static [Release],
        /// Former type names, each with the release that gave it up.
        pub names: &'static [(&'static str, Release)],
        /// Oldest first.
        pub origins: &'static [Origin],
        pub removals: &'static [Removal],
        /// On the provider: the types that have no successor.
        pub removed_types: &'static [RemovedType],
    }

    /// The releases before this provider's first, whose state is at schema version 0.
    pub struct Predecessor {
        /// What people call them, such as `1.x`.
        pub name: &'static str,
        pub before: Release,
    }

    /// How one of today's attributes follows from those of an earlier release.
    pub struct Origin {
        /// Today's dotted path to the object that holds the attribute and held its sources. Empty at the top.
        pub parent: &'static str,
        pub attribute: &'static str,
        /// The release that made the change.
        pub before: Release,
        /// Lists are joined, and of other values the first that is set counts. If they fill the members
        /// of an object, the object exists only when the member named first is set.
        pub sources: &'static [Former],
        /// What becomes of the list that the sources make up.
        pub regrouping: Option<Regrouping>,
        /// It stays unset while one of these of today's attributes is set, or has the given value.
        pub unless: &'static [(&'static str, Option<Literal>)],
        /// What leaving it out used to mean.
        pub implied: Option<Literal>,
        /// It meant nothing while one of these of today's attributes is set.
        pub implied_unless: &'static [&'static str],
        pub note: &'static str,
    }

    /// An attribute of an earlier release.
    pub struct Former {
        pub name: &'static str,
        pub shape: Shape,
        /// The dotted path to the member that it fills, if it fills only one.
        pub member: &'static str,
        pub conversion: Conversion,
        /// For a member: what leaving it out used to mean.
        pub implied: Option<Literal>,
        /// What it read as when it was unset.
        pub read_as: Literal,
        /// It was never read back, so it held what was configured, and null if nothing was.
        pub never_read: bool,
    }

    pub struct Removal {
        pub parent: &'static str,
        pub name: &'static str,
        pub before: Release,
        pub loss: Loss,
        /// Why it went, and what to do instead.
        pub advice: &'static str,
        /// Values, besides blank ones, that ask for nothing but what happens anyway.
        pub harmless: &'static [Literal],
        /// No value ever had an effect.
        pub inert: bool,
    }

    pub struct RemovedType {
        pub name: &'static str,
        pub is_data: bool,
        pub before: Release,
        pub advice: &'static str,
    }

    /// A data source that lists things and the group that each belongs to.
    pub struct Grouping {
        pub source: &'static str,
        /// The attribute that holds the list, whose members `key` and `group` are.
        pub list: &'static str,
        pub key: &'static str,
        pub group: &'static str,
    }
}

choice! {
    /// As much of a type as conversions need.
    pub enum Shape = Text {
        Text,
        Number,
        Bool,
        List,
        Map,
    }

    /// With every conversion but `Same`, a blank value (`""`, `0`, `[]` or `{}`) means unset.
    pub enum Conversion = Same {
        Same,
        BlankIsUnset,
        /// A single string becomes a list of one.
        One,
        /// A string becomes the list of what stands between these separators.
        Split(separator: &'static str),
        /// A list of `KEY=VALUE` strings becomes a map.
        KeyValues,
        /// A bool becomes one of two words.
        Switch(on: &'static str, off: &'static str),
        /// These words change, and others stay.
        Words(changes: &'static [(&'static str, Literal)]),
        /// The unit has become this many times larger.
        Divide(divisor: u32),
        /// A container's argument list becomes one string, along with the former attribute for its entrypoint.
        Command(entrypoint: Option<&'static str>),
        /// A container's entrypoint alone becomes such a string.
        Entrypoint,
    }

    /// A look-up of keys in a catalog.
    pub enum Regrouping {
        /// The groups that hold the keys.
        Groups(catalog: Grouping),
        /// The other keys in those groups.
        Others(catalog: Grouping),
    }

    /// What a removal takes away.
    pub enum Loss = Attribute {
        Attribute,
        /// It can still be read.
        Argument,
        /// It is still there, but always null.
        Value,
        /// The values that the schema's rules now refuse.
        RefusedValues,
    }
}

impl History {
    /// The schema version. It starts at 1, since Terraform strips the attributes of a version 0 state
    /// before a provider that is also at version 0 can see them.
    pub fn version(&self) -> u32 {
        self.revisions + 1
    }

    /// What applies to something written before the release `since`: for each attribute, the first
    /// origin from then on, since every origin leads straight to today.
    pub fn origins_since(&self, since: Release) -> impl Iterator<Item = &'static Origin> + use<> {
        let origins = self.origins;
        let later = move || origins.iter().filter(move |origin| origin.before >= since);
        later().filter(move |origin| {
            !later().any(|other| {
                (other.parent, other.attribute) == (origin.parent, origin.attribute)
                    && other.before < origin.before
            })
        })
    }

    pub fn removal(&self, parent: &str, name: &str) -> Option<&'static Removal> {
        self.removals.iter().find(|removal| removal.parent == parent && removal.name == name)
    }

    /// Every release that changed something, in no order.
    pub fn releases(&self) -> impl Iterator<Item = Release> + use<> {
        (self.origins.iter().map(|origin| origin.before))
            .chain(self.removals.iter().map(|removal| removal.before))
            .chain(self.names.iter().map(|(_, before)| *before))
            .chain(self.removed_types.iter().map(|removed| removed.before))
            .chain(self.predecessor.map(|predecessor| predecessor.before))
    }
}

impl Origin {
    /// The names of the former attributes that it reads.
    pub fn reads(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.sources.iter().flat_map(|former| {
            let second =
                if let Conversion::Command(entrypoint) = former.conversion { entrypoint } else { None };
            std::iter::once(former.name).chain(second)
        })
    }

    /// Whether the value of this source becomes the attribute's value as it is.
    pub fn keeps_value_of(&self, former: &Former) -> bool {
        let is_unconverted = matches!(former.conversion, Conversion::Same | Conversion::BlankIsUnset);
        is_unconverted && former.member.is_empty() && self.regrouping.is_none()
    }

    /// The former name, if nothing else changed.
    pub fn renames(&self) -> Option<&'static str> {
        let [only] = self.sources else { return None };
        self.keeps_value_of(only).then_some(only.name)
    }
}

impl Shape {
    pub fn of(kind: &Type) -> Self {
        match kind {
            Type::String | Type::Json => Self::Text,
            Type::Number => Self::Number,
            Type::Bool => Self::Bool,
            Type::List(_) | Type::Set(_) => Self::List,
            Type::Map(_) | Type::Object(_) => Self::Map,
        }
    }
}
