//! The GPU types, CPU flavors and data centers on offer. Ids and pools are Runpod's; most prices are made up.

use serde_json::{Value, json};

use super::Outcome;
use crate::json::{id, number};
use crate::problem::{Problem, refuse_if};

/// The CUDA versions that NVIDIA hosts report, oldest first.
pub const CUDA_VERSIONS: [&str; 10] =
    ["11.8", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8", "12.9", "13.0"];

pub struct Gpu {
    pub id: &'static str,
    pub name: &'static str,
    pub memory: u32,
    pub pool: Option<&'static str>,
    pub secure_price: f64,
    pub community_price: f64,
    /// The only cloud that offers it, if both don't.
    only_in: Option<&'static str>,
}

impl Gpu {
    const fn new(
        id: &'static str,
        name: &'static str,
        memory: u32,
        pool: &'static str,
        prices: [f64; 2],
    ) -> Self {
        let pool = if pool.is_empty() { None } else { Some(pool) };
        Self { id, name, memory, pool, secure_price: prices[0], community_price: prices[1], only_in: None }
    }

    const fn only_in(self, cloud: &'static str) -> Self {
        Self { only_in: Some(cloud), ..self }
    }

    pub fn is_nvidia(&self) -> bool {
        !self.id.starts_with("AMD")
    }

    /// The most GPUs that one Pod can have in a cloud.
    pub fn max_count(&self, cloud: &str) -> u32 {
        if self.only_in.is_none_or(|only| only == cloud) { 8 } else { 0 }
    }

    pub fn price(&self, cloud: &str) -> f64 {
        if cloud == "COMMUNITY" { self.community_price } else { self.secure_price }
    }
}

#[rustfmt::skip]
pub static GPUS: [Gpu; 25] = [
    Gpu::new("NVIDIA RTX A4000", "RTX A4000", 16, "AMPERE_16", [0.25, 0.17]),
    Gpu::new("NVIDIA RTX 2000 Ada Generation", "RTX 2000 Ada", 16, "AMPERE_16", [0.24, 0.5]).only_in("SECURE"),
    Gpu::new("NVIDIA RTX 4000 Ada Generation", "RTX 4000 Ada", 20, "AMPERE_16", [0.28, 0.2]),
    Gpu::new("NVIDIA RTX A4500", "RTX A4500", 20, "AMPERE_16", [0.26, 0.19]),
    Gpu::new("NVIDIA RTX A5000", "RTX A5000", 24, "AMPERE_24", [0.27, 0.16]),
    Gpu::new("NVIDIA GeForce RTX 3090", "RTX 3090", 24, "AMPERE_24", [0.46, 0.22]),
    Gpu::new("NVIDIA L4", "L4", 24, "AMPERE_24", [0.39, 0.35]),
    Gpu::new("NVIDIA GeForce RTX 4090", "RTX 4090", 24, "ADA_24", [0.69, 0.34]),
    Gpu::new("NVIDIA GeForce RTX 5090", "RTX 5090", 32, "ADA_32_PRO", [0.99, 0.69]),
    Gpu::new("NVIDIA A40", "A40", 48, "AMPERE_48", [0.44, 0.35]),
    Gpu::new("NVIDIA RTX A6000", "RTX A6000", 48, "AMPERE_48", [0.49, 0.33]),
    Gpu::new("NVIDIA L40", "L40", 48, "ADA_48_PRO", [0.99, 0.69]),
    Gpu::new("NVIDIA L40S", "L40S", 48, "ADA_48_PRO", [1.09, 0.79]),
    Gpu::new("NVIDIA RTX 6000 Ada Generation", "RTX 6000 Ada", 48, "ADA_48_PRO", [0.77, 0.74]),
    Gpu::new("NVIDIA A100 80GB PCIe", "A100 PCIe", 80, "AMPERE_80", [1.39, 1.19]),
    Gpu::new("NVIDIA A100-SXM4-80GB", "A100 SXM", 80, "AMPERE_80", [1.49, 1.39]),
    Gpu::new("NVIDIA H100 80GB HBM3", "H100 SXM", 80, "ADA_80_PRO", [2.99, 2.69]),
    Gpu::new("NVIDIA H100 PCIe", "H100 PCIe", 80, "ADA_80_PRO", [2.39, 1.99]),
    Gpu::new("NVIDIA H100 NVL", "H100 NVL", 94, "ADA_80_PRO", [3.07, 2.59]),
    Gpu::new("NVIDIA RTX PRO 6000 Blackwell Server Edition", "RTX PRO 6000", 96, "BLACKWELL_96", [1.89, 1.69]),
    Gpu::new("NVIDIA RTX PRO 6000 Blackwell Workstation Edition", "RTX PRO 6000 WK", 96, "BLACKWELL_96", [2.09, 1.69]),
    Gpu::new("NVIDIA H200", "H200 SXM", 141, "HOPPER_141", [3.99, 3.59]),
    Gpu::new("NVIDIA B200", "B200", 180, "BLACKWELL_180", [5.99, 5.49]),
    Gpu::new("Tesla V100-SXM2-16GB", "V100 SXM2", 16, "", [0.0, 0.23]).only_in("COMMUNITY"),
    Gpu::new("AMD Instinct MI300X OAM", "MI300X", 192, "", [1.99, 0.5]).only_in("SECURE"),
];

/// What a host gives a Pod for each GPU, unless the request asks for more.
pub const VCPUS_PER_GPU: f64 = 8.0;
pub const RAM_PER_GPU: f64 = 46.5;

/// The hourly price of a serverless worker's GPU.
pub fn pool_price(pool: &str) -> f64 {
    match pool {
        "AMPERE_16" => 0.58,
        "AMPERE_24" => 0.69,
        "ADA_24" => 1.1,
        "AMPERE_48" => 1.22,
        "ADA_32_PRO" => 1.58,
        "ADA_48_PRO" => 1.89,
        "AMPERE_80" => 2.72,
        "BLACKWELL_96" => 3.99,
        "ADA_80_PRO" => 4.18,
        "HOPPER_141" => 5.58,
        _ => 8.64,
    }
}

pub fn gpu(id: &str) -> Outcome<&'static Gpu> {
    GPUS.iter()
        .find(|gpu| gpu.id == id)
        .ok_or_else(|| Problem::invalid(vec![format!("$.gpu.id: unknown GPU type {id:?}")]))
}

pub struct Cpu {
    pub id: &'static str,
    pub name: &'static str,
    pub ram_per_vcpu: u32,
    pub price_per_vcpu: f64,
}

pub const MAX_VCPUS: u32 = 32;

pub static CPUS: [Cpu; 6] = [
    Cpu { id: "cpu3c", name: "Compute-Optimized", ram_per_vcpu: 2, price_per_vcpu: 0.03 },
    Cpu { id: "cpu3g", name: "General Purpose", ram_per_vcpu: 4, price_per_vcpu: 0.04 },
    Cpu { id: "cpu3m", name: "Memory-Optimized", ram_per_vcpu: 8, price_per_vcpu: 0.055 },
    Cpu { id: "cpu5c", name: "Compute-Optimized", ram_per_vcpu: 2, price_per_vcpu: 0.035 },
    Cpu { id: "cpu5g", name: "General Purpose", ram_per_vcpu: 4, price_per_vcpu: 0.046 },
    Cpu { id: "cpu5m", name: "Memory-Optimized", ram_per_vcpu: 8, price_per_vcpu: 0.065 },
];

/// A requested flavor and vCPU count as reads show it, and its hourly price.
pub fn cpu_instance(request: &Value) -> Outcome<(Value, f64)> {
    let flavor = CPUS.iter().find(|cpu| cpu.id == id(request));
    let flavor =
        flavor.ok_or_else(|| Problem::bad_request(format!("unknown CPU flavor {}", request["id"])))?;
    let vcpus = number(&request["vcpuCount"]) as u32;
    refuse_if!(
        !vcpus.is_power_of_two() || vcpus > MAX_VCPUS,
        "vcpuCount must be a power of two from 2 to {MAX_VCPUS}"
    );
    let shown = json!({"id": flavor.id, "vcpuCount": vcpus, "memory": vcpus * flavor.ram_per_vcpu});
    Ok((shown, flavor.price_per_vcpu * f64::from(vcpus)))
}

pub struct DataCenter {
    pub id: &'static str,
    pub region: &'static str,
    pub country: &'static str,
    pub global_network: bool,
    /// The main tier comes first.
    pub volume_types: &'static [&'static str],
}

const BOTH_TIERS: &[&str] = &["STANDARD", "HIGH_PERFORMANCE"];

#[rustfmt::skip]
pub static DATA_CENTERS: [DataCenter; 10] = [
    DataCenter { id: "US-KS-2", region: "NORTH_AMERICA", country: "US", global_network: true, volume_types: BOTH_TIERS },
    DataCenter { id: "US-CA-2", region: "NORTH_AMERICA", country: "US", global_network: true, volume_types: BOTH_TIERS },
    DataCenter { id: "US-IL-1", region: "NORTH_AMERICA", country: "US", global_network: true, volume_types: &["STANDARD"] },
    DataCenter { id: "US-TX-3", region: "NORTH_AMERICA", country: "US", global_network: true, volume_types: &["STANDARD"] },
    DataCenter { id: "CA-MTL-3", region: "NORTH_AMERICA", country: "CA", global_network: true, volume_types: &["STANDARD"] },
    DataCenter { id: "EU-RO-1", region: "EUROPE", country: "RO", global_network: true, volume_types: BOTH_TIERS },
    DataCenter { id: "EU-CZ-1", region: "EUROPE", country: "CZ", global_network: true, volume_types: &["STANDARD"] },
    DataCenter { id: "EU-SE-1", region: "EUROPE", country: "SE", global_network: true, volume_types: &[] },
    DataCenter { id: "EUR-IS-1", region: "EUROPE", country: "IS", global_network: false, volume_types: &["STANDARD"] },
    DataCenter { id: "OC-AU-1", region: "OCEANIA", country: "AU", global_network: true, volume_types: &[] },
];

impl DataCenter {
    pub fn compliance(&self) -> &'static [&'static str] {
        match self.region {
            "EUROPE" => &["GDPR", "ISO_IEC_27001"],
            "NORTH_AMERICA" => &["HIPAA", "SOC_2_TYPE_2"],
            _ => &[],
        }
    }
}

pub fn data_center(id: &str) -> Outcome<&'static DataCenter> {
    let found = DATA_CENTERS.iter().find(|center| center.id == id);
    found.ok_or_else(|| Problem::bad_request(format!("unknown data center {id:?}")))
}
