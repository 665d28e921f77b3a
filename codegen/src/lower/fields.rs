//! Finds the fields that dotted paths name.

use std::collections::BTreeSet;
use std::rc::Rc;

use tfsmith_model::{Literal, child_pointer, leak_str};

use crate::openapi::{Document, Field, Kind, Shape};
use crate::overrides::Text;

/// The step of a path that stands for every item of a list, as in `mounts.*.id`.
pub const EACH: &str = "*";

#[derive(Clone)]
pub struct Found {
    pub path: Vec<String>,
    pub shape: Rc<Shape>,
    pub places: Vec<String>,
    pub description: Option<&'static str>,
    /// It must be there whenever the object at this many steps along its path is. 0 means always.
    pub required_from: Option<usize>,
    /// If only some arms of a union have it: the path to the discriminator, and its values in those arms.
    pub arm: Option<(Vec<String>, Vec<Literal>)>,
    /// The paths of the fields that can't be sent without it.
    pub needed_by: Vec<Vec<String>>,
}

impl Found {
    /// Whether no request is valid without it.
    pub fn is_demanded(&self) -> bool {
        self.required_from == Some(0)
    }

    pub fn pointer(&self) -> &'static str {
        leak_str(&self.places[0])
    }
}

/// The field that an override names, or else an error.
pub fn named(document: &Document, root: &Rc<Shape>, path: Text) -> Option<Found> {
    let found = find(document, root, &steps(path.value, &[root]));
    if found.is_none() {
        path.place.unknown("field", path.value, &paths(document, &[root]));
    }
    found
}

/// The pointer to the field that an override names, or else an error.
pub fn pointer(document: &Document, root: &Rc<Shape>, path: Text) -> Option<&'static str> {
    named(document, root, path).map(|found| found.pointer())
}

/// The pointer for a dotted path that no document describes: `gpu.id` is `/gpu/id`.
pub fn plain_pointer(path: &str) -> &'static str {
    pointer_along(path.split('.'))
}

pub fn pointer_along<S: AsRef<str>>(steps: impl IntoIterator<Item = S>) -> &'static str {
    leak_str(steps.into_iter().fold(String::new(), |parent, step| child_pointer(&parent, step.as_ref())))
}

/// A dotted path as steps. A field's own name may hold dots.
pub fn steps(path: &str, roots: &[&Rc<Shape>]) -> Vec<String> {
    let is_one_step = roots.iter().any(|root| root.fields.contains_key(path));
    if is_one_step { vec![path.to_owned()] } else { path.split('.').map(str::to_owned).collect() }
}

/// `field`, placed inside each of `parents`.
pub fn beneath(parents: &[String], mut field: Field) -> Field {
    field.places = parents
        .iter()
        .flat_map(|parent| field.places.iter().map(move |it| format!("{parent}{it}")))
        .collect();
    field
}

pub fn find(document: &Document, root: &Rc<Shape>, path: &[String]) -> Option<Found> {
    let mut found = Found {
        path: path.to_vec(),
        shape: root.clone(),
        places: vec![String::new()],
        description: None,
        required_from: Some(0),
        arm: None,
        needed_by: Vec::new(),
    };
    for (depth, step) in path.iter().enumerate() {
        let parent = found.shape.clone();
        let sibling = |name: &String| [&path[..depth], std::slice::from_ref(name)].concat();
        if step == EACH && parent.kind == Kind::Array {
            // The attribute is a list of what the rest of the path names in each item.
            let inner = find(document, &document.shape(parent.element.as_ref()?), &path[depth + 1..])?;
            found.places = found.places.iter().map(|place| format!("{place}/*{}", inner.places[0])).collect();
            Rc::make_mut(&mut found.shape).element = Some(Field::from_shape("/*".to_owned(), inner.shape));
            break;
        }
        let mut field = match parent.fields.get(step) {
            Some(field) => field.clone(),
            // One key of a map.
            None if parent.kind == Kind::Object => {
                let mut entry = parent.element.clone()?;
                entry.places = vec![child_pointer("", step)];
                entry
            }
            None => return None,
        };
        if !field.arms.is_empty() {
            found.arm =
                parent.discriminator.as_ref().map(|name| (sibling(name), std::mem::take(&mut field.arms)));
        }
        found.required_from = field.required.then(|| found.required_from.unwrap_or(depth));
        let needing = parent.dependent_required.iter().filter(|(_, needed)| needed == step);
        found.needed_by = needing.map(|(name, _)| sibling(name)).collect();
        found.shape = document.shape(&field);
        found.description = field.description.or(found.shape.description);
        found.places = beneath(&found.places, field).places;
    }
    Some(found)
}

/// Every dotted path of up to three steps, to suggest from.
pub fn paths(document: &Document, roots: &[&Rc<Shape>]) -> Vec<String> {
    const MAX_STEPS: usize = 3;
    const MAX_PATHS: usize = 5000;
    fn walk(
        document: &Document,
        shape: &Shape,
        prefix: &str,
        depth: usize,
        all: &mut BTreeSet<(usize, String)>,
    ) {
        if depth == MAX_STEPS {
            return;
        }
        for (name, field) in &shape.fields {
            if all.len() < MAX_PATHS && all.insert((depth, format!("{prefix}{name}"))) {
                walk(document, &document.shape(field), &format!("{prefix}{name}."), depth + 1, all);
            }
        }
    }
    let mut all = BTreeSet::new();
    roots.iter().for_each(|root| walk(document, root, "", 0, &mut all));
    all.into_iter().map(|(_, path)| path).collect()
}
