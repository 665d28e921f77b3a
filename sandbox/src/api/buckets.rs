//! Billing's time buckets, in UTC, with weeks that start on Monday.

use std::ops::Range;

use jiff::civil::DateTime;
use jiff::tz::Offset;
use jiff::{Span, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Outcome;
use crate::problem::{Problem, refuse_if};

const MAX_BUCKETS: usize = 10_000;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    #[serde(alias = "HOURLY")]
    Hour,
    #[default]
    #[serde(alias = "DAILY")]
    Day,
    #[serde(alias = "WEEKLY")]
    Week,
    #[serde(alias = "MONTHLY")]
    Month,
    Year,
}

pub type Bucket = Range<DateTime>;

impl Size {
    /// The start of the bucket that holds a time.
    pub fn floor(self, time: DateTime) -> Outcome<DateTime> {
        let day = time.start_of_day();
        match self {
            Self::Hour => self.add(day, time.hour().into()),
            Self::Day => Ok(day),
            Self::Week => Self::Day.add(day, -i64::from(day.weekday().to_monday_zero_offset())),
            Self::Month => Ok(day.first_of_month()),
            Self::Year => Ok(day.first_of_year()),
        }
    }

    pub fn add(self, time: DateTime, count: i64) -> Outcome<DateTime> {
        let span = match self {
            Self::Hour => Span::new().try_hours(count),
            Self::Day => Span::new().try_days(count),
            Self::Week => Span::new().try_weeks(count),
            Self::Month => Span::new().try_months(count),
            Self::Year => Span::new().try_years(count),
        };
        let sum = span.and_then(|span| time.checked_add(span)).ok().filter(|sum| sum.year() >= 0);
        sum.ok_or_else(|| Problem::bad_request("the time range is out of bounds"))
    }

    /// The whole buckets that cover a range. There is one at least.
    pub fn covering(self, range: Range<DateTime>) -> Outcome<Vec<Bucket>> {
        refuse_if!(range.is_empty(), "the end of the range must be after its start");
        let (mut buckets, mut start) = (Vec::new(), self.floor(range.start)?);
        while start < range.end {
            refuse_if!(buckets.len() == MAX_BUCKETS, "the range has more than {MAX_BUCKETS} buckets");
            let end = self.add(start, 1)?;
            buckets.push(start..end);
            start = end;
        }
        Ok(buckets)
    }
}

pub fn utc(time: Timestamp) -> DateTime {
    Offset::UTC.to_datetime(time)
}

pub fn parse(time: &Value) -> Outcome<DateTime> {
    let parsed = time.as_str().and_then(|time| time.parse().ok());
    parsed.map(utc).ok_or_else(|| Problem::bad_request(format!("{time} is not an RFC 3339 time")))
}

pub fn stamp(time: DateTime) -> String {
    format!("{time}Z")
}

pub fn hours(bucket: &Bucket) -> f64 {
    bucket.end.duration_since(bucket.start).as_hours() as f64
}
