//! How big a document may be, and how YAML that would stall the parser is caught beforehand.

use std::fmt;

use saphyr_parser::{Event, Parser};

use crate::Problem;
use crate::outline::Position;
use crate::text::Text;

/// Most bytes in a file, and in its keys and strings once aliases are expanded.
pub const MAX_BYTES: usize = 32 << 20;
/// Most lists and mappings inside one another.
pub const MAX_DEPTH: usize = 100;
/// Most keys and values, once aliases are expanded.
pub const MAX_NODES: usize = 1_000_000;

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Bytes,
    Depth,
    Nodes,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Bytes => write!(f, "the document is larger than the limit of {} MiB", MAX_BYTES >> 20),
            Limit::Depth => write!(f, "the document is nested deeper than the limit of {MAX_DEPTH} levels"),
            Limit::Nodes => write!(f, "the document expands past the limit of {MAX_NODES} keys and values"),
        }
    }
}

/// `serde_yaml` scans a whole document before any limit can apply, in time that is quadratic in the depth of
/// brackets. So a text that looks deep or is very long first goes through a parser that can stop early.
pub(crate) fn screen_yaml(source: Text<'_>) -> Result<(), Problem> {
    let text = source.body;
    let looks_deep = looks_deep(text);
    if !looks_deep && text.len() <= MAX_NODES {
        return Ok(());
    }
    // That parser buffers a bracketed list that might turn out to be a key, so long ones are counted here.
    if text.bytes().filter(|&byte| byte == b',').nth(MAX_NODES).is_some() {
        return Err(Problem::new(source.name, Limit::Nodes.to_string()));
    }
    let refuse = |marker, message: String| Err(Problem::at(source, Some(Position::of(marker)), message));
    let (mut depth, mut nodes) = (0, 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = match event {
            Ok(next) => next,
            // The scanner reads ahead, so it can meet its own, higher limit before it yields anything.
            Err(error) if error.info() == "recursion limit exceeded" => {
                return refuse(*error.marker(), Limit::Depth.to_string());
            }
            Err(error) if looks_deep => return refuse(*error.marker(), error.info().to_owned()),
            Err(_) => break,
        };
        match event {
            Event::SequenceStart(..) | Event::MappingStart(..) => (depth, nodes) = (depth + 1, nodes + 1),
            Event::SequenceEnd | Event::MappingEnd => depth -= 1,
            Event::Scalar(..) | Event::Alias(_) => nodes += 1,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return refuse(span.start, Limit::Depth.to_string());
        }
        if nodes > MAX_NODES {
            return refuse(span.start, Limit::Nodes.to_string());
        }
    }
    Ok(())
}

/// A quick estimate that errs on the high side: a bracket that seems quoted or commented out closes nothing.
fn looks_deep(text: &str) -> bool {
    let mut depth = 0_usize;
    let mut hidden_until = None;
    let mut previous = b'\n';
    for byte in text.bytes() {
        let starts_token = matches!(previous, b' ' | b'\t' | b'\n' | b'[' | b'{' | b',' | b':');
        match (byte, hidden_until) {
            (b'[' | b'{', _) if depth == MAX_DEPTH => return true,
            (b'[' | b'{', _) => depth += 1,
            (b']' | b'}', None) => depth = depth.saturating_sub(1),
            (b'"' | b'\'', None) if starts_token => hidden_until = Some(byte),
            (b'#', None) if starts_token => hidden_until = Some(b'\n'),
            (b'\n', _) => hidden_until = None,
            (_, Some(end)) if byte == end && previous != b'\\' => hidden_until = None,
            _ => {}
        }
        previous = byte;
    }
    false
}
