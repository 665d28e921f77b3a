//! A named text, and everything that can be asked of it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use serde_json::Value;

use crate::limits::Limit;
use crate::outline::Outline;
use crate::text::Text;
use crate::{MAX_BYTES, Problem, parse, pointer};

/// The text of a JSON or YAML document, with the name that errors call it by.
///
/// [`problem`](Self::problem) and [`contains`](Self::contains) remember what they learn about the text, so
/// make a new source rather than editing one.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    outline: OnceLock<Outline>,
    value: OnceLock<Option<Value>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { name: name.into(), text: text.into(), outline: OnceLock::new(), value: OnceLock::new() }
    }

    /// Reads a file, but never much more of it than [`MAX_BYTES`].
    pub fn read(path: &Path) -> Result<Source, Problem> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::new(&name, format!("cannot read the file: {error}")))?;
        Source::from_bytes(name, &bytes)
    }

    /// Decodes UTF-8, or UTF-16 if a byte-order mark says so.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Source, Problem> {
        if bytes.len() > MAX_BYTES {
            return Err(Problem::new(name, Limit::Bytes.to_string()));
        }
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            let mut problem = Problem::new(name, format!("the file is not valid {}", encoding.name()));
            problem.line = text.lines().position(|line| line.contains('\u{fffd}')).map(|index| index + 1);
            return Err(problem.with_help("save it as UTF-8"));
        }
        Ok(Source::new(name, text))
    }

    /// The value of the document, which is the same for JSON and YAML. An empty document is null.
    pub fn parse(&self) -> Result<Value, Problem> {
        parse::parse(self.as_text())
    }

    /// A problem at the key that `pointer` names, or at its nearest ancestor if it is missing.
    pub fn problem(&self, pointer: &str, message: impl Into<String>) -> Problem {
        let position = self.outline.get_or_init(|| Outline::of(self.body())).locate(pointer);
        let mut problem = Problem::at(self.as_text(), position, message);
        problem.key = pointer::keys(pointer).collect::<Vec<_>>().join(".");
        problem
    }

    /// Whether the parsed value has anything at `pointer`.
    pub fn contains(&self, pointer: &str) -> bool {
        let value = self.value.get_or_init(|| self.parse().ok());
        value.as_ref().is_some_and(|value| value.pointer(pointer).is_some())
    }

    fn as_text(&self) -> Text<'_> {
        Text { name: &self.name, body: self.body() }
    }

    /// The text without the byte-order mark that a caller of [`Source::new`] may have left on it.
    pub(crate) fn body(&self) -> &str {
        self.text.trim_start_matches('\u{feff}')
    }
}
