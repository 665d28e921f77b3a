//! `tfsmith test`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use tfsmith::cli::Folder;
use tfsmith_acceptance::{Case, Interrupt, Names, Suite};
use tfsmith_mirror::Mirror;
use tfsmith_terraform::{Cli, Installation, Plugin, tools};

use crate::interpreted::{self, Link};

/// Takes each type's example through Terraform against a server: apply, plan, a change, import and destroy
#[derive(Args)]
pub struct Test {
    /// The server, on which objects are created and destroyed. Credentials come from the provider's variables
    // An empty one, as from an unset shell variable, would mean the provider's default server.
    #[arg(long, value_name = "URL", value_parser = NonEmptyStringValueParser::new())]
    base_url: String,
    /// Such as acme_gear or data.acme_gear [default: every type that has an example]
    #[arg(value_name = "TYPE")]
    types: Vec<String>,
    /// Test this compiled provider [default: run the overrides, with no build]
    #[arg(long, value_name = "FILE")]
    provider: Option<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write the results as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    #[command(flatten)]
    overrides: Folder,
}

impl Test {
    pub fn run(self, root: &Path) -> Result<ExitCode> {
        let overrides = self.overrides.path(root);
        let model = interpreted::load(&overrides)?;
        let cases = Case::select(model.provider, &model.examples, &self.types)?;

        let mut scratch = tools::private_folder()?;
        let link = Link::new(&overrides, &model)?;
        let (plugin, installation) = match self.provider {
            Some(binary) => (Plugin::new(link.source, link.version, binary), Installation::DevOverride),
            None => {
                interpreted::require_no_rust(&model)?;
                let mirror = Mirror { root: scratch.path().to_owned() };
                link.install(&mirror)?;
                (Plugin::installed(&mirror, link.package()), Installation::InPlace)
            }
        };
        // Opened first, so that a path that can't be written doesn't cost a whole run.
        let (junit, json) = (create(self.junit)?, create(self.json)?);
        let suite = Suite {
            provider: model.provider,
            plugin,
            installation,
            cli: Cli::find()?,
            base_url: self.base_url,
            names: Names::random(),
            interrupt: Interrupt::on_signals()?,
        };
        let Suite { cli, names, .. } = &suite;
        writeln!(io::stdout(), "Testing with {cli}. The objects' names start with {}.\n", names.prefix)?;
        let report = suite.run(&cases, io::stdout());

        // The command that destroys leftovers needs the provider.
        scratch.disable_cleanup(report.types.iter().any(|row| row.left.is_some()));
        junit.map(|file| report.write_junit(file)).transpose()?;
        json.map(|file| serde_json::to_writer_pretty(file, &report)).transpose()?;
        Ok(if report.passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn create(path: Option<PathBuf>) -> Result<Option<File>> {
    path.map(|path| File::create(&path).with_context(|| format!("can't write {}", path.display())))
        .transpose()
}
