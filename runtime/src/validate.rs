//! Everything that can be checked without the API.

use tfsmith_model::{Attribute, Check, Mode, Rule, Schema, Type, Value, closest, dotted};

use crate::Diagnostic;
use crate::mapping::equivalence::trimmed;

pub fn config(schema: &Schema, config: &Value) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    attributes(schema.attributes, config, "", &mut found);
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

fn attributes(declared: &[Attribute], object: &Value, parent: &str, found: &mut Vec<Diagnostic>) {
    for attribute in declared {
        let value = &object[attribute.name];
        if value.is_null() || value.is_unknown() || attribute.null_if_empty && value.is_empty() {
            continue;
        }
        let pointer = format!("{parent}/{}", attribute.name);
        let name = dotted(&pointer);
        let mut invalid =
            |detail| found.push(Diagnostic::error(format!("Invalid value for {name}"), detail).at(&pointer));
        let value = &*trimmed(attribute, value);
        if value.items().iter().any(Value::is_null) {
            invalid(format!("`{name}` must not hold a null element."));
        }
        for check in attribute.checks.iter().filter(|check| !check.allows(value)) {
            invalid(format!("`{name}` must {check}.{}", advice(attribute, check, value)));
        }
        if let Some(message) = attribute.deprecated {
            found.push(Diagnostic::warning(format!("{name} is deprecated"), message).at(&pointer));
        }
        match attribute.kind {
            Type::Object(members) => attributes(members, value, &pointer, found),
            Type::List(Type::Object(members)) => (value.items().iter().enumerate())
                .for_each(|(index, item)| attributes(members, item, &format!("{pointer}/{index}"), found)),
            _ => (value.items().iter().chain(value.entries().values()))
                .for_each(|item| attributes(attribute.kind.members(), item, &pointer, found)),
        }
    }
}

fn advice(attribute: &Attribute, check: &Check, value: &Value) -> String {
    let Check::OneOf(allowed) = check else { return String::new() };
    let allowed: Vec<_> = allowed.iter().map(|literal| literal.value()).collect();
    let near = value.as_str().and_then(|text| closest(text, allowed.iter().filter_map(Value::as_str)));
    near.filter(|_| !attribute.sensitive).map(|near| format!(" Did you mean `{near}`?")).unwrap_or_default()
}
