//! Where schemas that contain one another stop being objects and continue as JSON text.
//!
//! Terraform has no recursive types. Cutting only where a schema meets itself again would spell out every walk
//! through a cycle, and eight schemas that all refer to one another have a hundred thousand.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use tfsmith_model::leak;

use super::{Document, Kind, Shape};

type Origin = BTreeSet<String>;

/// For each object, the objects that it contains at any depth.
#[derive(Default)]
pub struct Reach {
    known: RefCell<HashMap<Origin, Rc<HashSet<Origin>>>>,
    /// A second reader of the document, so that looking ahead reports no mistake in a schema that nothing uses.
    scout: OnceCell<Box<Document>>,
}

impl Document {
    /// Whether `shape` is one of the values that it is inside, or the second step of a cycle through them. If a team
    /// has members and a member has teams and a manager who has teams, a team's members are objects, and both their
    /// teams and their managers are JSON.
    pub fn closes_cycle(&self, shape: &Shape, ancestors: &[Origin]) -> bool {
        if shape.origin.is_empty() {
            return false;
        }
        if ancestors.contains(&shape.origin) {
            return true;
        }
        let distinct: BTreeSet<_> = ancestors.iter().filter(|it| !it.is_empty()).collect();
        if distinct.len() < 2 || shape.fields.is_empty() {
            return false;
        }
        let reach = self.reach(shape);
        distinct.into_iter().filter(|ancestor| reach.contains(*ancestor)).count() >= 2
    }

    fn reach(&self, start: &Shape) -> Rc<HashSet<Origin>> {
        if let Some(known) = self.reach.known.borrow().get(&start.origin) {
            return known.clone();
        }
        let scout = self.reach.scout.get_or_init(|| Box::new(Self::new(self.spec, leak(Default::default()))));
        let inside = |shape: &Shape| -> Vec<_> {
            let shapes = shape.fields.values().chain(&shape.element).map(|it| scout.shape(it));
            shapes.filter(|it| matches!(it.kind, Kind::Object | Kind::Array)).collect()
        };
        let (mut seen, mut objects, mut pending) = (HashSet::new(), HashSet::new(), inside(start));
        while let Some(shape) = pending.pop() {
            if seen.insert(shape.origin.clone()) {
                pending.extend(inside(&shape));
                objects.extend((!shape.fields.is_empty()).then(|| shape.origin.clone()));
            }
        }
        self.reach.known.borrow_mut().entry(start.origin.clone()).or_insert(Rc::new(objects)).clone()
    }
}
