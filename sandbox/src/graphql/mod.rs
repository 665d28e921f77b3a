//! The GraphQL API: runs a checked request against the same account as REST.

mod billing;
mod plan;
mod templates;

use serde_json::{Map, Value, json};

pub use plan::{Plan, is_root_field, plan};

use crate::api::{self, Answer, Call, Outcome};
use crate::faults::Fault;
use crate::json::{copy, merge, text};
use crate::store::{Kind, Object};
use plan::Field;

/// An invalid request is a 400. A field that fails is null in a 200, beside its error.
pub fn execute(plan: &Result<Plan, String>, call: &mut Call) -> Answer {
    let plan = match plan {
        Ok(plan) => plan,
        Err(message) => return Answer::Json(400, json!({"errors": [{"message": message}]})),
    };
    let mut run = Run { call, path: Vec::new(), errors: Vec::new() };
    let mut body = Value::from_iter([("data", run.select(&json!({}), &plan.fields))]);
    if !run.errors.is_empty() {
        body["errors"] = run.errors.into();
    }
    Answer::Json(200, body)
}

struct Run<'r, 'a> {
    call: &'r mut Call<'a>,
    /// The aliases that lead to the current field. No field below a list can fail, so it needs no indexes.
    path: Vec<&'r str>,
    errors: Vec<Value>,
}

impl<'r> Run<'r, '_> {
    fn select(&mut self, parent: &Value, fields: &'r [Field]) -> Value {
        if let Value::Array(items) = parent {
            return items.iter().map(|item| self.select(item, fields)).collect();
        }
        let mut selected = Map::new();
        for field in fields {
            self.path.push(&field.alias);
            let mut value = resolve(self.call, parent, field).unwrap_or_else(|problem| {
                self.errors.push(json!({"message": problem.detail, "path": self.path}));
                Value::Null
            });
            if !field.fields.is_empty() && !value.is_null() {
                value = self.select(&value, &field.fields);
            }
            self.path.pop();
            match selected.get_mut(&field.alias) {
                Some(earlier) if earlier.is_object() => merge(earlier, &value),
                _ => drop(selected.insert(field.alias.clone(), value)),
            }
        }
        selected.into()
    }
}

fn resolve(call: &mut Call, parent: &Value, field: &Field) -> Outcome {
    if call
        .faults
        .iter()
        .any(|fault| matches!(fault, Fault::GraphqlNull { field: name } if name == field.name))
    {
        return Ok(Value::Null);
    }
    let (input, id) = (&field.arguments["input"], text(&field.arguments["id"]));
    let machine = call.store.find(Kind::Machine, text(&input["machineId"]));
    Ok(match (field.owner, field.name) {
        ("Query", "myself") => json!({"id": call.store.owner, "email": call.store.email()}),
        // An unknown machine is an object whose fields are all null.
        ("Query", "machine") => machine.map_or(json!({}), |machine| machine.shown.clone()),
        ("Query", "pod") => call.store.get(Kind::Pod, text(&input["podId"])).map_or(Value::Null, |pod| {
            let mut extras = json!({"id": pod.id()});
            copy(&mut extras, &pod.hidden, &["machineId", "volumeEncrypted"]);
            extras
        }),
        ("Query", "podTemplate") => {
            api::templates::readable(call.store, id).map_or(Value::Null, templates::show)
        }
        ("Mutation", "saveTemplate") => templates::save(call, input)?,
        ("Mutation", "machineAdd") => add_machine(call, input),
        ("Mutation", "machineEditName") => {
            let renamed = changed(machine?, &json!({"name": input["name"]}));
            call.save(renamed)
        }
        ("Mutation", "machineDelete") => {
            let marked = changed(machine?, &json!({"markedForDeletion": true}));
            call.store.put(marked);
            Value::Null
        }
        ("User", "machines") => call.store.all(Kind::Machine).map(|machine| machine.shown.clone()).collect(),
        ("User", "endpoint") => {
            json!(call.store.get(Kind::Endpoint, id).map(|_| json!({"id": id, "userId": call.store.owner})))
        }
        ("User", "billing") => billing::periods(call, input)?,
        ("UserBilling", "gpuCloud") => billing::gpu_cloud(call.store, parent),
        ("UserBilling", "serverless") => {
            billing::serverless(call.store, parent, input["groupBy"] == "ENDPOINT")
        }
        (_, name) => parent[name].clone(),
    })
}

/// Adds a machine with made-up hardware, and with these fields on top.
pub fn add_machine(call: &mut Call, fields: &Value) -> Value {
    let mut shown = json!({
        "name": "machine", "location": "US", "dataCenterId": "US-KS-2", "runpodIp": "203.0.113.20",
        "gpuType": {"id": "NVIDIA GeForce RTX 4090", "displayName": "RTX 4090"}, "cpuTypeId": "AMD EPYC 7543",
        "cpuCount": 64, "gpuTotal": 8, "memoryTotal": 512, "diskTotal": 4096, "hostPricePerGpu": 0.35,
        "gpuReserved": 0, "memoryReserved": 0, "diskReserved": 0,
        "listed": false, "secureCloud": false, "maintenanceMode": false, "verified": false,
        "markedForDeletion": false,
    });
    merge(&mut shown, fields);
    let machine = call.draft(Kind::Machine, shown);
    call.save(machine)
}

fn changed(machine: &Object, fields: &Value) -> Object {
    let mut machine = machine.clone();
    merge(&mut machine.shown, fields);
    machine
}
