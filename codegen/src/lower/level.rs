//! Where an object stands among a type's attributes.

use std::collections::BTreeSet;

#[derive(Clone)]
pub struct Level {
    /// The pointer to it, with no step for a list's index. Empty for the type itself.
    pub pointer: String,
    /// Whether it is stored, so that an update can change it and the API can fill it in.
    pub is_managed: bool,
    /// Whether an update can reach it.
    pub is_updatable: bool,
    /// How many objects and collections it is inside.
    pub depth: usize,
    /// The schemas of the objects that it is inside.
    pub ancestors: Vec<BTreeSet<String>>,
}

impl Level {
    pub fn top(is_managed: bool) -> Self {
        Self { pointer: String::new(), is_managed, is_updatable: is_managed, depth: 0, ancestors: Vec::new() }
    }

    pub fn is_top(&self) -> bool {
        self.pointer.is_empty()
    }

    pub fn inside(&self, name: &str) -> Self {
        Self { pointer: format!("{}/{name}", self.pointer), depth: self.depth + 1, ..self.clone() }
    }
}
