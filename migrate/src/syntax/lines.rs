//! Splits HCL into lines and finds their comments, without parsing it.

use std::ops::Range;

pub fn comments(text: &str) -> Vec<&str> {
    Lines::new(text).flat_map(|line| line.comments).map(|range| &text[range]).collect()
}

/// The length of the first line, which a block comment or heredoc may stretch.
pub fn line_length(text: &str) -> usize {
    Lines::new(text).next().map_or(0, |line| line.range.end)
}

#[derive(Default)]
pub struct Line {
    /// Without the line end.
    pub range: Range<usize>,
    /// Brackets opened less brackets closed.
    pub balance: i32,
    /// The highest that the balance gets.
    pub peak: i32,
    /// Commas and assignments, each of which brings a value.
    pub values: usize,
    /// The same, up to a heredoc.
    pub opened: i32,
    /// The first `=`, and the balance there.
    pub equals: Option<(usize, i32)>,
    pub comments: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Inside<'a> {
    Braces,
    Quotes,
    Heredoc(&'a str),
}

/// Splits text where HCL sees a line end, which is not within a comment or a heredoc.
pub struct Lines<'a> {
    text: &'a str,
    at: usize,
    inside: Vec<Inside<'a>>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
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
                line.values += usize::from(b",=".contains(first));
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
            line.peak = line.peak.max(line.balance);
            if !heredoc {
                line.opened = line.balance;
            }
        }
        line.range = start..self.at;
        self.at += 1;
        Some(line)
    }
}
