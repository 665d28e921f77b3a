//! Decides which fields become which attributes, so that no field is dropped in silence.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use heck::ToSnakeCase;

use super::fields::{self, EACH, Found};
use super::views::{ByView, View, Views};
use crate::openapi::{Document, Kind, Shape};
use crate::overrides::{self, At, Place, ReadFrom, Table, Text};
use crate::report::suggestion;

/// The key of `ignore` that stands for every field that no override names.
const THE_REST: &str = "*";

/// The overrides for one attribute.
pub type Declared = &'static At<overrides::Attribute>;

/// The overrides for the fields of one object.
pub struct Mapping {
    /// Where to report a mistake that belongs to no key.
    pub owner: Place,
    /// The key under which `attributes` stands.
    pub table: &'static str,
    pub attributes: &'static Table<At<overrides::Attribute>>,
    /// The paths of the ignored fields.
    pub ignore: Vec<Text>,
    pub flatten: &'static [Text],
}

impl Mapping {
    pub fn of(owner: Place, fields: &'static overrides::Fields) -> Self {
        let mapping = Self::table(owner, "attributes", &fields.attributes).ignoring(&fields.ignore);
        Self { flatten: &fields.flatten, ..mapping }
    }

    pub fn table(
        owner: Place,
        table: &'static str,
        attributes: &'static Table<At<overrides::Attribute>>,
    ) -> Self {
        Self { owner, table, attributes, ignore: Vec::new(), flatten: &[] }
    }

    pub fn none(owner: Place) -> Self {
        Self::table(owner, "attributes", const { &Table::new() })
    }

    pub fn ignoring(mut self, reasons: &Table<Text>) -> Self {
        self.ignore.extend(reasons.iter().map(|(path, reason)| At::new(*path, reason.place)));
        self
    }
}

#[derive(Clone)]
pub struct Binding {
    pub name: String,
    pub declared: Option<Declared>,
    /// In each view, the fields that stand for it. Several are alternatives.
    pub fields: ByView<Vec<Found>>,
}

impl Binding {
    pub fn is_sent(&self) -> bool {
        !self.fields.create.is_empty() || !self.fields.update.is_empty()
    }

    /// The fields of every view, those of the requests first.
    pub fn all_fields(&self) -> impl Iterator<Item = &Found> {
        self.fields.iter().flatten()
    }
}

/// One binding for each attribute, sorted by name.
pub fn bind(document: &Document, views: &Views, mapping: &Mapping) -> Vec<Binding> {
    let mut binder = Binder { document, views, mapping, claimed: BTreeSet::new(), opened: BTreeSet::new() };
    let mut bindings = BTreeMap::new();
    for (&name, declared) in mapping.attributes {
        if let Some(fields) = binder.explicit(declared) {
            bindings
                .insert(name.to_owned(), Binding { name: name.to_owned(), declared: Some(declared), fields });
        }
    }
    for path in mapping.flatten {
        if let Some((steps, _)) = binder.resolve(*path) {
            binder.open(&steps);
        }
    }
    binder.claim_ignored();
    let ignores_rest = mapping.ignore.iter().any(|path| path.value == THE_REST);

    let explicit: BTreeSet<_> = bindings.keys().cloned().collect();
    let mut inferred_names = BTreeSet::new();
    for (view, found) in binder.leftovers() {
        let name = found.path.join(" ").to_snake_case();
        inferred_names.insert(name.clone());
        let declared = mapping.attributes.get(name.as_str());
        let is_named = declared.is_some() && !explicit.contains(&name);
        let is_demanded = view == View::Create && found.is_demanded();
        if ignores_rest && !is_named && !is_demanded {
            continue;
        }
        let binding = bindings.entry(name.clone()).or_insert_with(|| Binding {
            name,
            declared,
            fields: ByView::default(),
        });
        if explicit.contains(&binding.name) || !binding.fields[view].is_empty() {
            let field = found.path.join(".");
            mapping.owner.error(
                format!("the field `{field}` would be a second attribute called `{}`", binding.name),
                format!(
                    "rename it with `{}: {{ NEW_NAME: {{ api: {field} }} }}`, or ignore it",
                    mapping.table
                ),
            );
        } else {
            binding.fields[view].push(found);
        }
    }
    for (name, declared) in mapping.attributes.iter().filter(|(name, _)| !bindings.contains_key(**name)) {
        let help = suggestion(name, &Vec::from_iter(&inferred_names));
        declared.place.error(
            format!("no field gives an attribute called `{name}`"),
            format!("{help}; `api: FIELD` renames a field"),
        );
    }
    bindings.into_values().collect()
}

struct Binder<'a> {
    document: &'a Document,
    views: &'a Views,
    mapping: &'a Mapping,
    /// Paths that an override has dealt with.
    claimed: BTreeSet<Vec<String>>,
    /// Paths of objects whose other fields become attributes at this level.
    opened: BTreeSet<Vec<String>>,
}

impl Binder<'_> {
    /// The fields of an attribute that names its own, or `None` if it goes by its name.
    fn explicit(&mut self, declared: Declared) -> Option<ByView<Vec<Found>>> {
        let source = &declared.source;
        if let Some(suffix) = source.gather {
            return Some(ByView { read: vec![self.gather(suffix)?], ..ByView::default() });
        }
        let mut fields = ByView::default();
        let Some(api) = &source.api else {
            if let Some(At { value: ReadFrom::Paths(_), place, .. }) = source.read {
                place.error("`read` names where the answer has the field of `api`", "add `api`");
            }
            return declared.is_unbound().then_some(fields);
        };
        let views: &[View] = if source.read.is_some() { &View::REQUESTS } else { &View::ALL };
        self.claim(api, views, &mut fields);
        if let Some(ReadFrom::Paths(paths)) = source.read.as_deref() {
            self.claim(paths, &[View::Read], &mut fields);
        }
        Some(fields)
    }

    /// Adds to `fields` what the paths name in these views.
    fn claim(&mut self, paths: &[Text], views: &[View], fields: &mut ByView<Vec<Found>>) {
        for path in paths {
            let Some((steps, mut found)) = self.resolve(*path) else { continue };
            for &view in views {
                fields[view].extend(found[view].take());
            }
            self.open(&steps[..steps.len() - 1]);
            self.claimed.insert(steps);
        }
    }

    /// An object of the answer's fields that end in `suffix`.
    fn gather(&mut self, suffix: Text) -> Option<Found> {
        let mut gathered = Shape::clone(self.views.read.as_ref()?);
        gathered.fields.retain(|name, _| name.ends_with(suffix.value));
        gathered.origin.clear();
        if gathered.fields.is_empty() {
            suffix.place.error(format!("no field ends in `{}`", suffix.value), "correct `gather`");
        }
        self.claimed.extend(gathered.fields.keys().map(|name| vec![name.clone()]));
        fields::find(self.document, &Rc::new(gathered), &[])
    }

    fn resolve(&self, path: Text) -> Option<(Vec<String>, ByView<Option<Found>>)> {
        let roots: Vec<_> = self.views.iter().flatten().collect();
        let steps = fields::steps(path.value, &roots);
        let found = ByView::from_fn(|view| self.visible(view, &steps));
        if found.iter().all(Option::is_none) {
            path.place.unknown("field", path.value, &fields::paths(self.document, &roots));
            return None;
        }
        Some((steps, found))
    }

    /// A read-only field is no part of a request, and a write-only one no part of an answer.
    fn visible(&self, view: View, path: &[String]) -> Option<Found> {
        let found = fields::find(self.document, self.views[view].as_ref()?, path)?;
        let is_hidden = if view == View::Read { found.shape.write_only } else { found.shape.read_only };
        (!is_hidden).then_some(found)
    }

    fn open(&mut self, path: &[String]) {
        self.opened.extend((1..=path.len()).map(|length| path[..length].to_vec()));
    }

    fn claim_ignored(&mut self) {
        for path in self.mapping.ignore.iter().filter(|path| path.value != THE_REST) {
            let Some((steps, found)) = self.resolve(*path) else { continue };
            let parent = &steps[..steps.len() - 1];
            if found.create.as_ref().is_some_and(Found::is_demanded) {
                let help = "keep it as an attribute, or give it a fixed value with `send`";
                path.place.error("the API requires this field", help);
            } else if !parent.is_empty() && !self.opened.contains(parent) {
                path.place
                    .error("this field is inside an attribute", "move it to that attribute's own `ignore`");
            } else if !self.claimed.insert(steps) {
                path.place.error("this field is both ignored and an attribute", "remove one of the two");
            }
        }
    }

    /// The fields that no override has claimed, with their views.
    fn leftovers(&self) -> Vec<(View, Found)> {
        let mut leftovers = Vec::new();
        for view in View::ALL {
            let mut pending = Vec::from_iter(self.views[view].clone().map(|root| (Vec::new(), root)));
            while let Some((parent, shape)) = pending.pop() {
                let each = (shape.kind == Kind::Array).then_some(EACH);
                for step in shape.fields.keys().map(String::as_str).chain(each) {
                    let path = [parent.as_slice(), &[step.to_owned()]].concat();
                    if self.claimed.contains(&path) {
                        continue;
                    }
                    let Some(found) = self.visible(view, &path) else { continue };
                    let is_in_list = path.iter().any(|step| step == EACH);
                    if self.opened.contains(&path) {
                        let inner = match &found.shape.element {
                            Some(item) if is_in_list => self.document.shape(item),
                            _ => found.shape,
                        };
                        pending.push((path, inner));
                    } else if is_in_list && view != View::Read {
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
