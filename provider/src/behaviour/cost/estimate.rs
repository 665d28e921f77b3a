//! `hourly_cost` and `hourly_cost_floor`. Each follows from the arguments and the catalog alone, so a plan, its
//! apply and the next refresh agree on it.

use generated::operations::{LIST_CPU_TYPES, LIST_GPU_TYPES};
use tfsmith_runtime::async_trait;
use tfsmith_runtime::behaviour::catalog;
use tfsmith_runtime::engine::{Behaviour, Plan, Reading, Verb};
use tfsmith_runtime::model::{Resource, Value};

use super::demand::{Bound, Demand, Product};
use super::price;

pub const HOURLY_COST: &str = "hourly_cost";

pub struct Estimates;

#[async_trait]
impl Behaviour for Estimates {
    fn applies_to(&self, resource: &Resource) -> bool {
        Product::of(resource).is_some()
    }

    async fn supplement(&self, reading: &mut Reading) {
        let list = if reading.object["cpu"].is_empty() { &LIST_GPU_TYPES } else { &LIST_CPU_TYPES };
        catalog::entries(reading.session, list).await;
    }

    fn observe(&self, reading: &mut Reading) {
        for (name, bound) in estimates(reading.resource) {
            let Some(demand) = Demand::stored(reading.resource, &reading.state, bound) else { continue };
            let entries = catalog::already_read(reading.session, price::catalog_of(&demand.hardware));
            match price::in_catalog(&entries, &demand) {
                Ok(amount) => reading.state.set(name, amount),
                // A catalog that is down, or that has dropped the hardware, is no drift.
                Err(_) if Demand::stored(reading.resource, reading.prior, bound) == Some(demand) => {
                    reading.state.set(name, reading.prior[name].as_f64().map_or(Value::Null, Value::from));
                }
                Err(_) => {}
            }
        }
    }

    async fn amend_plan(&self, plan: &mut Plan) {
        for (name, bound) in estimates(plan.resource) {
            let demand = Demand::planned(plan, bound);
            let is_new = match plan.verb {
                Verb::Create => true,
                Verb::Update => demand != Demand::stored(plan.resource, plan.prior, bound),
                Verb::Delete | Verb::Invoke => false,
            };
            if is_new {
                let price = price::look_up(plan.session, demand.as_ref()).await;
                plan.intent.state.set(name, price.map_or(Value::Unknown, Value::from));
            }
        }
    }
}

fn estimates(resource: &'static Resource) -> impl Iterator<Item = (&'static str, Bound)> {
    let all = [(HOURLY_COST, Bound::Most), ("hourly_cost_floor", Bound::Least)];
    all.into_iter().filter(|(name, _)| resource.schema.attribute(name).is_some())
}
