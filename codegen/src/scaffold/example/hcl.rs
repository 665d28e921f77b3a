//! Prints an example's blocks as `terraform fmt` would.

use serde_json::Value as Json;
use tfsmith_model::Provider;

use crate::lower::Kind;

pub enum Expression {
    Reference(String),
    /// A string, a number or a bool, or a list or a map of them.
    Plain(Json),
    List(Box<Expression>),
    Object(Vec<(&'static str, Expression)>),
}

pub fn provider(Provider { schema, source, .. }: &Provider) -> String {
    let name = schema.name;
    let requirement = format!("  required_providers {{\n    {name} = {{ source = \"{source}\" }}\n  }}");
    format!("terraform {{\n{requirement}\n}}\n\nprovider \"{name}\" {{}}\n")
}

pub fn block(kind: Kind, name: &str, arguments: &[(&'static str, Expression)]) -> String {
    let (keyword, body) = match kind {
        Kind::Resource => ("resource", braces(arguments, 0)),
        Kind::DataSource => ("data", braces(arguments, 0)),
        Kind::Ephemeral => ("ephemeral", braces(arguments, 0)),
        Kind::Action => ("action", format!("{{\n  config {}\n}}", braces(arguments, 1))),
    };
    format!("{keyword} \"{name}\" \"example\" {body}\n")
}

fn braces(arguments: &[(&'static str, Expression)], depth: usize) -> String {
    if arguments.is_empty() {
        return "{}".to_owned();
    }
    let indent = "  ".repeat(depth);
    let printed = arguments.iter().map(|(name, value)| (name, expression(value, depth + 1)));
    // Only the `=` of one-line values line up, so the others come last, each set apart.
    let (long, short): (Vec<_>, Vec<_>) = printed.partition(|(_, value)| value.contains('\n'));
    let width = short.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    let short: String =
        short.iter().map(|(name, value)| format!("{indent}  {name:width$} = {value}\n")).collect();
    let long = long.iter().map(|(name, value)| format!("{indent}  {name} = {value}\n"));
    let paragraphs: Vec<_> = [short].into_iter().filter(|it| !it.is_empty()).chain(long).collect();
    format!("{{\n{}{indent}}}", paragraphs.join("\n"))
}

fn expression(value: &Expression, depth: usize) -> String {
    match value {
        Expression::Reference(reference) => reference.clone(),
        Expression::Plain(json) => plain(json),
        Expression::List(element) => format!("[{}]", expression(element, depth)),
        Expression::Object(members) => braces(members, depth),
    }
}

fn plain(json: &Json) -> String {
    match json {
        Json::String(text) => hcl_edit::expr::Expression::from(text.as_str()).to_string(),
        Json::Array(items) => format!("[{}]", items.iter().map(plain).collect::<Vec<_>>().join(", ")),
        Json::Object(entries) if !entries.is_empty() => {
            let entries = entries
                .iter()
                .map(|(key, value)| format!("{} = {}", plain(&key.as_str().into()), plain(value)));
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
        _ => json.to_string(),
    }
}
