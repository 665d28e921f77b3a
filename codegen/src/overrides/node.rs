//! A place in the overrides, which reports its own mistakes with file, line and key.

use std::collections::BTreeSet;

use serde_json::Value as Json;
use tfsmith_document::{Problem, Source};
use tfsmith_model::{Literal, child_pointer};

use crate::inputs::Parsed;
use crate::report::{Report, suggestion};

/// A value, seen through layers: a family member's keys lie over the family's, maps merge, and a
/// member's `~` removes the family's key.
#[derive(Clone)]
pub struct Node {
    /// The topmost first. Never empty.
    layers: Vec<Layer>,
    report: &'static Report,
}

#[derive(Clone)]
struct Layer {
    source: &'static Source,
    pointer: String,
    json: &'static Json,
}

impl Node {
    pub fn root(file: Parsed, report: &'static Report) -> Self {
        Self { layers: vec![Layer { source: file.source, pointer: String::new(), json: file.json }], report }
    }

    pub fn over(mut self, beneath: &Self) -> Self {
        self.layers.extend(beneath.layers.iter().cloned());
        self
    }

    pub fn json(&self) -> &'static Json {
        self.layers[0].json
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.layers[0].source.problem(&self.layers[0].pointer, message)
    }

    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) {
        self.report.add(self.problem(message).with_help(help));
    }

    /// Reports that `name` is no known `noun`.
    pub fn unknown<S: AsRef<str>>(&self, noun: &str, name: &str, candidates: &[S]) {
        self.error(format!("there is no {noun} `{name}`"), suggestion(name, candidates));
    }

    fn expected<T>(&self, value: Option<T>, what: &str) -> Option<T> {
        value.or_else(|| {
            self.error(format!("this should be {what}"), format!("replace it with {what}"));
            None
        })
    }

    fn child(&self, key: &str) -> Option<Self> {
        let enter = |layer: &Layer| {
            Some(Layer {
                json: layer.json.get(key)?,
                pointer: child_pointer(&layer.pointer, key),
                source: layer.source,
            })
        };
        let layers: Vec<_> = self.layers.iter().filter_map(enter).collect();
        (!layers.is_empty()).then_some(Self { layers, report: self.report })
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        self.child(key).filter(|child| !child.json().is_null())
    }

    pub fn require(&self, key: &str) -> Option<Self> {
        self.get(key).or_else(|| {
            self.error(format!("`{key}` is missing"), format!("add `{key}`"));
            None
        })
    }

    /// The keys and values of a map, sorted by key.
    pub fn entries(&self) -> Vec<(&'static str, Self)> {
        if !self.json().is_null() && self.expected(self.json().as_object(), "a map").is_none() {
            return Vec::new();
        }
        let maps = self.layers.iter().filter_map(|layer| layer.json.as_object());
        let keys: BTreeSet<_> = maps.flat_map(|map| map.keys().map(String::as_str)).collect();
        let entry = |key| {
            let child = self.child(key)?;
            if child.json().is_null() && child.layers.len() == 1 {
                child.error(format!("`{key}` has no value"), "give it one, or remove the key");
            }
            (!child.json().is_null()).then_some((key, child))
        };
        keys.into_iter().filter_map(entry).collect()
    }

    /// The entries of the map under `key`, if there is one.
    pub fn table(&self, key: &str) -> Vec<(&'static str, Self)> {
        self.get(key).map(|table| table.entries()).unwrap_or_default()
    }

    /// Reports every key that is not in one of the lists.
    pub fn only(&self, known: &[&[&str]]) -> &Self {
        for (key, node) in self.entries() {
            if !known.iter().any(|keys| keys.contains(&key)) {
                node.unknown("override key", key, &known.concat());
            }
        }
        self
    }

    /// The elements of a list. A single value stands for a list of one.
    pub fn items(&self) -> Vec<Self> {
        let layer = &self.layers[0];
        let Json::Array(items) = layer.json else { return vec![self.clone()] };
        let item = |(index, json)| Layer {
            json,
            pointer: format!("{}/{index}", layer.pointer),
            source: layer.source,
        };
        items
            .iter()
            .enumerate()
            .map(|entry| Self { layers: vec![item(entry)], report: self.report })
            .collect()
    }

    /// The elements of the list under `key`, if there is one.
    pub fn list(&self, key: &str) -> Vec<Self> {
        self.get(key).map(|list| list.items()).unwrap_or_default()
    }

    /// Like [`list`](Self::list), but a member's elements add to the family's instead of replacing them.
    pub fn joined_list(&self, key: &str) -> Vec<Self> {
        let layers = self.get(key).map(|list| list.layers).unwrap_or_default();
        layers
            .into_iter()
            .rev()
            .flat_map(|layer| Self { layers: vec![layer], report: self.report }.items())
            .collect()
    }

    pub fn as_text(&self) -> Option<&'static str> {
        self.expected(self.json().as_str(), "text")
    }

    pub fn as_number(&self) -> Option<f64> {
        self.expected(self.json().as_f64(), "a number")
    }

    pub fn as_count<T: TryFrom<u64>>(&self) -> Option<T> {
        self.expected(self.json().as_u64().and_then(|count| count.try_into().ok()), "a whole number in range")
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.expected(self.json().as_bool(), "`true` or `false`")
    }

    pub fn literal(&self) -> Literal {
        Literal::of(self.json())
    }

    pub fn text(&self, key: &str) -> Option<&'static str> {
        self.get(key)?.as_text()
    }

    pub fn required_text(&self, key: &str) -> &'static str {
        self.require(key).and_then(|node| node.as_text()).unwrap_or_default()
    }

    /// The text under `key` as one paragraph on one line.
    pub fn prose(&self, key: &str) -> Option<&'static str> {
        self.text(key).map(crate::lower::prose)
    }

    pub fn texts(&self, key: &str) -> &'static [&'static str] {
        self.list(key).iter().filter_map(Self::as_text).collect::<Vec<_>>().leak()
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key).and_then(|node| node.as_bool()).unwrap_or_default()
    }
}
