//! The part of `terraform fmt` that an edit can upset: indentation, and the columns of `=` and comments.

use std::ops::Range;

/// `after` laid out as `terraform fmt` would, if `before` was. Any other layout is its author's choice.
pub fn keep_tidy(before: &str, after: String) -> String {
    if tidy(before) == before { tidy(&after) } else { after }
}

pub fn comments(text: &str) -> Vec<&str> {
    Lines::new(text).flat_map(|line| line.comments).map(|range| &text[range]).collect()
}

/// The length of the first line, which a block comment or heredoc may stretch.
pub fn line_length(text: &str) -> usize {
    Lines::new(text).next().map_or(0, |line| line.range.end)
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

#[derive(Default)]
struct Line {
    /// Without the line end.
    range: Range<usize>,
    /// Brackets opened less brackets closed.
    balance: i32,
    /// The same, up to a heredoc.
    opened: i32,
    /// The first `=`, and the balance there.
    equals: Option<(usize, i32)>,
    comments: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Inside<'a> {
    Braces,
    Quotes,
    Heredoc(&'a str),
}

/// Splits text where HCL sees a line end, which is not within a comment or a heredoc.
struct Lines<'a> {
    text: &'a str,
    at: usize,
    inside: Vec<Inside<'a>>,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, at: 0, inside: Vec::new() }
    }

    /// Takes one token of a template, and gives its length.
    fn template(&mut self, rest: &'a str, delimiter: Option<&str>, line: &mut Line) -> Option<usize> {
        if let Some(delimiter) = delimiter.filter(|_| rest.starts_with('\n')) {
            let next = rest[1..].split('\n').next().filter(|next| next.trim() == delimiter)?;
            self.inside.pop();
            return Some(1 + next.len());
        }
        match rest.as_bytes() {
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => Some(3),
            [b'$' | b'%', b'{', ..] => {
                self.inside.push(Inside::Braces);
                line.balance += 1;
                Some(2)
            }
            [b'\\', b'\\' | b'"', ..] if delimiter.is_none() => Some(2),
            [b'"', ..] if delimiter.is_none() => self.inside.pop().map(|_| 1),
            _ => None,
        }
    }

    /// Takes one token of an expression, and gives its length if that is more than a character.
    fn code(&mut self, rest: &'a str, line: &mut Line) -> Option<usize> {
        let to_line_end = || rest.find('\n').unwrap_or(rest.len());
        let comment = match rest.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => to_line_end(),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            [b'<', b'<', ..] => {
                self.inside.push(Inside::Heredoc(rest[2..to_line_end()].trim_start_matches('-')));
                return Some(to_line_end());
            }
            [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'=', b'>', ..] => return Some(2),
            [first, ..] => {
                match first {
                    b'=' => line.equals = line.equals.or(Some((self.at, line.balance))),
                    b'"' => self.inside.push(Inside::Quotes),
                    b'{' => self.inside.push(Inside::Braces),
                    b'}' => drop(self.inside.pop()),
                    _ => {}
                }
                line.balance += i32::from(b"{[(".contains(first)) - i32::from(b"}])".contains(first));
                return None;
            }
            [] => return None,
        };
        line.comments.push(self.at..self.at + comment);
        Some(comment)
    }
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.text.get(self.at..)?;
        let (start, mut line, mut heredoc) = (self.at, Line::default(), false);
        while let Some(first) = self.text[self.at..].chars().next() {
            let rest = &self.text[self.at..];
            let length = match self.inside.last().copied() {
                Some(Inside::Quotes) => self.template(rest, None, &mut line),
                Some(Inside::Heredoc(delimiter)) => {
                    heredoc = true;
                    self.template(rest, Some(delimiter), &mut line)
                }
                _ if first == '\n' => break,
                _ => self.code(rest, &mut line),
            };
            self.at += length.unwrap_or(first.len_utf8());
            if !heredoc {
                line.opened = line.balance;
            }
        }
        line.range = start..self.at;
        self.at += 1;
        Some(line)
    }
}
