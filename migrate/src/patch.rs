//! Edits to a text by spans. An edit may swallow earlier ones, so they are made from the inside out.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::layout;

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
        at + layout::line_length(&self.original[at..])
    }

    /// Deletes an attribute, keeping the comments in and beside it.
    pub fn delete(&mut self, range: Range<usize>) {
        let (start, end) = (self.line_start(range.start), self.line_end(range.end));
        let (before, after) = (&self.original[start..range.start], &self.original[range.end..end]);
        let comments =
            layout::comments(&self.original[start.max(range.start - before.trim_start().len())..end]);
        if before.contains('{') || after.trim_start().starts_with('}') {
            self.replace(range, String::new());
        } else if comments.is_empty() {
            self.replace(start..(end + 1).min(self.original.len()), String::new());
        } else {
            let indent = self.indent(range.start);
            self.replace(start + indent.len()..end, comments.join(&format!("\n{indent}")));
        }
    }
}
