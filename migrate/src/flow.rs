//! Where our provider's objects are in the value of an expression.

use std::collections::BTreeMap;
use std::rc::Rc;

use hcl_edit::structure::Block;
use tfsmith_model::history::child_path;
use tfsmith_model::{Loss, Type};

use crate::scope::Subject;

/// Locals can nest each other twice over, so comparing them to any depth could take exponential time.
const DEEPEST_MERGE: u8 = 6;

#[derive(Clone, Default)]
pub enum Flow<'a> {
    /// It holds none.
    #[default]
    Plain,
    /// An instance of a block, or the object at a dotted path within one.
    Object(Rc<Subject<'a>>, String),
    /// A list, set or map.
    Many(Rc<Flow<'a>>),
    /// An object that the configuration built: those of its entries that hold any, and one such object.
    Record(Rc<BTreeMap<String, Flow<'a>>>, Rc<Flow<'a>>),
}

impl<'a> Flow<'a> {
    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Plain)
    }

    pub fn many(self) -> Self {
        if self.is_plain() { self } else { Self::Many(self.into()) }
    }

    pub fn record(entries: impl IntoIterator<Item = (String, Self)>) -> Self {
        let entries: BTreeMap<_, _> = entries.into_iter().filter(|(_, flow)| !flow.is_plain()).collect();
        let sample = entries.values().find(|flow| flow.changed().is_some()).or(entries.values().next());
        match sample.map(|sample| sample.sample().clone()) {
            Some(sample) => Self::Record(entries.into(), sample.into()),
            None => Self::Plain,
        }
    }

    /// The value of a block with this flow for each instance.
    pub fn repeated_by(self, block: &Block) -> Self {
        if block.body.has_attribute("count") || block.body.has_attribute("for_each") {
            self.many()
        } else {
            self
        }
    }

    /// An attribute of the object at `parent`.
    pub fn attribute(subject: &Rc<Subject<'a>>, parent: &str, name: &str, kind: &Type) -> Self {
        let object = Self::Object(subject.clone(), child_path(parent, name));
        match kind.nesting() {
            None => Self::Plain,
            Some("single") => object,
            Some(_) => object.many(),
        }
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
        match self {
            Self::Plain => Some(Self::Plain),
            Self::Object(..) => None,
            Self::Many(element) => Some((**element).clone()),
            Self::Record(entries, _) => {
                entries.values().try_fold(Self::Plain, |all, flow| all.or_within(flow, depth))
            }
        }
    }

    fn or_within(&self, other: &Self, depth: u8) -> Option<Self> {
        let depth = depth.checked_sub(1)?;
        match (self, other) {
            (Self::Plain, flow) | (flow, Self::Plain) => Some(flow.clone()),
            (Self::Object(left, path), Self::Object(right, other_path)) => {
                let alike =
                    left.schema.name == right.schema.name && left.since == right.since && path == other_path;
                alike.then(|| self.clone())
            }
            (Self::Record(left, _), Self::Record(right, _)) if Rc::ptr_eq(left, right) => Some(self.clone()),
            (Self::Record(left, _), Self::Record(right, _)) => {
                let mut entries = (**left).clone();
                for (name, flow) in right.iter() {
                    let either = entries.remove(name).unwrap_or_default().or_within(flow, depth)?;
                    entries.insert(name.clone(), either);
                }
                Some(Self::record(entries))
            }
            _ => Some(self.element_within(depth)?.or_within(&other.element_within(depth)?, depth)?.many()),
        }
    }

    fn sample(&self) -> &Self {
        match self {
            Self::Many(inner) | Self::Record(_, inner) => inner.sample(),
            _ => self,
        }
    }

    /// An object in it whose attributes the migration changes.
    pub fn changed(&self) -> Option<&Subject<'a>> {
        let Self::Object(subject, path) = self.sample() else { return None };
        let history = &subject.schema.history;
        let origins =
            history.origins_since(subject.since).filter(|origin| origin.renames() != Some(origin.attribute));
        let removals = history
            .removals
            .iter()
            .filter(|removal| removal.before >= subject.since && removal.loss == Loss::Attribute);
        let mut parents = origins.map(|origin| origin.parent).chain(removals.map(|removal| removal.parent));
        parents.any(|parent| parent.starts_with(path.as_str())).then_some(subject)
    }
}
