//! The document's operations by path, and the names that paths suggest.

use std::collections::BTreeMap;

use tfsmith_model::Method;

use super::attributes::valid_name;
use crate::lower::singular;
use crate::openapi::{Document, Route};

/// Stands for any parameter in a pattern.
const PARAMETER: &str = "{}";

pub struct Paths {
    /// Operation names by pattern, which is a path without its parameters' names, and method.
    operations: BTreeMap<String, BTreeMap<&'static str, String>>,
    /// Whether this API names its collections in the plural. If not, a final `s` belongs to the word.
    has_plurals: bool,
}

impl Paths {
    pub fn of(document: &Document) -> Self {
        let mut operations = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (name, route) in &document.routes {
            operations.entry(pattern(route)).or_default().insert(route.method.as_str(), name.clone());
        }
        let collections: Vec<_> = operations.keys().filter_map(|pattern| collection(pattern)).collect();
        let has_plurals = 2 * collections.iter().filter(|it| it.ends_with('s')).count() >= collections.len();
        Self { operations, has_plurals }
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.operations.keys().map(String::as_str)
    }

    pub fn operation(&self, method: Method, pattern: &str) -> Option<&str> {
        self.operations.get(pattern)?.get(method.as_str()).map(String::as_str)
    }

    /// Whether it is a collection whose objects have paths of their own.
    pub fn has_items(&self, pattern: &str) -> bool {
        self.operations.contains_key(&format!("{pattern}/{PARAMETER}"))
    }

    /// `/v2/teams/{}/members/{}` gives `team_member`, and `/v2/teams/{}/members` gives `team_members`.
    pub fn name(&self, pattern: &str) -> String {
        let is_prefix = |step: &&str| {
            let version =
                step.strip_prefix('v').is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()));
            step.is_empty() || *step == "api" || version
        };
        let steps: Vec<_> = pattern.split('/').collect();
        let word = |(index, step): (usize, &&str)| {
            let is_collection = steps.get(index + 1).is_some_and(|next| {
                next.starts_with(PARAMETER) || self.has_items(&steps[..=index].join("/"))
            });
            let step = step.replace(PARAMETER, " ");
            if is_collection && self.has_plurals { singular(&step) } else { step }
        };
        let mut name = valid_name(
            &steps
                .iter()
                .enumerate()
                .skip_while(|(_, step)| is_prefix(step))
                .map(word)
                .collect::<Vec<_>>()
                .join(" "),
            "root",
        );
        // It becomes a file's name, of which 255 bytes are safe.
        name.truncate(160);
        name
    }
}

/// `/things/{id}.json` belongs to `/things.json` just as it would without the format's name.
pub fn pattern(route: &Route) -> String {
    route.pattern().trim_end_matches(".json").to_owned()
}

/// For the pattern of one object, that of its collection.
pub fn collection(pattern: &str) -> Option<&str> {
    pattern.strip_suffix(PARAMETER)?.strip_suffix('/')
}

pub fn plural(name: &str) -> String {
    match name.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if name.ends_with('s') => name.to_owned(),
        None if name.ends_with('x') || name.ends_with("ch") || name.ends_with("sh") => format!("{name}es"),
        None => format!("{name}s"),
    }
}
