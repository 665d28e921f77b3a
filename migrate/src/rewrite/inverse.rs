//! Expressions that give a former attribute's value back, from today's attributes.
//!
//! Reading from an object that doesn't exist must still fail, since its author may count on that, as in
//! `try(TYPE.NAME[0].size, 50)`. So our own `try` goes only around an object that is certain to be there.

use tfsmith_model::history::command_line::{COMMAND, ENTRYPOINT};
use tfsmith_model::history::{Successor, Term};
use tfsmith_model::{Conversion, Shape};

use crate::syntax::nodes::{is_plain_reference, unused_name};

/// What a block's own arguments show about the value.
#[derive(Clone, Default, PartialEq)]
pub struct Hints {
    /// The attribute of today that certainly has it.
    pub set_in: Option<&'static str>,
    /// The separator with the spaces that its author wrote.
    pub separator: Option<String>,
    /// The keys in their author's order, if that is not the sorted one.
    pub keys: Option<Vec<String>>,
}

pub struct Inverse {
    pub text: String,
    /// It needs parentheses beside an operator, or before a further step.
    pub is_operation: bool,
}

/// The way back from one of today's attributes.
struct Way {
    /// The reference to that attribute.
    today: String,
    /// The first of these that doesn't fail is the value.
    attempts: Vec<String>,
    fails: Fails,
}

#[derive(Clone, Copy, PartialEq)]
enum Fails {
    Never,
    WhenNull,
    /// Also when a list is empty, or a member is null.
    WhenUnset,
}

/// `None` if there is no way back. `may_be_missing` is about `object`.
pub fn inverse(
    object: &str,
    may_be_missing: bool,
    successors: &[Successor],
    hints: &Hints,
) -> Option<Inverse> {
    let inverse = assemble(object, may_be_missing, successors, hints)?;
    if is_plain_reference(object) || inverse.text.matches(object).count() < 2 {
        return Some(inverse);
    }
    let name = unused_name("item", object);
    let inner = assemble(&name, may_be_missing, successors, hints)?.text;
    Some(Inverse { text: format!("[for {name} in [{object}] : {inner}][0]"), is_operation: false })
}

fn assemble(object: &str, may_be_missing: bool, successors: &[Successor], hints: &Hints) -> Option<Inverse> {
    let mut successors = successors.to_vec();
    successors.retain(|successor| hints.set_in.is_none_or(|name| name == successor.attribute.name));
    let ways: Vec<_> = successors.iter().filter_map(|successor| way(object, successor, hints)).collect();
    let (first, rest) = ways.split_first()?;
    let former = successors[0].former?;
    let unset = Term::from(&former.read_as.value()).to_string();
    let attempt = |ways: &[Way]| {
        let attempts: Vec<_> = ways.iter().flat_map(|way| &way.attempts).map(String::as_str).collect();
        match ways {
            [] => unset.clone(),
            [Way { fails: Fails::Never, .. }] => attempts.concat(),
            _ => format!("try({}, {unset})", attempts.join(", ")),
        }
    };
    let is_sure = rest.is_empty() && (first.fails == Fails::Never || hints.set_in.is_some());
    let (text, is_operation) = match &first.attempts[..] {
        [only] if is_sure => {
            (only.clone(), matches!(former.conversion, Conversion::Switch(..) | Conversion::Divide(_)))
        }
        _ if !may_be_missing && first.fails != Fails::Never => (attempt(&ways), false),
        [only] if first.fails != Fails::WhenUnset => {
            (format!("{} == null ? {} : {only}", first.today, attempt(rest)), true)
        }
        _ => (format!("{} == null ? {} : {}", first.today, attempt(rest), attempt(&ways[..1])), true),
    };
    Some(Inverse { text, is_operation })
}

fn way(object: &str, successor: &Successor, hints: &Hints) -> Option<Way> {
    let Successor { attribute, origin, former } = *successor;
    let (former, today) = (former?, format!("{object}.{}", attribute.name));
    if former.member.is_empty() {
        let (attempts, fails) = back(former.conversion, &today, hints);
        return origin.regrouping.is_none().then_some(Way { today, attempts, fails });
    }
    let is_lead = origin.sources.first().is_some_and(|first| first.member == former.member);
    let (index, conversion) = match (Shape::of(&attribute.kind), former.conversion) {
        (Shape::List, Conversion::One) => ("[0]", Conversion::Same),
        (Shape::List, conversion) if is_lead => ("[*]", conversion),
        (Shape::List, conversion) => ("[0]", conversion),
        (_, conversion) => ("", conversion),
    };
    let (attempts, fails) = back(conversion, &format!("{today}{index}.{}", former.member), hints);
    let is_direct = fails == Fails::Never && index != "[0]" && !former.member.contains('.');
    Some(Way { today, attempts, fails: if is_direct { Fails::WhenNull } else { Fails::WhenUnset } })
}

/// Undoes a conversion, given a reference to the converted value.
fn back(conversion: Conversion, today: &str, hints: &Hints) -> (Vec<String>, Fails) {
    let (text, fails) = match conversion {
        Conversion::Same | Conversion::BlankIsUnset | Conversion::Words(_) => {
            (today.to_owned(), Fails::Never)
        }
        Conversion::One => (format!("{today}[0]"), Fails::WhenUnset),
        Conversion::Split(separator) => {
            let separator = Term::text(hints.separator.as_deref().unwrap_or(separator));
            (format!("join({separator}, {today})"), Fails::WhenNull)
        }
        Conversion::KeyValues => {
            let text = match &hints.keys {
                Some(keys) => {
                    let keys = Term::List(keys.iter().map(|key| Term::text(key)).collect());
                    let key = unused_name("key", today);
                    format!("[for {key} in {keys} : \"${{{key}}}=${{{today}[{key}]}}\"]")
                }
                None => format!("[for key, value in {today} : \"${{key}}=${{value}}\"]"),
            };
            (text, Fails::WhenNull)
        }
        Conversion::Switch(_, off) => (format!("{today} != {}", Term::text(off)), Fails::Never),
        Conversion::Divide(divisor) => (format!("{today} * {divisor}"), Fails::WhenNull),
        Conversion::Entrypoint => (format!("tolist(jsondecode({today}).{ENTRYPOINT})"), Fails::WhenUnset),
        Conversion::Command(_) => {
            let encoded = format!("tolist(lookup(jsondecode({today}), \"{COMMAND}\", null))");
            return (vec![encoded, format!("compact(split(\" \", {today}))")], Fails::WhenUnset);
        }
    };
    (vec![text], fails)
}

/// Whether the text before and after a reference is that of an inverse. In a file that several projects
/// share, that is how a second migration knows the first one's work.
pub fn surrounds(conversion: Conversion, before: &str, after: &str) -> bool {
    let (before, after) = (before.trim_end(), after.trim_start());
    let is_guard = after.strip_prefix("== null").is_some_and(|rest| rest.trim_start().starts_with('?'));
    is_guard
        || match conversion {
            Conversion::Split(_) => before.rsplit_once("join(").is_some_and(|(_, rest)| {
                let separator = rest.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix("\","));
                separator.is_some_and(|separator| !separator.contains('"'))
            }),
            Conversion::KeyValues => {
                let is_loop = after
                    .strip_prefix(':')
                    .is_some_and(|it| it.trim_start().starts_with("\"${key}=${value}\""));
                is_loop || before.ends_with("\"${key}=${")
            }
            Conversion::Switch(on, off) => [on, off].iter().any(|word| {
                after
                    .strip_prefix(['!', '='])
                    .is_some_and(|rest| rest.starts_with(&format!("= {}", Term::text(word))))
            }),
            Conversion::Divide(divisor) => after.starts_with(&format!("* {divisor}")),
            _ => false,
        }
}
