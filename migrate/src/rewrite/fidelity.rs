//! Whether today's attributes can give back the very value that an argument was set to.
//!
//! A conversion may lose something: the order of `["B=1", "A=2"]`, the spaces in `"80, 22"`, or a `""`
//! that meant unset. A reference then has to get the value another way, or be left to a person.

use std::rc::Rc;

use tfsmith_model::history::{Code, Successor, Term};
use tfsmith_model::{Conversion, Former, Value};

use super::inverse::Hints;
use super::locals::NewLocals;
use super::successors::Written;
use crate::analysis::context::Context;
use crate::analysis::lift::Lifter;
use crate::analysis::subject::Subject;
use crate::project::constraint::TODAY;
use crate::syntax::nodes::argument;
use crate::syntax::patch::Patch;

pub struct Fidelity {
    pub hints: Hints,
    /// How the value that comes back may differ, completing "It now reads …".
    pub difference: Option<&'static str>,
}

const AS_THE_OBJECT_HAS_IT: &str =
    "as the object has it, where it used to be null if the block left it unset";
const AS_UNSET: &str = "as unset where its value has no counterpart";
const AS_THE_NEW_WORD: &str = "as today's word for the same choice";
const WITHOUT_SPACES: &str = "without any spaces or empty items";
const SORTED: &str = "sorted by key, with each key once";

/// For a reference to the former attribute `name` of an instance of any of these blocks.
pub fn of<'a>(
    context: &'a Context<'a>,
    subjects: &[Rc<Subject>],
    name: &str,
    successors: &[Successor],
) -> Fidelity {
    let each = subjects.iter().map(|subject| of_one(context, subject, name, successors));
    let both = |left: Fidelity, right: Fidelity| {
        let difference = left.difference.or(right.difference);
        let set_in = left.hints.set_in.filter(|_| left.hints.set_in == right.hints.set_in);
        let unequal = [
            (left.hints.separator != right.hints.separator, WITHOUT_SPACES),
            (left.hints.keys != right.hints.keys, SORTED),
        ];
        match unequal.into_iter().find(|(is_unequal, _)| *is_unequal) {
            Some((_, how)) => Fidelity { hints: Hints { set_in, ..Hints::default() }, difference: Some(how) },
            None => Fidelity { hints: Hints { set_in, ..left.hints }, difference },
        }
    };
    each.reduce(both).unwrap_or(Fidelity { hints: Hints::default(), difference: None })
}

fn of_one<'a>(context: &'a Context<'a>, subject: &Subject, name: &str, successors: &[Successor]) -> Fidelity {
    let mut hints = Hints::default();
    let is_argument = successors.iter().all(|successor| successor.attribute.is_settable());
    let former = successors.first().and_then(|successor| successor.former);
    // A data source reports what the API has, now as before.
    let Some(former) = former.filter(|_| is_argument && subject.block.has_ident("resource")) else {
        return Fidelity { hints, difference: None };
    };
    let values = &context.values[subject.module];
    let terms = Lifter { values, patch: &Patch::new(&subject.source.text), block: subject.block }.arguments();
    let is_migrated = subject.since == TODAY;
    let own_name = if is_migrated { successors[0].attribute.name } else { name };
    let value = terms.get(own_name).cloned().unwrap_or(Term::NULL);
    if is_migrated || subject.is_overridden {
        let is_set = subject.is_overridden || value != Term::NULL;
        let difference = if is_set { lost_in_any_case(former) } else { lost_when_unset(former) };
        return Fidelity { hints, difference };
    }

    let written = Written {
        schema: subject.schema,
        since: subject.since,
        terms,
        is_partial: false,
        catalogs: &context.catalogs,
        provider: None,
        locals: &NewLocals::default(),
        namer: None,
    };
    let results = results(&written, successors);
    hints.set_in = results.iter().find(|(_, result)| !result.facts().may_be_null).map(|(name, _)| *name);

    let seen = argument(subject.block, name).map_or(vec![Value::Null], |value| values.seen(value));
    let reads_as_itself = |value: &Value| value.is_null() || *value == former.read_as.value();
    let is_always_dropped = !results.is_empty() && results.iter().all(|(_, result)| *result == Term::NULL);
    let is_dropped = is_always_dropped || may_be_dropped(&written, name, successors);
    let is_lost_blank = |value: &Value| Term::from(value).is_blank() && !reads_as_itself(value);
    let difference = if is_dropped && !seen.iter().all(reads_as_itself)
        || former.conversion != Conversion::Same && seen.iter().any(is_lost_blank)
    {
        Some(AS_UNSET)
    } else if former.never_read && seen.contains(&Value::Null) {
        lost_when_unset(former)
    } else {
        lost_in_conversion(former, &value, &seen, &mut hints)
    };
    Fidelity { hints, difference }
}

/// What each successor is set to, by its name.
fn results(written: &Written, successors: &[Successor]) -> Vec<(&'static str, Term)> {
    let direct = successors.iter().filter(|successor| successor.origin.regrouping.is_none());
    direct.filter_map(|it| Some((it.attribute.name, written.converter().stated(it.origin).ok()?))).collect()
}

/// Whether an argument that is set may still reach no successor, as a volume's path doesn't when the size
/// beside it turns out to be 0.
fn may_be_dropped(written: &Written, name: &str, successors: &[Successor]) -> bool {
    let mut written = written.clone();
    let Some(value) = written.terms.get_mut(name).filter(|value| !value.is_blank()) else { return false };
    if value.facts().may_be_unset() {
        *value = Term::Code(Code { text: value.operand(), facts: value.facts().when_set() });
    }
    let results = results(&written, successors);
    !results.is_empty() && results.iter().all(|(_, result)| result.facts().may_be_null)
}

fn lost_when_unset(former: &Former) -> Option<&'static str> {
    former.never_read.then_some(AS_THE_OBJECT_HAS_IT)
}

/// Where the value that was written is out of sight.
fn lost_in_any_case(former: &Former) -> Option<&'static str> {
    match former.conversion {
        Conversion::Split(_) => Some(WITHOUT_SPACES),
        Conversion::KeyValues => Some(SORTED),
        _ => None,
    }
}

/// Adds to `hints` what it takes to lose nothing, if anything does.
fn lost_in_conversion(
    former: &Former,
    value: &Term,
    seen: &[Value],
    hints: &mut Hints,
) -> Option<&'static str> {
    match former.conversion {
        Conversion::Words(changes) => {
            let is_changed = |word: &Value| changes.iter().any(|(from, _)| word.as_str() == Some(from));
            seen.iter().any(is_changed).then_some(AS_THE_NEW_WORD)
        }
        Conversion::Split(separator) => {
            let restores = |joiner: &String, text: &Value| {
                let items =
                    text.as_str().map(|text| text.split(separator).map(str::trim).collect::<Vec<_>>());
                items.is_some_and(|items| !items.contains(&"") && Some(&*items.join(joiner)) == text.as_str())
            };
            let joiners = [separator.to_owned(), format!("{separator} ")];
            let joiner = joiners.into_iter().find(|joiner| seen.iter().all(|text| restores(joiner, text)));
            hints.separator = joiner.clone().filter(|joiner| joiner != separator);
            joiner.is_none().then_some(WITHOUT_SPACES)
        }
        Conversion::KeyValues => {
            let Some(keys) = keys(value, seen) else { return Some(SORTED) };
            hints.keys = (!keys.is_sorted()).then_some(keys);
            None
        }
        _ => None,
    }
}

/// The keys of a list of `KEY=VALUE` strings, if each entry spells out its own.
fn keys(value: &Term, seen: &[Value]) -> Option<Vec<String>> {
    let list = match seen {
        [only] if only.is_known() => &Term::from(only),
        _ => value,
    };
    let Term::List(entries) = list else { return None };
    let keys: Vec<_> = entries.iter().map(|entry| Some(entry.key_value()??.0)).collect::<Option<_>>()?;
    keys.iter().enumerate().all(|(index, key)| !keys[..index].contains(key)).then_some(keys)
}
