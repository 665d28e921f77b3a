//! Telling when a container has really come up. Runpod says `RUNNING` from the moment of the request, goes on
//! showing the previous run for a while, and keeps no reason when a boot fails.

mod boot;
mod calls;
mod cluster;
mod old_run;
mod pod;

pub use calls::PodCalls;
pub use cluster::ClusterRuns;
pub use pod::PodRuns;
