//! A configuration from tests/bench, applied once and then planned again and again.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use tempfile::TempDir;
use tfsmith_harness::{Plugin, Project, Run};
use xshell::cmd;

use super::Rig;
use super::measure::{Usage, milliseconds_since};
use crate::sandbox::Sandbox;

const STATE: &str = "terraform.tfstate";

pub struct Workload {
    pub provider: PathBuf,
    plain: Project,
    /// The same, with the provider under a meter. That slows it, so it never gives the wall time.
    metered: Project,
    scratch: TempDir,
    sandbox: Option<Sandbox>,
}

impl Workload {
    /// `name` on our provider, against `sandbox`.
    pub fn ours(rig: &Rig, sandbox: Sandbox, name: &str, size: usize) -> Result<Self> {
        Self::applied(rig, &rig.plugin, Some(sandbox), name, size)
    }

    pub fn applied(
        rig: &Rig,
        plugin: &Plugin,
        sandbox: Option<Sandbox>,
        name: &str,
        size: usize,
    ) -> Result<Self> {
        eprintln!("Applying {name}.tf at size {size}");
        let scratch = tempfile::tempdir()?;
        let wrapper = scratch.path().join("wrapper");
        let script = r#"printf %s "$PLUGIN_CLIENT_CERT" >"$SCRATCH/client.pem"
                        exec "$METER" "$SCRATCH/usage" "$PROVIDER""#;
        fs::write(&wrapper, format!("#!/bin/sh\n{script}\n"))?;
        cmd!(rig.repo.sh, "chmod +x {wrapper}").quiet().run()?;

        let project = |binary: &PathBuf| -> Result<Project> {
            let project = Project::builder(Plugin { binary: binary.clone(), ..plugin.clone() })
                .cli(&rig.cli)
                .env("TF_VAR_size", size.to_string())
                .env("METER", &rig.meter)
                .env("SCRATCH", scratch.path())
                .env("PROVIDER", &plugin.binary)
                .try_build()?;
            rig.repo.sh.copy_file(format!("tests/bench/{name}.tf"), project.path())?;
            Ok(project)
        };
        let (plain, metered) = (project(&plugin.binary)?, project(&wrapper)?);
        let workload = Self { provider: plugin.binary.clone(), plain, metered, scratch, sandbox };
        workload.configure("")?;
        Run::capture(&mut workload.plain.command(&["apply", "-auto-approve", "-no-color"]))?.check()?;
        fs::copy(workload.plain.path().join(STATE), workload.metered.path().join(STATE))?;
        Ok(workload)
    }

    /// Sets more arguments in the provider block.
    pub fn configure(&self, arguments: &str) -> Result<()> {
        let block =
            self.sandbox.as_ref().map(|sandbox| sandbox.provider_block(arguments)).unwrap_or_default();
        for project in [&self.plain, &self.metered] {
            fs::write(project.path().join("provider.tf"), &block)?;
        }
        Ok(())
    }

    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.sandbox.as_ref()
    }

    /// Terraform's wall time for a plan, and the CPU time and peak memory of the provider's processes.
    pub fn measure(&self) -> Result<Usage> {
        let start = Instant::now();
        self.plan()?;
        let wall_ms = milliseconds_since(start);
        empty_plan(&self.metered)?;
        Ok(Usage { wall_ms, ..Usage::take(&self.scratch.path().join("usage"))? })
    }

    pub fn plan(&self) -> Result<()> {
        empty_plan(&self.plain)
    }

    /// The certificate that Terraform last offered during [`Self::measure`].
    pub fn client_certificate(&self) -> Result<String> {
        Ok(fs::read_to_string(self.scratch.path().join("client.pem"))?)
    }
}

/// A plan with a change fails, since that would be other work than the figure claims.
fn empty_plan(project: &Project) -> Result<()> {
    Run::capture(&mut project.command(&["plan", "-detailed-exitcode", "-no-color"]))?.check().map(drop)
}

impl Rig<'_> {
    /// A sandbox that takes as little of the machine as it can.
    pub fn sandbox(&self) -> Result<Sandbox> {
        Sandbox::start(&self.plugin, &["--unchecked-answers"])
    }
}
