//! The settings, declared once for the flags, the library and the HTTP controls.

use std::net::SocketAddr;
use std::num::NonZeroUsize;

use clap::{Parser, ValueEnum};
use serde::{Deserialize, Serialize};

use crate::{ApiKey, Quota};

/// How the sandbox behaves.
#[derive(Clone, Debug, Parser, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    /// The most items on a page, whatever `limit` asks for
    #[arg(long, value_name = "ITEMS")]
    pub page_size: Option<NonZeroUsize>,
    /// How long a new Pod is PROVISIONING
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub provisioning_ms: u32,
    /// How long a Pod is STARTING, at each start and restart
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub starting_ms: u32,
    /// How long a Pod is RUNNING before it has a `runtime`
    #[arg(long, value_name = "MS", default_value_t = 60)]
    pub runtime_ms: u32,
    /// How long a Pod has a `runtime` before its ports are mapped
    #[arg(long, value_name = "MS", default_value_t = 30)]
    pub ports_ms: u32,
    /// How long reads show the previous run's `runtime` and ports after a start or a restart
    #[arg(long, value_name = "MS", default_value_t = 40)]
    pub linger_ms: u32,
    /// How many requests through the proxy get a 502 after each boot, as while a model loads
    #[arg(long, value_name = "COUNT", default_value_t = 0)]
    pub loading_requests: u32,
    /// Map every Pod's TCP ports to this address, such as a server of your own
    #[arg(long, value_name = "IP:PORT")]
    pub tcp_address: Option<SocketAddr>,
    /// How long workers stay on the old release, and then how long the new ones are INITIALIZING
    #[arg(long, value_name = "MS", default_value_t = 30)]
    pub rollout_ms: u32,
    /// How long reads show an object as it was before each change or delete
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub read_lag_ms: u32,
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
    /// A key of another account, or with only some scopes; repeat it for more keys
    #[arg(long, value_name = "KEY/ACCOUNT[/SCOPES]")]
    pub key: Vec<ApiKey>,
    /// An image that can't be pulled, so that its Pods stop and its workers turn UNHEALTHY; repeatable
    #[arg(long, value_name = "IMAGE")]
    pub broken_image: Vec<String>,
    /// Make the accounts organizations, which have members and roles but no account limits
    #[arg(long)]
    pub organization: bool,
    /// What has become of GraphQL
    #[arg(long, value_enum, default_value_t = Graphql::On)]
    pub graphql: Graphql,
    /// Leave `startedAt` as it is when a Pod restarts
    #[arg(long)]
    pub restart_keeps_started_at: bool,
    /// Give an endpoint that is made without `timeout` one of 0, not the documented default
    #[arg(long)]
    pub zero_timeout: bool,
    /// Keep each Pod's uptime at 0, so that two reads of it are equal
    #[arg(long)]
    pub still_uptime: bool,
    /// Let utilisation and workers' uptime move, instead of staying constant
    #[arg(long)]
    pub moving_gauges: bool,
    /// Don't check answers against the OpenAPI document, which saves time in benchmarks
    #[arg(long)]
    pub unchecked_answers: bool,
}

/// What a GraphQL request meets.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Graphql {
    /// It is served
    On,
    /// A 410, as REST v1 has answered since it was retired
    Off,
    /// No answer
    Hangs,
}

impl Default for Options {
    fn default() -> Self {
        Self::parse_from(["runpod-sandbox"])
    }
}

impl Options {
    /// The same options, with Pods that are up at once, nothing locked, and uptime standing still.
    pub fn without_delays(self) -> Self {
        Self {
            provisioning_ms: 0,
            starting_ms: 0,
            runtime_ms: 0,
            ports_ms: 0,
            linger_ms: 0,
            rollout_ms: 0,
            read_lag_ms: 0,
            stopping_ms: 0,
            volume_lock_ms: 0,
            template_lock_ms: 0,
            latency_ms: 0,
            still_uptime: true,
            ..self
        }
    }
}
