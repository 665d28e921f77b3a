//! Templates as GraphQL shows them, and `saveTemplate`, which rewrites one whole.

use serde_json::{Map, Value, json};

use crate::api::mounts::DEFAULT_PERSISTENT_PATH;
use crate::api::{Call, Outcome, container, templates};
use crate::json::{copy, entries, id, items, merge, number, text};
use crate::problem::refuse_if;
use crate::store::{Kind, Object};

/// Fields that are the same in both APIs: their GraphQL and REST names, and what a save without them stores.
fn shared_fields() -> [(&'static str, &'static str, Value); 10] {
    [
        ("name", "name", Value::Null),
        ("dockerArgs", "args", Value::Null),
        ("containerDiskInGb", "disk", Value::Null),
        ("containerRegistryAuthId", "registry", Value::Null),
        ("category", "category", json!("NVIDIA")),
        ("isPublic", "public", json!(false)),
        ("isServerless", "serverless", json!(false)),
        ("startSsh", "startSsh", json!(true)),
        ("startJupyter", "startJupyter", json!(true)),
        ("allowedCudaVersions", "allowedCudaVersions", json!([])),
    ]
}

/// Fields that REST doesn't have, and that a save without them clears.
const GRAPHQL_ONLY: [&str; 9] = [
    "portsConfig",
    "startScript",
    "advancedStart",
    "networkVolumeIds",
    "minRam",
    "minVram",
    "recommendedGPUIds",
    "compatibleGPUIds",
    "incompatibleGPUIds",
];

pub fn show(template: &Object) -> Value {
    let (rest, disk) = (&template.shown, &template.shown["mounts"]["persistent"]);
    let mut shown = json!({
        "id": rest["id"], "imageName": rest["image"],
        "volumeInGb": number(&disk["size"]) as u64,
        "volumeMountPath": disk["path"].as_str().unwrap_or(DEFAULT_PERSISTENT_PATH),
        "ports": items(&rest["ports"]).iter().map(text).collect::<Vec<_>>().join(","),
        "env": entries(&rest["env"]).map(|(key, value)| json!({"key": key, "value": value})).collect::<Value>(),
    });
    for (name, rest_name, _) in shared_fields() {
        shown[name] = rest[rest_name].clone();
    }
    copy(&mut shown, &template.hidden, &["readme", "earned", "isRunpod", "runtimeInMin", "config"]);
    copy(&mut shown, &template.hidden, &GRAPHQL_ONLY);
    shown
}

/// Only the image and the readme survive being left out.
pub fn save(call: &mut Call, input: &Value) -> Outcome {
    refuse_if!(input.is_null(), "input is required");
    let mut template = match input["id"].as_str() {
        Some(id) => call.store.find(Kind::Template, id)?.clone(),
        None => {
            refuse_if!(text(&input["imageName"]).is_empty(), "imageName is required for a new template");
            let mut template = call.draft(Kind::Template, container::defaults());
            templates::set_defaults(&mut template);
            template
        }
    };
    let given =
        |name, default| Some(&input[name]).filter(|value| !value.is_null()).cloned().unwrap_or(default);

    let env: Map<_, _> =
        items(&input["env"]).iter().map(|pair| (text(&pair["key"]).into(), pair["value"].clone())).collect();
    let ports: Vec<_> =
        text(&input["ports"]).split(',').map(str::trim).filter(|port| !port.is_empty()).collect();
    let mut request =
        json!({"image": given("imageName", template.shown["image"].clone()), "env": env, "ports": ports});
    for (name, rest_name, default) in shared_fields() {
        request[rest_name] = given(name, default);
    }
    // REST has no way to show these two values.
    if request["category"] == "GPU" {
        request["category"] = json!("NVIDIA");
    }
    if request["registry"] == "" {
        request["registry"] = Value::Null;
    }
    refuse_if!(number(&request["disk"]) < 1.0, "containerDiskInGb must be at least 1");
    template.shown["mounts"] = json!({});
    if input["volumeInGb"] != 0 {
        refuse_if!(number(&input["volumeInGb"]) < 10.0, "volumeInGb must be 0, or at least 10");
        let path = given("volumeMountPath", json!(DEFAULT_PERSISTENT_PATH));
        request["mounts"] = json!({"persistent": {"size": input["volumeInGb"], "path": path}});
    }

    merge(&mut template.hidden, &GRAPHQL_ONLY.into_iter().map(|name| (name, input[name].clone())).collect());
    template.hidden["config"] = given("config", json!({}));
    let readme = text(&input["readme"]).trim();
    if !readme.is_empty() {
        template.hidden["readme"] = json!(readme);
    }
    let saved = templates::write(call, template, &request)?;
    call.store.find(Kind::Template, id(&saved)).map(show)
}
