//! Finding a host: stock, CUDA versions and data centers.

use serde_json::{Value, json};

use super::Outcome;
use super::hardware::{self, CUDA_VERSIONS, DATA_CENTERS, GPUS, Gpu, RAM_PER_GPU, VCPUS_PER_GPU};
use crate::json::{dollars, id, items, lists, number, text};
use crate::problem::{Problem, refuse_if};
use crate::store::{Key, Kind, Store};

/// The service words a lack of capacity in several ways. The last stands for those that nobody has recorded.
const NO_CAPACITY: [&str; 3] = [
    "There are no longer any instances available with the requested specifications.",
    "This machine does not have the resources to deploy your pod. Please try a different machine.",
    "No machine matched the request.",
];

pub fn no_capacity() -> Problem {
    Problem::bad_request(NO_CAPACITY[0])
}

/// Each GPU type has its own wording, so that a client which tries several types meets several.
fn sold_out(gpu: &Gpu) -> Problem {
    let place = GPUS.iter().position(|listed| listed.id == gpu.id).unwrap_or_default();
    Problem::bad_request(NO_CAPACITY[(place + 2) % NO_CAPACITY.len()])
}

pub fn host_is_full() -> Problem {
    Problem::bad_request("There are not enough free GPUs on the host machine to start this pod.")
}

/// How many GPUs of a type no Pod holds.
pub fn free_gpus(store: &Store, gpu_type_id: &str) -> f64 {
    store.stock.get(gpu_type_id).map_or(f64::INFINITY, |&stock| {
        let holders = store.matching(Kind::Pod, Key::Holding(gpu_type_id.into()));
        f64::from(stock) - holders.map(|pod| number(&pod.shown["gpu"]["count"])).sum::<f64>()
    })
}

/// Gives `pod` the GPUs of a request, if there is room for so many such Pods.
pub fn assign_gpus(store: &Store, pod: &mut Value, request: &Value, pods: f64) -> Outcome<()> {
    let gpu = hardware::gpu(id(request))?;
    check_cuda_pair(request)?;
    let cloud = text(&pod["cloud"]).to_owned();
    // Despite the documented default, a request without a count matches no machine.
    let count = request["count"].as_f64().ok_or_else(no_capacity)?;
    let (allowed, floor) = (&request["allowedCudaVersions"], request["minCudaVersion"].as_str());
    let cuda = cuda_versions(gpu, allowed, floor).pop();
    let constrained = !items(allowed).is_empty() || floor.is_some();
    let vcpus = number(&request["minVcpuCountPerGpu"]).max(VCPUS_PER_GPU);
    let memory = number(&request["minRamPerGpu"]).max(RAM_PER_GPU);
    if count > f64::from(gpu.max_count(&cloud))
        || count * pods > free_gpus(store, gpu.id)
        || (constrained && cuda.is_none())
    {
        return Err(sold_out(gpu));
    }
    pod["gpu"] = json!({
        "id": gpu.id, "count": request["count"], "vcpuCount": vcpus * count, "memory": memory * count,
    });
    pod["cudaVersion"] = json!(cuda);
    pod["cost"] = dollars(gpu.price(&cloud) * count);
    Ok(())
}

pub fn check_cuda_pair(gpu: &Value) -> Outcome<()> {
    let both = !items(&gpu["allowedCudaVersions"]).is_empty() && gpu["minCudaVersion"].is_string();
    refuse_if!(both, "gpu.allowedCudaVersions and gpu.minCudaVersion are mutually exclusive");
    Ok(())
}

/// The versions on a GPU type's hosts that are in a set, if it isn't empty, and reach a floor.
pub fn cuda_versions(gpu: &Gpu, allowed: &Value, floor: Option<&str>) -> Vec<&'static str> {
    let parts =
        |version: &str| version.split('.').map(|part| part.parse().unwrap_or(u64::MAX)).collect::<Vec<_>>();
    let fits = |version: &&str| {
        (items(allowed).is_empty() || lists(allowed, version))
            && floor.is_none_or(|floor| parts(version) >= parts(floor))
    };
    CUDA_VERSIONS.into_iter().filter(|_| gpu.is_nvidia()).filter(fits).collect()
}

pub fn check_data_centers(ids: &Value) -> Outcome<()> {
    items(ids).iter().try_for_each(|id| hardware::data_center(text(id)).map(drop))
}

/// The data center for a new Pod: that of its network volume, or else a preferred one.
pub fn choose_data_center(
    store: &Store,
    pod: &Value,
    preferred: &Value,
    global_network: bool,
) -> Outcome<&'static str> {
    check_data_centers(preferred)?;
    let mut allowed: Vec<_> = DATA_CENTERS
        .iter()
        .filter(|center| items(preferred).is_empty() || lists(preferred, center.id))
        .collect();
    if let Some(volume) = store.get(Kind::NetworkVolume, text(&pod["mounts"]["network"][0]["volumeId"])) {
        let home = text(&volume.shown["dataCenter"]);
        allowed.retain(|center| center.id == home);
        refuse_if!(
            allowed.is_empty(),
            "network volume {} is in {home}, which is not in dataCenterIds",
            volume.id()
        );
    }
    let best = allowed.iter().find(|center| center.global_network || !global_network).or(allowed.first());
    best.map(|center| center.id).ok_or_else(no_capacity)
}

pub fn check_global_networking(pod: &Value) -> Outcome<()> {
    refuse_if!(
        !hardware::gpu(id(&pod["gpu"])).is_ok_and(Gpu::is_nvidia),
        "global networking requires an NVIDIA GPU"
    );
    let center = hardware::data_center(text(&pod["dataCenterId"]))?;
    refuse_if!(!center.global_network, "data center {} does not support global networking", center.id);
    Ok(())
}
