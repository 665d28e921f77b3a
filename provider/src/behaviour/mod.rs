//! What only Runpod needs, one feature in each file.

mod cost;
mod default_cost_center;
mod default_disk;
mod in_use;
mod mounts;
mod no_gpu;
mod other_gpu_types;
mod readiness;
mod redeploy;
mod runs;
mod taggable;
mod tags;
mod template_secrets;
mod urls;

use tfsmith_runtime::Extensions;

pub fn add_to(extensions: Extensions) -> Extensions {
    extensions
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
        .with(&template_secrets::TemplateSecrets)
        .with(&urls::OF_PODS)
        .with(&urls::OF_ENDPOINTS)
        .with(&readiness::Readiness)
        .with(&cost::Estimates)
        .with(&cost::Budget)
}
