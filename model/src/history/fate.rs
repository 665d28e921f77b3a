//! What became of a name that was written for an earlier release.

use crate::{Attribute, Former, Loss, Origin, Release, Removal, Schema};

/// What a configuration does with a name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Access {
    /// As in a reference, or the values of a mock.
    Read,
    /// As in an argument, or `ignore_changes`.
    Set,
}

pub enum Fate {
    /// It means what it did, or the provider never had it.
    Unchanged,
    /// One attribute has its value, perhaps under the same name.
    Renamed(Successor),
    /// These attributes have its value, in another form.
    Reshaped(Vec<Successor>),
    Lost(&'static Removal),
}

/// One of today's attributes that a former one goes into.
#[derive(Clone, Copy)]
pub struct Successor {
    pub attribute: &'static Attribute,
    pub origin: &'static Origin,
    /// `None` if the origin reads it only along with another, as a command does its entrypoint.
    pub former: Option<&'static Former>,
}

impl Fate {
    pub fn successors(&self) -> &[Successor] {
        match self {
            Self::Renamed(only) => std::slice::from_ref(only),
            Self::Reshaped(all) => all,
            Self::Unchanged | Self::Lost(_) => &[],
        }
    }
}

/// What became of `name`, in the object at today's dotted path `parent`, from the release `since` on.
/// A name that no longer exists can only be an old one, so it is followed whatever `since` is.
pub fn fate(schema: &Schema, parent: &str, name: &str, since: Release, access: Access) -> Fate {
    let history = &schema.history;
    let today = attribute_at(schema, parent, name);
    let is_settable = today.is_some_and(Attribute::is_settable);
    let exists = if access == Access::Read { today.is_some() } else { is_settable };
    let successor = |origin: &'static Origin| {
        let former = origin.sources.iter().find(|former| former.name == name);
        let attribute = attribute_at(schema, parent, origin.attribute)?;
        // An argument that is now only reported has its value in the argument that took over.
        let took_over = attribute.is_settable() && !is_settable;
        let takes_it = match access {
            Access::Set => origin.reads().any(|read| read == name),
            Access::Read => former.is_some() && (!exists || took_over || origin.attribute == name),
        };
        (origin.parent == parent && takes_it).then_some(Successor { attribute, origin, former })
    };
    let mut successors: Vec<_> = history.origins_since(since).filter_map(successor).collect();
    if successors.is_empty() && !exists {
        successors = history.origins.iter().filter_map(successor).collect();
    }
    let is_lost = |removal: &&Removal| match removal.loss {
        Loss::Attribute => true,
        Loss::Argument => access == Access::Set,
        Loss::Value => access == Access::Read && removal.before >= since,
        Loss::RefusedValues => false,
    };
    match successors[..] {
        [] => history.removal(parent, name).filter(is_lost).map_or(Fate::Unchanged, Fate::Lost),
        [only] if only.origin.renames().is_some() => Fate::Renamed(only),
        _ => Fate::Reshaped(successors),
    }
}

/// The attributes of the object at a dotted path; the schema's own for the empty path.
pub fn attributes_at(schema: &Schema, path: &str) -> &'static [Attribute] {
    path.split_terminator('.').fold(schema.attributes, |attributes, name| {
        attributes
            .iter()
            .find(|attribute| attribute.name == name)
            .map_or(&[], |attribute| attribute.kind.members())
    })
}

/// The member `name` of the object at the dotted path `parent`.
pub fn attribute_at(schema: &Schema, parent: &str, name: &str) -> Option<&'static Attribute> {
    attributes_at(schema, parent).iter().find(|attribute| attribute.name == name)
}

/// The dotted path to the member `name` of the object at `parent`.
pub fn child_path(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}
