//! Short, singular names for types, from their paths.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToSnakeCase;
use tfsmith_model::Method;

use super::paths::{self, PARAMETER, Paths};
use crate::lower::{Survey, is_name};
use crate::words::{singular, words};

/// Steps that name no object. Versions don't either.
const FILLER: [&str; 5] = ["api", "apis", "rest", "public", "-"];
/// Nouns that need their parent's name to mean anything.
#[rustfmt::skip]
const VAGUE: [&str; 16] = [
    "action", "config", "entry", "event", "item", "key", "log", "member", "policy", "record", "role", "rule",
    "setting", "status", "token", "user",
];
/// A file's name may have 255 bytes.
const MAX_LENGTH: usize = 160;

pub struct Names<'a> {
    paths: &'a Paths,
    provider: &'a str,
    /// Whether this API names its collections in the plural. If not, a final `s` belongs to the word.
    has_plurals: bool,
    /// `repos` is `repository` if its objects' schema is called that.
    spelled_out: BTreeMap<&'a str, String>,
    /// Parents that so much lies under that naming them tells little, such as `/projects/{}`.
    scopes: BTreeSet<&'a str>,
    /// How many collections have each noun.
    collections: BTreeMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    pub fn new(survey: &Survey, paths: &'a Paths, provider: &'a str) -> Self {
        let items: Vec<_> = paths.patterns().filter(|it| paths::is_item(it)).collect();
        let has_plurals = 2 * items.iter().filter(|it| paths::noun(it).ends_with('s')).count() >= items.len();
        let (mut collections, mut spelled_out, mut children) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for item in items {
            let noun = paths::noun(item);
            *collections.entry(noun).or_default() +=
                usize::from(paths.operation(Method::Delete, item).is_some());
            let reply =
                paths.operation(Method::Get, item).and_then(|read| survey.usage(read, false, None)?.reply);
            let is_longer_form = |name: &String| {
                !name.contains('_') && name.strip_prefix(&singular(noun)).is_some_and(|rest| rest.len() > 2)
            };
            let longer = reply
                .iter()
                .flat_map(|it| it.schema_names())
                .map(|it| it.to_snake_case())
                .find(is_longer_form);
            spelled_out.extend(longer.map(|name| (noun, name)));
        }
        for pattern in paths.patterns() {
            let parents = pattern.match_indices("/{}/").map(|(at, _)| paths::noun(&pattern[..at]));
            parents
                .collect::<BTreeSet<_>>()
                .into_iter()
                .for_each(|parent| *children.entry(parent).or_insert(0) += 1);
        }
        let total = paths.patterns().count();
        let scopes = children
            .into_iter()
            .filter(|(_, count)| *count >= 10 && 3 * count >= total)
            .map(|(it, _)| it)
            .collect();
        Self { paths, provider, has_plurals, spelled_out, scopes, collections }
    }

    /// The best first, each with one more parent than the last: `/projects/{}/branches/{}/roles/{}` gives
    /// `branch_role` and `project_branch_role`.
    pub fn of(&self, pattern: &str) -> Vec<String> {
        let steps: Vec<_> = pattern.split('/').collect();
        // Each level ends with a parameter, or with the path.
        let mut levels = vec![Vec::new()];
        for (index, step) in steps.iter().enumerate() {
            if *step == PARAMETER {
                levels.push(Vec::new());
            } else if let Some(level) =
                levels.last_mut().filter(|_| !is_filler(step, index + 1 == steps.len()))
            {
                let is_collection = steps.get(index + 1) == Some(&PARAMETER)
                    || index + 1 < steps.len() && self.paths.has_items(&steps[..=index].join("/"));
                level.push((*step, self.word(step, is_collection)));
                levels.extend(is_group(step).then(Vec::new));
            }
        }
        levels.retain(|level| !level.is_empty());
        let name = |count: usize| {
            let words: Vec<_> =
                levels[levels.len() - count..].iter().flatten().map(|(_, word)| word.as_str()).collect();
            self.tidy(&words.join(" "))
        };
        let stands_alone = match &levels[..] {
            [.., parent, own] => {
                parent.last().is_some_and(|(step, _)| self.scopes.contains(step) || is_group(step))
                    && self.is_telling(own)
            }
            _ => true,
        };
        let shortest = if stands_alone { 1 } else { 2 };
        (shortest.min(levels.len())..=levels.len()).map(name).collect()
    }

    /// How many steps of a path name something.
    pub fn depth(&self, pattern: &str) -> usize {
        pattern.split('/').filter(|step| !is_filler(step, false) && *step != self.provider).count()
    }

    fn word(&self, step: &str, is_collection: bool) -> String {
        match self.spelled_out.get(step) {
            Some(word) if is_collection => word.clone(),
            _ if is_collection && self.has_plurals => singular(step),
            _ => step.replace(PARAMETER, " "),
        }
    }

    fn is_telling(&self, level: &[(&str, String)]) -> bool {
        let is_vague = matches!(level, [(_, word)] if VAGUE.contains(&singular(word).as_str()));
        !is_vague
            && level
                .last()
                .is_some_and(|(step, _)| self.collections.get(step).is_none_or(|count| *count <= 1))
    }

    /// Without the provider's own name, or a word twice in a row.
    fn tidy(&self, text: &str) -> String {
        let mut words = words(text);
        words.dedup();
        if words.len() > 1 && words[0] == self.provider {
            words.remove(0);
        }
        let mut name = valid_name(&words.join(" "), "root");
        name.truncate(MAX_LENGTH);
        name
    }
}

fn is_filler(step: &str, is_last: bool) -> bool {
    step.is_empty() || is_version(step) || !is_last && FILLER.contains(&step)
}

/// A domain that only sorts the API, such as `storage.k8s.io`.
fn is_group(step: &str) -> bool {
    step.matches('.').count() >= 2
}

/// `0`, `v1beta1` and `2024-01-01` all are.
pub fn is_version(word: &str) -> bool {
    let starts_with_digit = |text: &str| text.starts_with(|it: char| it.is_ascii_digit());
    word.strip_prefix('v').is_some_and(starts_with_digit)
        || starts_with_digit(word) && !word.contains(char::is_alphabetic)
}

/// `text` in snake case, made fit to name an attribute or a type.
pub fn valid_name(text: &str, fallback: &str) -> String {
    let name = text.replace(|it: char| !it.is_ascii_alphanumeric(), " ").to_snake_case();
    if is_name(&name) { name } else { format!("{fallback} {name}").to_snake_case() }
}
