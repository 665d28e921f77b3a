//! One HCL file: parsed with plain line ends, and put together again with its own.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use hcl_edit::Span;
use hcl_edit::expr::{Expression, ObjectKey, TraversalOperator};
use hcl_edit::structure::{Block, Body};

use crate::{Level, Notice};

pub const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct Source {
    pub path: PathBuf,
    /// As it is on disk.
    pub raw: String,
    /// Without a byte-order mark and with `\n` for every line end. Spans point into this.
    pub text: String,
    pub body: Body,
    /// Where each line starts, and whether it ended in CRLF.
    lines: Vec<(usize, bool)>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Notice> {
        Self::parse(path, fs::read_to_string(path).map_err(|error| Notice::error(path, error))?)
    }

    pub fn parse(path: &Path, raw: String) -> Result<Self, Notice> {
        let (mut text, mut lines) = (String::with_capacity(raw.len()), Vec::new());
        let mut crlf = false;
        for line in raw.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&raw).split_inclusive('\n') {
            // A last line without an end goes by the one before.
            crlf = if line.ends_with('\n') { line.ends_with("\r\n") } else { crlf };
            lines.push((text.len(), crlf));
            match line.strip_suffix("\r\n") {
                Some(content) => text.extend([content, "\n"]),
                None => text.push_str(line),
            }
        }
        let body = hcl_edit::parser::parse_body(&text).map_err(|error| Notice {
            line: Some(error.location().line()),
            ..Notice::error(path, format!("This doesn't parse: {}", error.message()))
        })?;
        Ok(Self { path: path.to_owned(), raw, text, body, lines })
    }

    pub fn line(&self, offset: usize) -> usize {
        self.lines.partition_point(|(start, _)| *start <= offset).max(1)
    }

    pub fn notice(&self, level: Level, at: &impl Span, message: String) -> Notice {
        Notice { level, path: self.path.clone(), line: Some(self.line(span(at).start)), message }
    }

    /// Whether Terraform merges its blocks into those of other files, so that they may be partial.
    pub fn is_override(&self) -> bool {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        stem == "override" || stem.ends_with("_override")
    }

    /// The file with these ranges, which are in order, replaced.
    pub fn with(&self, replacements: &[(Range<usize>, String)]) -> String {
        let mut out = String::from(if self.raw.starts_with(BYTE_ORDER_MARK) { "\u{feff}" } else { "" });
        let push = |out: &mut String, offset: usize, text: &str| match self.lines.get(self.line(offset) - 1) {
            Some((_, true)) => out.push_str(&text.replace('\n', "\r\n")),
            _ => out.push_str(text),
        };
        let end = (self.text.len()..self.text.len(), String::new());
        let mut done = 0;
        for (range, text) in replacements.iter().chain([&end]) {
            for line in self.text[done..range.start].split_inclusive('\n') {
                push(&mut out, done, line);
                done += line.len();
            }
            push(&mut out, range.start, text);
            done = range.end;
        }
        out
    }
}

/// The parser gives a span to every node but the inner operations of a chain, which are never edited.
pub fn span(node: &impl Span) -> Range<usize> {
    node.span().unwrap_or_default()
}

pub fn label(block: &Block, index: usize) -> &str {
    block.labels.get(index).map_or("", |label| label.as_str())
}

pub fn argument<'a>(block: &'a Block, name: &str) -> Option<&'a Expression> {
    block.body.get_attribute(name).map(|attribute| &attribute.value)
}

/// The name of an object's entry, unless it is computed.
pub fn key_name(key: &ObjectKey) -> Option<&str> {
    match key {
        ObjectKey::Ident(name) => Some(name.as_str()),
        ObjectKey::Expression(key) => key.as_str(),
    }
}

/// The name that a step such as `.name` or `["name"]` asks for.
pub fn step_name(step: &TraversalOperator) -> Option<&str> {
    match step {
        TraversalOperator::GetAttr(name) => Some(name.as_str()),
        TraversalOperator::Index(key) => key.as_str(),
        _ => None,
    }
}

/// A reference's first name, and the steps after it.
pub fn reference(expression: &Expression) -> Option<(&str, &[hcl_edit::Decorated<TraversalOperator>])> {
    match expression {
        Expression::Variable(name) => Some((name.as_str(), &[])),
        Expression::Traversal(traversal) => {
            Some((traversal.expr.as_variable()?.as_str(), &traversal.operators))
        }
        _ => None,
    }
}

/// The name in a reference that is exactly `ROOT.NAME`.
pub fn name_under<'a>(root: &str, expression: &'a Expression) -> Option<&'a str> {
    match reference(expression)? {
        (first, [step]) if first == root => step_name(step),
        _ => None,
    }
}
