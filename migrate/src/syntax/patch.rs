//! Edits to a text by spans. An edit may swallow earlier ones, so they are made from the inside out.

use std::collections::BTreeMap;
use std::ops::Range;

use hcl_edit::structure::{Attribute, Block};

use super::lines::{self, Lines};
use super::nodes::span;

pub struct Patch<'a> {
    pub original: &'a str,
    edits: BTreeMap<(usize, usize), String>,
}

impl<'a> Patch<'a> {
    pub fn new(original: &'a str) -> Self {
        Self { original, edits: BTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    fn within(&self, range: &Range<usize>) -> impl Iterator<Item = (&(usize, usize), &String)> {
        let end = range.end;
        self.edits.range((range.start, range.start)..=(end, end)).filter(move |((_, to), _)| *to <= end)
    }

    /// The range as it now reads.
    pub fn text(&self, range: Range<usize>) -> String {
        let (mut out, mut done) = (String::new(), range.start);
        for (&(start, end), text) in self.within(&range) {
            out.extend([&self.original[done..start.max(done)], text]);
            done = done.max(end);
        }
        out + &self.original[done..range.end]
    }

    pub fn replace(&mut self, range: Range<usize>, text: String) {
        if self.text(range.clone()) == text {
            return;
        }
        for swallowed in self.within(&range).map(|(span, _)| *span).collect::<Vec<_>>() {
            self.edits.remove(&swallowed);
        }
        self.edits.insert((range.start, range.end), text);
    }

    /// Adds text after whatever was already added at this place.
    pub fn insert(&mut self, at: usize, text: &str) {
        self.edits.entry((at, at)).or_default().push_str(text);
    }

    /// The whitespace that begins the line of this offset.
    pub fn indent(&self, at: usize) -> &'a str {
        let line = &self.original[self.line_start(at)..at];
        &line[..line.len() - line.trim_start().len()]
    }

    fn line_start(&self, at: usize) -> usize {
        self.original[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The end of the line, past any comment on it, after an attribute that ends at this offset.
    pub fn line_end(&self, at: usize) -> usize {
        at + lines::line_length(&self.original[at..])
    }

    /// Just past the opening brace of a block.
    pub fn opening(&self, block: &Block) -> usize {
        let header_end = block.labels.last().map_or(span(block).start, |label| span(label).end);
        header_end + self.original[header_end..].find('{').unwrap_or(0) + 1
    }

    /// The lines of an attribute, with the comments beside it and directly above it.
    pub fn with_comments(&self, block: &Block, attribute: &Attribute) -> Range<usize> {
        let own = span(attribute);
        if block.body.prefer_oneline() {
            return own;
        }
        let previous =
            block.body.iter().map(|other| span(other).end).take_while(|end| *end <= own.start).last();
        let from = (self.line_end(previous.unwrap_or_else(|| self.opening(block))) + 1).min(own.start);
        let gap = &self.original[from..own.start];
        let is_blank_line = |line: &Range<usize>| line.end < gap.len() && gap[line.clone()].trim().is_empty();
        let last_blank = Lines::new(gap).map(|line| line.range).filter(is_blank_line).last();
        from + last_blank.map_or(0, |line| line.end + 1)..self.line_end(own.end) + 1
    }

    /// Deletes an attribute and its comments, which would otherwise seem to describe the next one.
    pub fn delete(&mut self, block: &Block, attribute: &Attribute) {
        self.replace(self.with_comments(block, attribute), String::new());
    }
}
