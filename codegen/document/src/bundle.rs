//! The local files that a document's `$ref`s lead to.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::limits::Limit;
use crate::{MAX_BYTES, MAX_NODES, Problem, Source};

/// A reference is followed only into these, so that a document can't quote just any file.
const EXTENSIONS: [&str; 3] = [".json", ".yaml", ".yml"];

/// One file that a reference names.
pub struct Part {
    pub source: Source,
    pub json: Value,
}

/// Every file that a document refers to, directly or not, by its path from the document's folder.
#[derive(Default)]
pub struct Bundle {
    /// The document's own name in its folder, by which a part refers back to it.
    root: String,
    /// A file that can't be read is a problem only once something follows the reference to it.
    parts: BTreeMap<String, Result<Part, Problem>>,
}

/// Where a reference leads.
pub enum Destination<'a> {
    Root,
    /// With its path from the document's folder.
    Part(&'a str, &'a Part),
    Unreadable(&'a Problem),
    /// A URL, a file of another kind, or any file if the document was downloaded.
    OutOfReach,
}

impl Bundle {
    /// Reads the parts of the document at `path`. The limits on a document hold for all of them together.
    pub fn read(path: &Path, source: &Source, json: &Value) -> Result<Self, Problem> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let root = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut bundle = Self { root, parts: BTreeMap::new() };
        let mut tally = Tally { bytes: source.text.len(), ..Tally::default() };
        tally.scan("", json);
        while let Some(name) = tally.pending.pop() {
            if name == bundle.root || bundle.parts.contains_key(&name) {
                continue;
            }
            let part = Source::read(&folder.join(&name))
                .and_then(|source| Ok(Part { json: source.parse()?, source }));
            if let Ok(Part { source, json }) = &part {
                tally.bytes += source.text.len();
                tally.scan(&name, json);
            }
            if let Some(limit) = tally.exceeded() {
                return Err(Problem::new(&source.name, format!("with the files that it refers to, {limit}")));
            }
            bundle.parts.insert(name, part);
        }
        Ok(bundle)
    }

    /// Where `file`, the text before the `#` of a reference in the part called `from`, leads.
    pub fn resolve(&self, from: &str, file: &str) -> Destination<'_> {
        let name = if file.is_empty() { Some(from.to_owned()) } else { join(from, file) };
        let Some(name) = name else { return Destination::OutOfReach };
        match self.parts.get_key_value(&name) {
            Some((name, Ok(part))) => Destination::Part(name, part),
            Some((_, Err(problem))) => Destination::Unreadable(problem),
            None if name.is_empty() || name == self.root => Destination::Root,
            None => Destination::OutOfReach,
        }
    }

    pub fn part(&self, name: &str) -> Option<&Part> {
        self.parts.get(name)?.as_ref().ok()
    }

    /// The bytes in all parts.
    pub fn size(&self) -> usize {
        self.parts.values().flatten().map(|part| part.source.text.len()).sum()
    }
}

#[derive(Default)]
struct Tally {
    bytes: usize,
    nodes: usize,
    /// Files that were referred to, and may not have been read yet.
    pending: Vec<String>,
}

impl Tally {
    fn scan(&mut self, file: &str, json: &Value) {
        self.nodes += 1;
        match json {
            Value::Array(items) => items.iter().for_each(|item| self.scan(file, item)),
            Value::Object(entries) => {
                let reference = entries.get("$ref").and_then(Value::as_str);
                self.pending.extend(reference.and_then(|it| join(file, it.split('#').next()?)));
                self.nodes += entries.len();
                entries.values().for_each(|value| self.scan(file, value));
            }
            _ => {}
        }
    }

    fn exceeded(&self) -> Option<Limit> {
        let bytes = (self.bytes > MAX_BYTES).then_some(Limit::Bytes);
        bytes.or((self.nodes > MAX_NODES).then_some(Limit::Nodes))
    }
}

/// From `paths/pets.yaml`, `../models/pet.yaml` is `models/pet.yaml`. As in a URL, links play no part.
fn join(from: &str, file: &str) -> Option<String> {
    let file = percent_encoding::percent_decode_str(file).decode_utf8().ok()?;
    let is_relative = !file.starts_with('/') && !file.contains([':', '#', '\\']);
    if !is_relative || !EXTENSIONS.iter().any(|extension| file.ends_with(extension)) {
        return None;
    }
    let mut steps: Vec<_> = from.split('/').collect();
    steps.pop();
    for step in file.split('/') {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|last| *last != "..") => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    Some(steps.join("/"))
}
