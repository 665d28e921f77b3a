//! Billing. Each existing object is billed at its present rate for the whole of every bucket that has begun.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::buckets::{self, Bucket, Size, stamp};
use super::{Call, Outcome, hardware};
use crate::json::{dollars, has, items, merge, number, text};
use crate::problem::refuse_if;
use crate::store::{Kind, Object, Store};

const DISK_PER_GB_HOUR: f64 = 0.0001;
const PUBLIC_ENDPOINTS_PER_HOUR: f64 = 0.01;

/// One of the reports that have a record per object and bucket.
pub struct Family {
    kind: Kind,
    id_key: &'static str,
    count_key: &'static str,
    /// The name of each amount in this report, and in the summary.
    amounts: &'static [(&'static str, &'static str)],
    /// An object's hourly rate for each amount.
    pub rates: fn(&Store, &Object) -> Vec<f64>,
}

pub const PODS: Family = Family {
    kind: Kind::Pod,
    id_key: "podId",
    count_key: "uniquePodCount",
    amounts: &[("gpuAmount", "podGpuAmount"), ("cpuAmount", "podCpuAmount"), ("diskAmount", "podDiskAmount")],
    rates: |_, pod| {
        let cost_if = |family| if has(&pod.shown, family) { number(&pod.shown["cost"]) } else { 0.0 };
        vec![cost_if("gpu"), cost_if("cpu"), disk_rate(pod)]
    },
};

pub const SERVERLESS: Family = Family {
    kind: Kind::Endpoint,
    id_key: "serverlessId",
    count_key: "uniqueServerlessCount",
    amounts: &[
        ("gpuAmount", "serverlessGpuAmount"),
        ("cpuAmount", "serverlessCpuAmount"),
        ("diskAmount", "serverlessDiskAmount"),
        ("feeAmount", "serverlessFeeAmount"),
    ],
    rates: |_, endpoint| {
        let gpu = &endpoint.shown["gpu"];
        let cpu = items(&endpoint.shown["cpu"]).first().and_then(|cpu| hardware::cpu_instance(cpu).ok());
        let gpu_rate = hardware::pool_price(text(&gpu["pools"][0])) * number(&gpu["count"]);
        vec![gpu_rate, cpu.map_or(0.0, |(_, price)| price), disk_rate(endpoint), 0.0]
    },
};

pub const VOLUMES: Family = Family {
    kind: Kind::NetworkVolume,
    id_key: "networkVolumeId",
    count_key: "uniqueNetworkVolumeCount",
    amounts: &[
        ("standardAmount", "storageStandardAmount"),
        ("highPerformanceAmount", "storageHighPerformanceAmount"),
    ],
    rates: |_, volume| {
        let rate = number(&volume.shown["size"]) * DISK_PER_GB_HOUR;
        if volume.shown["type"] == "STANDARD" { vec![rate, 0.0] } else { vec![0.0, 2.0 * rate] }
    },
};

pub const CLUSTERS: Family = Family {
    kind: Kind::Cluster,
    id_key: "clusterId",
    count_key: "uniqueClusterCount",
    amounts: &[
        ("gpuAmount", "clusterGpuAmount"),
        ("diskAmount", "clusterDiskAmount"),
        ("networkingAmount", "clusterNetworkingAmount"),
    ],
    rates: |store, cluster| {
        let sum = |rate: fn(&Object) -> f64| store.children(Kind::Pod, cluster.id()).map(rate).sum();
        vec![sum(|pod| number(&pod.shown["cost"])), sum(disk_rate), sum(|_| 0.01)]
    },
};

fn disk_rate(object: &Object) -> f64 {
    number(&object.shown["disk"]) * DISK_PER_GB_HOUR
}

/// Hourly rates by the name of their amount.
type Rates = BTreeMap<&'static str, f64>;

impl Family {
    /// A cluster's members are billed with the cluster.
    pub fn billed<'a>(&self, store: &'a Store) -> impl Iterator<Item = &'a Object> + use<'a> {
        store.all(self.kind).filter(|object| object.parent.is_none())
    }

    /// The summed rates of some objects, under the names of this report or of the summary.
    fn sum<'a>(
        &self,
        store: &Store,
        objects: impl IntoIterator<Item = &'a Object>,
        in_summary: bool,
    ) -> Rates {
        let mut sums = vec![0.0; self.amounts.len()];
        for object in objects {
            sums.iter_mut().zip((self.rates)(store, object)).for_each(|(sum, rate)| *sum += rate);
        }
        self.amounts.iter().map(|&(own, summary)| if in_summary { summary } else { own }).zip(sums).collect()
    }
}

pub fn summary(call: &Call) -> Outcome {
    let mut rates = Rates::from([("endpointAmount", PUBLIC_ENDPOINTS_PER_HOUR)]);
    for family in [PODS, SERVERLESS, VOLUMES, CLUSTERS] {
        rates.extend(family.sum(call.store, family.billed(call.store), true));
    }
    report(call, &[(Value::Null, rates.clone())], &rates)
}

pub fn public_endpoints(call: &Call) -> Outcome {
    let rates = Rates::from([("totalAmount", PUBLIC_ENDPOINTS_PER_HOUR)]);
    report(call, &[(Value::Null, rates.clone())], &rates)
}

pub fn detail(call: &Call, family: &Family) -> Outcome {
    let (store, filter) = (&*call.store, &call.query[family.id_key]);
    let objects: Vec<_> = match filter.as_str() {
        Some(id) => store.get(family.kind, id).filter(|object| object.parent.is_none()).into_iter().collect(),
        None => family.billed(store).collect(),
    };
    let row = |&object: &&Object| (json!({family.id_key: object.id()}), family.sum(store, [object], false));
    let rows: Vec<_> = objects.iter().map(row).collect();
    let mut body = report(call, &rows, &family.sum(store, objects, false))?;
    body["metadata"][family.count_key] =
        json!(if items(&body["records"]).is_empty() { 0 } else { rows.len() });
    body["metadata"]["query"][family.id_key] = filter.clone();
    Ok(body)
}

/// A record for each bucket and row, where a row is its identifying fields and its rates.
fn report(call: &Call, rows: &[(Value, Rates)], total: &Rates) -> Outcome {
    let size = Size::deserialize(&call.query["bucketSize"]).unwrap_or_default();
    let window = window(call, size)?;
    let (mut records, mut hours) = (Vec::new(), 0.0);
    for bucket in window.iter().filter(|bucket| bucket.start <= buckets::utc(call.now)) {
        hours += buckets::hours(bucket);
        for (identity, rates) in rows {
            let mut record = amounts(rates, buckets::hours(bucket));
            merge(&mut record, identity);
            merge(&mut record, &json!({"startTime": stamp(bucket.start), "endTime": stamp(bucket.end)}));
            records.push(record);
        }
    }
    let (start, end) = (window[0].start, window[window.len() - 1].end);
    let query = json!({"startTime": stamp(start), "endTime": stamp(end), "bucketSize": size});
    let metadata = json!({"query": query, "recordCount": records.len(), "totals": amounts(total, hours)});
    Ok(Value::from_iter([("records", records.into()), ("metadata", metadata)]))
}

fn amounts(rates: &Rates, hours: f64) -> Value {
    let total = ("totalAmount", rates.values().sum::<f64>());
    rates.clone().into_iter().chain([total]).map(|(name, rate)| (name, dollars(rate * hours))).collect()
}

fn window(call: &Call, size: Size) -> Outcome<Vec<Bucket>> {
    let (query, now) = (&call.query, buckets::utc(call.now));
    let explicit = has(query, "startTime");
    refuse_if!(
        has(query, "lastN") && (explicit || has(query, "endTime")),
        "lastN excludes startTime and endTime"
    );
    refuse_if!(explicit != has(query, "endTime"), "startTime and endTime must be provided together");
    size.covering(match query["lastN"].as_i64() {
        Some(count) => size.add(size.floor(now)?, 1 - count)?..size.add(size.floor(now)?, 1)?,
        None if explicit => buckets::parse(&query["startTime"])?..buckets::parse(&query["endTime"])?,
        None => Size::Day.add(now, -30)?..now,
    })
}
