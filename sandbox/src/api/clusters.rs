//! Clusters, which are groups of identical Pods.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Call, Outcome, View, boot, container, pods};
use crate::json::{after, copy, has, number, remove, text, time};
use crate::problem::refuse_if;
use crate::store::{Kind, Object};

pub fn create(call: &mut Call) -> Outcome {
    let mut request = call.body.clone();
    if has(&request, "templateId") {
        let overridden = container::FIELDS.iter().find(|field| has(&request, field));
        refuse_if!(overridden.is_some(), "templateId cannot be combined with {}", overridden.unwrap_or(&""));
    } else {
        refuse_if!(text(&request["image"]).is_empty(), "image or templateId is required");
    }
    if text(&request["registry"]).is_empty() {
        remove(&mut request, "registry");
    }
    let compute = &call.body["compute"];
    request["gpu"] = json!({"id": compute["gpuTypeId"], "count": compute["gpuCountPerPod"]});
    let pod_count = number(&compute["podCount"]);
    let mut model = call.store.draft(Kind::Pod, None, container::defaults());
    pods::place(call, &mut model, &request, pod_count)?;

    let mut cluster = call.draft(Kind::Cluster, json!({"createdAt": time(call.now)}));
    copy(&mut cluster.shown, &request, &["name", "type", "compute"]);
    if let Some(template) = request.get("templateId") {
        cluster.shown["template"] = template.clone();
        model.shown["template"] = template.clone();
    }
    for rank in 0..pod_count as u32 {
        let mut pod = call.store.draft(Kind::Pod, None, model.shown.clone());
        pod.hidden = model.hidden.clone();
        pod.parent = Some(cluster.id().into());
        pod.shown["name"] = json!(format!("{}-{rank}", text(&request["name"])));
        pod.shown["cluster"] =
            json!({"id": cluster.id(), "rank": rank, "ip": format!("10.65.0.{}", rank + 2)});
        if let Some(role) = role(text(&request["type"]), rank) {
            pod.shown["cluster"]["role"] = json!(role);
        }
        pods::launch(call, &mut pod);
        call.store.put(pod);
    }
    Ok(call.save(cluster))
}

fn role(cluster_type: &str, rank: u32) -> Option<&'static str> {
    match (cluster_type, rank) {
        ("SLURM", 0) => Some("SLURM_CONTROLLER"),
        ("SLURM", _) => Some("SLURM_COMPUTE"),
        ("RAY", 0) => Some("RAY_HEAD"),
        ("RAY", _) => Some("RAY_WORKER"),
        _ => None,
    }
}

pub fn rename(call: &mut Call) -> Outcome {
    let mut cluster = call.target(Kind::Cluster)?.clone();
    copy(&mut cluster.shown, call.body, &["name"]);
    Ok(call.save(cluster))
}

pub fn delete(call: &mut Call) -> Outcome {
    let template = text(&call.target(Kind::Cluster)?.shown["template"]);
    if let Some(template) = call.store.get(Kind::Template, template).cloned() {
        call.store.put(Object { locked_until: after(call.now, call.options.template_lock_ms), ..template });
    }
    call.delete(Kind::Cluster)
}

pub fn show(view: View, cluster: &Object, shown: &mut Value) {
    let mut by_status = BTreeMap::<_, u32>::new();
    for pod in view.store.children(Kind::Pod, cluster.id()) {
        *by_status.entry(boot::status(pod, view.now)).or_default() += 1;
    }
    shown["pods"] = json!({"total": by_status.values().sum::<u32>(), "byStatus": by_status});

    let primary = view.store.children(Kind::Pod, cluster.id()).next().map(|pod| view.of(pod));
    let Some(primary) = primary.filter(|pod| pod["status"] != "PROVISIONING") else { return };
    copy(shown, &primary, &["dataCenterId"]);
    shown["network"] = json!({"cidr": "10.65.0.0/16", "vxlanId": 1000 + cluster.serial, "vxlanPort": 4789});
    shown["primary"] = json!({"podId": primary["id"], "status": primary["status"]});
    let ssh = &primary["ssh"]["direct"];
    if ssh.is_object() {
        shown["primary"]["sshEndpoint"] = json!(format!("{}:{}", text(&ssh["host"]), ssh["port"]));
    }
}
