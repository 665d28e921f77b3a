//! A place in the overrides, which reports its own mistakes with file, line and key.

use std::collections::BTreeSet;

use serde_json::Value as Json;
use tfsmith_document::{Problem, Source, pointer};
use tfsmith_model::{leak, leak_str};

use crate::inputs::Parsed;
use crate::report::{Report, suggestion};

/// A value, seen through layers: a family member's keys lie over the family's, maps merge, and a
/// member's `~` removes the family's key. Only this folder can read the value; the rest get it typed.
#[derive(Clone, Copy)]
pub struct Place {
    /// The topmost first. Never empty.
    layers: &'static [Layer],
    report: &'static Report,
    view: View,
}

#[derive(Clone, Copy)]
struct Layer {
    source: &'static Source,
    pointer: &'static str,
    json: &'static Json,
}

#[derive(Clone, Copy)]
enum View {
    Whole,
    /// The map, less these keys.
    Without(&'static [&'static str]),
    /// A map that holds the value under this one key, as `getGear` stands for `{ operation: getGear }`.
    Under(&'static str),
}

impl Place {
    pub fn root(file: Parsed, report: &'static Report) -> Self {
        let layer = Layer { source: file.source, pointer: "", json: file.json };
        Self { layers: leak([layer]), report, view: View::Whole }
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.layers[0].source.problem(self.layers[0].pointer, message)
    }

    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) {
        self.report.add(self.problem(message).with_help(help));
    }

    /// Reports that `name` is no known `noun`.
    pub fn unknown<S: AsRef<str>>(&self, noun: &str, name: &str, candidates: &[S]) {
        self.error(format!("there is no {noun} `{name}`"), suggestion(name, candidates));
    }

    /// Reports a key that has no effect where it stands.
    pub fn useless(&self, key: &str, why: impl std::fmt::Display) {
        self.error(format!("`{key}` would do nothing here: {why}"), "remove it");
    }

    /// Whether a key is written at the end of this path of keys.
    pub fn has(&self, path: &[&str]) -> bool {
        path.iter().try_fold(*self, |place, key| place.get(key)).is_some()
    }

    fn with_layers(self, layers: Vec<Layer>) -> Self {
        Self { layers: layers.leak(), view: View::Whole, ..self }
    }

    pub(super) fn over(self, beneath: Self) -> Self {
        self.with_layers([self.layers, beneath.layers].concat())
    }

    pub(super) fn without(self, keys: &'static [&'static str]) -> Self {
        Self { view: View::Without(keys), ..self }
    }

    pub(super) fn under(self, key: &'static str) -> Self {
        Self { view: View::Under(key), ..self }
    }

    /// The same place, as if this were written there.
    pub(super) fn holding(self, json: Json) -> Self {
        self.with_layers(vec![Layer { json: leak(json), ..self.layers[0] }])
    }

    pub(super) fn json(&self) -> &'static Json {
        self.layers[0].json
    }

    pub(super) fn report(&self) -> &'static Report {
        self.report
    }

    /// Passes `value` on, and reports what should have been written if there is none.
    pub(super) fn expect<T>(&self, value: Option<T>, what: &str) -> Option<T> {
        if value.is_none() {
            self.error(format!("this should be {what}"), format!("replace it with {what}"));
        }
        value
    }

    fn child(&self, key: &str) -> Option<Self> {
        match self.view {
            View::Under(only) => return (key == only).then_some(Self { view: View::Whole, ..*self }),
            View::Without(hidden) if hidden.contains(&key) => return None,
            View::Without(_) | View::Whole => {}
        }
        let enter = |layer: &Layer| {
            let json = layer.json.get(key)?;
            Some(Layer { json, pointer: leak_str(pointer::child(layer.pointer, key)), ..*layer })
        };
        let layers: Vec<_> = self.layers.iter().filter_map(enter).collect();
        (!layers.is_empty()).then(|| self.with_layers(layers))
    }

    pub(super) fn get(&self, key: &str) -> Option<Self> {
        self.child(key).filter(|child| !child.json().is_null())
    }

    /// The keys and values of a map, sorted by key. An empty file is an empty map.
    pub(super) fn entries(&self) -> Option<Vec<(&'static str, Self)>> {
        if !self.json().is_null() {
            self.expect(self.json().as_object(), "a map")?;
        }
        let maps = self.layers.iter().filter_map(|layer| layer.json.as_object());
        let keys: BTreeSet<_> = maps.flat_map(|map| map.keys().map(String::as_str)).collect();
        let entry = |key| {
            let child = self.child(key)?;
            let removes_nothing = child.json().is_null() && child.layers.len() == 1;
            if removes_nothing {
                child.error(format!("`{key}` has no value"), "give it one, or remove the key");
            }
            (!child.json().is_null()).then_some((key, child))
        };
        Some(keys.into_iter().filter_map(entry).collect())
    }

    /// The elements of a list. A single value stands for a list of one.
    pub(super) fn items(&self) -> Vec<Self> {
        let layer = self.layers[0];
        let Json::Array(items) = layer.json else { return vec![*self] };
        let item = |(index, json): (usize, _)| {
            let pointer = leak_str(pointer::child(layer.pointer, &index.to_string()));
            self.with_layers(vec![Layer { json, pointer, ..layer }])
        };
        items.iter().enumerate().map(item).collect()
    }

    /// Each layer alone, the family's first.
    pub(super) fn layers(self) -> impl Iterator<Item = Self> {
        self.layers.iter().rev().map(move |layer| self.with_layers(vec![*layer]))
    }
}
