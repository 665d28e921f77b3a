//! Breaks lines that an edit has made too long, at their outermost brackets or conditional.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use hcl_edit::expr::{BinaryOperator, Conditional, Expression, ForExpr};
use hcl_edit::parser::parse_body;
use hcl_edit::visit::{self, Visit};

use super::nodes::span;

const WIDTH: usize = 120;
/// Breaking anything shorter gains nothing.
const SHORTEST: usize = 24;

/// `text` with each long line that `original` lacks broken once, or `None` if there is none to break.
pub fn break_once(original: &str, text: &str) -> Option<String> {
    let words = |line: &str| line.split_whitespace().collect::<String>();
    let is_long = |line: &&str| line.trim_end().chars().count() > WIDTH;
    text.lines().find(is_long)?;
    let authors: HashSet<_> = original.lines().map(words).collect();
    let mut finder = Finder { text, lines: BTreeMap::new() };
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if is_long(&line) && !authors.contains(&words(line)) {
            finder.lines.insert(start, LongLine { end: start + line.len(), best: None });
        }
        start += line.len();
    }
    finder.visit_body(&parse_body(text).ok()?);

    let mut broken = text.to_owned();
    for (start, line) in finder.lines.into_iter().rev() {
        let Some(best) = line.best else { continue };
        let indent = &text[start..line.end - text[start..line.end].trim_start().len()];
        broken.replace_range(best.whole.clone(), &best.print(text, indent));
    }
    (broken != text && parse_body(&broken).is_ok()).then_some(broken)
}

struct LongLine {
    end: usize,
    best: Option<Break>,
}

/// Finds the longest expression that can be broken on each long line.
struct Finder<'a> {
    text: &'a str,
    /// By where they start.
    lines: BTreeMap<usize, LongLine>,
}

impl Visit for Finder<'_> {
    fn visit_expr(&mut self, expression: &Expression) {
        let whole = span(expression);
        let line = self.lines.range_mut(..=whole.start).next_back();
        match line.filter(|(_, line)| !whole.is_empty() && whole.end <= line.end) {
            Some((_, line)) => {
                let found = Break::within(self.text, expression).filter(|it| it.whole.len() >= SHORTEST);
                line.best = line.best.take().into_iter().chain(found).max_by_key(|it| it.whole.len());
            }
            // A heredoc's lines are its value.
            None if expression.is_heredoc_template() => {}
            None => visit::visit_expr(self, expression),
        }
    }
}

/// An expression as its opening, a line for each part, and its closing.
struct Break {
    whole: Range<usize>,
    /// What lies between the brackets. If that is the whole, it is given parentheses.
    inside: Range<usize>,
    /// Where each part after the first begins.
    cuts: Vec<usize>,
    commas: Commas,
}

enum Commas {
    AsWritten,
    AfterEach,
    None,
}

impl Break {
    fn within(text: &str, expression: &Expression) -> Option<Self> {
        let whole = span(expression);
        let bracketed = |cuts, commas| {
            let inside = whole.start + 1..whole.end.checked_sub(1)?;
            Some(Self { whole: whole.clone(), inside, cuts, commas })
        };
        let longest = |parts: &[&Expression]| {
            parts.iter().filter_map(|part| Self::within(text, part)).max_by_key(|it| it.whole.len())
        };
        // `f([{ ... }])` opens all of its brackets on one line.
        let hugged = |parts: Vec<&Expression>| if parts.len() == 1 { longest(&parts) } else { None };
        match expression {
            Expression::Array(items) if !items.is_empty() => hugged(items.iter().collect())
                .or_else(|| bracketed(later_starts(items.iter().map(span)), Commas::AfterEach)),
            Expression::Object(entries) => {
                bracketed(later_starts(entries.iter().map(|(key, _)| span(key))), Commas::None)
            }
            Expression::ForExpr(each) => bracketed(loop_cuts(text, &whole, each)?, Commas::AsWritten),
            Expression::FuncCall(call) => hugged(call.args.iter().collect()).or_else(|| {
                let inside = whole.start + text[whole.clone()].find('(')? + 1..whole.end - 1;
                let commas = if call.args.expand_final() { Commas::AsWritten } else { Commas::AfterEach };
                Some(Self { inside, ..bracketed(later_starts(call.args.iter().map(span)), commas)? })
            }),
            Expression::Parenthesis(inner) => match inner.inner() {
                Expression::Conditional(choice) => bracketed(choice_cuts(text, choice)?, Commas::AsWritten),
                other if !logic_cuts(text, other).is_empty() => {
                    bracketed(logic_cuts(text, other), Commas::AsWritten)
                }
                other => Self::within(text, other),
            },
            Expression::Conditional(choice) => Some(Self {
                inside: whole.clone(),
                ..bracketed(choice_cuts(text, choice)?, Commas::AsWritten)?
            }),
            Expression::Traversal(traversal) => Self::within(text, &traversal.expr),
            Expression::UnaryOp(operation) => Self::within(text, &operation.expr),
            Expression::BinaryOp(_) if !logic_cuts(text, expression).is_empty() => Some(Self {
                inside: whole.clone(),
                ..bracketed(logic_cuts(text, expression), Commas::AsWritten)?
            }),
            Expression::BinaryOp(operation) => longest(&[&operation.lhs_expr, &operation.rhs_expr]),
            Expression::StringTemplate(parts) => longest(
                &parts.iter().filter_map(|part| Some(&part.as_interpolation()?.expr)).collect::<Vec<_>>(),
            ),
            _ => None,
        }
    }

    fn print(&self, text: &str, indent: &str) -> String {
        let (open, close) = match self.inside == self.whole {
            true => ("(", ")"),
            false => (&text[self.whole.start..self.inside.start], &text[self.inside.end..self.whole.end]),
        };
        let step = if indent.starts_with('\t') { "\t" } else { "  " };
        let starts = std::iter::once(&self.inside.start).chain(&self.cuts);
        let mut out = String::from(open);
        for (start, end) in starts.zip(self.cuts.iter().chain([&self.inside.end])) {
            let part = text[*start..*end].trim();
            let (part, comma) = match self.commas {
                Commas::AsWritten => (part, ""),
                Commas::AfterEach => (part.trim_end_matches(','), ","),
                Commas::None => (part.trim_end_matches(','), ""),
            };
            out.extend(["\n", indent, step, part, comma]);
        }
        format!("{out}\n{indent}{close}")
    }
}

fn later_starts(parts: impl Iterator<Item = Range<usize>>) -> Vec<usize> {
    parts.skip(1).map(|part| part.start).collect()
}

/// Before `?` and before `:`.
fn choice_cuts(text: &str, choice: &Conditional) -> Option<Vec<usize>> {
    Some(vec![
        text[..span(&choice.true_expr).start].rfind('?')?,
        text[..span(&choice.false_expr).start].rfind(':')?,
    ])
}

/// Before `if`, and after the colon unless all up to there is short.
fn loop_cuts(text: &str, whole: &Range<usize>, each: &ForExpr) -> Option<Vec<usize>> {
    const ROOM_FOR_INDENTATION: usize = 10;
    let result = span(each.key_expr.as_ref().unwrap_or(&each.value_expr)).start;
    let is_long = span(&each.value_expr).end.checked_sub(whole.start)? > WIDTH - ROOM_FOR_INDENTATION;
    let filter = each.cond.as_ref().and_then(|filter| text[..span(&filter.expr).start].rfind("if"));
    Some(is_long.then_some(result).into_iter().chain(filter).collect())
}

/// Before each `&&` and `||` of a chain.
fn logic_cuts(text: &str, expression: &Expression) -> Vec<usize> {
    let Some(operation) = expression.as_binary_op() else { return Vec::new() };
    let operator = *operation.operator.value();
    if !matches!(operator, BinaryOperator::And | BinaryOperator::Or) {
        return Vec::new();
    }
    // The inner operations of a chain have no span, but their operands do.
    let mut first = &operation.rhs_expr;
    while let Some(inner) = first.as_binary_op() {
        first = &inner.lhs_expr;
    }
    let own = text[..span(first).start].rfind(operator.as_str());
    [logic_cuts(text, &operation.lhs_expr), Vec::from_iter(own), logic_cuts(text, &operation.rhs_expr)]
        .concat()
}
