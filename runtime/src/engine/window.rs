//! The time window of a report, for an API that takes its start and end only as a pair.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use tfsmith_model::{Schema, Value, Window};

use crate::{Diagnostic, Result};

#[derive(Debug, Clone, Copy)]
pub struct TimeWindow {
    pub start: Timestamp,
    pub end: Timestamp,
}

impl TimeWindow {
    /// The end defaults to now, and the start to `days` before the end. A time without a zone is in UTC.
    pub fn new(start: &Value, end: &Value, days: u32) -> Result<Self> {
        let now = Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default();
        let end = parse(end)?.unwrap_or(now);
        let length = SignedDuration::from_hours(i64::from(days) * 24);
        Ok(Self { start: parse(start)?.unwrap_or_else(|| end.checked_sub(length).unwrap_or(end)), end })
    }

    /// Completes the pair in a request's query, if it has either half.
    pub(crate) fn complete(
        window: &Window,
        schema: &Schema,
        arguments: &Value,
        request: &mut Value,
    ) -> Result<()> {
        let (start, end) = (&request["query"][window.start], &request["query"][window.end]);
        if !start.is_empty() || !end.is_empty() {
            let Self { start, end } = Self::new(start, end, window.days).map_err(|error| {
                let bad = if parse(end).is_err() { end } else { start };
                let at_fault = schema.attributes.iter().find(|it| arguments[it.name] == *bad);
                at_fault.into_iter().fold(error, |error, attribute| error.on(attribute.name))
            })?;
            let pair = [(window.start, start), (window.end, end)]
                .map(|(name, time)| (name, time.to_string().into()));
            request.put("/query", Value::from_iter(pair));
        }
        Ok(())
    }
}

fn parse(value: &Value) -> Result<Option<Timestamp>> {
    let Some(text) = value.as_str().filter(|text| !text.is_empty()) else { return Ok(None) };
    let zoneless = || TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    text.parse().ok().or_else(zoneless).map(Some).ok_or_else(|| {
        Diagnostic::error(
            "Invalid time",
            format!("{text:?} is neither an RFC 3339 time nor a date such as 2026-01-31."),
        )
    })
}
