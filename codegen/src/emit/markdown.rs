//! The templates, and the filters that keep text from the document from becoming markup.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

use super::MARK;

macro_rules! templates {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../templates/", $name)))),*]
    };
}

const SOURCES: &[(&str, &str)] = &templates![
    "diff.md.jinja",
    "init/Cargo.toml.jinja",
    "init/README.md.jinja",
    "init/github/workflows/ci.yml.jinja",
    "keys.md.jinja",
    "migration-tables.md.jinja",
    "migration.md.jinja",
    "page.md.jinja"
];

pub struct Templates(Environment<'static>);

impl Templates {
    pub fn new() -> Self {
        let mut environment = Environment::new();
        let syntax =
            SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
        environment.set_syntax(syntax.unwrap_or_default());
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_auto_escape_callback(|_| AutoEscape::None);
        environment.set_loader(|name| {
            Ok(SOURCES.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string()))
        });
        environment.add_global("mark", MARK);
        environment.add_filter("text", text);
        environment.add_filter("cell", |value: &str| text(value).replace('|', "\\|"));
        environment.add_filter("quoted", |value: &str| serde_json::Value::from(value).to_string());
        environment.add_filter("fenced", fenced);
        Self(environment)
    }

    pub fn render(&self, name: &str, context: impl Serialize) -> Result<String, String> {
        self.0
            .get_template(name)
            .and_then(|template| template.render(Serde(context)))
            .map_err(|error| format!("{error:#}"))
    }
}

/// One line in which code spans and emphasis work, and nothing else does: no HTML, link, heading or callout.
fn text(value: &str) -> String {
    let value = value.replace(char::is_control, " ");
    let (mut escaped, mut rest) = (String::with_capacity(value.len()), value.trim());
    if rest.starts_with(['#', '-', '+', '>', '~', '!', '=', '*', '|']) {
        escaped.push('\\');
    }
    while let Some(character) = rest.chars().next() {
        let span = rest.strip_prefix('`').and_then(|inner| inner.find('`')).filter(|length| *length > 0);
        // A span whose closing backtick is part of a longer run would not end there.
        let span = span.map(|length| length + 2).filter(|end| !rest[*end..].starts_with('`'));
        if span.is_none() && matches!(character, '<' | '[' | '`' | '\\' | '&' | '{') {
            escaped.push('\\');
        }
        let (taken, remaining) = rest.split_at(span.unwrap_or(character.len_utf8()));
        escaped.push_str(taken);
        rest = remaining;
    }
    escaped
}

/// A code block whose fence is longer than any inside it.
fn fenced(code: &str, language: &str) -> String {
    let longest = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let lines: Vec<_> = code.trim_end().lines().map(str::trim_end).collect();
    format!("{fence}{language}\n{}\n{fence}", lines.join("\n"))
}
