//! Where our provider's objects are in the value of an expression.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hcl_edit::structure::Block;
use tfsmith_model::history::child_path;
use tfsmith_model::{Attribute, Type};

use super::subject::Subject;
use crate::syntax::nodes::is_repeated;

/// Locals can nest each other twice over, so comparing them to any depth could take exponential time.
const DEEPEST_MERGE: u8 = 6;

#[derive(Clone)]
pub struct Flow<'a> {
    pub holds: Holds<'a>,
    pub stand_in: StandIn,
}

#[derive(Clone)]
pub enum Holds<'a> {
    Nothing,
    Object(Objects<'a>),
    /// A list, set or map.
    Many(Rc<Flow<'a>>),
    /// An object that the configuration built: its entries, and one of our objects within them.
    Record(Rc<BTreeMap<String, Flow<'a>>>, Objects<'a>),
}

/// An instance of one of these blocks, which have one type and one age, or the object at a dotted path within it.
#[derive(Clone)]
pub struct Objects<'a> {
    pub subjects: Vec<Rc<Subject<'a>>>,
    pub path: String,
}

/// What else the value may be, as the `{ size = 5 }` in `try(TYPE.NAME[0], { size = 5 })`. That keeps its
/// former attribute names.
#[derive(Clone, PartialEq)]
pub enum StandIn {
    None,
    /// An object with at most these keys. With none, it may be null, a plain value or an empty collection.
    Keys(Rc<BTreeSet<String>>),
    Anything,
}

impl StandIn {
    pub fn empty() -> Self {
        Self::Keys(Rc::default())
    }

    pub fn may_have(&self, name: &str) -> bool {
        match self {
            Self::None => false,
            Self::Keys(keys) => keys.contains(name),
            Self::Anything => true,
        }
    }

    fn or(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::None, either) | (either, Self::None) => either.clone(),
            (Self::Keys(left), Self::Keys(right)) => Self::Keys(Rc::new(&**left | &**right)),
            _ => Self::Anything,
        }
    }

    fn member(&self, name: &str) -> Self {
        if self.may_have(name) { Self::Anything } else { Self::None }
    }

    fn element(&self) -> Self {
        if *self == Self::None || *self == Self::empty() { Self::None } else { Self::Anything }
    }
}

impl<'a> Objects<'a> {
    pub fn first(&self) -> &Rc<Subject<'a>> {
        &self.subjects[0]
    }

    fn or(&self, other: &Self) -> Option<Self> {
        let key = |it: &Self| (it.first().schema.name, it.first().since, it.path.clone());
        let is_new = |subject: &&Rc<_>| !self.subjects.iter().any(|known| Rc::ptr_eq(known, subject));
        let subjects = self.subjects.iter().chain(other.subjects.iter().filter(is_new)).cloned().collect();
        (key(self) == key(other)).then(|| Self { subjects, path: self.path.clone() })
    }
}

impl<'a> Flow<'a> {
    /// Any value that holds none of our objects.
    pub const FOREIGN: Self = Self { holds: Holds::Nothing, stand_in: StandIn::Anything };
    /// No value at all, from which a choice among several starts.
    pub const NEVER: Self = Self { holds: Holds::Nothing, stand_in: StandIn::None };

    /// Null, a plain value or an empty collection.
    pub fn empty() -> Self {
        Self { holds: Holds::Nothing, stand_in: StandIn::empty() }
    }

    fn certain(holds: Holds<'a>) -> Self {
        Self { holds, stand_in: StandIn::None }
    }

    pub fn instance(subject: &Rc<Subject<'a>>) -> Self {
        Self::certain(Holds::Object(Objects { subjects: vec![subject.clone()], path: String::new() }))
    }

    pub fn record(entries: impl IntoIterator<Item = (String, Self)>) -> Self {
        let entries: BTreeMap<_, _> = entries.into_iter().collect();
        match entries.values().filter_map(Self::sample).min_by_key(|it| it.first().since).cloned() {
            Some(sample) => Self::certain(Holds::Record(entries.into(), sample)),
            None => Self {
                holds: Holds::Nothing,
                stand_in: StandIn::Keys(Rc::new(entries.into_keys().collect())),
            },
        }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.holds, Holds::Nothing)
    }

    /// A collection of it.
    pub fn many(self) -> Self {
        match (&self.holds, &self.stand_in) {
            (Holds::Nothing, StandIn::None) => Self::empty(),
            (Holds::Nothing, _) => Self::FOREIGN,
            _ => Self::certain(Holds::Many(self.into())),
        }
    }

    /// The value of a block with this flow for each instance.
    pub fn repeated_by(self, block: &Block) -> Self {
        if is_repeated(block) { self.many() } else { self }
    }

    pub fn or_stand_in(self, other: &StandIn) -> Self {
        Self { stand_in: self.stand_in.or(other), ..self }
    }

    /// Today's `attribute` of the object that it holds, which was asked for as `name`.
    pub fn attribute(&self, name: &str, attribute: &Attribute) -> Self {
        let Holds::Object(objects) = &self.holds else { return Self::FOREIGN };
        let inner = Objects { path: child_path(&objects.path, attribute.name), ..objects.clone() };
        let inner = Self::certain(Holds::Object(inner));
        let flow = match attribute.kind {
            _ if attribute.kind.members().is_empty() => return Self::FOREIGN,
            Type::Object(_) => inner.or_stand_in(&StandIn::empty()),
            _ => inner.many(),
        };
        flow.or_stand_in(&self.stand_in.member(name))
    }

    /// The entry of the record that it holds.
    pub fn entry(&self, name: &str) -> Self {
        let Holds::Record(entries, _) = &self.holds else { return Self::FOREIGN };
        entries.get(name).cloned().unwrap_or(Self::NEVER).or_stand_in(&self.stand_in.member(name))
    }

    /// What a key that isn't spelled out, or a loop, takes from it. `None` if that can't be told.
    pub fn element(&self) -> Option<Self> {
        self.element_within(DEEPEST_MERGE)
    }

    /// One value or the other. `None` if references into them would have to be rewritten differently.
    pub fn or(&self, other: &Self) -> Option<Self> {
        self.or_within(other, DEEPEST_MERGE)
    }

    fn element_within(&self, depth: u8) -> Option<Self> {
        let element = match &self.holds {
            Holds::Nothing => Self::NEVER,
            Holds::Object(_) => return None,
            Holds::Many(element) => (**element).clone(),
            Holds::Record(entries, _) => {
                entries.values().try_fold(Self::NEVER, |all, flow| all.or_within(flow, depth))?
            }
        };
        Some(element.or_stand_in(&self.stand_in.element()))
    }

    fn or_within(&self, other: &Self, depth: u8) -> Option<Self> {
        let depth = depth.checked_sub(1)?;
        let holds = match (&self.holds, &other.holds) {
            (Holds::Nothing, holds) | (holds, Holds::Nothing) => holds.clone(),
            (Holds::Object(left), Holds::Object(right)) => Holds::Object(left.or(right)?),
            (Holds::Record(left, _), Holds::Record(right, _)) if Rc::ptr_eq(left, right) => {
                self.holds.clone()
            }
            (Holds::Record(left, _), Holds::Record(right, _)) => {
                let missing = Self::empty();
                let either = |name: &String| {
                    let [left, right] = [left, right].map(|entries| entries.get(name).unwrap_or(&missing));
                    Some((name.clone(), left.or_within(right, depth)?))
                };
                let names: BTreeSet<_> = left.keys().chain(right.keys()).collect();
                Self::record(names.into_iter().map(either).collect::<Option<Vec<_>>>()?).holds
            }
            _ => self.element_within(depth)?.or_within(&other.element_within(depth)?, depth)?.many().holds,
        };
        Some(Self { holds, stand_in: self.stand_in.or(&other.stand_in) })
    }

    /// One of our objects in it: the oldest.
    pub fn sample(&self) -> Option<&Objects<'a>> {
        match &self.holds {
            Holds::Nothing => None,
            Holds::Object(objects) | Holds::Record(_, objects) => Some(objects),
            Holds::Many(element) => element.sample(),
        }
    }
}
