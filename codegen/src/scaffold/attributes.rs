//! The attribute overrides that a draft needs: names that Terraform takes, and secrets kept out of sight.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use heck::ToSnakeCase;
use serde_json::{Map, Value as Json, json};

use super::names::valid_name;
use crate::evidence::secret;
use crate::lower::{RESERVED_NAMES, is_name};
use crate::openapi::{Document, Field, Shape};

/// How many objects of one type are looked into. Lowering refuses a type that has more.
const MAX_OBJECTS: usize = 20_000;
const MAX_DEPTH: usize = 40;

/// One object as an answer or a request has it.
#[derive(Clone)]
pub struct View {
    pub shape: Rc<Shape>,
    pub is_answer: bool,
}

impl View {
    pub fn answer(shape: &Rc<Shape>) -> Self {
        Self { shape: shape.clone(), is_answer: true }
    }

    pub fn request(request: &Shape) -> Self {
        Self::part(request, |field| !is_optional_header(field))
    }

    /// An update's request, whose own path only addresses the object.
    pub fn changes(request: &Shape) -> Self {
        Self::part(request, |field| {
            !is_optional_header(field) && field.places.iter().any(|at| !at.starts_with("/path/"))
        })
    }

    fn part(request: &Shape, is_kept: impl Fn(&Field) -> bool) -> Self {
        let mut shape = request.clone();
        shape.fields.retain(|_, field| is_kept(field));
        Self { shape: Rc::new(shape), is_answer: false }
    }
}

/// For the top of a block of the type `name`. `views` has requests first, since they decide an attribute's type.
pub fn overrides(document: &Document, views: &[View], name: &str) -> Map<String, Json> {
    let prefix = name.rsplit('_').next().filter(|noun| is_name(noun)).unwrap_or("api");
    Walk::new(document).object(views, name, Some(prefix))
}

/// For the items of a list, where Terraform reserves no name.
pub fn item_overrides(document: &Document, item: &Rc<Shape>, name: &str) -> Map<String, Json> {
    Walk::new(document).object(&[View::answer(item)], name, None)
}

/// `ignore` for headers such as `X-Request-Id`, which are about one request and not about the object.
pub fn optional_headers<'a>(requests: impl IntoIterator<Item = &'a Shape>) -> Map<String, Json> {
    let headers =
        requests.into_iter().flat_map(|it| &it.fields).filter(|(_, field)| is_optional_header(field));
    headers.map(|(name, _)| (name.clone(), json!("An optional header."))).collect()
}

fn is_optional_header(field: &Field) -> bool {
    !field.required && field.places.iter().all(|place| place.starts_with("/header/"))
}

/// Lays the overrides for an object's keys over the rest.
pub fn add_keys(attributes: &mut Map<String, Json>, keys: Map<String, Json>) {
    for (name, own) in keys {
        let paths = [&own["api"], &own["api"][1], &own["read"]].map(Json::as_str);
        for path in paths.into_iter().flatten() {
            let (field, _) = path.split_once('.').unwrap_or((path, ""));
            let Some(Json::Object(mut claimed)) = attributes.remove(&field.to_snake_case()) else { continue };
            // Taking `metadata.name` makes the other fields of `metadata` attributes of their own.
            let Some(Json::Object(members)) = claimed.remove("attributes").filter(|_| field != path) else {
                continue;
            };
            for (member, mut keys) in members {
                if let Some(api) = keys["api"].as_str() {
                    keys["api"] = json!(format!("{field}.{api}"));
                }
                attributes.insert(format!("{}_{member}", field.to_snake_case()), keys);
            }
        }
        attributes.insert(name, own);
    }
}

struct Walk<'a> {
    document: &'a Document,
    ancestors: Vec<BTreeSet<String>>,
    budget: usize,
}

impl<'a> Walk<'a> {
    fn new(document: &'a Document) -> Self {
        Self { document, ancestors: Vec::new(), budget: MAX_OBJECTS }
    }

    /// `prefix` goes before a name that Terraform reserves.
    fn object(&mut self, views: &[View], owner: &str, prefix: Option<&str>) -> Map<String, Json> {
        // By inferred name, then by the field's own.
        let mut fields = BTreeMap::<String, BTreeMap<&String, Vec<View>>>::new();
        let mut contested = BTreeSet::new();
        for View { shape, is_answer } in views {
            let mut names = BTreeSet::new();
            for (field, shape) in shape.fields.iter().map(|(name, it)| (name, self.document.shape(it))) {
                if !(if *is_answer { shape.write_only } else { shape.read_only }) {
                    let name = field.to_snake_case();
                    contested.extend(names.replace(name.clone()));
                    fields
                        .entry(name)
                        .or_default()
                        .entry(field)
                        .or_default()
                        .push(View { shape, is_answer: *is_answer });
                }
            }
        }
        let depth = self.ancestors.len();
        self.ancestors.extend(views.iter().map(|view| view.shape.origin.clone()));
        let (mut overrides, mut taken) = (Map::new(), BTreeSet::new());
        for (name, spellings) in &fields {
            let reserved = prefix.filter(|_| RESERVED_NAMES.contains(&name.as_str()));
            if is_name(name) && reserved.is_none() && !contested.contains(name) {
                let mut views: Vec<_> = spellings.values().flatten().cloned().collect();
                views.sort_by_key(|view| view.is_answer);
                let keys = self.attribute(owner, name, &views);
                overrides.extend((!keys.is_empty()).then(|| (name.clone(), keys.into())));
                continue;
            }
            for (field, views) in spellings {
                let stem =
                    reserved.map_or_else(|| valid_name(field, "field"), |prefix| format!("{prefix}_{name}"));
                let numbered = (2..).map(|number| format!("{stem}_{number}"));
                let is_free =
                    |it: &String| (it == name || !fields.contains_key(it)) && taken.insert(it.clone());
                let renamed = [stem.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
                let mut keys = self.attribute(owner, name, views);
                keys.insert("api".to_owned(), json!(field));
                overrides.insert(renamed, keys.into());
            }
        }
        self.ancestors.truncate(depth);
        overrides
    }

    fn attribute(&mut self, owner: &str, name: &str, views: &[View]) -> Map<String, Json> {
        let is_marked = views.iter().any(|view| view.shape.sensitive);
        let mut keys = Map::new();
        if !is_marked && views.iter().any(|view| secret::is_likely(self.document, owner, name, &view.shape)) {
            keys.insert("sensitive".to_owned(), json!(true));
        }
        let nested = self.value(views, name, 0);
        keys.extend((!nested.is_empty()).then(|| ("attributes".to_owned(), nested.into())));
        keys
    }

    /// The overrides for the attributes inside a value, which is within this many collections.
    fn value(&mut self, views: &[View], name: &str, collections: usize) -> Map<String, Json> {
        let Some(View { shape: first, .. }) = views.first() else { return Map::new() };
        if self.document.closes_cycle(first, &self.ancestors)
            || self.budget == 0
            || self.ancestors.len() / 3 + collections > MAX_DEPTH
        {
            return Map::new();
        }
        let alike = views.iter().filter(|view| view.shape.kind == first.kind);
        if !first.fields.is_empty() {
            self.budget -= 1;
            return self.object(&alike.cloned().collect::<Vec<_>>(), name, None);
        }
        let element =
            |view: &View| Some(View { shape: self.document.shape(view.shape.element.as_ref()?), ..*view });
        let elements: Vec<_> = alike.filter_map(element).collect();
        self.ancestors.push(first.origin.clone());
        let overrides = self.value(&elements, name, collections + 1);
        self.ancestors.pop();
        overrides
    }
}
