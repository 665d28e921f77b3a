//! The conversions `command` and `entrypoint`, for an API that keeps a container's command line in one
//! string: plain words, or a JSON object of argument lists. Only overrides that name them get this form.

use super::term::Term;
use crate::Shape;

/// The keys of the JSON object.
pub const COMMAND: &str = "cmd";
pub const ENTRYPOINT: &str = "entrypoint";

pub(super) fn of_command(command: &Term) -> Term {
    plain_words(command).unwrap_or_else(|| json(&[(COMMAND, command)]))
}

pub(super) fn of_entrypoint(entrypoint: &Term) -> Term {
    json(&[(ENTRYPOINT, entrypoint)])
}

pub(super) fn of_both(entrypoint: &Term, command: &Term) -> Term {
    json(&[(ENTRYPOINT, entrypoint), (COMMAND, command)])
}

/// The arguments as one line, if any way of splitting that line gives them back.
fn plain_words(list: &Term) -> Option<Term> {
    let Term::List(items) = list else { return None };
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
        _ if list.facts().holds_text => list.clone(),
        _ => Term::code(format!("[for word in {list} : tostring(word)]")),
    }
}
