//! List answers: whole, or cut into pages with cursors.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value, json};

use super::tags::Filters;
use super::{Call, Outcome};
use crate::contract::Operation;
use crate::faults::Fault;
use crate::json::entries;
use crate::problem::{Problem, refuse_if};
use crate::store::{Key, Kind, Object};

pub fn whole<'a>(call: &Call, name: &str, objects: impl Iterator<Item = &'a Object>) -> Value {
    let listed = objects.filter(|object| is_listed(call, object));
    Value::from_iter([(name, listed.map(|object| call.view().of(object)).collect::<Value>())])
}

/// One page, newest first. A cursor holds a serial, so deletes between pages make it skip nothing.
pub fn page(
    call: &Call,
    operation: &Operation,
    name: &str,
    (kind, key): (Kind, Key),
    wanted: impl Fn(&Object) -> bool,
) -> Outcome {
    let filters = Filters::read(&call.query)?;
    let is_kept =
        |object: &&Object| wanted(object) && is_listed(call, object) && filters.admit(call.store, object);
    let from = |start| {
        call.store.before(kind, key, start).rev().filter(is_kept).map(|object| (object.serial, object))
    };
    cut(call, operation, name, from, |object| call.view().of(object))
}

/// One page of items that aren't stored objects, in their own order.
pub fn page_of(call: &Call, operation: &Operation, name: &str, items: Vec<Value>) -> Outcome {
    let numbered = (0..items.len() as u64).rev().zip(items);
    cut(call, operation, name, |start| numbered.filter(move |(number, _)| *number < start), |item| item)
}

/// `from` gives the items whose numbers are below a cursor's, counting down.
fn cut<T, I: Iterator<Item = (u64, T)>>(
    call: &Call,
    operation: &Operation,
    name: &str,
    from: impl FnOnce(u64) -> I,
    show: impl Fn(T) -> Value,
) -> Outcome {
    let prefix = cursor_prefix(call, operation);
    let start = match call.query["cursor"].as_str() {
        None => u64::MAX,
        Some(cursor) => (cursor.strip_prefix(&prefix).and_then(|serial| serial.parse().ok()))
            .ok_or_else(|| Problem::invalid(vec!["$.cursor: not a cursor of this list".into()]))?,
    };
    let asked = call.query["limit"]
        .as_u64()
        .map(|limit| limit as usize)
        .or(operation.page_limit())
        .unwrap_or(usize::MAX);
    let too_big =
        call.faults.iter().any(|fault| matches!(fault, Fault::PageTooBig { limit } if asked > *limit));
    refuse_if!(too_big, 413 => "the page is too large; ask again with a lower limit");
    let size = call.options.page_size.map_or(asked, |size| asked.min(size.get()));

    let mut rest = from(start);
    let mut objects: Vec<_> = rest.by_ref().take(size).collect();
    let mut next = rest.next().and(objects.last()).map(|(last, _)| format!("{prefix}{last}"));
    let here = call.query["cursor"].as_str().map_or_else(|| format!("{prefix}{start}"), Into::into);
    if call.faults.contains(&Fault::RepeatCursor) {
        next = Some(here);
    } else if call.faults.contains(&Fault::EmptyPage) {
        // A leading zero makes a new cursor for the same place.
        next = Some(here.replacen(&prefix, &format!("{prefix}0"), 1));
        objects.clear();
    }

    let mut body =
        Value::from_iter([(name, objects.into_iter().map(|(_, item)| show(item)).collect::<Value>())]);
    body["pagination"] = json!({"hasNextPage": next.is_some(), "nextCursor": next});
    Ok(body)
}

/// Ties a cursor to its operation and parameters. Its punctuation catches a client that doesn't encode it.
fn cursor_prefix(call: &Call, operation: &Operation) -> String {
    let mut hasher = DefaultHasher::new();
    (&operation.id, call.ids).hash(&mut hasher);
    let filters = entries(&call.query).filter(|(name, _)| !["cursor", "limit"].contains(&name.as_str()));
    filters.for_each(|filter| filter.hash(&mut hasher));
    format!("{:x}+/=", hasher.finish())
}

fn is_listed(call: &Call, object: &Object) -> bool {
    !call.faults.iter().any(|fault| matches!(fault, Fault::MissingFromList { id } if id == object.id()))
}
