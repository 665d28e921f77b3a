//! Everything that can be checked without the API.

use tfsmith_model::validate::{Finding, FindingKind, findings};
use tfsmith_model::{Attribute, Check, Mode, Rule, Schema, Value, closest, dotted};

use crate::Diagnostic;

pub fn config(schema: &Schema, config: &Value) -> Vec<Diagnostic> {
    let mut found: Vec<_> = findings(schema.attributes, config).into_iter().filter_map(diagnostic).collect();
    found.extend(
        schema.rules.iter().filter(|rule| !rule.on_create && rule.broken_when.holds(config)).map(broken),
    );
    if let Some(message) = schema.deprecated {
        found.push(Diagnostic::warning(format!("{} is deprecated", schema.name), message));
    }
    found
}

pub fn broken(rule: &Rule) -> Diagnostic {
    Diagnostic::error("Invalid combination of arguments", rule.message).at(rule.at)
}

pub fn alias(schema: &Schema, name: &str) -> Option<Diagnostic> {
    let (_, message) = schema.history.aliases.iter().find(|(alias, _)| *alias == name)?;
    Some(Diagnostic::warning(format!("{name} is deprecated"), *message))
}

/// An older Terraform would report a write-only argument as an invalid plan, or store it.
pub fn no_write_only(schema: &Schema, config: &Value) -> impl Iterator<Item = Diagnostic> {
    let is_used =
        |attribute: &&Attribute| attribute.mode == Mode::WriteOnly && !config[attribute.name].is_null();
    schema.attributes.iter().filter(is_used).map(|Attribute { name, .. }| {
        let detail =
            format!("`{name}` is write-only, which needs Terraform 1.11 or OpenTofu 1.11, or later.");
        Diagnostic::error("Write-only arguments need a newer Terraform", detail).on(name)
    })
}

fn diagnostic(Finding { pointer, attribute, kind }: Finding) -> Option<Diagnostic> {
    let name = dotted(&pointer);
    let invalid = |detail| Diagnostic::error(format!("Invalid value for {name}"), detail);
    let diagnostic = match kind {
        // Terraform reports this itself.
        FindingKind::Missing => return None,
        FindingKind::NullElement => invalid(format!("`{name}` must not hold a null element.")),
        FindingKind::Breaks(check, value) => {
            invalid(format!("`{name}` must {check}.{}", advice(attribute, check, &value)))
        }
        FindingKind::Deprecated(message) => Diagnostic::warning(format!("{name} is deprecated"), message),
    };
    Some(diagnostic.at(&pointer))
}

fn advice(attribute: &Attribute, check: &Check, value: &Value) -> String {
    let Check::OneOf(allowed) = check else { return String::new() };
    let allowed: Vec<_> = allowed.iter().map(|literal| literal.value()).collect();
    let near = value.as_str().and_then(|text| closest(text, allowed.iter().filter_map(Value::as_str)));
    near.filter(|_| !attribute.sensitive).map(|near| format!(" Did you mean `{near}`?")).unwrap_or_default()
}
