//! Errors that point into a file, printed the way a compiler prints them.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::outline::Position;
use crate::text::Text;

/// How many characters of a line are shown on each side of the marker. Minified JSON is one long line.
const CONTEXT: usize = 60;
/// How many characters of a key are shown.
const KEY_WIDTH: usize = 200;

/// One thing that is wrong with a file.
#[derive(Clone, Debug)]
pub struct Problem {
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    /// The keys that lead to the fault, joined by dots. Empty for the file as a whole.
    pub key: String,
    pub message: String,
    pub help: Option<String>,
    excerpt: Option<Box<Excerpt>>,
}

/// Everything that is wrong, so that one run reports it all.
#[derive(Clone, Debug, Default)]
pub struct Problems(pub Vec<Problem>);

impl Problem {
    /// A problem with a file as a whole. [`Source::problem`](crate::Source::problem) makes one with a line.
    pub fn new(file: impl Into<String>, message: impl Into<String>) -> Problem {
        let (file, message) = (file.into(), message.into());
        Problem { file, line: None, key: String::new(), message, help: None, excerpt: None }
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Problem {
        Problem { help: Some(help.into()), ..self }
    }

    pub(crate) fn at(source: Text<'_>, position: Option<Position>, message: impl Into<String>) -> Problem {
        Problem {
            line: position.map(|position| position.line),
            excerpt: position.and_then(|position| Excerpt::of(source.body, position)).map(Box::new),
            ..Problem::new(source.name, message)
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = clip(&self.key, KEY_WIDTH);
        let title = Group::with_title(Level::ERROR.primary_title(&self.message));
        let render = |report: Group<'_>| {
            let report = report.elements(self.help.iter().map(|help| Level::HELP.message(help.clone())));
            // The excerpt is already cut to size; the renderer must not cut it again to fit the key.
            Renderer::plain().term_width(4 * KEY_WIDTH).render(&[report])
        };
        let (Some(line), Some(excerpt)) = (self.line, &self.excerpt) else {
            let origin = Origin::path(&self.file);
            let origin = self.line.map_or(origin.clone(), |line| origin.line(line));
            let note = (!key.is_empty()).then(|| Level::NOTE.with_name("key").message(&key));
            return f.write_str(&render(title.element(origin).elements(note)));
        };
        let marker = AnnotationKind::Primary.span(excerpt.marked.clone()).label(&key);
        let snippet = Snippet::source(&excerpt.text).path(&self.file).line_start(line).annotation(marker);
        // The renderer counts columns within the excerpt, which may have lost its start.
        let place = |column: usize| format!(":{line}:{column}\n");
        let counted = excerpt.text[..excerpt.marked.start].chars().count() + 1;
        f.write_str(&render(title.element(snippet)).replacen(&place(counted), &place(excerpt.column), 1))
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Problem {}

impl std::error::Error for Problems {}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Problems {
        Problems(vec![problem])
    }
}

/// The part of a line around a fault.
#[derive(Clone, Debug)]
struct Excerpt {
    column: usize,
    text: String,
    /// The bytes of `text` to underline.
    marked: std::ops::Range<usize>,
}

impl Excerpt {
    fn of(text: &str, Position { line, column }: Position) -> Option<Excerpt> {
        let line = text.lines().nth(line.checked_sub(1)?)?;
        let offset = line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
        let (before, after) = line.split_at(offset);
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.to_owned(),
        };
        let after = clip(after, CONTEXT);
        let word = after.find([':', ',', ' ']).unwrap_or(after.len());
        Some(Excerpt { column, marked: before.len()..before.len() + word, text: before + &after })
    }
}

fn clip(text: &str, width: usize) -> String {
    text.char_indices().nth(width).map_or_else(|| text.to_owned(), |(cut, _)| format!("{}...", &text[..cut]))
}
