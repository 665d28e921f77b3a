//! What the catalog charges for a demand.

use std::sync::Arc;

use generated::operations::{LIST_CPU_TYPES, LIST_GPU_TYPES};
use tfsmith_runtime::ApiError;
use tfsmith_runtime::behaviour::catalog;
use tfsmith_runtime::http::{Pager, Request};
use tfsmith_runtime::model::{Operation, Value};
use tfsmith_runtime::session::{Session, Store};
use tokio::sync::OnceCell;

use super::demand::{Bound, Demand, Hardware};
use super::dollars::Dollars;

/// An amount, or a sentence on why there is none.
pub type Price = Result<Dollars, String>;

const READ_AGAIN: Store<OnceCell<Result<Arc<[Value]>, ApiError>>> =
    Store::named("catalogs that were read again");

pub fn catalog_of(hardware: &Hardware) -> &'static Operation {
    match hardware {
        Hardware::Gpu { .. } | Hardware::WorkerGpu { .. } => &LIST_GPU_TYPES,
        Hardware::Cpu { .. } | Hardware::WorkerCpu { .. } => &LIST_CPU_TYPES,
    }
}

/// The price for a plan. `None` stands for a demand that is not known yet.
pub async fn look_up(session: &Session, demand: Option<&Demand>) -> Price {
    let demand = demand.ok_or("Its price depends on a value that is not known until the apply.")?;
    if demand.units == 0.0 {
        return Ok(Dollars::ZERO);
    }
    if session.provisional_credential.is_some() {
        return Err("The API key is not known until the apply, so the catalog can't be read.".to_owned());
    }
    let entries = read_patiently(session, catalog_of(&demand.hardware)).await;
    in_catalog(&entries.map_err(|error| format!("The catalog could not be read. {error}"))?, demand)
}

/// The apply plans again, and Terraform stops it if a price that the plan showed is missing then. So where the
/// checks of names give up on the catalog, this waits out a rate limit or a brief outage.
async fn read_patiently(session: &Session, list: &'static Operation) -> Result<Arc<[Value]>, ApiError> {
    let read =
        async || Ok(Pager::new(Request::new(list)).collect(session.client(list)?, usize::MAX).await?.into());
    match catalog::read(session, list).await {
        Err(error) if error.is_transient() => {
            READ_AGAIN.get_for(session, list.constant).get_or_init(read).await.clone()
        }
        outcome => outcome,
    }
}

pub fn in_catalog(entries: &[Value], demand: &Demand) -> Price {
    if demand.units == 0.0 {
        return Ok(Dollars::ZERO);
    }
    let rates = rates(entries, &demand.hardware)?.into_iter();
    let rate = rates.reduce(if demand.bound == Bound::Most { f64::max } else { f64::min });
    Ok(Dollars::new(rate.ok_or("The catalog does not offer its hardware.")? * demand.units))
}

/// What one unit costs, for each choice that Runpod may make.
fn rates(entries: &[Value], hardware: &Hardware) -> Result<Vec<f64>, String> {
    let entry = |id: &str| {
        let found = entries.iter().find(|entry| entry["id"].as_str() == Some(id));
        found.ok_or_else(|| format!("The catalog has no {id:?}."))
    };
    match hardware {
        Hardware::Gpu { types, is_community } => {
            let cloud = if *is_community { "community" } else { "secure" };
            let gpus = types.iter().map(|id| entry(id)).collect::<Result<Vec<_>, _>>()?;
            // A type can have a price in a cloud that doesn't offer it.
            gpus.into_iter().filter(|gpu| gpu[cloud] == true.into()).map(|gpu| rate(gpu, cloud)).collect()
        }
        Hardware::Cpu { flavor } => Ok(vec![rate(entry(flavor)?, "securePerVcpu")?]),
        Hardware::WorkerGpu { pools, excluded } => {
            let may_run =
                |gpu: &&Value| pools.contains(&*gpu["pool"].text()) && !excluded.contains(&*gpu["id"].text());
            entries.iter().filter(may_run).map(|gpu| rate(gpu, "serverless")).collect()
        }
        Hardware::WorkerCpu { sizes } => sizes
            .iter()
            .map(|(flavor, vcpus)| Ok(rate(entry(flavor)?, "serverlessPerVcpu")? * vcpus))
            .collect(),
    }
}

/// Nothing is free: the catalog says 0 where it has no price.
fn rate(entry: &Value, kind: &str) -> Result<f64, String> {
    let rate = entry["price"][kind].as_f64().filter(|rate| *rate > 0.0);
    rate.ok_or_else(|| format!("The catalog has no `{kind}` price for {}.", entry["id"]))
}
