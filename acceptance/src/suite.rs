//! A run: the provider, the server, and each case in turn.

use std::env;
use std::io::Write;

use anyhow::{Context, Result};
use tfsmith_model::Provider;
use tfsmith_model::setting::{BASE_URL, GRAPHQL_URL};
use tfsmith_terraform::{Cli, Installation, Plugin, Workdir};

use crate::report::{Report, Table};
use crate::{Case, Interrupt, Names, trial};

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
    /// Prints each row of the table as its case ends. Output that can't be written stops nothing.
    pub fn run(&self, cases: &[Case], mut out: impl Write) -> Report {
        let table = Table::fitting(cases.iter().map(Case::name));
        let _ = write!(out, "{}", table.heading());
        let mut rows = Vec::new();
        for (index, case) in cases.iter().enumerate().take_while(|_| !self.interrupt.is_requested()) {
            let row = trial::run(self, case, &self.names.numbered(index + 1));
            let _ = write!(out, "{}", table.line(&row));
            rows.push(row);
        }
        let report = Report {
            terraform: self.cli.to_string(),
            prefix: self.names.prefix.clone(),
            interrupted: self.interrupt.is_requested(),
            types: rows,
        };
        let _ = write!(out, "{report}");
        report
    }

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
