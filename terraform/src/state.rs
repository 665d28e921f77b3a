//! A state file, by resource address.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct State {
    /// The whole file.
    pub json: Value,
    instances: BTreeMap<String, Value>,
}

impl State {
    /// A file that is missing or empty holds no resources.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = if path.exists() { fs::read(path)? } else { Vec::new() };
        Ok(Self::new(if bytes.is_empty() { json!({}) } else { serde_json::from_slice(&bytes)? }))
    }

    fn new(json: Value) -> Self {
        let mut instances = BTreeMap::new();
        for resource in json["resources"].as_array().into_iter().flatten() {
            let mode = (resource["mode"] == "data").then_some("data");
            let parts =
                [resource["module"].as_str(), mode, resource["type"].as_str(), resource["name"].as_str()];
            let address = parts.into_iter().flatten().collect::<Vec<_>>().join(".");
            let all = resource["instances"].as_array().into_iter().flatten();
            for instance in all.filter(|instance| instance.get("deposed").is_none()) {
                let key = instance.get("index_key").map(|key| format!("[{key}]")).unwrap_or_default();
                instances.insert(format!("{address}{key}"), instance.clone());
            }
        }
        Self { json, instances }
    }

    /// Sorted, and spelled as Terraform does: `a.b`, `data.a.b`, `module.m.a.b[0]`, `a.b["key"]`.
    pub fn addresses(&self) -> Vec<&str> {
        self.instances.keys().map(String::as_str).collect()
    }

    /// The attributes of a resource or data source, if the state has it.
    pub fn get(&self, address: &str) -> Option<&Value> {
        self.instances.get(address).map(|instance| &instance["attributes"])
    }

    /// The attributes of a resource or data source.
    #[track_caller]
    pub fn resource(&self, address: &str) -> &Value {
        &self.instance(address)["attributes"]
    }

    #[track_caller]
    pub fn id(&self, address: &str) -> String {
        match &self.resource(address)["id"] {
            Value::String(id) => id.clone(),
            Value::Number(id) => id.to_string(),
            other => panic!("the id of {address} is {other}"),
        }
    }

    #[track_caller]
    pub fn is_tainted(&self, address: &str) -> bool {
        self.instance(address)["status"] == "tainted"
    }

    /// The whole record: `attributes`, `schema_version`, `identity`, `private` and so on.
    #[track_caller]
    pub fn instance(&self, address: &str) -> &Value {
        match self.instances.get(address) {
            Some(instance) => instance,
            None => panic!("the state has no {address}, only {:?}", self.addresses()),
        }
    }

    /// Null for an output that is null or undeclared: Terraform stores neither.
    pub fn output(&self, name: &str) -> &Value {
        &self.json["outputs"][name]["value"]
    }
}
