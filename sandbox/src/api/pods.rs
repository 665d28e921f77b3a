//! Creating, changing and deleting Pods.

use serde_json::{Value, json};

use super::{Call, Outcome, boot, container, hardware, lists, mounts, placement, templates};
use crate::contract::Operation;
use crate::faults::Fault;
use crate::http::POD_BODY_LIMIT;
use crate::json::{copy, dollars, entries, has, id, items, merge, number, text, time};
use crate::problem::refuse_if;
use crate::store::{Key, Kind, Object, token};

pub fn create(call: &mut Call) -> Outcome {
    refuse_if!(has(call.body, "queue"), 501 => "the sandbox doesn't queue Pods");
    refuse_if!(
        !has(call.body, "disk") && !has(call.body, "templateId"),
        "a template id or pod configuration parameters must be provided"
    );
    let mut pod = call.draft(Kind::Pod, container::defaults());
    place(call, &mut pod, call.body, 1.0)?;
    launch(call, &mut pod);
    Ok(call.save(pod))
}

/// Fills in a new Pod from a create request, if there is room for so many of it.
pub fn place(call: &Call, pod: &mut Object, request: &Value, pods: f64) -> Outcome<()> {
    refuse_if!(has(request, "gpu") == has(request, "cpu"), "exactly one of gpu or cpu must be set");
    let template = templates::requested(call.store, request, false)?;
    let Object { shown, hidden, serial, .. } = pod;
    let fixed =
        json!({"cloud": "SECURE", "mounts": {}, "template": null, "cudaVersion": null, "locked": false});
    merge(shown, &fixed);
    shown["createdAt"] = time(call.now);
    copy(shown, request, &["name", "cloud", "mounts"]);
    container::apply(call.store, shown, template, request)?;
    let expanded_size = template.map_or(0, |_| shown.to_string().len());
    refuse_if!(
        expanded_size > POD_BODY_LIMIT,
        413 => "the request exceeds {POD_BODY_LIMIT} bytes with its template"
    );

    merge(
        hidden,
        &json!({"startSsh": false, "startJupyter": false, "globalNetworking": false, "restarts": 0}),
    );
    let mut gpu = request["gpu"].clone();
    if let Some(template) = template {
        copy(hidden, template, &["startSsh", "startJupyter"]);
        let has_mounts =
            entries(&request["mounts"]).any(|(_, mount)| mount.is_object() || !items(mount).is_empty());
        if gpu.is_object() && !has_mounts {
            copy(shown, template, &["mounts"]);
        }
        templates::inherit_cuda(&mut gpu, template);
    }
    copy(hidden, request, &["startSsh", "startJupyter", "globalNetworking", "dataCenterIds", "templateId"]);
    copy(hidden, &gpu, &["allowedCudaVersions", "minCudaVersion", "minRamPerGpu", "minVcpuCountPerGpu"]);
    hidden["volumeEncrypted"] = json!(false);
    hidden["machineId"] = json!(token(serial.rotate_left(32), 12));

    let global_network = request["globalNetworking"] == true;
    shown["dataCenterId"] =
        placement::choose_data_center(call.store, shown, &request["dataCenterIds"], global_network)?.into();
    if has(request, "cpu") {
        let (cpu, price) = hardware::cpu_instance(&request["cpu"])?;
        merge(shown, &json!({"cpu": cpu, "cost": dollars(price)}));
    }
    mounts::settle(call.store, shown)?;
    if gpu.is_object() {
        placement::assign_gpus(call.store, shown, &gpu, pods)?;
    }
    if global_network {
        placement::check_global_networking(shown)?;
    }
    Ok(())
}

/// Boots a placed Pod, with the variables that the platform adds unless `env` has them.
pub fn launch(call: &Call, pod: &mut Object) {
    let env = &mut pod.shown["env"];
    if pod.hidden["startSsh"] == true && !call.store.ssh_keys.is_empty() && !has(env, "PUBLIC_KEY") {
        env["PUBLIC_KEY"] = call.store.ssh_keys.iter().map(text).collect::<Vec<_>>().join("\n").into();
    }
    if pod.hidden["startJupyter"] == true && !has(env, "JUPYTER_PASSWORD") {
        env["JUPYTER_PASSWORD"] = token(pod.serial.reverse_bits(), 20).into();
    }
    boot::start(call, pod);
}

pub fn read(call: &Call) -> Outcome {
    let mut pod = call.read(Kind::Pod)?;
    if call.faults.contains(&Fault::RuntimeMissing) {
        boot::hide_runtime(&mut pod);
    }
    Ok(pod)
}

pub fn list(call: &Call, operation: &Operation) -> Outcome {
    let wanted = |pod: &Object| pod.parent.is_none() || call.query["includeClusterPods"] == true;
    lists::page(call, operation, "pods", (Kind::Pod, Key::All), wanted).map(without_runtimes)
}

pub fn list_members(call: &Call) -> Outcome {
    let members = call.store.children(Kind::Pod, call.target(Kind::Cluster)?.id());
    Ok(without_runtimes(lists::whole(call, "pods", members)))
}

fn without_runtimes(mut list: Value) -> Value {
    list["pods"].as_array_mut().into_iter().flatten().for_each(boot::hide_runtime);
    list
}

pub fn update(call: &mut Call) -> Outcome {
    let request = call.body;
    let mut pod = standalone(call)?.clone();
    let template = templates::requested(call.store, request, false)?;
    // Carrying a container setting is enough: the API doesn't compare it with the current one.
    let resets = container::FIELDS
        .iter()
        .chain(&["templateId", "registry", "mounts"])
        .any(|field| has(request, field));
    refuse_if!(
        resets && pod.shown["locked"] == true && request["locked"] != false,
        "pod is locked and cannot be reset"
    );

    container::apply(call.store, &mut pod.shown, template, request)?;
    copy(&mut pod.shown, request, &["name", "locked"]);
    if has(request, "mounts") {
        mounts::edit(&mut pod.shown["mounts"], &request["mounts"])?;
        mounts::settle(call.store, &mut pod.shown)?;
    }
    if request["globalNetworking"] == true {
        placement::check_global_networking(&pod.shown)?;
    }
    copy(&mut pod.hidden, request, &["globalNetworking"]);
    if resets && boot::status(&pod, call.now) != "EXITED" {
        boot::restart(call, &mut pod);
    }
    Ok(call.save(pod))
}

pub fn act(call: &mut Call) -> Outcome {
    let mut pod = standalone(call)?.clone();
    let (action, status) = (text(&call.body["action"]), boot::status(&pod, call.now));
    refuse_if!(!boot::actions(status).contains(&action), 409 => "cannot {action} a pod that is {status}");
    refuse_if!(action != "start" && pod.shown["locked"] == true, "cannot {action} this pod: pod is locked");
    match action {
        "terminate" => return call.delete(Kind::Pod),
        "start" => {
            let gpu = &pod.shown["gpu"];
            if status == "EXITED"
                && number(&gpu["count"]) > placement::free_gpus(call.store, id(gpu)).max(0.0)
            {
                return Err(placement::host_is_full());
            }
            boot::start(call, &mut pod);
        }
        "stop" => boot::stop(call, &mut pod),
        _ => boot::restart(call, &mut pod),
    }
    Ok(call.save(pod))
}

/// A restart that meets a plan limit has already stopped its Pod.
pub fn abandon_restart(call: &mut Call) {
    if call.body["action"] == "restart"
        && let Ok(mut pod) = standalone(call).cloned()
    {
        boot::stop(call, &mut pod);
        call.store.put(pod);
    }
}

pub fn delete(call: &mut Call) -> Outcome {
    refuse_if!(standalone(call)?.shown["locked"] == true, "cannot terminate this pod: pod is locked");
    call.delete(Kind::Pod)
}

fn standalone<'a>(call: &'a Call) -> Outcome<&'a Object> {
    let pod = call.target(Kind::Pod)?;
    refuse_if!(pod.parent.is_some(), 409 => "pod belongs to a cluster; manage it through /v2/clusters");
    Ok(pod)
}
