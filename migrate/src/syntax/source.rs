//! One HCL file: parsed with plain line ends, and put together again with its own.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use hcl_edit::Span;
use hcl_edit::structure::Body;

use super::lines;
use super::nodes::span;
use crate::notice::{Level, Notice};

pub const BYTE_ORDER_MARK: char = '\u{feff}';
const LARGEST_FILE_IN_MIB: u64 = 32;
const DEEPEST_NESTING: i32 = 100;
const MOST_VALUES: usize = 1_000_000;

pub struct Source {
    pub path: PathBuf,
    /// It is a symbolic link, so other modules may share it.
    pub is_link: bool,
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
        Ok(Self { is_link: path.is_symlink(), ..Self::parse(path, read_text(path)?)? })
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
        check_limits(path, &text)?;
        let body = hcl_edit::parser::parse_body(&text).map_err(|error| Notice {
            line: Some(error.location().line()),
            ..Notice::error(path, format!("This doesn't parse: {}", error.message()))
        })?;
        Ok(Self { path: path.to_owned(), is_link: false, raw, text, body, lines })
    }

    pub fn line(&self, offset: usize) -> usize {
        self.lines.partition_point(|(start, _)| *start <= offset).max(1)
    }

    pub fn notice(&self, level: Level, at: &impl Span, message: String) -> Notice {
        Notice::new(level, &self.path, message).at_line(self.line(span(at).start))
    }

    /// Whether Terraform merges its blocks into those of other files, so that they may be partial.
    pub fn is_override(&self) -> bool {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        stem == "override" || stem.ends_with("_override")
    }

    pub fn is_test(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "hcl")
    }

    /// Whether only OpenTofu reads it.
    pub fn is_tofu(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "tofu")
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

pub fn read_text(path: &Path) -> Result<String, Notice> {
    let limit = LARGEST_FILE_IN_MIB << 20;
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Notice::error(path, error))? as u64 > limit {
        return Err(Notice::error(
            path,
            format!("This is larger than the limit of {LARGEST_FILE_IN_MIB} MiB."),
        ));
    }
    String::from_utf8(bytes).map_err(|error| Notice::error(path, error))
}

/// This comes before parsing, which is slow for a huge file. The HCL parser itself stops at 64 levels.
pub fn check_limits(path: &Path, text: &str) -> Result<(), Notice> {
    let (mut depth, mut values) = (0, 0);
    for line in lines::Lines::new(text) {
        values += line.values;
        let excess = if depth + line.peak > DEEPEST_NESTING {
            format!("is nested deeper than the limit of {DEEPEST_NESTING} levels")
        } else if values > MOST_VALUES {
            format!("holds more than the limit of {MOST_VALUES} values")
        } else {
            depth += line.balance;
            continue;
        };
        let number = text[..line.range.start].matches('\n').count() + 1;
        return Err(Notice::error(path, format!("This {excess}.")).at_line(number));
    }
    Ok(())
}
