//! The account's objects, indexed so that no request scans more than it returns.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use crate::api::boot::Boot;
use crate::api::logs::Line;
use crate::json::{id, items, text};
use crate::problem::Problem;

/// A kind of stored object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Pod,
    Cluster,
    Endpoint,
    Worker,
    Release,
    Build,
    Template,
    NetworkVolume,
    GlobalVolume,
    Registry,
    Delegation,
    Secret,
    CostCenter,
    /// A resource's place in a cost center. Its id is the resource's.
    Attachment,
    Machine,
    Tag,
    /// A tag's place on a resource. Its id is `TAG:RESOURCE`.
    Tagging,
    /// A user in the organization.
    Member,
    Invite,
    Role,
    Group,
}

impl Kind {
    pub(crate) fn not_found(self) -> Problem {
        let noun = match self {
            Self::NetworkVolume => "network volume".into(),
            Self::GlobalVolume => "global volume".into(),
            Self::CostCenter => "cost center".into(),
            one_word => format!("{one_word:?}").to_lowercase(),
        };
        Problem::new(404, format!("{noun} not found"))
    }
}

/// One object. A handler edits a clone and stores it last, so that a refused request changes nothing.
#[derive(Clone)]
pub struct Object {
    pub kind: Kind,
    /// Orders objects by age, and seeds their made-up details.
    pub serial: u64,
    /// The id of the cluster, endpoint or cost center that it belongs to.
    pub parent: Option<String>,
    /// What a read returns, apart from what depends on the time or on other objects.
    pub shown: Value,
    /// What no REST read returns.
    pub hidden: Value,
    /// A delete is refused before this time.
    pub locked_until: Timestamp,
    pub boot: Option<Boot>,
}

/// A way to find objects other than by id.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    All,
    Named(String),
    ChildOf(String),
    /// Those that refer to this volume, registry credential, template or tagged resource.
    Using(String),
    /// Pods that hold GPUs of this type.
    Holding(String),
}

impl Object {
    pub fn id(&self) -> &str {
        id(&self.shown)
    }

    fn keys(&self) -> Vec<Key> {
        let shown = &self.shown;
        let mounts = ["network", "global"].into_iter().flat_map(|kind| items(&shown["mounts"][kind]));
        let used = mounts.map(|mount| &mount["volumeId"]).chain([
            &shown["registry"],
            &shown["template"],
            &shown["resourceId"],
        ]);
        let mut keys = vec![Key::All, Key::Named(text(&shown["name"]).to_lowercase())];
        keys.extend(self.parent.clone().map(Key::ChildOf));
        keys.extend(used.filter_map(Value::as_str).map(|id| Key::Using(id.into())));
        if self.boot.is_some_and(Boot::holds_gpus) {
            keys.push(Key::Holding(id(&shown["gpu"]).into()));
        }
        keys
    }
}

#[derive(Default)]
pub struct Store {
    /// The id of the account.
    pub owner: String,
    objects: BTreeMap<u64, Object>,
    serials: HashMap<Kind, HashMap<String, u64>>,
    index: HashMap<(Kind, Key), BTreeSet<u64>>,
    last_serial: u64,
    pub ssh_keys: Vec<Value>,
    pub audit_log: Vec<Value>,
    /// The number of GPUs of each type whose stock is limited.
    pub stock: HashMap<String, u32>,
    /// The logs that differ from the stock lines, by Pod or worker.
    pub logs: HashMap<String, Vec<Line>>,
    /// For each new object that reads as missing, its kind and how many more reads will.
    pub unseen: HashMap<String, (Kind, u32)>,
}

impl Store {
    /// The empty store of the account that is opened after so many others. No two accounts make the same id.
    pub fn new(owner: &str, others: usize) -> Self {
        Self { owner: owner.into(), last_serial: others as u64 * 100_000_000, ..Self::default() }
    }

    pub fn email(&self) -> String {
        format!("{}@example.com", self.owner.trim_start_matches("user_"))
    }

    /// The oldest object with this id, of whatever kind.
    pub fn any(&self, id: &str) -> Option<&Object> {
        self.objects.get(self.serials.values().filter_map(|serials| serials.get(id)).min()?)
    }

    /// A new object, not yet stored. Ids look random but are the same in every run.
    pub fn draft(&mut self, kind: Kind, id: Option<&str>, mut shown: Value) -> Object {
        self.last_serial += 1;
        let serial = self.last_serial;
        let prefix = if kind == Kind::GlobalVolume { "gsb_" } else { "" };
        shown["id"] = id.map_or_else(|| format!("{prefix}{}", token(serial, 14)), Into::into).into();
        let hidden = Value::Object(Default::default());
        Object { kind, serial, parent: None, shown, hidden, locked_until: Timestamp::UNIX_EPOCH, boot: None }
    }

    pub fn put(&mut self, object: Object) {
        self.take(object.kind, object.id());
        for key in object.keys() {
            self.index.entry((object.kind, key)).or_default().insert(object.serial);
        }
        self.serials.entry(object.kind).or_default().insert(object.id().into(), object.serial);
        self.objects.insert(object.serial, object);
    }

    /// Deletes an object with all that belongs to it: children, log, tags and place in a cost center.
    pub fn delete(&mut self, kind: Kind, id: &str) {
        self.take(kind, id);
        if matches!(kind, Kind::Pod | Kind::Cluster | Kind::Endpoint | Kind::NetworkVolume) {
            self.take(Kind::Attachment, id);
            let taggings: Vec<_> = self.matching(Kind::Tagging, Key::Using(id.into())).cloned().collect();
            taggings.iter().for_each(|tagging| self.delete(Kind::Tagging, tagging.id()));
        }
        if matches!(kind, Kind::Pod | Kind::Worker) {
            self.logs.remove(id);
        }
        let children: &[Kind] = match kind {
            Kind::Cluster => &[Kind::Pod],
            Kind::Endpoint => &[Kind::Worker, Kind::Release, Kind::Build],
            Kind::CostCenter => &[Kind::Attachment],
            Kind::Tag => &[Kind::Tagging],
            _ => &[],
        };
        for &child in children {
            let ids: Vec<_> = self.children(child, id).map(|child| child.id().to_owned()).collect();
            ids.iter().for_each(|id| self.delete(child, id));
        }
    }

    /// Removes an object and nothing else.
    pub fn take(&mut self, kind: Kind, id: &str) -> Option<Object> {
        let object = self.objects.remove(&self.serials.get_mut(&kind)?.remove(id)?)?;
        for key in object.keys() {
            self.index.entry((kind, key)).or_default().remove(&object.serial);
        }
        Some(object)
    }

    pub fn get(&self, kind: Kind, id: &str) -> Option<&Object> {
        self.objects.get(self.serials.get(&kind)?.get(id)?)
    }

    pub fn find(&self, kind: Kind, id: &str) -> Result<&Object, Problem> {
        self.get(kind, id).ok_or_else(|| kind.not_found())
    }

    /// The matching objects older than a serial, oldest first.
    pub fn before(&self, kind: Kind, key: Key, serial: u64) -> impl DoubleEndedIterator<Item = &Object> {
        let serials =
            self.index.get(&(kind, key)).into_iter().flat_map(move |serials| serials.range(..serial));
        serials.map(|serial| &self.objects[serial])
    }

    pub fn matching(&self, kind: Kind, key: Key) -> impl DoubleEndedIterator<Item = &Object> {
        self.before(kind, key, u64::MAX)
    }

    pub fn all(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &Object> {
        self.matching(kind, Key::All)
    }

    pub fn children(&self, kind: Kind, parent: &str) -> impl DoubleEndedIterator<Item = &Object> + use<'_> {
        self.matching(kind, Key::ChildOf(parent.into()))
    }

    /// Whether an object of one of these kinds refers to the id.
    pub fn is_used_by(&self, kinds: &[Kind], id: &str) -> bool {
        kinds.iter().any(|&kind| self.matching(kind, Key::Using(id.into())).next().is_some())
    }

    /// Whether another object of its kind has its name.
    pub fn has_namesake(&self, object: &Object) -> bool {
        let name = &object.shown["name"];
        // Secrets are looked up by name in any case, so they can't differ by case alone.
        let clashes = |other: &Object| object.kind == Kind::Secret || other.shown["name"] == *name;
        self.matching(object.kind, Key::Named(text(name).to_lowercase()))
            .any(|other| other.serial != object.serial && clashes(other))
    }
}

/// Lower-case letters and digits that follow from the seed.
pub fn token(seed: u64, length: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| random.digit(36)).collect()
}
