//! Lays out an edited block: blank lines, long lines, and the part of `terraform fmt` that an edit can
//! upset, which is indentation and the columns of `=` and comments.

use std::ops::Range;

use super::lines::{Line, Lines};
use super::wrap;

/// How many levels of brackets may be opened to make a line fit.
const MOST_BREAKS: usize = 12;

/// `after` without the long lines and stray blank ones that the edit left, and laid out as `terraform fmt`
/// would if `before` was. Any other layout is its author's choice.
pub fn after_edit(before: &str, after: String) -> String {
    let is_tidy = tidy(before) == before;
    let format = |text: String| if is_tidy { tidy(&text) } else { text };
    let had_strays = without_stray_blank_lines(before) != before;
    let mut text = format(if had_strays { after } else { without_stray_blank_lines(&after) });
    for _ in 0..MOST_BREAKS {
        let Some(broken) = wrap::break_once(before, &text) else { break };
        text = format(broken);
    }
    text
}

/// Drops each blank line that follows another or an opening brace, or comes before a closing one.
fn without_stray_blank_lines(text: &str) -> String {
    let lines: Vec<_> = Lines::new(text).map(|line| &text[line.range]).collect();
    let is_stray = |index: usize| {
        let [before, line, after] =
            [index.wrapping_sub(1), index, index + 1].map(|at| lines.get(at).map_or("", |line| line.trim()));
        line.is_empty() && (before.is_empty() || before.ends_with('{') || after == "}")
    };
    let kept: Vec<_> = (0..lines.len()).filter(|index| !is_stray(*index)).map(|index| lines[index]).collect();
    kept.join("\n")
}

fn tidy(text: &str) -> String {
    let mut open: Vec<i32> = Vec::new();
    let mut rows: Vec<Row> = Lines::new(text).map(|line| Row::new(text, &line, &mut open)).collect();
    align(&mut rows, |row| &mut row.assignment);
    align(&mut rows, |row| &mut row.comment);
    rows.into_iter().map(|row| row.lead).collect::<Vec<_>>().join("\n")
}

/// A line as up to three cells.
struct Row<'a> {
    lead: String,
    assignment: Option<&'a str>,
    comment: Option<&'a str>,
}

impl<'a> Row<'a> {
    /// `open` holds, for each level of indentation, the brackets that it stands for.
    fn new(text: &'a str, line: &Line, open: &mut Vec<i32>) -> Self {
        let mut closed = -line.opened;
        while let Some(level) = open.last_mut().filter(|_| closed > 0) {
            (*level, closed) = (*level - closed, closed - *level);
            open.pop_if(|level| *level <= 0);
        }
        let indent = "  ".repeat(open.len());
        open.extend((line.opened > 0).then_some(line.opened));

        let Range { start, end } = line.range;
        let comment = line.comments.last().map(|comment| comment.start);
        let comment =
            comment.filter(|&at| !text[at..].starts_with("/*") && !text[start..at].trim().is_empty());
        let code_end = comment.unwrap_or(end);
        let equals = line.equals.filter(|(_, balance)| *balance == line.balance).map(|(at, _)| at);
        let lead = text[start..equals.unwrap_or(code_end)].trim_start();
        let lead = if equals.or(comment).is_some() { lead.trim_end() } else { lead };
        // A value that runs on over further lines is aligned with nothing.
        let lead = match line.equals.filter(|_| equals.is_none()).and_then(|_| lead.split_once('=')) {
            Some((name, value)) if !name.contains(['"', '/']) && name.ends_with(' ') => {
                &format!("{} ={value}", name.trim_end())
            }
            _ => lead,
        };
        Self {
            lead: if lead.is_empty() { String::new() } else { indent + lead },
            assignment: equals.map(|at| text[at..code_end].trim_end()),
            comment: comment.map(|at| &text[at..end]),
        }
    }
}

/// Appends a cell to each lead, in one column for each run of lines that have it.
fn align<'a>(rows: &mut [Row<'a>], cell: for<'r> fn(&'r mut Row<'a>) -> &'r mut Option<&'a str>) {
    let mut cells: Vec<_> = rows.iter_mut().map(|row| (cell(row).take(), &mut row.lead)).collect();
    for run in cells.split_mut(|(cell, _)| cell.is_none()) {
        let width = run.iter().map(|(_, lead)| lead.chars().count()).max().unwrap_or(0);
        for (cell, lead) in run {
            let padding = " ".repeat(width + 1 - lead.chars().count());
            lead.extend([padding.as_str(), cell.unwrap_or_default()]);
        }
    }
}
