//! GraphQL's billing rows, which agree with REST's records.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::api::billing::{PODS, SERVERLESS};
use crate::api::buckets::{self, Size};
use crate::api::{Call, Outcome};
use crate::json::{dollars, items, number};
use crate::problem::refuse_if;
use crate::store::Store;

/// The `time` and `hours` of each billed bucket in the range, for the row fields to work from.
pub fn periods(call: &Call, input: &Value) -> Outcome {
    let size = Size::deserialize(&input["granularity"]).unwrap_or_default();
    let (start, end) = (buckets::parse(&input["startDate"])?, buckets::parse(&input["endDate"])?);
    let now = buckets::utc(call.now);
    let longest = if matches!(size, Size::Hour | Size::Week) {
        Size::Day.add(start, 30)
    } else {
        Size::Month.add(start, 12)
    };
    refuse_if!(end > longest?, "the date range is too long for this granularity");

    // Older spend comes under the start of a coarser bucket, with nothing to mark it.
    let (horizon, coarser) = if size == Size::Hour {
        (Size::Day.add(now, -14)?, Size::Day)
    } else {
        (Size::Month.add(now, -14)?, Size::Year)
    };
    let mut hours = BTreeMap::<_, f64>::new();
    for bucket in size.covering(start..end)?.iter().filter(|bucket| bucket.start <= now) {
        let time = if bucket.start < horizon { coarser.floor(bucket.start)? } else { bucket.start };
        *hours.entry(time).or_default() += buckets::hours(bucket);
    }
    let periods: Value = hours
        .into_iter()
        .map(|(time, hours)| json!({"time": buckets::stamp(time), "hours": hours}))
        .collect();
    Ok(json!({"periods": periods}))
}

/// A row per Pod, with no Pod id: rows that share a GPU type and a time are the client's to add up.
pub fn gpu_cloud(store: &Store, billing: &Value) -> Value {
    let pods: Vec<_> = PODS.billed(store).filter(|pod| pod.shown["gpu"].is_object()).collect();
    rows(billing, &pods, |pod, hours| {
        let rate: f64 = (PODS.rates)(store, pod).iter().sum();
        json!({"gpuTypeId": pod.shown["gpu"]["id"], "amount": dollars(rate * hours)})
    })
}

pub fn serverless(store: &Store, billing: &Value, by_endpoint: bool) -> Value {
    let endpoints: Vec<_> = SERVERLESS.billed(store).collect();
    rows(billing, &endpoints, |endpoint, _| json!({"endpointId": by_endpoint.then(|| endpoint.id())}))
}

fn rows<T>(billing: &Value, objects: &[T], fields: impl Fn(&T, f64) -> Value) -> Value {
    let mut rows = Vec::new();
    for period in items(&billing["periods"]) {
        let hours = number(&period["hours"]);
        for object in objects {
            let mut row = fields(object, hours);
            row["time"] = period["time"].clone();
            row["timeBilledSeconds"] = json!(hours as u64 * 3600);
            rows.push(row);
        }
    }
    rows.into()
}
