//! The logs of Pods and workers, and where a stream starts in them.

use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::boot::Fate;
use super::{Answer, Call, Outcome};
use crate::problem::{Problem, refuse_if};
use crate::store::{Kind, Object, Store};

/// 2026-01-01T00:00:00Z. Fixed times keep two runs comparable.
const FIRST_LINE: Timestamp = Timestamp::constant(1_767_225_600, 0);
const MAX_SEEDED_LINES: usize = 1_000_000;

/// What every Pod and worker has logged, until a test says otherwise.
static STOCK_LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    numbered([
        ("system", "create container".into()),
        ("system", "start container".into()),
        ("container", "Loading the model".into()),
        ("container", String::new()),
        ("container", "Ready".into()),
    ])
});

/// The log of a Pod whose boot fails. Nothing else says why it stopped.
static FAILED_LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    numbered([
        ("system", "create container".into()),
        ("system", "error pulling image: manifest unknown".into()),
    ])
});

#[derive(Clone)]
pub struct Line {
    /// Counts from 1.
    number: usize,
    at: Timestamp,
    source: &'static str,
    text: String,
}

impl Line {
    pub fn data(&self) -> Value {
        json!({"ts": self.at.to_string(), "source": self.source, "line": self.text})
    }

    pub fn event(&self) -> String {
        format!("id: {}/{:012}\ndata: {}\n\n", self.at, self.number, self.data())
    }
}

/// A stream's place in a log.
pub struct Reader {
    pub account: String,
    id: String,
    source: Option<String>,
    /// How many lines of the log are behind it.
    passed: usize,
}

impl Reader {
    /// The lines that have come since the last read.
    pub fn read(&mut self, store: &Store) -> Vec<Line> {
        let log = lines(store, &self.id);
        let new = log.iter().skip(self.passed).filter(|line| self.wants(line)).cloned().collect();
        self.passed = log.len();
        new
    }

    fn wants(&self, line: &Line) -> bool {
        self.source.as_ref().is_none_or(|source| source == line.source)
    }
}

/// `Last-Event-ID` beats `since`, which beats `tail`.
pub fn open(call: &Call, owner: &Object) -> Outcome<Answer> {
    let log = lines(call.store, owner.id());
    let mut reader = Reader {
        account: call.store.owner.clone(),
        id: owner.id().into(),
        source: call.query["source"].as_str().map(Into::into),
        passed: 0,
    };
    let invalid = |name| Problem::invalid(vec![format!("$.{name}: not a time or an event id")]);
    reader.passed = if let Some(id) = call.last_event_id {
        let (at, number) =
            id.split_once('/').map_or((id, Ok(usize::MAX)), |(at, number)| (at, number.parse()));
        let last: (Timestamp, usize) =
            at.parse().ok().zip(number.ok()).ok_or_else(|| invalid("Last-Event-ID"))?;
        log.partition_point(|line| (line.at, line.number) <= last)
    } else if let Some(since) = call.query["since"].as_str() {
        let since: Timestamp = since.parse().map_err(|_| invalid("since"))?;
        log.partition_point(|line| line.at < since)
    } else {
        let tail = call.query["tail"].as_u64().unwrap_or(100) as usize;
        log.iter().rev().filter(|line| reader.wants(line)).nth(tail).map_or(0, |line| line.number)
    };
    Ok(Answer::Logs(reader))
}

pub fn seed(store: &mut Store, id: &str, count: usize) -> Outcome<()> {
    refuse_if!(count > MAX_SEEDED_LINES, "a log can be seeded with at most {MAX_SEEDED_LINES} lines");
    *lines_mut(store, id)? = numbered((1..=count).map(|number| ("container", format!("line {number}"))));
    Ok(())
}

pub fn append(store: &mut Store, id: &str, text: &str) -> Outcome<()> {
    let log = lines_mut(store, id)?;
    log.push(Line { number: log.len() + 1, at: Timestamp::now(), source: "container", text: text.into() });
    Ok(())
}

fn lines<'a>(store: &'a Store, id: &str) -> &'a [Line] {
    let fate = store.get(Kind::Pod, id).and_then(|pod| pod.boot).map(|boot| boot.fate);
    let has_failed = matches!(fate, Some(Fate::Fails | Fate::Errors));
    store.logs.get(id).unwrap_or(if has_failed { &FAILED_LINES } else { &STOCK_LINES })
}

fn lines_mut<'a>(store: &'a mut Store, id: &str) -> Outcome<&'a mut Vec<Line>> {
    store.find(Kind::Worker, id).or_else(|_| store.find(Kind::Pod, id))?;
    Ok(store.logs.entry(id.into()).or_insert_with(|| STOCK_LINES.clone()))
}

fn numbered(lines: impl IntoIterator<Item = (&'static str, String)>) -> Vec<Line> {
    let at = |index| FIRST_LINE + SignedDuration::from_secs(index as i64);
    let line = |(index, (source, text))| Line { number: index + 1, at: at(index), source, text };
    lines.into_iter().enumerate().map(line).collect()
}
