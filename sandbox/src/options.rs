//! The settings, declared once for the flags, the library and the HTTP controls.

use std::num::NonZeroUsize;

use clap::Parser;
use serde::{Deserialize, Serialize};

use crate::Quota;

/// How the sandbox behaves.
#[derive(Clone, Debug, Parser, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    /// The most items on a page, whatever `limit` asks for
    #[arg(long, value_name = "ITEMS")]
    pub page_size: Option<NonZeroUsize>,
    /// How long a new Pod is PROVISIONING
    #[arg(long, value_name = "MS", default_value_t = 30)]
    pub provisioning_ms: u32,
    /// How long a Pod is STARTING, at each start and restart
    #[arg(long, value_name = "MS", default_value_t = 30)]
    pub starting_ms: u32,
    /// How long a Pod is RUNNING before it has a `runtime`
    #[arg(long, value_name = "MS", default_value_t = 30)]
    pub runtime_ms: u32,
    /// How long a stopped Pod takes to show EXITED
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub stopping_ms: u32,
    /// How long a new network volume can't be deleted
    #[arg(long, value_name = "MS", default_value_t = 200)]
    pub volume_lock_ms: u32,
    /// How long a template can't be deleted after its last use
    #[arg(long, value_name = "MS", default_value_t = 100)]
    pub template_lock_ms: u32,
    /// A delay before every request is handled
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub latency_ms: u32,
    /// A rate limit on REST calls, such as 180/60; repeat it for more windows
    #[arg(long, value_name = "CALLS/SECONDS")]
    pub quota: Vec<Quota>,
    /// The only API key to accept, instead of any
    #[arg(long, value_name = "KEY")]
    pub api_key: Option<String>,
    /// Let uptime and utilisation move, instead of staying constant
    #[arg(long)]
    pub moving_gauges: bool,
    /// Don't check answers against the OpenAPI document, which saves time in benchmarks
    #[arg(long)]
    pub unchecked_answers: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self::parse_from(["runpod-sandbox"])
    }
}

impl Options {
    /// The same options, with Pods that are up at once and nothing locked.
    pub fn without_delays(self) -> Self {
        Self {
            provisioning_ms: 0,
            starting_ms: 0,
            runtime_ms: 0,
            stopping_ms: 0,
            volume_lock_ms: 0,
            template_lock_ms: 0,
            latency_ms: 0,
            ..self
        }
    }
}
