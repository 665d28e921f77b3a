//! Converts the value of one former attribute, whether it is known or an expression.

use std::collections::HashMap;

use super::command_line;
use super::former_object::FormerObject;
use super::term::{Code, Outcome, Term};
use crate::{Conversion, Former, Literal, Shape, Value};

impl Former {
    /// Its value in today's form.
    pub(super) fn convert(&self, object: &dyn FormerObject) -> Outcome {
        let old = object.attribute(self.name);
        match self.conversion {
            Conversion::Same => Ok(old),
            Conversion::Divide(divisor) => old.branches(&|term| Ok(divide(term, divisor))),
            _ => old.if_set(self.shape, &|set| self.convert_set(set, object), &Term::NULL),
        }
    }

    fn convert_set(&self, old: Term, object: &dyn FormerObject) -> Outcome {
        Ok(match self.conversion {
            Conversion::Same | Conversion::BlankIsUnset | Conversion::Divide(_) => old,
            Conversion::One => Term::List(vec![old]),
            Conversion::Split(separator) => split(&old, separator),
            Conversion::KeyValues => key_values(&old),
            Conversion::Switch(on, off) => match &*old.value().text() {
                "true" => Term::text(on),
                "false" => Term::text(off),
                _ => Term::choose(old.to_string(), Term::text(on), Term::text(off)),
            },
            Conversion::Words(changes) => words(old, changes),
            Conversion::Command(entrypoint) => {
                let entrypoint = entrypoint.map_or(Term::NULL, |name| object.attribute(name));
                let both = |entrypoint| Ok(command_line::of_both(&entrypoint, &old));
                entrypoint.if_set(Shape::List, &both, &command_line::of_command(&old))?
            }
            Conversion::Entrypoint => command_line::of_entrypoint(&old),
        })
    }
}

fn divide(old: Term, divisor: u32) -> Term {
    if let Some(number) = old.value().as_f64() {
        return Term::Scalar((number / f64::from(divisor)).into());
    }
    let quotient = Term::code(format!("({old} / {divisor})"));
    match old {
        Term::Scalar(_) => old,
        _ if old.facts().may_be_null => Term::choose(format!("{old} == null"), Term::NULL, quotient),
        _ => quotient,
    }
}

fn words(old: Term, changes: &[(&str, Literal)]) -> Term {
    let facts = old.facts();
    let possible = changes.iter().filter(|(from, _)| facts.may_be(&(*from).into()));
    let mut changes: Vec<_> =
        possible.map(|(from, to)| ((*from).to_owned(), Term::from(&to.value()))).collect();
    match changes.len() {
        0 => old,
        1 => {
            let (from, to) = changes.remove(0);
            let test = format!("{old} == {}", Term::text(&from));
            if old.as_str().is_some() { to } else { Term::choose(test, to, old) }
        }
        _ => Term::code(format!("lookup({}, {old}, {old})", Term::Object(changes))),
    }
}

fn split(old: &Term, separator: &str) -> Term {
    let Some(text) = old.as_str() else {
        let items = format!("split({}, {old})", Term::text(separator));
        return Term::code(format!("compact([for item in {items} : trimspace(item)])"));
    };
    Term::List(text.split(separator).map(str::trim).filter(|item| !item.is_empty()).map(Term::text).collect())
}

/// Entries are split at their first `=`. One without it counts for nothing, and of equal keys the last counts.
fn key_values(old: &Term) -> Term {
    let pairs = match old {
        Term::List(items) => items.iter().map(Term::key_value).collect::<Option<Vec<_>>>(),
        _ => None,
    };
    let Some(pairs) = pairs else {
        let pair = r#"{ for pair in regexall("(?s)^(.*?)=(.*)", entry) : pair[0] => pair[1] }"#;
        return Term::code(format!("merge([for entry in {old} : {pair}]...)"));
    };
    let pairs: Vec<_> = pairs.into_iter().flatten().collect();
    let last: HashMap<_, _> = pairs.iter().enumerate().map(|(index, (key, _))| (key, index)).collect();
    let kept = pairs.iter().enumerate().filter(|(index, (key, _))| last[key] == *index);
    Term::Object(kept.map(|(_, pair)| pair.clone()).collect())
}

impl Term {
    /// The pair in a `KEY=VALUE` entry, if it has one. `None` if only Terraform can tell.
    pub fn key_value(&self) -> Option<Option<(String, Term)>> {
        let Term::Code(Code { text, .. }) = self else {
            let known = Some(self.value()).filter(Value::is_known)?;
            let pair = known.as_str().and_then(|text| text.split_once('='));
            return Some(pair.map(|(key, value)| (key.to_owned(), Term::text(value))));
        };
        // A template whose key is spelled out, such as "KEY=${var.value}".
        let (key, rest) = text.strip_prefix('"')?.strip_suffix('"')?.split_once('=')?;
        if key.contains(['$', '%', '\\', '"']) {
            return None;
        }
        let whole = rest.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
        let value = whole.filter(|inner| !inner.contains(['{', '}', '~', '\n'])).map(str::trim);
        Some(Some((key.to_owned(), Term::code(value.map_or_else(|| format!("\"{rest}\""), str::to_owned)))))
    }
}
