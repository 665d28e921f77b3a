//! What an object asks for, as far as its price depends on it.

use std::collections::BTreeSet;

use generated::resources::{runpod_cluster, runpod_pod, runpod_serverless_endpoint};
use tfsmith_runtime::engine::Plan;
use tfsmith_runtime::model::{Attribute, Resource, Value};

/// A type that bills by the hour.
#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Pod,
    Cluster,
    Endpoint,
}

impl Product {
    pub fn of(resource: &Resource) -> Option<Self> {
        let products = [
            (&runpod_pod::DECLARATION, Self::Pod),
            (&runpod_cluster::DECLARATION, Self::Cluster),
            (&runpod_serverless_endpoint::DECLARATION, Self::Endpoint),
        ];
        products
            .into_iter()
            .find(|(it, _)| it.schema.name == resource.schema.name)
            .map(|(_, product)| product)
    }
}

/// Which end of the range, where Runpod chooses the hardware or the number of workers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bound {
    Most,
    Least,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Demand {
    pub hardware: Hardware,
    /// How many of it run at once.
    pub units: f64,
    pub bound: Bound,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Hardware {
    /// One GPU of any of these types.
    Gpu { types: BTreeSet<String>, is_community: bool },
    /// One vCPU.
    Cpu { flavor: String },
    /// One serverless GPU from any of these pools.
    WorkerGpu { pools: BTreeSet<String>, excluded: BTreeSet<String> },
    /// One serverless worker with any of these flavors and vCPU counts.
    WorkerCpu { sizes: Vec<(String, f64)> },
}

impl Demand {
    /// Of a stored object.
    pub fn stored(resource: &Resource, state: &Value, bound: Bound) -> Option<Self> {
        Self::new(resource, bound, |attribute| state[attribute.name].clone())
    }

    /// Of a planned object. `None` if that depends on something that is not known yet.
    pub fn planned(plan: &Plan, bound: Bound) -> Option<Self> {
        Self::new(plan.resource, bound, |Attribute { name, .. }| {
            // The plan shows an unset `workers_max` as unknown, but the API keeps it, or gives it its default.
            let is_left_to_api = plan.intent.state[name].is_unknown() && plan.config[name].is_null();
            if is_left_to_api { &plan.prior[name] } else { &plan.intent.state[name] }.clone()
        })
    }

    /// Whether it can't cost more than `other`, whatever the prices are.
    pub fn is_within(&self, other: &Self) -> bool {
        self.hardware == other.hardware && self.units <= other.units
    }

    fn new(resource: &Resource, bound: Bound, value: impl Fn(&Attribute) -> Value) -> Option<Self> {
        let arguments = Arguments(&|name| {
            let Some(attribute) = resource.schema.attribute(name) else { return Value::Null };
            match (value(attribute), attribute.default) {
                (Value::Null, Some(default)) => default.value(),
                (value, _) => value,
            }
        });
        let (hardware, units) = match Product::of(resource)? {
            Product::Pod => arguments.pod(),
            Product::Cluster => arguments.cluster(),
            Product::Endpoint => arguments.endpoint(bound),
        }?;
        Some(Self { hardware, units, bound })
    }
}

/// Looks an argument up by name. Each method gives `None` if something that it needs is unknown.
struct Arguments<'a>(&'a dyn Fn(&str) -> Value);

impl Arguments<'_> {
    fn pod(&self) -> Option<(Hardware, f64)> {
        let (hardware, units) = match self.get("cpu_type_id")?.as_str() {
            Some(flavor) => (Hardware::Cpu { flavor: flavor.to_owned() }, self.number("vcpu_count")?),
            None => {
                let types = self.texts(&["gpu_type_id", "fallback_gpu_type_ids", "allocated_gpu_type_id"])?;
                let is_community = self.get("cloud")? == "COMMUNITY".into();
                (Hardware::Gpu { types, is_community }, self.number("gpu_count")?)
            }
        };
        let is_stopped = self.get("desired_state")? == "EXITED".into();
        Some((hardware, if is_stopped { 0.0 } else { units }))
    }

    fn cluster(&self) -> Option<(Hardware, f64)> {
        let hardware = Hardware::Gpu { types: self.texts(&["gpu_type_id"])?, is_community: false };
        Some((hardware, self.number("gpu_count_per_pod")? * self.number("pod_count")?))
    }

    fn endpoint(&self, bound: Bound) -> Option<(Hardware, f64)> {
        let workers = self.number(if bound == Bound::Most { "workers_max" } else { "workers_min" })?;
        let cpus = self.get("cpu")?;
        if cpus.is_empty() {
            let (pools, excluded) = (self.texts(&["gpu_pools"])?, self.texts(&["excluded_types"])?);
            return Some((Hardware::WorkerGpu { pools, excluded }, workers * self.number("gpu_count")?));
        }
        let size = |cpu: &Value| Some((cpu["cpu_type_id"].as_str()?.to_owned(), cpu["vcpu_count"].as_f64()?));
        let sizes = cpus.items().iter().map(size).collect::<Option<_>>()?;
        Some((Hardware::WorkerCpu { sizes }, workers))
    }

    fn get(&self, name: &str) -> Option<Value> {
        Some(self.0(name)).filter(Value::is_known)
    }

    fn number(&self, name: &str) -> Option<f64> {
        self.0(name).as_f64()
    }

    /// All that these arguments hold, whether each is a string or a list.
    fn texts(&self, names: &[&str]) -> Option<BTreeSet<String>> {
        let values = names.iter().map(|name| self.get(name)).collect::<Option<Vec<_>>>()?;
        let flattened = values.iter().flat_map(|value| std::iter::once(value).chain(value.items()));
        Some(flattened.filter_map(Value::as_str).map(|text| text.trim().to_owned()).collect())
    }
}
