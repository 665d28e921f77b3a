//! What the provider costs beside a Go provider that does no I/O at all.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tfsmith_harness::Plugin;

use super::Rig;
use super::measure::{Usage, medians, milliseconds_since};
use super::report::Row;
use super::report::Target::RatioAtLeast;
use super::workload::Workload;

const RESOURCES: usize = 300;
const MAGIC_COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

pub fn measure(rig: &Rig, null: Option<Plugin>) -> Result<Vec<Row>> {
    let mut workloads = vec![Workload::ours(rig, rig.sandbox()?, "volumes", RESOURCES)?];
    if let Some(null) = null {
        workloads.push(Workload::applied(rig, &null, None, "null", RESOURCES)?);
    }
    let plans = medians(rig.runs, &workloads, Workload::measure)?;
    // A start is short, so it takes more runs to see past the noise.
    let starts = medians(rig.runs * 5, &workloads, handshake)?;
    Ok(vec![
        Row::compare("Start to handshake, ms", &starts, |it| it.wall_ms, RatioAtLeast(5.0)),
        Row::compare("No-op plan of 300, wall ms", &plans, |it| it.wall_ms, RatioAtLeast(2.0)),
        Row::compare("No-op plan of 300, provider CPU ms", &plans, |it| it.cpu_ms, RatioAtLeast(5.0)),
        Row::compare("No-op plan of 300, provider peak MiB", &plans, |it| it.peak_mib, RatioAtLeast(2.0)),
    ])
}

/// From starting the provider as Terraform does to the line that says where it listens.
fn handshake(workload: &Workload) -> Result<Usage> {
    let sockets = tempfile::tempdir()?;
    let mut command = Command::new(&workload.provider);
    command.env_clear().stdout(Stdio::piped()).stderr(Stdio::null()).env("TMPDIR", sockets.path());
    command.env("TF_PLUGIN_MAGIC_COOKIE", MAGIC_COOKIE).env("PLUGIN_PROTOCOL_VERSIONS", "5,6");
    command.env("PLUGIN_CLIENT_CERT", workload.client_certificate()?);

    let start = Instant::now();
    let mut child = command.spawn()?;
    let line = BufReader::new(child.stdout.as_mut().context("the provider has no output")?).lines().next();
    let wall_ms = milliseconds_since(start);
    child.kill()?;
    child.wait()?;

    let line = line.transpose()?.unwrap_or_default();
    ensure!(line.contains("|grpc|") && !line.ends_with('|'), "`{line}` is no handshake with a certificate");
    Ok(Usage { wall_ms, ..Usage::default() })
}
