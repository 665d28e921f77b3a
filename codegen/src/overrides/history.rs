//! `was` and `removed`: what the provider, its types and their attributes used to be.

use tfsmith_model::{Conversion, Literal, Loss};

use super::form::Form;
use super::keys::Keys;
use super::place::Place;
use super::value::{At, Prose, Table, Text, Value, Words};

keys! {
    /// # History
    ///
    /// A `was` or `removed` key yields the state upgrade, the rewrite by `migrate`, and a row of the migration guide
    /// and of the tables in `generated/migration/`. `before` is the first release with the change, and defaults to the
    /// provider's. Each later one raises the resource's schema version.
    pub struct ProviderPast {
        /// The releases that this provider replaces, whose state is at schema version 0.
        ///
        /// ```yaml
        /// # provider.yaml
        /// was: { name: 0.x, before: "1.0", kept: [api_key] }
        /// ```
        pub was: Option<Predecessor>,
        /// Settings that are gone, as in a type's `removed`, and types that have no successor.
        ///
        /// ```yaml
        /// # provider.yaml
        /// removed:
        ///   region: { advice: There is only one now., before: "1.2" }
        ///   resources:
        ///     belt: { advice: Use a gear., before: "1.2" }
        ///   data_sources:
        ///     belts: { advice: List the gears., before: "1.2" }
        /// ```
        pub removed: Option<RemovedFromProvider>,
    }

    pub struct Predecessor {
        /// What people call those releases.
        pub name: &'static str,
        /// This provider's first release.
        pub before: Release,
        /// Their settings that are unchanged.
        pub kept: Vec<Text>,
    }

    pub struct RemovedTypes {
        /// By name, the advice for each resource that is gone, or a map with these keys.
        pub resources: Table<At<RemovedType>>,
        /// By name, the advice for each data source that is gone.
        pub data_sources: Table<At<RemovedType>>,
    }

    #[short(advice)]
    pub struct RemovedType {
        /// Why it went, and what to do instead.
        pub advice: Prose,
        /// The first release without it.
        pub before: Option<Release>,
    }

    /// # History
    pub struct ResourcePast {
        /// What the resource used to be. A name alone stands for `{ name: NAME }`.
        ///
        /// ```yaml
        /// was: { name: cog, before: "1.2", kept: [id, name] }
        /// ```
        pub was: Vec<At<FormerResource>>,
        ..removals: Removals,
    }

    /// # History
    pub struct DataSourcePast {
        /// What the data source used to be, with `name`, `before` and `kept` as for a resource.
        ///
        /// ```yaml
        /// # data-sources/gears.yaml
        /// operations: { list: listGears }
        /// was: { name: cogs, list: cogs, before: "1.2", kept: [gears.id] }
        /// ```
        pub was: Vec<At<FormerDataSource>>,
        ..removals: Removals,
    }

    /// # History
    pub struct Removals {
        /// By the path of each former attribute of a type, the advice, or a map with these keys.
        ///
        /// ```yaml
        /// removed:
        ///   colour: { advice: Paint it yourself., before: "1.2" }
        /// ```
        pub removed: Table<At<Removal>>,
    }

    pub struct FormerType {
        /// Its former name. A resource is still served under it, as a deprecated alias.
        pub name: Option<&'static str>,
        /// The first release with today's name.
        pub before: Option<Release>,
        /// The replaced provider's attributes that are unchanged. The tables list the rest as added, and so all of a
        /// type with no `was`.
        pub kept: Vec<Text>,
    }

    #[short(name)]
    pub struct FormerResource {
        /// The attributes by which to find an object whose stored id is null, the most telling first.
        ///
        /// ```yaml
        /// was: { find_by: [name, created_at] }
        /// ```
        pub find_by: Vec<Text>,
        /// Attributes that the replaced provider's state lacks, if no former attribute gives that state away.
        ///
        /// ```yaml
        /// was: { lacked: [serial] }
        ///
        /// # provider.yaml
        /// was: { name: 0.x, before: "1.0" }
        /// ```
        pub lacked: Vec<Text>,
        ..former: FormerType,
    }

    #[short(name)]
    pub struct FormerDataSource {
        /// The former name of its list.
        pub list: Option<At<Former>>,
        ..former: FormerType,
    }

    #[short(advice)]
    pub struct Removal {
        /// Why it went, and what to do instead.
        pub advice: Prose,
        /// The first release without it.
        pub before: Option<Release>,
        /// For an attribute that still exists, what it has lost: `argument` (it is now read-only), `value` (it is now
        /// always null), or `refused_values` (those that its checks and rules now refuse; when they tighten again,
        /// raise `before`).
        ///
        /// ```yaml
        /// removed:
        ///   serial: { only: argument, advice: The API assigns it., before: "1.2" }
        /// ```
        pub only: Option<Loss>,
        /// Values that `migrate` drops without asking, besides blank ones.
        ///
        /// ```yaml
        /// removed:
        ///   oiled: { harmless: [true], advice: Every gear is oiled now., before: "1.2" }
        /// ```
        pub harmless: Vec<Literal>,
        /// No value ever had an effect, so `migrate` drops any.
        ///
        /// ```yaml
        /// removed:
        ///   priority: { inert: true, advice: It was never sent., before: "1.2" }
        /// ```
        pub inert: bool,
    }

    #[short(name)]
    pub struct Origin {
        /// The first release with today's form.
        pub before: Option<Release>,
        /// Several former attributes, each with the keys `name`, `convert`, `as`, `implied`, `read_as` and
        /// `never_read`. Lists are joined; of other values the first that is set counts.
        ///
        /// ```yaml
        /// attributes:
        ///   tags: { was: { from: [keywords, { name: keyword, convert: one }], before: "1.2" } }
        /// ```
        pub from: Option<Vec<At<Former>>>,
        /// Attributes of today, or `{ attribute: value }`, beside which it stays unset.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { was: { unless: blueprint_id, before: "1.2" } }
        /// ```
        pub unless: Vec<Unless>,
        /// Attributes of today beside which `implied` does not apply.
        ///
        /// ```yaml
        /// attributes:
        ///   teeth: { was: { implied: 12, implied_unless: blueprint_id, before: "1.2" } }
        /// ```
        pub implied_unless: Vec<Text>,
        /// Looks the former list up in a data source, and gives the groups that hold its keys.
        ///
        /// ```yaml
        /// attributes:
        ///   tags:
        ///     was:
        ///       name: metals
        ///       groups: { data_source: metals, list: metals, key: id, group: family }
        ///       before: "1.2"
        ///
        /// # data-sources/metals.yaml
        /// operations: { list: listMetals }
        /// ```
        pub groups: Option<Grouping>,
        /// Is written like `groups`, but gives the other keys in those groups.
        ///
        /// ```yaml
        /// attributes:
        ///   tags:
        ///     was:
        ///       name: metals
        ///       others: { data_source: metals, list: metals, key: id, group: family }
        ///       before: "1.2"
        ///
        /// # data-sources/metals.yaml
        /// operations: { list: listMetals }
        /// ```
        pub others: Option<At<Grouping>>,
        /// A sentence for the guide.
        ///
        /// ```yaml
        /// attributes:
        ///   size: { was: { name: width, note: It was always the diameter., before: "1.2" } }
        /// ```
        pub note: Option<Prose>,
        ..former: Former,
    }

    #[short(name)]
    pub struct Former {
        /// Its former name, within the same object. The default is today's.
        pub name: Option<&'static str>,
        /// How the value is converted: a map with one of the keys below, or one of the words `blank_is_unset` (no
        /// other change), `one` (a string to a list of one), `key_values` (a list of `KEY=VALUE` to a map), and
        /// `command` or `entrypoint` (a list of a container's arguments to one string, for an API that takes plain
        /// words or `{"cmd": [...], "entrypoint": [...]}` there). With every conversion but
        /// `divide`, `""`, `0`, `[]` and `{}` mean unset.
        ///
        /// ```yaml
        /// attributes:
        ///   labels: { was: { convert: key_values, before: "1.2" } }
        /// ```
        pub convert: Option<Conversion>,
        /// The member that the value fills. The object exists only if the first member is set, or is left out and
        /// `implied` while another is set.
        ///
        /// ```yaml
        /// attributes:
        ///   hub: { was: { name: hole, as: bore, before: "1.2" } }
        /// ```
        pub r#as: Option<Text>,
        /// What leaving it out meant, for an argument or a member that is now required or has another default.
        ///
        /// ```yaml
        /// attributes:
        ///   name: { was: { implied: unnamed, before: "1.2" } }
        /// ```
        pub implied: Option<Literal>,
        /// What it read as when unset, for references. The default is null.
        ///
        /// ```yaml
        /// attributes:
        ///   size: { was: { name: width, read_as: 0, before: "1.2" } }
        /// ```
        pub read_as: Option<Literal>,
        /// It was never read back, so state held only what was configured. `migrate` points out a reference that
        /// was null and now has the object's value, and the stored keys of a merged map count as configured.
        ///
        /// ```yaml
        /// attributes:
        ///   size: { was: { name: width, never_read: true, before: "1.2" } }
        /// ```
        pub never_read: bool,
    }

    pub struct Grouping {
        /// The data source, without the provider's prefix.
        pub data_source: &'static str,
        /// Its list attribute.
        pub list: &'static str,
        /// The member that identifies an item.
        pub key: &'static str,
        /// The member that names an item's group.
        pub group: &'static str,
    }
}

impl Words for Loss {
    const NOUN: &str = "kind of removal";
    const WORDS: &[(&str, Self)] =
        &[("argument", Self::Argument), ("value", Self::Value), ("refused_values", Self::RefusedValues)];
}

/// A major and a minor version, in quotes since YAML reads 1.10 as 1.1.
#[derive(Clone, Copy)]
pub struct Release(pub tfsmith_model::Release);

impl Value for Release {
    fn form() -> Form {
        Form::Text
    }

    fn read(place: Place) -> Option<Self> {
        let parts = place.json().as_str().and_then(|text| text.split_once('.'));
        let release = parts.and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
        if release.is_none() {
            let help = "write a major and a minor version in quotes, such as \"2.10\"";
            place.error("this is not a release", help);
        }
        // With none, the declaration would also be blamed for not saying when.
        Some(Self(release.unwrap_or_default()))
    }
}

/// Attributes, each with the value that it must have, if being set is not enough.
pub struct Unless(pub Vec<(Text, Option<Literal>)>);

impl Value for Unless {
    fn form() -> Form {
        Form::Either(vec![Form::Text, Table::<Literal>::form()])
    }

    fn read(place: Place) -> Option<Self> {
        if !place.json().is_object() {
            return Some(Self(vec![(Text::read(place)?, None)]));
        }
        let entry = |(name, at): (_, At<Literal>)| (At::new(name, at.place), Some(at.value));
        Some(Self(Table::read(place)?.into_iter().map(entry).collect()))
    }
}

/// One map holds both: the keys `resources` and `data_sources`, and beside them the settings.
pub struct RemovedFromProvider {
    pub types: RemovedTypes,
    pub settings: Table<At<Removal>>,
}

impl Value for RemovedFromProvider {
    fn form() -> Form {
        Form::KeysAndTable(RemovedTypes::group(), Box::new(Removal::form()))
    }

    fn read(place: Place) -> Option<Self> {
        let settings = Table::read(place.without(&["resources", "data_sources"]))?;
        Some(Self { types: RemovedTypes::read_keys(place)?, settings })
    }
}
