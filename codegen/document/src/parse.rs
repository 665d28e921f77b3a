//! Turns JSON or YAML into a value in one pass, expanding merge keys and enforcing the limits on the way.

use std::fmt::{self, Display};

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};

use crate::limits::{self, Limit};
use crate::outline::{MERGE_KEY, Position};
use crate::text::Text;
use crate::{MAX_BYTES, MAX_DEPTH, MAX_NODES, Problem};

pub(crate) fn parse(source: Text<'_>) -> Result<Value, Problem> {
    let text = source.body;
    if text.len() > MAX_BYTES {
        return Err(Problem::new(source.name, Limit::Bytes.to_string()));
    }
    if text.trim_ascii().is_empty() {
        return Ok(Value::Null);
    }

    // JSON gets its own parser: the YAML one is slower, and refuses escaped surrogate pairs and long keys.
    let mut reader = Reader::default();
    let mut json = serde_json::Deserializer::from_str(text);
    match reader.deserialize(&mut json).and_then(|value| json.end().map(|()| value)) {
        Ok(value) => return Ok(value),
        // Broken JSON can be valid YAML that means something else, such as `[1 2]`.
        Err(error) if error.is_data() || source.name.ends_with(".json") => {
            let position = Position::of_byte(text, error.line(), error.column());
            return Err(reader.explain(source, &error, Some(position)));
        }
        Err(_) => {}
    }

    limits::screen_yaml(source)?;
    let mut reader = Reader { merges: true, ..Reader::default() };
    reader
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .map_err(|error| reader.explain(source, &error, yaml_position(text, &error)))
}

/// For a forbidden character the parser reports line 1, and the true offset only in its message.
fn yaml_position(text: &str, error: &serde_yaml::Error) -> Option<Position> {
    let offset = error.to_string().rsplit_once(" at position ").and_then(|(_, offset)| offset.parse().ok());
    match offset.and_then(|offset: usize| text.get(..offset)) {
        Some(before) => {
            let (index, start) = before.split('\n').enumerate().last()?;
            Some(Position { line: index + 1, column: start.chars().count() + 1 })
        }
        None => error.location().map(|at| Position { line: at.line(), column: at.column() }),
    }
}

/// Builds values from either parser's events.
#[derive(Default)]
struct Reader {
    merges: bool,
    depth: usize,
    nodes: usize,
    bytes: usize,
    /// Why this reader gave up, without the decoration that the parsers add.
    refusal: Option<String>,
    /// The keys that led to the failure, innermost first.
    trail: Vec<String>,
}

impl Reader {
    fn explain(self, source: Text<'_>, error: &dyn Display, position: Option<Position>) -> Problem {
        let message = self.refusal.unwrap_or_else(|| match error.to_string() {
            text if text == "repetition limit exceeded" => {
                "aliases expand past the limit on repetition".into()
            }
            // A second position, as in "while parsing a list at line 3", is worth keeping.
            text => match text.split_once(" at line ") {
                Some((what, rest)) => format!("{what}{}", rest.find(',').map_or("", |comma| &rest[comma..])),
                None => text,
            },
        });
        let mut problem = Problem::at(source, position, message);
        problem.key = self.trail.into_iter().rev().collect::<Vec<_>>().join(".");
        problem
    }

    fn refuse<T, E: Error>(&mut self, reason: impl Display) -> Result<T, E> {
        Err(E::custom(self.refusal.insert(reason.to_string())))
    }

    /// Accounts for one more key or value, with this many bytes of text.
    fn count<E: Error>(&mut self, bytes: usize) -> Result<(), E> {
        self.nodes += 1;
        self.bytes += bytes;
        if self.nodes > MAX_NODES {
            self.refuse(Limit::Nodes)
        } else if self.bytes > MAX_BYTES {
            self.refuse(Limit::Bytes)
        } else {
            Ok(())
        }
    }

    fn scalar<E: Error>(&mut self, value: impl Into<Value>) -> Result<Value, E> {
        self.count(0).map(|()| value.into())
    }

    fn descend<E: Error>(&mut self) -> Result<(), E> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { self.refuse(Limit::Depth) } else { self.count(0) }
    }

    /// Fills in what `<<` brings: the mapping's own keys win, then earlier sources over later ones.
    fn inherit<E: Error>(&mut self, map: &mut Map<String, Value>, sources: Value) -> Result<(), E> {
        let sources = if let Value::Array(sources) = sources { sources } else { vec![sources] };
        for source in sources {
            let Value::Object(source) = source else {
                return self.refuse("`<<` takes a mapping or a list of mappings");
            };
            for (key, value) in source {
                map.entry(key).or_insert(value);
            }
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        self.descend()?;
        let mut map = Map::new();
        while let Some(key) = entries.next_key_seed(NewKey { reader: self, siblings: &map })? {
            let value = entries.next_value_seed(&mut *self).inspect_err(|_| self.trail.push(key.clone()))?;
            map.insert(key, value);
        }
        if self.merges
            && let Some(sources) = map.remove(MERGE_KEY)
        {
            self.inherit(&mut map, sources)?;
        }
        self.depth -= 1;
        Ok(Value::Object(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        self.descend()?;
        let mut list = Vec::new();
        while let Some(item) =
            items.next_element_seed(&mut *self).inspect_err(|_| self.trail.push(list.len().to_string()))?
        {
            list.push(item);
        }
        self.depth -= 1;
        Ok(Value::Array(list))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        self.count(text.len()).map(|()| text.into())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Value, E> {
        self.scalar(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Value, E> {
        self.scalar(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        self.scalar(value)
    }

    // The JSON parser reads integers beyond 64 bits as floats, so YAML's must become floats too.
    fn visit_i128<E: Error>(self, value: i128) -> Result<Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u128<E: Error>(self, value: u128) -> Result<Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Value, E> {
        match Number::from_f64(value) {
            Some(number) => self.scalar(number),
            None => self.refuse("a number must be finite"),
        }
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        self.scalar(Value::Null)
    }

    fn visit_none<E: Error>(self) -> Result<Value, E> {
        self.visit_unit()
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<Value, A::Error> {
        self.refuse("YAML tags are not supported; quote text that starts with `!`")
    }
}

/// Reads a key as it is spelled, so `200` is a string. Refusing a repeat here puts the error on its line.
struct NewKey<'a> {
    reader: &'a mut Reader,
    siblings: &'a Map<String, Value>,
}

impl<'de> DeserializeSeed<'de> for NewKey<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a plain key (quote text that starts with `{` or `[`)")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<String, E> {
        if self.siblings.contains_key(key) {
            self.reader.trail.push(key.to_owned());
            return self.reader.refuse(format_args!("duplicate key `{key}`"));
        }
        self.reader.count(key.len()).map(|()| key.to_owned())
    }
}
