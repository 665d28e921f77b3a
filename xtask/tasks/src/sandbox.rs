//! The local stand-in for the API, as a child process.

use std::env::consts::EXE_SUFFIX;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tfsmith_harness::Plugin;
use xshell::cmd;

use crate::repo::Repo;

/// Runs until it is dropped.
pub struct Sandbox {
    pub url: String,
    provider: String,
    child: Child,
}

impl Sandbox {
    /// Starts the sandbox that was built beside the provider.
    pub fn start(plugin: &Plugin, args: &[&str]) -> Result<Self> {
        let program = plugin.binary.with_file_name(program(plugin) + EXE_SUFFIX);
        let child = Command::new(&program).args(["--port", "0"]).args(args).stdout(Stdio::piped()).spawn();
        let child = child.with_context(|| format!("could not start {}", program.display()))?;
        let mut sandbox = Self { url: String::new(), provider: plugin.name().to_owned(), child };

        let stdout = sandbox.child.stdout.as_mut().context("the sandbox has no output")?;
        sandbox.url = BufReader::new(stdout).lines().next().transpose()?.unwrap_or_default();
        ensure!(sandbox.url.starts_with("http://"), "the sandbox did not print its URL");
        Ok(sandbox)
    }

    /// A `provider` block that points here, with `more` arguments.
    pub fn provider_block(&self, more: &str) -> String {
        let Self { provider, url, .. } = self;
        format!("provider \"{provider}\" {{\n  api_key  = \"sandbox\"\n  base_url = \"{url}\"\n{more}}}\n")
    }

    /// Calls one of the controls under `/_sandbox/`, and returns its answer.
    pub fn control(&self, repo: &Repo, method: &str, path: &str, body: &Value) -> Result<String> {
        let url = format!("{}/_sandbox/{path}", self.url);
        let curl = cmd!(repo.sh, "curl --fail --silent --show-error --noproxy '*' --request {method} {url}");
        let send = ["--header", "content-type: application/json", "--data-binary", "@-"];
        Ok(if body.is_null() { curl } else { curl.args(send).stdin(body.to_string()) }.read()?)
    }
}

/// The name of the sandbox's binary.
pub fn program(plugin: &Plugin) -> String {
    format!("{}-sandbox", plugin.name())
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // Fails only if it has already ended.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
