//! The parts of the 1.x billing reports that only GraphQL has: spend by GPU type, and time billed.

use std::collections::BTreeMap;

use generated::data_sources::runpod_billing_endpoint::attribute as endpoint;
use generated::data_sources::runpod_billing_pod::attribute as pod;
use generated::hooks::{gpu_pod_billing, serverless_time_billed};
use jiff::civil::{DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ToSpan};
use tfsmith_runtime::model::{Operation, Value};
use tfsmith_runtime::{Diagnostic, HookCall, Result, TimeWindow};

const WINDOW_DAYS: u32 = 30;

/// Replaces the records for each Pod with those for one GPU type, if one is asked for.
pub async fn bill_by_gpu_type(call: HookCall) -> Result<Value> {
    use gpu_pod_billing::output::{AMOUNT, GPU_TYPE_ID, TIME, TIME_BILLED_SECONDS};
    let gpu_type = &call.attributes[pod::GPU_TYPE_ID];
    if gpu_type.is_empty() {
        return Ok(call.attributes);
    }
    let bucket = Bucket::named(&call.attributes[pod::BUCKET_SIZE]);
    let mut sums = BTreeMap::<DateTime, [f64; 2]>::new();
    for row in rows(&call, &gpu_pod_billing::OPERATION, bucket).await? {
        if let Some(time) = time(&row.at(TIME)).filter(|_| *row.at(GPU_TYPE_ID) == *gpu_type) {
            let [amount, seconds] = sums.entry(bucket.start(time)).or_default();
            *amount += row.at(AMOUNT).as_f64().unwrap_or_default();
            *seconds += row.at(TIME_BILLED_SECONDS).as_f64().unwrap_or_default();
        }
    }
    let record = |(time, [amount, seconds]): (DateTime, [f64; 2])| {
        // Sums of floats grow stray digits, far below the smallest charge.
        let amount = (amount * 1e10).round() / 1e10;
        let fields = [(pod::AMOUNT, amount.into()), (pod::TIME_BILLED_MS, (seconds * 1000.0).into())];
        fields.into_iter().chain([(pod::GPU_TYPE_ID, gpu_type.clone()), (pod::TIME, text(time))]).collect()
    };
    let records = Value::List(sums.into_iter().map(record).collect());
    let mut attributes = call.attributes;
    attributes.set(pod::BILLING_RECORDS, records);
    Ok(attributes)
}

/// Fills in how long each endpoint's workers ran.
pub async fn add_endpoint_time_billed(mut call: HookCall) -> Result<Value> {
    use serverless_time_billed::output::{ENDPOINT_ID, TIME, TIME_BILLED_SECONDS};
    let bucket = Bucket::named(&call.attributes[endpoint::BUCKET_SIZE]);
    let mut records = call.attributes[endpoint::BILLING_RECORDS].items().to_vec();
    if bucket == Bucket::Year || records.is_empty() {
        return Ok(call.attributes);
    }
    let mut seconds = BTreeMap::<_, f64>::new();
    let rows = rows(&call, &serverless_time_billed::OPERATION, bucket).await.unwrap_or_else(|error| {
        let warning = Diagnostic::warning("`time_billed_ms` could not be read", error.detail);
        call.warn(warning.and("It is null. The amounts don't depend on GraphQL, and are complete."));
        Vec::new()
    });
    for row in rows {
        let key = (row.at(ENDPOINT_ID).to_string(), time(&row.at(TIME)));
        *seconds.entry(key).or_default() += row.at(TIME_BILLED_SECONDS).as_f64().unwrap_or_default();
    }
    for record in &mut records {
        if let Some(seconds) =
            seconds.get(&(record[endpoint::ENDPOINT_ID].to_string(), time(&record[endpoint::TIME])))
        {
            record.set(endpoint::TIME_BILLED_MS, seconds * 1000.0);
        }
    }
    call.attributes.set(endpoint::BILLING_RECORDS, Value::List(records));
    Ok(call.attributes)
}

/// GraphQL's rows for the report's window. Both queries take the same input.
async fn rows(call: &HookCall, operation: &'static Operation, bucket: Bucket) -> Result<Vec<Value>> {
    use gpu_pod_billing::input::{INPUT_END_DATE, INPUT_GRANULARITY, INPUT_START_DATE};
    let window = TimeWindow::new(&Value::Null, &call.attributes[pod::END_TIME], WINDOW_DAYS)?;
    let (granularity, longest_piece) = match bucket {
        Bucket::Hour => ("HOURLY", 28.days()),
        Bucket::Day => ("DAILY", 180.days()),
        Bucket::Week => ("WEEKLY", 28.days()),
        // There is no yearly granularity, so months are added up.
        Bucket::Month | Bucket::Year => ("MONTHLY", 6.months()),
    };
    // Older spend comes in coarser rows that nothing marks as such, so it is not asked for.
    let history = if bucket == Bucket::Hour { 13.days() } else { 13.months() };
    let row_size = if bucket == Bucket::Year { Bucket::Month } else { bucket };
    let oldest = row_size.end(utc(Timestamp::now()).saturating_sub(history));
    let (mut start, end) = (bucket.start(utc(window.start)).max(oldest), bucket.end(utc(window.end)));

    let mut rows = Vec::new();
    while start < end {
        let next = start.saturating_add(longest_piece).min(end);
        let inputs = [
            (INPUT_GRANULARITY, granularity.into()),
            (INPUT_START_DATE, text(start)),
            (INPUT_END_DATE, text(next)),
        ];
        let Value::List(piece) = call.send(operation, inputs).await? else {
            return Err(Diagnostic::error(
                "Could not read billing",
                "This API key may not see billing in GraphQL.",
            ));
        };
        rows.extend(piece);
        start = next;
    }
    Ok(rows)
}

#[derive(Clone, Copy, PartialEq)]
enum Bucket {
    Hour,
    Day,
    Week,
    Month,
    Year,
}

impl Bucket {
    fn named(size: &Value) -> Self {
        match size.as_str() {
            Some("hour") => Self::Hour,
            Some("week") => Self::Week,
            Some("month") => Self::Month,
            Some("year") => Self::Year,
            _ => Self::Day,
        }
    }

    /// The start of the bucket that `time` is in. Weeks start on Monday.
    fn start(self, time: DateTime) -> DateTime {
        let day = time.date();
        let first_day = match self {
            Self::Hour => return day.at(time.hour(), 0, 0, 0),
            Self::Day => day,
            Self::Week => day.saturating_sub(day.weekday().to_monday_zero_offset().days()),
            Self::Month => day.first_of_month(),
            Self::Year => day.first_of_year(),
        };
        first_day.to_datetime(Time::midnight())
    }

    /// The first boundary at or after `time`.
    fn end(self, time: DateTime) -> DateTime {
        let length: Span = [1.hour(), 1.day(), 1.week(), 1.month(), 1.year()][self as usize];
        if self.start(time) == time { time } else { self.start(time).saturating_add(length) }
    }
}

fn utc(time: Timestamp) -> DateTime {
    TimeZone::UTC.to_datetime(time)
}

fn time(value: &Value) -> Option<DateTime> {
    value.as_str()?.parse().ok().map(utc)
}

fn text(time: DateTime) -> Value {
    format!("{time}Z").into()
}
