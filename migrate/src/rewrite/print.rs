//! Prints a term as the value of an argument, keeping the layout and comments of what it replaces.

use std::collections::HashSet;

use hcl_edit::expr::Expression;
use tfsmith_model::history::Term;

use crate::syntax::lines;
use crate::syntax::nodes::span;
use crate::syntax::patch::Patch;

/// `term` as the value of an attribute at this indentation. If it takes the place of a list that has
/// an element a line, it keeps that layout, and the comments stay beside their elements.
pub fn print(term: &Term, replaced: Option<&Expression>, patch: &Patch, indent: &str) -> String {
    let (open, entries, close): (_, Vec<_>, _) = match term {
        Term::List(items) => ("[", items.iter().map(|item| format!("{item},")).collect(), "]"),
        Term::Object(entries) => {
            ("{", entries.iter().map(|(key, value)| format!("{} = {value}", Term::key(key))).collect(), "}")
        }
        _ => return term.to_string(),
    };
    let list =
        replaced.and_then(Expression::as_array).filter(|list| patch.original[span(*list)].contains('\n'));
    if entries.is_empty() || open == "[" && list.is_none() {
        return term.to_string();
    }
    // What stands before each element, and after the last.
    let mut gaps = vec![""; entries.len() + 1];
    if let Some(list) = list.filter(|list| list.len() == entries.len()) {
        let ends = std::iter::once(span(list).start + 1).chain(list.iter().map(|item| span(item).end));
        let starts = list.iter().map(|item| span(item).start).chain([span(list).end - 1]);
        gaps = ends.zip(starts).map(|(end, start)| &patch.original[end..start]).collect();
    }
    let line = format!("\n{indent}{}", if indent.starts_with('\t') { "\t" } else { "  " });
    let mut out = String::from(open);
    for (index, gap) in gaps.iter().enumerate() {
        let (beside, below) = gap.split_at(lines::line_length(gap));
        lines::comments(beside).into_iter().for_each(|comment| out.extend([" ", comment]));
        out.push_str(if below.starts_with("\n\n") { "\n" } else { "" });
        let lines = lines::comments(below).into_iter().chain(entries.get(index).map(String::as_str));
        lines.for_each(|text| out.extend([&line, text]));
    }
    format!("{out}\n{indent}{close}")
}

/// The comments in `old` that `new` lacks, as lines to put above it.
pub fn rescued(old: &str, new: &str, indent: &str) -> String {
    let kept: HashSet<_> = lines::comments(new).into_iter().collect();
    let lost = lines::comments(old).into_iter().filter(|comment| !kept.contains(comment));
    lost.map(|comment| format!("{comment}\n{indent}")).collect()
}
