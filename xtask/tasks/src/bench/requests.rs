//! How many API calls it takes to refresh an account.

use anyhow::{Context, Result};
use serde_json::Value;

use super::Rig;
use super::report::{Row, Second, Target};
use super::workload::Workload;

const EACH: usize = 100;

/// What provider 2.0.0 documents for one object of each of the workload's four types.
const PEER_CALLS: [usize; 4] = [2, 3, 2, 1];

pub fn measure(rig: &Rig) -> Result<Vec<Row>> {
    let workload = Workload::ours(rig, rig.sandbox()?, "account", EACH)?;
    let sandbox = workload.sandbox().context("the workload has no sandbox")?;
    let peer = Second::Figure((EACH * PEER_CALLS.iter().sum::<usize>()) as f64);

    let cases = [
        ("Calls to refresh 100 each of four types", "", 20.0),
        ("The same with `live_attributes = true`", "  live_attributes = true\n", 320.0),
        ("The same with `live_attributes = false`", "  live_attributes = false\n", 20.0),
    ];
    let count = |(name, setting, most): (&str, &str, f64)| {
        workload.configure(setting)?;
        sandbox.control(rig.repo, "DELETE", "requests", &Value::Null)?;
        workload.plan()?;
        let log: Vec<Value> =
            serde_json::from_str(&sandbox.control(rig.repo, "GET", "requests", &Value::Null)?)?;
        Ok(Row {
            name: name.to_owned(),
            first: log.len() as f64,
            second: peer,
            target: Target::FirstAtMost(most),
        })
    };
    cases.into_iter().map(count).collect()
}
