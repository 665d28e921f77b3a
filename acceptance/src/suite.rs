//! What the trials of a run share: the provider, Terraform and the server.

use std::env;

use anyhow::{Context, Result};
use tfsmith_model::Provider;
use tfsmith_model::setting::{BASE_URL, GRAPHQL_URL};
use tfsmith_terraform::{Cli, Installation, Plugin, Workdir};

use crate::{Interrupt, Names};

pub struct Suite {
    pub provider: &'static Provider,
    pub plugin: Plugin,
    pub installation: Installation,
    pub cli: Cli,
    pub base_url: String,
    pub names: Names,
    pub interrupt: Interrupt,
}

impl Suite {
    /// An empty root module in which the provider has the user's credentials, and talks only to the given server.
    pub(crate) fn workdir(&self) -> Result<Workdir> {
        let mut workdir = Workdir::new(&self.cli, &self.plugin, &self.installation)?;
        workdir.require(&self.plugin)?;
        for (name, value) in env::vars_os().filter(|(name, _)| !steers_terraform(&name.to_string_lossy())) {
            workdir.set_env(name, value);
        }
        workdir.set_env(self.base_url_variable()?, &self.base_url);
        if let Some(second_server) = self.provider.environment_variable(GRAPHQL_URL) {
            workdir.remove_env(second_server);
        }
        Ok(workdir)
    }

    pub(crate) fn base_url_variable(&self) -> Result<&'static str> {
        self.provider.environment_variable(BASE_URL).context("the provider takes no base URL")
    }
}

/// Whether a variable, such as `TF_WORKSPACE` or `TF_CLI_ARGS`, would change what the steps do.
fn steers_terraform(name: &str) -> bool {
    let is_harmless = name.starts_with("TF_VAR_") || name.starts_with("TF_LOG");
    name == "CHECKPOINT_DISABLE" || name.starts_with("TF_") && !is_harmless
}
