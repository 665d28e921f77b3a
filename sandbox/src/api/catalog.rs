//! The catalog's reads, with their filters and availability.

use serde_json::{Value, json};

use super::hardware::{
    self, CPUS, Cpu, DATA_CENTERS, DataCenter, GPUS, Gpu, MAX_VCPUS, RAM_PER_GPU, VCPUS_PER_GPU,
};
use super::{Call, Outcome, placement};
use crate::json::{entries, has, items, lists, number, set_unless_empty, text};
use crate::problem::{Problem, refuse_if};
use crate::store::Store;

pub fn list_gpus(call: &Call) -> Outcome {
    check_filters(&call.query)?;
    // A type with no data center in the countries drops out of the list, but can still be read by id.
    let reachable = centers_in_countries(&call.query).next().is_some();
    Ok(json!({"gpus": GPUS.iter().filter(|_| reachable).map(|gpu| show_gpu(call, gpu)).collect::<Value>()}))
}

pub fn get_gpu(call: &Call) -> Outcome {
    check_filters(&call.query)?;
    Ok(show_gpu(call, hardware::gpu(&call.ids[0]).map_err(|_| Problem::new(404, "gpu type not found"))?))
}

pub fn list_cpus(call: &Call) -> Outcome {
    check_filters(&call.query)?;
    Ok(json!({"cpus": CPUS.iter().map(|cpu| show_cpu(&call.query, cpu)).collect::<Value>()}))
}

pub fn get_cpu(call: &Call) -> Outcome {
    check_filters(&call.query)?;
    let cpu = CPUS
        .iter()
        .find(|cpu| cpu.id == call.ids[0])
        .ok_or_else(|| Problem::new(404, "cpu type not found"))?;
    Ok(show_cpu(&call.query, cpu))
}

pub fn list_data_centers(call: &Call) -> Value {
    let query = &call.query;
    let has_all =
        |filter: &str, offered: &[&str]| items(&query[filter]).iter().all(|one| offered.contains(&text(one)));
    let wanted = |center: &&DataCenter| {
        (!has(query, "regions") || lists(&query["regions"], center.region))
            && query["globalNetwork"].as_bool().is_none_or(|wanted| wanted == center.global_network)
            && has_all("networkVolumeTypes", center.volume_types)
            && has_all("compliance", center.compliance())
    };
    let centers: Value =
        DATA_CENTERS.iter().filter(wanted).map(|center| show_data_center(call, center)).collect();
    json!({"dataCenters": centers})
}

pub fn get_data_center(call: &Call) -> Outcome {
    let center =
        hardware::data_center(&call.ids[0]).map_err(|_| Problem::new(404, "data center not found"))?;
    Ok(show_data_center(call, center))
}

fn check_filters(query: &Value) -> Outcome<()> {
    if has(query, "include") {
        refuse_if!(!has(query, "product"), "product is required with include=AVAILABILITY");
    } else if let Some((filter, _)) = entries(query).next() {
        return Err(Problem::bad_request(format!("{filter} is valid only with include=AVAILABILITY")));
    }
    let both = has(query, "cudaVersions") && has(query, "minCudaVersion");
    refuse_if!(both, "cudaVersions and minCudaVersion are mutually exclusive");
    refuse_if!(
        query["vcpuCount"].as_u64().is_some_and(|count| !count.is_power_of_two()),
        "vcpuCount must be a power of two"
    );
    Ok(())
}

fn centers_in_countries(query: &Value) -> impl Iterator<Item = &'static DataCenter> {
    DATA_CENTERS
        .iter()
        .filter(|center| !has(query, "countryCodes") || lists(&query["countryCodes"], center.country))
}

/// How many Pods of so many GPUs would fit, as a level.
fn level(store: &Store, gpu: &Gpu, count: f64) -> &'static str {
    match placement::free_gpus(store, gpu.id) / count {
        ..1.0 => "NONE",
        ..4.0 => "LOW",
        ..16.0 => "MEDIUM",
        _ => "HIGH",
    }
}

fn availability(id: &str, name: &str, level: &str) -> Value {
    json!({"id": id, "name": name, "availability": level})
}

fn set_availability(shown: &mut Value, query: &Value, level: &str) {
    shown["availability"] = json!(level);
    let centers = centers_in_countries(query).filter(|_| level != "NONE");
    set_unless_empty(
        shown,
        "dataCenters",
        centers.map(|center| availability(center.id, center.id, level)).collect(),
    );
}

fn show_gpu(call: &Call, gpu: &Gpu) -> Value {
    let (secure, community) = (gpu.max_count("SECURE"), gpu.max_count("COMMUNITY"));
    let mut shown = json!({
        "id": gpu.id, "name": gpu.name, "pool": gpu.pool, "memory": gpu.memory,
        "manufacturer": if gpu.is_nvidia() { "NVIDIA" } else { "AMD" },
        "secure": secure > 0, "community": community > 0,
        "price": {"secure": gpu.secure_price, "community": gpu.community_price},
        "maxCount": {"secure": secure, "community": community},
    });
    if let Some(pool) = gpu.pool {
        shown["price"]["serverless"] = json!(hardware::pool_price(pool));
    }
    let query = &call.query;
    if !has(query, "include") {
        return shown;
    }

    let count = query["count"].as_f64().unwrap_or(1.0);
    let versions = placement::cuda_versions(gpu, &query["cudaVersions"], query["minCudaVersion"].as_str());
    let offered = count <= f64::from(gpu.max_count(query["cloud"].as_str().unwrap_or("SECURE")))
        && (gpu.pool.is_some() || query["product"] != json!(["SERVERLESS"]))
        && !(versions.is_empty() && (has(query, "cudaVersions") || has(query, "minCudaVersion")))
        && centers_in_countries(query).next().is_some();
    let level = if offered { level(call.store, gpu, count) } else { "NONE" };
    set_availability(&mut shown, query, level);
    let versions = versions.iter().map(|version| json!({"version": version, "available": level != "NONE"}));
    set_unless_empty(&mut shown, "cudaVersions", versions.collect());
    if level != "NONE" {
        shown["minVcpuCount"] =
            json!((number(&query["minVcpuCountPerGpu"]).max(VCPUS_PER_GPU) * count) as u64);
        shown["minRam"] = json!((number(&query["minRamPerGpu"]).max(RAM_PER_GPU) * count) as u64);
    }
    shown
}

fn show_cpu(query: &Value, cpu: &Cpu) -> Value {
    let mut shown = json!({
        "id": cpu.id, "name": cpu.name, "group": cpu.id[..4].to_uppercase(),
        "vcpu": {"min": 2, "max": MAX_VCPUS}, "ramGbPerVcpu": cpu.ram_per_vcpu,
        "price": {"securePerVcpu": cpu.price_per_vcpu, "serverlessPerVcpu": 0},
    });
    if has(query, "include") {
        let fits = query["vcpuCount"].as_u64().is_none_or(|count| count <= MAX_VCPUS.into());
        set_availability(&mut shown, query, if fits { "HIGH" } else { "NONE" });
    }
    shown
}

fn show_data_center(call: &Call, center: &DataCenter) -> Value {
    let mut shown = json!({
        "id": center.id, "name": center.id, "region": center.region, "globalNetwork": center.global_network,
        "networkVolumeTypes": center.volume_types, "compliance": center.compliance(),
    });
    if lists(&call.query["include"], "GPU_AVAILABILITY") {
        let stock = |gpu: &Gpu| availability(gpu.id, gpu.name, level(call.store, gpu, 1.0));
        shown["gpuAvailability"] = GPUS.iter().map(stock).collect();
    }
    if lists(&call.query["include"], "CPU_AVAILABILITY") {
        shown["cpuAvailability"] = CPUS.iter().map(|cpu| availability(cpu.id, cpu.name, "HIGH")).collect();
    }
    shown
}
