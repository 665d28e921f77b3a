//! Where each key and list item of a document is written.

use std::collections::HashMap;

use saphyr_parser::{Event, Marker, Parser};

use crate::pointer;

pub(crate) const MERGE_KEY: &str = "<<";

/// A place in a text. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn of(marker: Marker) -> Position {
        Position { line: marker.line(), column: marker.col() + 1 }
    }

    /// The position of the character that holds the `byte`th byte of a line.
    pub fn of_byte(text: &str, line: usize, byte: usize) -> Position {
        let characters = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().char_indices();
        Position { line, column: characters.take_while(|(start, _)| *start < byte).count().max(1) }
    }
}

/// The shape of a document without its values. An alias shares the node of its anchor, so nothing expands.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    /// The first node is a list of the documents in the text.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    is_mapping: bool,
    children: HashMap<String, Child>,
}

#[derive(Clone, Copy, Debug)]
struct Child {
    position: Position,
    /// Scalars have none.
    node: Option<usize>,
}

impl Outline {
    /// Outlines JSON or YAML, as far as it is well formed.
    pub fn of(text: &str) -> Outline {
        // JSON escapes an emoji as two surrogates, which YAML refuses. Any escape of the same length will do.
        let text = text.replace(r"\ud", r"\u0").replace(r"\uD", r"\u0");
        let mut nodes = vec![Node::default()];
        let mut open = vec![0];
        let mut anchors = HashMap::new();
        let mut key = None;
        for (event, span) in Parser::new_from_str(&text).map_while(Result::ok) {
            let Some(&parent) = open.last() else { break };
            let position = Position::of(span.start);
            let expects_key = nodes[parent].is_mapping && key.is_none();
            let node = match event {
                Event::Scalar(name, ..) if expects_key => {
                    key = Some((name.into_owned(), position));
                    continue;
                }
                Event::Alias(_) if expects_key => {
                    key = Some((String::new(), position));
                    continue;
                }
                Event::Scalar(..) => None,
                Event::Alias(anchor) => anchors.get(&anchor).copied(),
                Event::MappingStart(anchor, _) | Event::SequenceStart(anchor, _) => {
                    anchors.insert(anchor, nodes.len());
                    open.push(nodes.len());
                    nodes.push(Node {
                        is_mapping: matches!(event, Event::MappingStart(..)),
                        ..Node::default()
                    });
                    open.last().copied()
                }
                Event::MappingEnd | Event::SequenceEnd => {
                    open.pop();
                    inherit(&mut nodes, parent);
                    continue;
                }
                _ => continue,
            };
            let siblings = &mut nodes[parent].children;
            let (name, position) = key.take().unwrap_or_else(|| (siblings.len().to_string(), position));
            siblings.insert(name, Child { position, node });
        }
        Outline { nodes }
    }

    /// The position of the last key along `pointer` that exists. Only an empty document has none.
    pub fn locate(&self, pointer: &str) -> Option<Position> {
        let mut found = self.nodes[0].children.get("0")?;
        for key in pointer::keys(pointer) {
            match found.node.and_then(|node| self.nodes[node].children.get(&key)) {
                Some(child) => found = child,
                None => break,
            }
        }
        Some(found.position)
    }
}

/// Gives a finished mapping the keys that its `<<` brings, at the places where they are written.
fn inherit(nodes: &mut [Node], mapping: usize) {
    let Some(merged) = nodes[mapping].children.remove(MERGE_KEY).and_then(|child| child.node) else { return };
    let sources = match &nodes[merged] {
        Node { is_mapping: true, .. } => vec![merged],
        Node { children, .. } => {
            (0..children.len()).filter_map(|i| children.get(&i.to_string())?.node).collect()
        }
    };
    for source in sources {
        for (key, child) in nodes[source].children.clone() {
            nodes[mapping].children.entry(key).or_insert(child);
        }
    }
}
