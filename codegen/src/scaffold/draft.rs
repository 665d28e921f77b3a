//! One type's overrides, on their way to a file.

use heck::ToSnakeCase;
use serde_json::{Map, Value as Json};
use tfsmith_model::leak_str;

use crate::lower::{Kind, Survey, prose};
use crate::openapi::Shape;

pub struct Draft {
    pub kind: Kind,
    /// The best first.
    pub names: Vec<String>,
    pub operations: Vec<String>,
    /// What the maintainer should look at.
    pub notes: Vec<String>,
    /// In the order in which they are printed.
    pub keys: serde_yaml::Mapping,
}

impl Draft {
    /// The category is the first tag of the first operation.
    pub fn new(survey: &Survey, kind: Kind, names: Vec<String>, operations: Vec<String>) -> Self {
        let document = survey.document();
        let category = operations.first().and_then(|name| document.tag(&document.routes[name])).map(prose);
        let mut draft = Self { kind, names, operations, notes: Vec::new(), keys: Default::default() };
        draft.set("category", category);
        draft
    }

    /// Adds a key, unless its value is null or an empty map.
    pub fn set(&mut self, key: &str, value: impl serde::Serialize) {
        let value = serde_yaml::to_value(value).unwrap_or_default();
        if !value.is_null() && !value.as_mapping().is_some_and(|map| map.is_empty()) {
            self.keys.insert(key.into(), value);
        }
    }

    pub fn candidate_names(&self) -> impl Iterator<Item = String> {
        let numbered =
            self.names.iter().take(1).flat_map(|name| (2..).map(move |number| format!("{name}_{number}")));
        self.names.iter().cloned().chain(numbered)
    }

    pub fn print(&self) -> String {
        print(&self.notes, &self.keys)
    }
}

pub fn print(notes: &[String], keys: &serde_yaml::Mapping) -> String {
    let comments: String = notes.iter().map(|note| format!("# {}\n", prose(note))).collect();
    comments + &serde_yaml::to_string(keys).unwrap_or_default()
}

/// An operation's name, or a map with that and how to call it.
pub fn call(operation: &str, mut details: Map<String, Json>) -> serde_yaml::Value {
    details.retain(|_, value| !value.is_null());
    if details.is_empty() {
        return operation.into();
    }
    let details =
        details.into_iter().map(|(key, value)| (key.into(), serde_yaml::to_value(value).unwrap_or_default()));
    serde_yaml::Mapping::from_iter([("operation".into(), operation.into())].into_iter().chain(details)).into()
}

/// The field of an answer that wraps the object called `noun`, if one does.
pub fn envelope(survey: &Survey, reply: &Shape, noun: &str) -> Option<&'static str> {
    const WRAPPERS: [&str; 5] = ["data", "item", "payload", "response", "result"];
    let is_wrapper = |name: &str| {
        let name = name.to_snake_case();
        reply.fields.len() == 1
            || WRAPPERS.contains(&name.as_str())
            || format!("_{noun}").ends_with(&format!("_{name}"))
    };
    let mut wrappers = reply.fields.iter().filter(|(name, _)| is_wrapper(name));
    let (name, _) = wrappers.find(|(_, field)| !survey.document().shape(field).fields.is_empty())?;
    (field_called(reply, "id").is_none()).then(|| leak_str(name))
}

/// The field that becomes the attribute `name`.
pub fn field_called<'a>(shape: &'a Shape, name: &str) -> Option<&'a String> {
    shape.fields.keys().find(|field| field.to_snake_case() == name)
}

/// The attribute of an object that a path parameter most likely stands for.
pub fn key_attribute(object: &Shape, parameter: &str) -> Option<String> {
    let parameter = parameter.to_snake_case();
    let endings = parameter.match_indices('_').map(|(at, _)| &parameter[at + 1..]);
    let mut candidates = [parameter.as_str()].into_iter().chain(endings).chain(["id", "uuid", "key", "slug"]);
    candidates.find(|name| field_called(object, name).is_some()).map(str::to_owned)
}
