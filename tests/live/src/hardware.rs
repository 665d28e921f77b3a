//! The cheapest hardware in today's catalog, and what all that a run rents costs per hour.

use std::fmt;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::api::{Api, items, text};

/// Two, to see whether they move to a new release together.
pub const WORKERS: u32 = 2;
/// More than the run's volumes and container disks add up to.
const STORAGE_GB: f64 = 100.0;
/// The catalog has no price for storage. This is $0.36 a month.
const STORAGE_PER_GB_HOUR: f64 = 0.0005;

pub struct Offer {
    pub id: String,
    pub per_hour: f64,
}

pub struct Hardware {
    pub cpu: Offer,
    pub vcpus: u64,
    /// In stock in `gpu_data_center`, which has global networking.
    pub gpu: Offer,
    pub gpu_data_center: String,
    pub pool: Offer,
    /// For endpoints that have no workers.
    pub other_pool: String,
    /// Sorted. Both have network volumes.
    pub data_centers: [String; 2],
    /// How many data centers there are, and the fewest that a GPU type in stock is in.
    pub spread: (usize, usize),
}

impl Hardware {
    pub fn cheapest(api: &Api) -> Result<Self> {
        let cpus = api.get("/v2/catalog/cpus")?;
        let gpus = api.get("/v2/catalog/gpus?include=AVAILABILITY&product=POD")?;
        let centers = api.get("/v2/catalog/datacenters")?;
        let (cpus, gpus, centers) =
            (items(&cpus["cpus"]), items(&gpus["gpus"]), items(&centers["dataCenters"]));

        let vcpus = |cpu: &Value| cpu["vcpu"]["min"].as_u64().unwrap_or(2);
        let cpu_price = |cpu: &Value| Some(cpu["price"]["securePerVcpu"].as_f64()? * vcpus(cpu) as f64);
        let (flavor, cpu) =
            lowest(cpus.iter(), "id", cpu_price).context("the catalog prices no CPU flavor")?;

        let is_networked =
            |id: &Value| centers.iter().any(|it| it["id"] == *id && it["globalNetwork"] == true);
        let home = |gpu: &Value| {
            let mut places = items(&gpu["dataCenters"]).iter();
            places
                .find(|it| it["availability"] != "NONE" && is_networked(&it["id"]))
                .map(|it| text(&it["id"]).to_owned())
        };
        let usable = gpus
            .iter()
            .filter(|it| it["secure"] == true && it["manufacturer"] == "NVIDIA" && home(it).is_some());
        let (gpu_type, gpu) =
            lowest(usable, "id", |it| it["price"]["secure"].as_f64()).context("no GPU is in stock")?;

        // A worker may get any type of its pool, so the pool's price is that of its dearest.
        let pool_price = |gpu: &Value| {
            let members = gpus.iter().filter(|it| it["pool"] == gpu["pool"]);
            members.filter_map(|it| it["price"]["serverless"].as_f64()).reduce(f64::max)
        };
        let pooled = || gpus.iter().filter(|it| it["pool"].is_string());
        let (_, pool) = lowest(pooled(), "pool", pool_price).context("the catalog prices no GPU pool")?;
        let other_pool = pooled().map(|it| text(&it["pool"])).find(|it| *it != pool.id);

        let with_volumes = centers.iter().filter(|it| !items(&it["networkVolumeTypes"]).is_empty());
        let mut with_volumes: Vec<_> = with_volumes.map(|it| text(&it["id"]).to_owned()).collect();
        with_volumes.sort();
        let spreads = gpus.iter().map(|it| items(&it["dataCenters"]).len()).filter(|count| *count > 0);
        Ok(Self {
            vcpus: vcpus(flavor),
            cpu,
            gpu_data_center: home(gpu_type).unwrap_or_default(),
            gpu,
            other_pool: other_pool.context("the catalog has only one GPU pool")?.to_owned(),
            pool,
            data_centers: with_volumes
                .first_chunk()
                .context("fewer than two data centers have volumes")?
                .clone(),
            spread: (centers.len(), spreads.min().unwrap_or_default()),
        })
    }

    pub fn hourly_cost(&self) -> f64 {
        self.rented().iter().map(|(_, per_hour)| per_hour).sum()
    }

    fn rented(&self) -> [(String, f64); 4] {
        [
            (format!("a Pod with {} vCPUs of {}", self.vcpus, self.cpu.id), self.cpu.per_hour),
            (format!("a Pod with one {}", self.gpu.id), self.gpu.per_hour),
            (
                format!("{WORKERS} workers in the pool {}", self.pool.id),
                self.pool.per_hour * f64::from(WORKERS),
            ),
            (format!("{STORAGE_GB} GB of storage"), STORAGE_GB * STORAGE_PER_GB_HOUR),
        ]
    }
}

impl fmt::Display for Hardware {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rented()
            .iter()
            .try_for_each(|(what, price)| writeln!(formatter, "- {what}, at ${price:.3} an hour"))
    }
}

/// A price of 0 means that there is none, not that it is free.
fn lowest<'a>(
    entries: impl Iterator<Item = &'a Value>,
    id: &str,
    price: impl Fn(&Value) -> Option<f64>,
) -> Option<(&'a Value, Offer)> {
    let priced = entries.filter_map(|entry| Some((entry, price(entry).filter(|price| *price > 0.0)?)));
    let (entry, per_hour) = priced.min_by(|one, other| one.1.total_cmp(&other.1))?;
    Some((entry, Offer { id: text(&entry[id]).to_owned(), per_hour }))
}
