//! The attribute overrides that a draft needs: names that Terraform takes, and secrets kept out of sight.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use heck::ToSnakeCase;
use serde_json::{Map, Value as Json, json};

use crate::lower::{RESERVED_NAMES, is_name};
use crate::openapi::{Document, Kind, Shape};

/// A text field whose name ends in one of these is drafted as `sensitive`.
const SECRETS: [&str; 11] = [
    "access_key",
    "api_key",
    "credentials",
    "kubeconfig",
    "passphrase",
    "password",
    "private_key",
    "secret",
    "secret_key",
    "token",
    "connection_string",
];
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

    pub fn request(shape: &Shape) -> Self {
        Self { shape: Rc::new(shape.clone()), is_answer: false }
    }
}

/// `views` has requests first, since they decide an attribute's type. At the top of a block, `prefix` goes
/// before a name that Terraform reserves.
pub fn overrides(document: &Document, views: &[View], prefix: Option<&str>) -> Map<String, Json> {
    Walk { document, ancestors: Vec::new(), budget: MAX_OBJECTS }.object(views, prefix)
}

/// `text` in snake case, made fit to name an attribute or a type.
pub fn valid_name(text: &str, fallback: &str) -> String {
    let name = text.replace(|it: char| !it.is_ascii_alphanumeric(), " ").to_snake_case();
    if is_name(&name) { name } else { format!("{fallback} {name}").to_snake_case() }
}

struct Walk<'a> {
    document: &'a Document,
    ancestors: Vec<BTreeSet<String>>,
    budget: usize,
}

impl Walk<'_> {
    fn object(&mut self, views: &[View], prefix: Option<&str>) -> Map<String, Json> {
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
                let keys = self.attribute(name, &views);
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
                let mut keys = self.attribute(name, views);
                keys.insert("api".to_owned(), json!(field));
                overrides.insert(renamed, keys.into());
            }
        }
        self.ancestors.truncate(depth);
        overrides
    }

    fn attribute(&mut self, name: &str, views: &[View]) -> Map<String, Json> {
        let is_secret = SECRETS.iter().any(|secret| format!("_{name}").ends_with(&format!("_{secret}")));
        let mut keys = Map::new();
        if is_secret && views.iter().any(|view| view.shape.kind == Kind::String && !view.shape.sensitive) {
            keys.insert("sensitive".to_owned(), json!(true));
        }
        let nested = self.value(views, 0);
        keys.extend((!nested.is_empty()).then(|| ("attributes".to_owned(), nested.into())));
        keys
    }

    /// The overrides for the attributes inside a value, which is within this many collections.
    fn value(&mut self, views: &[View], collections: usize) -> Map<String, Json> {
        let Some(View { shape: first, .. }) = views.first() else { return Map::new() };
        let is_recursive = !first.origin.is_empty() && self.ancestors.contains(&first.origin);
        if is_recursive || self.budget == 0 || self.ancestors.len() / 3 + collections > MAX_DEPTH {
            return Map::new();
        }
        let alike = views.iter().filter(|view| view.shape.kind == first.kind);
        if !first.fields.is_empty() {
            self.budget -= 1;
            return self.object(&alike.cloned().collect::<Vec<_>>(), None);
        }
        let element =
            |view: &View| Some(View { shape: self.document.shape(view.shape.element.as_ref()?), ..*view });
        let elements: Vec<_> = alike.filter_map(element).collect();
        self.ancestors.push(first.origin.clone());
        let overrides = self.value(&elements, collections + 1);
        self.ancestors.pop();
        overrides
    }
}
