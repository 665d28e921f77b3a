//! The document's operations, by the pattern of their paths.
//!
//! A pattern is a path with `{}` for each parameter: `/teams/{}/members`.

use std::collections::BTreeMap;

use tfsmith_model::Method;

use crate::openapi::{Document, Route};

pub const PARAMETER: &str = "{}";

pub struct Paths {
    /// Operation names by pattern and method.
    operations: BTreeMap<String, BTreeMap<&'static str, String>>,
    /// Patterns by their last step that is no parameter.
    by_noun: BTreeMap<String, Vec<String>>,
}

impl Paths {
    pub fn of(document: &Document) -> Self {
        let mut operations = BTreeMap::<_, BTreeMap<_, _>>::new();
        let mut routes: Vec<_> = document.routes.iter().collect();
        // Of two operations with one path and method, the plain one is kept.
        routes.sort_by_key(|(_, route)| route.fragment.is_none());
        for (name, route) in routes {
            operations.entry(pattern(route)).or_default().insert(route.method.as_str(), name.clone());
        }
        let mut by_noun = BTreeMap::<_, Vec<_>>::new();
        for pattern in operations.keys() {
            by_noun.entry(noun(pattern).to_owned()).or_default().push(pattern.clone());
        }
        Self { operations, by_noun }
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.operations.keys().map(String::as_str)
    }

    pub fn operation(&self, method: Method, pattern: &str) -> Option<&str> {
        self.operations.get(pattern)?.get(method.as_str()).map(String::as_str)
    }

    /// The patterns that go on from this one.
    pub fn below(&self, pattern: &str) -> impl Iterator<Item = &str> {
        let prefix = format!("{pattern}/");
        let after = self.operations.range(prefix.clone()..).map(|(pattern, _)| pattern.as_str());
        after.take_while(move |it| it.starts_with(&prefix))
    }

    /// The patterns with the same noun: for `/teams/{}`, also `/orgs/{}/teams`.
    pub fn namesakes(&self, pattern: &str) -> impl Iterator<Item = &str> {
        self.by_noun.get(noun(pattern)).into_iter().flatten().map(String::as_str)
    }

    /// Whether it is a collection whose objects have paths of their own.
    pub fn has_items(&self, pattern: &str) -> bool {
        let item = format!("{pattern}/{PARAMETER}");
        self.operations.contains_key(&item) || self.operations.contains_key(&format!("{item}/{PARAMETER}"))
    }

    /// For the pattern of one object, that of its collection. A key may take several steps, as in `/rrsets/{}/{}`.
    pub fn collection<'a>(&self, pattern: &'a str) -> Option<&'a str> {
        let mut collection = without_parameter(pattern)?;
        while let Some(shorter) =
            without_parameter(collection).filter(|_| !self.operations.contains_key(collection))
        {
            collection = shorter;
        }
        Some(collection)
    }
}

/// `/things/{id}.json` is `/things/{}`, and `/things/{id}:start` is `/things/{}/start`.
pub fn pattern(route: &Route) -> String {
    route.pattern().trim_end_matches(".json").replace(':', "/")
}

pub fn is_item(pattern: &str) -> bool {
    without_parameter(pattern).is_some()
}

pub fn parameter_count(pattern: &str) -> usize {
    pattern.matches(PARAMETER).count()
}

/// The last step that is no parameter.
pub fn noun(pattern: &str) -> &str {
    pattern.rsplit('/').find(|step| *step != PARAMETER).unwrap_or_default()
}

fn without_parameter(pattern: &str) -> Option<&str> {
    pattern.strip_suffix(PARAMETER)?.strip_suffix('/')
}
