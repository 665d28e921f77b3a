//! Each conversion in its three forms: on a known value, on an expression, and backwards.

use std::collections::HashMap;

use super::term::{Code, Outcome, Term};
use crate::{Conversion, Former, Grouping, Regrouping, Shape, Value};

/// The old attributes of one object, and the world outside it.
pub trait Surroundings {
    /// The value of a former attribute; null if it is unset.
    fn former(&self, name: &str) -> Term;

    /// The catalog's list, or `None` to leave the look-up to Terraform.
    fn catalog(&self, catalog: &Grouping) -> Result<Option<Value>, String>;

    /// An expression for the map from each key to its group, or `None` where there are no expressions.
    fn catalog_code(&self, catalog: &Grouping) -> Option<String>;
}

impl Former {
    /// Its value in today's form.
    pub(super) fn convert(&self, around: &dyn Surroundings) -> Outcome {
        let old = around.former(self.name);
        match self.conversion {
            Conversion::Same => Ok(old),
            // Wrapping every size in a test for 0 would be noise; today's bounds refuse a 0 by name.
            Conversion::BlankIsUnset if self.shape == Shape::Number => {
                old.branches(&|term| Ok(if term.is_blank() { Term::NULL } else { term }))
            }
            Conversion::Divide(divisor) => old.branches(&|term| match term.value() {
                Value::Unknown => Ok(Term::code(format!("try({term} / {divisor}, null)"))),
                known => Ok(known
                    .as_f64()
                    .map_or(term, |number| Term::Scalar((number / f64::from(divisor)).into()))),
            }),
            _ => old.if_set(self.shape, &|set| self.convert_set(set, around), &Term::NULL),
        }
    }

    fn convert_set(&self, old: Term, around: &dyn Surroundings) -> Outcome {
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
            Conversion::Words(changes) => changes.iter().rev().fold(old.clone(), |rest, (from, to)| {
                let to = Term::from(&to.value());
                match old.as_str() {
                    Some(word) if word == *from => to,
                    Some(_) => rest,
                    None => Term::choose(format!("{old} == {}", Term::text(from)), to, rest),
                }
            }),
            Conversion::Command(entrypoint) => {
                let alone = plain_words(&old).unwrap_or_else(|| json(&[(COMMAND, &old)]));
                let both = |entrypoint| Ok(json(&[(ENTRYPOINT, &entrypoint), (COMMAND, &old)]));
                entrypoint.map_or(Term::NULL, |name| around.former(name)).if_set(
                    Shape::List,
                    &both,
                    &alone,
                )?
            }
            Conversion::Entrypoint => json(&[(ENTRYPOINT, &old)]),
        })
    }
}

impl Regrouping {
    /// There is no way back, since the order of the keys is lost.
    pub(super) fn convert(&self, keys: Term, around: &dyn Surroundings) -> Outcome {
        let look_up = |keys| match self {
            Self::Groups(catalog) => Ok(regroup(&keys, catalog, around)?.0),
            Self::Others(catalog) => Ok(regroup(&keys, catalog, around)?.1),
        };
        keys.if_set(Shape::List, &look_up, &Term::NULL)
    }
}

/// An expression for a former value.
pub struct Inverse {
    pub text: String,
    /// It fails when today's attribute is unset.
    pub can_fail: bool,
}

impl Conversion {
    /// Turns `today`, a reference to the converted value, back into the former value.
    pub fn inverse(&self, today: &str) -> Inverse {
        let (text, can_fail) = match *self {
            Self::Same | Self::BlankIsUnset | Self::Words(_) => (today.to_owned(), false),
            Self::One => (format!("{today}[0]"), true),
            Self::Split(separator) => (format!("join({}, {today})", Term::text(separator)), true),
            Self::KeyValues => (format!("[for key, value in {today} : \"${{key}}=${{value}}\"]"), true),
            Self::Switch(_, off) => (format!("({today} != {})", Term::text(off)), false),
            Self::Divide(divisor) => (format!("{today} * {divisor}"), true),
            Self::Command(_) => {
                let encoded = format!("tolist(lookup(jsondecode({today}), \"{COMMAND}\", null))");
                (format!("try({encoded}, compact(split(\" \", {today})))"), true)
            }
            Self::Entrypoint => (format!("tolist(jsondecode({today}).{ENTRYPOINT})"), true),
        };
        Inverse { text, can_fail }
    }
}

const COMMAND: &str = "cmd";
const ENTRYPOINT: &str = "entrypoint";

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
        Term::List(items) => items.iter().map(key_value).collect::<Option<Vec<_>>>(),
        _ => None,
    };
    let Some(pairs) = pairs else {
        let pairs = format!("[for entry in {old} : regexall(\"(?s)^([^=]*)=(.*)$\", entry)]");
        return Term::code(format!(
            "merge([for found in {pairs} : {{ for pair in found : pair[0] => pair[1] }}]...)"
        ));
    };
    let pairs: Vec<_> = pairs.into_iter().flatten().collect();
    let last: HashMap<_, _> = pairs.iter().enumerate().map(|(index, (key, _))| (key, index)).collect();
    let kept = pairs.iter().enumerate().filter(|(index, (key, _))| last[key] == *index);
    Term::Object(kept.map(|(_, pair)| pair.clone()).collect())
}

/// The pair in an entry, if it has one. `None` if only Terraform can tell.
fn key_value(entry: &Term) -> Option<Option<(String, Term)>> {
    let Term::Code(Code { text, .. }) = entry else {
        let known = Some(entry.value()).filter(Value::is_known)?;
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

/// The arguments as one line, if any way of splitting that line gives them back.
fn plain_words(old: &Term) -> Option<Term> {
    let Term::List(items) = old else { return None };
    let plain = |word: &&str| {
        !word.is_empty()
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:=,@+".contains(letter))
    };
    let words: Option<Vec<_>> = items.iter().map(|item| item.as_str().filter(plain)).collect();
    Some(Term::text(&words?.join(" ")))
}

fn json(lists: &[(&str, &Term)]) -> Term {
    let entries = lists.iter().map(|(key, list)| ((*key).to_owned(), strings(list)));
    Term::Json(Term::Object(entries.collect()).into())
}

/// A list whose elements are strings, which the former attribute's type used to see to.
fn strings(list: &Term) -> Term {
    let string = |item: &Term| match item {
        _ if item.shape() == Some(Shape::Text) => item.clone(),
        Term::Scalar(value) => Term::text(&value.text()),
        _ => Term::code(format!("tostring({item})")),
    };
    match list {
        Term::List(items) => Term::List(items.iter().map(string).collect()),
        _ => Term::code(format!("[for word in {list} : tostring(word)]")),
    }
}

/// The groups that hold the `wanted` keys, and the keys in those groups that are not wanted.
fn regroup(wanted: &Term, catalog: &Grouping, around: &dyn Surroundings) -> Result<(Term, Term), String> {
    let keys = wanted.value();
    let entries = if keys.is_known() { around.catalog(catalog)? } else { None };
    let Some(entries) = entries else {
        let Some(map) = around.catalog_code(catalog) else { return Ok((Term::NULL, Term::NULL)) };
        // A key with no group is not in the map, so Terraform stops and names it.
        let groups = format!("[for key in {wanted} : {map}[key]]");
        let others = format!(
            "[for other, group in {map} : other if contains({groups}, group) && !contains({wanted}, other)]"
        );
        return Ok((Term::code(format!("distinct({groups})")), Term::code(others)));
    };
    let Grouping { source, key, group, .. } = *catalog;
    let mut groups = Vec::new();
    for wanted in keys.items() {
        let entry = entries.items().iter().find(|entry| entry[key] == *wanted);
        let entry =
            entry.ok_or_else(|| format!("`{source}` doesn't list {wanted}. Correct or delete it."))?;
        if entry[group].is_empty() {
            return Err(format!(
                "{wanted} has no `{group}` in `{source}`, so it can't be chosen. Replace or delete it."
            ));
        }
        if !groups.contains(&entry[group]) {
            groups.push(entry[group].clone());
        }
    }
    let others = entries
        .items()
        .iter()
        .filter(|entry| groups.contains(&entry[group]) && !keys.items().contains(&entry[key]));
    let others: Vec<_> = others.map(|entry| Term::from(&entry[key])).collect();
    Ok((Term::from(&Value::List(groups)), if others.is_empty() { Term::NULL } else { Term::List(others) }))
}
