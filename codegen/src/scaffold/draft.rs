//! One file of overrides, with its comments.

use std::fmt::{self, Write};

use serde_json::{Map, Value as Json};
use tfsmith_model::Method;

use crate::lower::{Survey, prose};

/// Comments and maps on one line stay within this.
const WIDTH: usize = 110;
/// These come first in a map, since the other keys only qualify them.
const LEADING_KEYS: [&str; 4] = ["operation", "api", "read", "until"];

#[derive(Default)]
pub struct Draft {
    /// The operations that it covers.
    pub operations: Vec<String>,
    /// What the maintainer should know.
    pub notes: Vec<String>,
    /// What the document leaves open. Such a draft is not read until someone answers.
    pub question: Option<Question>,
    entries: Vec<Entry>,
}

pub struct Question {
    pub text: String,
    /// The lines of which one would settle it.
    pub answers: Vec<String>,
}

struct Entry {
    key: &'static str,
    value: Value,
    comment: Option<String>,
}

enum Value {
    Json(Json),
    /// Lines as they are printed.
    Lines(Vec<String>),
}

impl Draft {
    /// `calls` gives each role its operation, alone or with how to call it. The category is a tag of the read, or else of the first.
    pub fn of_type(survey: &Survey, calls: Vec<(&str, Json)>) -> Self {
        let each = calls
            .iter()
            .flat_map(|(_, call)| call.as_array().map_or(std::slice::from_ref(call), Vec::as_slice));
        let operations = each
            .filter_map(|call| call.get("operation").unwrap_or(call).as_str())
            .map(str::to_owned)
            .collect();
        let mut draft = Self { operations, ..Self::default() };
        let document = survey.document();
        draft.set(
            "category",
            draft
                .operations
                .iter()
                .min_by_key(|name| document.routes[*name].method != Method::Get)
                .and_then(|name| document.tag(&document.routes[name]))
                .map(prose),
        );
        let lines = calls.iter().flat_map(|(role, call)| role_lines(role, call)).collect();
        draft.entries.push(Entry { key: "operations", value: Value::Lines(lines), comment: None });
        draft
    }

    /// Adds a key, unless its value is null or an empty map.
    pub fn set(&mut self, key: &'static str, value: impl Into<Json>) {
        self.push(key, value.into(), None);
    }

    pub fn set_because(&mut self, key: &'static str, value: impl Into<Json>, comment: String) {
        self.push(key, value.into(), Some(comment));
    }

    fn push(&mut self, key: &'static str, value: Json, comment: Option<String>) {
        if !value.is_null() && !value.as_object().is_some_and(Map::is_empty) {
            self.entries.push(Entry { key, value: Value::Json(value), comment });
        }
    }

    /// The text, with the line that presumes the first answer to its question left as a comment.
    pub fn with_question_open(&self) -> String {
        let presumed = self.question.as_ref().and_then(|it| it.answers.first());
        let open = |line: &str| match presumed.filter(|it| line.trim_start() == *it) {
            Some(answer) => line.replace(answer, &format!("# {answer}")) + "\n",
            None => format!("{line}\n"),
        };
        self.to_string().lines().map(open).collect()
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notes.iter().try_for_each(|note| out.write_str(&wrap("# ", note)))?;
        for Entry { key, value, comment } in &self.entries {
            comment.iter().try_for_each(|it| out.write_str(&wrap("# ", it)))?;
            match value {
                Value::Json(value) => write_block(out, key, value, 0)?,
                Value::Lines(lines) => {
                    writeln!(out, "{key}:")?;
                    lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
                }
            }
        }
        Ok(())
    }
}

/// An operation's name, or a map with that and how to call it.
pub fn call(operation: &str, details: impl IntoIterator<Item = (&'static str, Json)>) -> Json {
    let details =
        details.into_iter().filter(|(_, it)| !it.is_null() && !it.as_object().is_some_and(Map::is_empty));
    let mut call: Map<_, _> = details.map(|(key, value)| (key.to_owned(), value)).collect();
    if call.is_empty() {
        return operation.into();
    }
    call.insert("operation".to_owned(), operation.into());
    call.into()
}

/// Several calls go one to a line if they are long.
fn role_lines(role: &str, calls: &Json) -> Vec<String> {
    match calls.as_array().filter(|_| line(role, calls).len() > WIDTH) {
        Some(calls) => [format!("{role}:")]
            .into_iter()
            .chain(calls.iter().map(|it| format!("  - {}", flow(it))))
            .collect(),
        None => vec![line(role, calls)],
    }
}

/// `key: value` on one line.
pub fn line(key: &str, value: &Json) -> String {
    format!("{}: {}", flow(&key.into()), flow(value))
}

/// A paragraph as lines that each start with `margin`.
pub fn wrap(margin: &str, text: &str) -> String {
    let mut lines = vec![margin.to_owned()];
    for word in prose(text).split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() <= WIDTH || line == margin => *line += &format!("{word} "),
            _ => lines.push(format!("{margin}{word} ")),
        }
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// The top level is always a block, so that a line can be added to it.
fn write_block(out: &mut impl Write, key: &str, value: &Json, depth: usize) -> fmt::Result {
    let (indent, line) = ("  ".repeat(depth), line(key, value));
    match value.as_object().filter(|_| depth == 0 || indent.len() + line.len() > WIDTH) {
        None => writeln!(out, "{indent}{line}"),
        Some(entries) => {
            writeln!(out, "{indent}{}:", flow(&key.into()))?;
            in_order(entries).into_iter().try_for_each(|(key, value)| write_block(out, key, value, depth + 1))
        }
    }
}

fn in_order(entries: &Map<String, Json>) -> Vec<(&String, &Json)> {
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_by_key(|(key, _)| !LEADING_KEYS.contains(&key.as_str()));
    entries
}

fn flow(value: &Json) -> String {
    match value {
        Json::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Json::Object(entries) => {
            let lines: Vec<_> = in_order(entries).into_iter().map(|(key, it)| line(key, it)).collect();
            format!("{{ {} }}", lines.join(", "))
        }
        // Inside brackets, YAML gives more characters a meaning than the library quotes for.
        Json::String(text) if !text.contains([',', '[', ']', '{', '}', ':', '\n']) => {
            serde_yaml::to_string(text).unwrap_or_default().trim_end().to_owned()
        }
        _ => value.to_string(),
    }
}
