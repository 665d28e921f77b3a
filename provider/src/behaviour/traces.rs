//! Arguments that no read returns, but that leave traces. A Pod in US-KS-2 was not made with
//! `data_center_ids = ["EU-RO-1"]`, so it is neither imported as if it had been, nor adopted after such a create.

use generated::operations::LIST_CLUSTER_PODS;
use generated::resources::runpod_cluster;
use tfsmith_runtime::async_trait;
use tfsmith_runtime::engine::{Behaviour, Likeness, Plan, Step};
use tfsmith_runtime::http::{Patience, Request};
use tfsmith_runtime::mapping::equivalence::equivalent;
use tfsmith_runtime::model::{Attribute, Resource, Value};
use tfsmith_runtime::session::Session;

pub struct Traces;

#[async_trait]
impl Behaviour for Traces {
    async fn amend_plan(&self, plan: &mut Plan) {
        if plan.intent.with_step(Step::Adopt).next().is_none() {
            return;
        }
        let contradicted = contradicted(plan.session, plan.resource, &plan.config, plan.prior).await;
        for change in &mut plan.intent.changes {
            if change.step == Step::Adopt && contradicted.contains(&change.attribute.name) {
                change.step = Step::Replace;
            }
        }
    }

    async fn tell_apart(&self, likeness: &mut Likeness) {
        let Likeness { session, resource, wanted, found, .. } = *likeness;
        likeness.differences.extend(contradicted(session, resource, wanted, found).await);
    }
}

/// The unreported arguments in `wanted` that an object with these attributes can't have been made with.
async fn contradicted(
    session: &Session,
    resource: &Resource,
    wanted: &Value,
    object: &Value,
) -> Vec<&'static str> {
    let is_cluster = resource.schema.name == runpod_cluster::DECLARATION.schema.name;
    let member = if is_cluster { member(session, object).await } else { Value::Null };
    let is_contradicted = |attribute: &&Attribute| {
        let value = &wanted[attribute.name];
        let is_checkable = !attribute.is_read_back() && value.is_known() && !value.is_empty();
        is_checkable && agrees(attribute, value, object, &member) == Some(false)
    };
    resource.schema.attributes.iter().filter(is_contradicted).map(|attribute| attribute.name).collect()
}

/// `None` if the object doesn't tell.
fn agrees(attribute: &Attribute, wanted: &Value, object: &Value, member: &Value) -> Option<bool> {
    let lists = |name: &str| object[name].as_str().map(|_| wanted.items().contains(&object[name]));
    let reaches_per_gpu =
        |name: &str| Some(object[name].as_f64()? / object["gpu_count"].as_f64()? >= wanted.as_f64()?);
    let version = |text: &Value| {
        text.as_str()?.split('.').map(|part| part.parse::<u32>().ok()).collect::<Option<Vec<_>>>()
    };
    match attribute.name {
        "data_center_ids" => lists("data_center_id"),
        "allowed_cuda_versions" => lists("cuda_version"),
        "min_cuda_version" => Some(version(&object["cuda_version"])? >= version(wanted)?),
        "min_ram_per_gpu" => reaches_per_gpu("memory_in_gb"),
        "min_vcpu_count_per_gpu" => reaches_per_gpu("gpu_vcpu_count"),
        // A delegation's ARN holds both.
        "resource" => Some(
            ["aws_region", "repository"]
                .iter()
                .filter_map(|part| object[part].as_str())
                .all(|part| wanted.text().contains(part)),
        ),
        _ if member.is_null() => None,
        "env" => Some(wanted.entries().iter().all(|(key, value)| member["env"][key.as_str()] == *value)),
        name @ ("args" | "disk" | "image" | "ports" | "registry") => {
            Some(equivalent(attribute, wanted, &member[name]))
        }
        _ => None,
    }
}

/// One of a cluster's Pods, which has the container settings that the cluster doesn't show. Null if none can be read.
async fn member(session: &Session, cluster: &Value) -> Value {
    let mut request = Request::new(&LIST_CLUSTER_PODS).with(Patience::Brief);
    request.parts.put("/path/id", cluster["id"].clone());
    session.send(&request).await.unwrap_or_default()["pods"].items().first().cloned().unwrap_or_default()
}
