//! Reads and checks the actions of an overlay, and finds what their targets select.

use serde_json::Value;
use serde_json_path::JsonPath;

use crate::{Problem, Problems, Source, pointer};

const KEYS: [&str; 4] = ["target", "description", "update", "remove"];
/// Most filters, parentheses and `..` in one target. Each can multiply the work of parsing or searching.
const MAX_OPERATORS: usize = 8;
const MAX_TARGET_BYTES: usize = 2_000;

pub(super) struct Action {
    pub target: String,
    pub description: Option<String>,
    pub change: Change,
    pub overwrites: Overwrites,
    path: JsonPath,
}

/// Which of the document's values an update may put another in place of.
pub(super) enum Overwrites {
    Any,
    /// Under `x-only-adds`, those that the action lists as `x-replaces`. Any other is news from a later document.
    Only(Vec<Value>),
}

pub(super) enum Change {
    Update(Value),
    Remove,
}

pub(super) fn read(overlay: &Source) -> Result<Vec<Action>, Problems> {
    let mut root = overlay.parse()?;
    if !root["overlay"].as_str().is_some_and(|version| version.starts_with("1.")) {
        let problem = overlay.problem("/overlay", "this is not an overlay of version 1");
        return Err(problem.with_help("start the file with `overlay: 1.0.0`").into());
    }
    let Some(Value::Array(entries)) = root.get_mut("actions").map(Value::take) else {
        return Err(overlay.problem("/actions", "an overlay needs a list of `actions`").into());
    };
    let only_adds = root["x-only-adds"] == true;
    let (mut actions, mut problems) = (Vec::new(), Vec::new());
    for (index, entry) in entries.into_iter().enumerate() {
        match Action::read(overlay, &format!("/actions/{index}"), entry, only_adds) {
            Ok(action) => actions.push(action),
            Err(problem) => problems.push(problem),
        }
    }
    if problems.is_empty() { Ok(actions) } else { Err(Problems(problems)) }
}

impl Action {
    fn read(overlay: &Source, at: &str, entry: Value, only_adds: bool) -> Result<Action, Problem> {
        let problem = |key: &str, message: &str| overlay.problem(&pointer::child(at, key), message);
        let Value::Object(mut entry) = entry else {
            return Err(overlay.problem(at, "an action must be a mapping"));
        };
        if let Some(key) = entry.keys().find(|key| !KEYS.contains(&key.as_str()) && !key.starts_with("x-")) {
            let help = format!("an action takes `{}`", KEYS.join("`, `"));
            return Err(problem(key, &format!("unknown key `{key}`")).with_help(help));
        }
        let Some(Value::String(target)) = entry.remove("target") else {
            return Err(problem("target", "an action needs a `target`, which is a JSONPath"));
        };
        let operators = target.matches(['?', '(']).count() + target.matches("..").count();
        if operators > MAX_OPERATORS || target.len() > MAX_TARGET_BYTES {
            let help =
                format!("use at most {MAX_TARGET_BYTES} bytes, and {MAX_OPERATORS} of `?`, `(` and `..`");
            return Err(problem("target", "the target is too complex").with_help(help));
        }
        let path = JsonPath::parse(&target).map_err(|error| {
            problem("target", &format!("the target is not a JSONPath: {error}"))
                .with_help("quote keys that are not plain words, as in `$.paths['/pets'].get`")
        })?;
        let change = match (entry.remove("remove"), entry.remove("update")) {
            (Some(Value::Bool(true)), _) => Change::Remove,
            (None | Some(Value::Bool(false)), Some(update)) => Change::Update(update),
            (None | Some(Value::Bool(false)), None) => {
                return Err(overlay.problem(at, "an action needs `update` or `remove: true`"));
            }
            (Some(_), _) => return Err(problem("remove", "`remove` must be true or false")),
        };
        let description = entry.get("description").and_then(Value::as_str).map(str::to_owned);
        let overwrites = match (entry.remove("x-replaces"), only_adds) {
            (None, false) => Overwrites::Any,
            (None, true) => Overwrites::Only(Vec::new()),
            (Some(Value::Array(values)), _) => Overwrites::Only(values),
            (Some(_), _) => return Err(problem("x-replaces", "`x-replaces` must be a list of values")),
        };
        Ok(Action { target, description, change, overwrites, path })
    }

    /// Pointers to the matches, each once: parents before their children, and list items in order.
    pub fn select(&self, document: &Value) -> Vec<String> {
        let found = self.path.query_located(document);
        let mut matches: Vec<String> = found.locations().map(|place| place.to_json_pointer()).collect();
        matches.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        matches.dedup();
        matches
    }

    /// Whether the target would match without its last segment, which tells "already removed" from a typo.
    pub fn parent_exists(&self, document: &Value) -> bool {
        let mut cuts = self.target.rmatch_indices(['.', '[']);
        let parent = cuts.find_map(|(cut, _)| JsonPath::parse(&self.target[..cut]).ok());
        parent.is_some_and(|parent| !parent.query(document).is_empty())
    }
}
