//! What only Runpod needs, one feature in each file.

mod account;
mod cost;
mod default_cost_center;
mod default_disk;
mod digest;
mod in_use;
mod lost_nodes;
mod mounts;
mod no_gpu;
mod other_gpu_types;
mod placement;
mod readiness;
mod redeploy;
mod rollout;
mod runs;
mod taggable;
mod tags;
mod templates;
mod traces;
mod twins;
mod urls;

use tfsmith_runtime::Extensions;

pub fn add_to(extensions: Extensions) -> Extensions {
    extensions
        .with(&account::Account)
        .with(&default_cost_center::AttachmentOverDefault)
        .with(&default_cost_center::DefaultCostCenter)
        .with(&tags::Tags)
        .with(&in_use::InUse)
        .with(&mounts::Mounts)
        .with(&default_disk::DefaultDisk)
        .with(&other_gpu_types::OtherGpuTypes)
        .with(&no_gpu::NoGpu)
        .with(&redeploy::Redeploy)
        .with(&runs::PodRuns)
        .with(&runs::ClusterRuns)
        .with(&runs::PodCalls)
        .with(&urls::OF_PODS)
        .with(&urls::OF_ENDPOINTS)
        .with(&readiness::Readiness)
        .with(&templates::Templates)
        .with(&templates::Copies)
        .with(&templates::Following)
        .with(&rollout::Rollouts)
        .with(&placement::Placement)
        .with(&traces::Traces)
        .with(&lost_nodes::LostNodes)
        .with(&twins::Twins)
        .with(&cost::Estimates)
        .with(&cost::Budget)
}
