//! Decides which fields become which attributes, so that no field is dropped in silence.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::{Literal, child_pointer};

use crate::openapi::{Document, Field, Kind, Shape};
use crate::overrides::Node;

/// One object as the read, the create and the update each see it.
pub type Views = [Option<Rc<Shape>>; 3];
pub const READ: usize = 0;
pub const CREATE: usize = 1;
pub const UPDATE: usize = 2;

/// Keys with which an attribute says that it has no field in the main operations.
const UNBOUND_KEYS: [&str; 7] = ["shim", "local", "dead", "hook", "format", "cases", "transitions"];

/// The overrides for the fields of one object.
pub struct Mapping {
    /// Where to report a mistake that belongs to no key.
    pub owner: Node,
    /// The key under which `attributes` stands.
    pub table: &'static str,
    pub attributes: Vec<(&'static str, Node)>,
    pub ignore: Vec<(&'static str, Node)>,
    pub flatten: Vec<Node>,
}

impl Mapping {
    pub fn of(node: &Node) -> Self {
        let (attributes, ignore, flatten) =
            (node.table("attributes"), node.table("ignore"), node.list("flatten"));
        Self { owner: node.clone(), table: "attributes", attributes, ignore, flatten }
    }

    pub fn none(owner: &Node) -> Self {
        Self {
            owner: owner.clone(),
            table: "attributes",
            attributes: Vec::new(),
            ignore: Vec::new(),
            flatten: Vec::new(),
        }
    }
}

#[derive(Clone)]
pub struct Binding {
    pub name: String,
    pub node: Option<Node>,
    /// In each view, the fields that stand for it. Several are alternatives.
    pub fields: [Vec<Found>; 3],
}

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
        if step == "*" && parent.kind == Kind::Array {
            // The attribute is a list of what the rest of the path names in each item.
            let inner = find(document, &document.shape(parent.element.as_ref()?), &path[depth + 1..])?;
            found.places = found.places.iter().map(|place| format!("{place}/*{}", inner.places[0])).collect();
            Rc::make_mut(&mut found.shape).element = Some(Field::from_shape("/*".to_owned(), inner.shape));
            break;
        }
        let mut field = match parent.fields.get(step) {
            Some(field) => field.clone(),
            None => {
                let mut entry = parent.element.clone().filter(|_| parent.kind == Kind::Object)?;
                entry.places = vec![child_pointer("", step)];
                entry
            }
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
    fn walk(
        document: &Document,
        shape: &Shape,
        prefix: &str,
        depth: usize,
        all: &mut BTreeSet<(usize, String)>,
    ) {
        for (name, field) in shape.fields.iter().filter(|_| depth < 3) {
            if all.len() < 5000 && all.insert((depth, format!("{prefix}{name}"))) {
                walk(document, &document.shape(field), &format!("{prefix}{name}."), depth + 1, all);
            }
        }
    }
    let mut all = BTreeSet::new();
    roots.iter().for_each(|root| walk(document, root, "", 0, &mut all));
    all.into_iter().map(|(_, path)| path).collect()
}

pub fn bind(document: &Document, views: &Views, mapping: &Mapping) -> Vec<Binding> {
    let mut binder = Binder {
        document,
        views,
        mapping,
        claimed: BTreeSet::new(),
        opened: BTreeSet::new(),
        bindings: BTreeMap::new(),
    };
    let mut unmatched = BTreeMap::new();
    for (name, node) in &mapping.attributes {
        match binder.explicit(node) {
            Some(fields) => drop(binder.bindings.insert(
                name.to_string(),
                Binding { name: name.to_string(), node: Some(node.clone()), fields },
            )),
            None => drop(unmatched.insert(*name, node)),
        }
    }
    for node in &mapping.flatten {
        if let Some((path, _)) = node.as_text().and_then(|path| binder.resolve(node, path)) {
            binder.open(&path);
        }
    }
    let ignores_rest = binder.ignore();

    let explicit: BTreeSet<_> = binder.bindings.keys().cloned().collect();
    let mut names = BTreeSet::new();
    for (view, found) in binder.leftovers() {
        let name = found.path.join(" ").to_snake_case();
        names.insert(name.clone());
        let node = mapping.attributes.iter().find(|(key, _)| *key == name).map(|(_, node)| node.clone());
        let is_demanded = view == CREATE && found.required_from == Some(0);
        if ignores_rest && !is_demanded && (node.is_none() || explicit.contains(&name)) {
            continue;
        }
        unmatched.remove(name.as_str());
        let binding = binder.bindings.entry(name.clone()).or_insert_with(|| Binding {
            name,
            node,
            fields: Default::default(),
        });
        if explicit.contains(&binding.name) || !binding.fields[view].is_empty() {
            let field = found.path.join(".");
            let help = format!(
                "rename it with `{}: {{ NEW_NAME: {{ api: {field} }} }}`, or ignore it",
                mapping.table
            );
            mapping.owner.error(
                format!("the field `{field}` would be a second attribute called `{}`", binding.name),
                help,
            );
        } else {
            binding.fields[view].push(found);
        }
    }
    for (name, node) in unmatched {
        let help = crate::report::suggestion(name, &Vec::from_iter(&names));
        node.error(
            format!("no field gives an attribute called `{name}`"),
            format!("{help}; `api: FIELD` renames a field"),
        );
    }
    binder.bindings.into_values().collect()
}

struct Binder<'a> {
    document: &'a Document,
    views: &'a Views,
    mapping: &'a Mapping,
    /// Paths that an override has dealt with.
    claimed: BTreeSet<Vec<String>>,
    /// Paths of objects whose other fields become attributes at this level.
    opened: BTreeSet<Vec<String>>,
    bindings: BTreeMap<String, Binding>,
}

impl Binder<'_> {
    /// The fields of an attribute that names its own, or `None` if it goes by its name.
    fn explicit(&mut self, node: &Node) -> Option<[Vec<Found>; 3]> {
        let mut fields: [Vec<Found>; 3] = Default::default();
        if let Some(suffix) = node.text("gather") {
            let mut gathered = Shape::clone(self.views[READ].as_ref()?);
            gathered.fields.retain(|name, _| name.ends_with(suffix));
            gathered.origin.clear();
            if gathered.fields.is_empty() {
                node.error(format!("no field ends in `{suffix}`"), "correct `gather`");
            }
            self.claimed.extend(gathered.fields.keys().map(|name| vec![name.clone()]));
            fields[READ].extend(find(self.document, &Rc::new(gathered), &[]));
            return Some(fields);
        }
        if node.get("api").is_none() {
            if let Some(read) = node.get("read").filter(|read| *read.json() != false) {
                read.error("`read` names where the answer has the field of `api`", "add `api`");
            }
            return UNBOUND_KEYS.iter().any(|key| node.get(key).is_some()).then_some(fields);
        }
        let read = node.get("read");
        for (key, path_node) in
            ["api", "read"].into_iter().flat_map(|key| node.list(key).into_iter().map(move |it| (key, it)))
        {
            let is_disabled = key == "read" && *path_node.json() == false;
            let resolved = if is_disabled {
                None
            } else {
                path_node.as_text().and_then(|it| self.resolve(&path_node, it))
            };
            let Some((path, found)) = resolved else { continue };
            self.open(&path[..path.len() - 1]);
            for (view, found) in found.into_iter().enumerate() {
                if if key == "read" { view == READ } else { view != READ || read.is_none() } {
                    fields[view].extend(found);
                }
            }
            self.claimed.insert(path);
        }
        Some(fields)
    }

    fn resolve(&self, node: &Node, path: &str) -> Option<(Vec<String>, [Option<Found>; 3])> {
        let roots: Vec<_> = self.views.iter().flatten().collect();
        let steps = steps(path, &roots);
        let found = [READ, CREATE, UPDATE].map(|view| self.visible(view, &steps));
        if found.iter().all(Option::is_none) {
            node.unknown("field", path, &paths(self.document, &roots));
            return None;
        }
        Some((steps, found))
    }

    /// A read-only field is no part of a request, and a write-only one no part of an answer.
    fn visible(&self, view: usize, path: &[String]) -> Option<Found> {
        let found = find(self.document, self.views[view].as_ref()?, path)?;
        let is_hidden = if view == READ { found.shape.write_only } else { found.shape.read_only };
        (!is_hidden).then_some(found)
    }

    fn open(&mut self, path: &[String]) {
        self.opened.extend((1..=path.len()).map(|length| path[..length].to_vec()));
    }

    /// Claims the ignored fields, and says whether `*` ignores all that no override names.
    fn ignore(&mut self) -> bool {
        for (path, reason) in self.mapping.ignore.iter().filter(|(path, _)| *path != "*") {
            reason.as_text();
            let Some((path, found)) = self.resolve(reason, path) else { continue };
            if found[CREATE].as_ref().is_some_and(|found| found.required_from == Some(0)) {
                reason.error(
                    "the API requires this field",
                    "keep it as an attribute, or give it a fixed value with `send`",
                );
            } else if path.len() > 1 && !self.opened.contains(&path[..path.len() - 1]) {
                reason.error("this field is inside an attribute", "move it to that attribute's own `ignore`");
            } else if !self.claimed.insert(path) {
                reason.error("this field is both ignored and an attribute", "remove one of the two");
            }
        }
        self.mapping.ignore.iter().any(|(path, reason)| *path == "*" && reason.as_text().is_some())
    }

    /// The fields that no override has claimed, with their views.
    fn leftovers(&self) -> Vec<(usize, Found)> {
        let mut leftovers = Vec::new();
        for (view, root) in
            self.views.iter().enumerate().filter_map(|(view, root)| Some((view, root.clone()?)))
        {
            let mut pending = vec![(Vec::new(), root)];
            while let Some((parent, shape)) = pending.pop() {
                let each = (shape.kind == Kind::Array).then_some("*");
                for step in shape.fields.keys().map(String::as_str).chain(each) {
                    let path = [parent.as_slice(), &[step.to_owned()]].concat();
                    let Some(found) = self.visible(view, &path).filter(|_| !self.claimed.contains(&path))
                    else {
                        continue;
                    };
                    let is_in_list = path.iter().any(|step| step == "*");
                    if self.opened.contains(&path) {
                        let item = found
                            .shape
                            .element
                            .as_ref()
                            .filter(|_| is_in_list)
                            .map(|it| self.document.shape(it));
                        pending.push((path, item.unwrap_or(found.shape)));
                    } else if is_in_list && view != READ {
                        let message = format!("the field `{}` has no attribute", path.join("."));
                        self.mapping.owner.error(message, "add it to `ignore`, or map the whole list");
                    } else {
                        leftovers.push((view, found));
                    }
                }
            }
        }
        leftovers
    }
}
