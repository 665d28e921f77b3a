//! A provider that needs no build: a copy of this program, and beside it a link to the overrides.
//!
//! Each time that Terraform starts the copy, it lowers the document and the overrides to the model that
//! `generate` would print, and hands that to the runtime. The package itself never changes, so its checksum in
//! a lock file holds.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tfsmith::inputs::Inputs;
use tfsmith::lower::{Model, lower};
use tfsmith_mirror::{Mirror, Package};
use tfsmith_runtime::Diagnostic;

/// The link's file in an installed package.
pub const LINK_FILE: &str = "tfsmith-link.json";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Link {
    /// Absolute.
    pub overrides: PathBuf,
    pub source: String,
    pub version: String,
}

impl Link {
    pub fn new(overrides: &Path, model: &Model) -> Result<Self> {
        let (source, version) = (model.provider.source.to_owned(), model.provider.version.to_owned());
        Ok(Self { overrides: overrides.canonicalize()?, source, version })
    }

    pub fn read(file: &Path) -> Result<Self> {
        serde_json::from_slice(&fs::read(file)?).with_context(|| format!("can't read {}", file.display()))
    }

    pub fn package(&self) -> Package<'_> {
        Package { source: &self.source, version: &self.version }
    }

    pub fn install(&self, mirror: &Mirror) -> Result<()> {
        Ok(mirror.install_self(self.package(), &[(LINK_FILE, &serde_json::to_vec_pretty(self)?)])?)
    }
}

/// The model of the overrides as they are now.
pub fn load(overrides: &Path) -> Result<Model> {
    Ok(lower(&Inputs::load_partly(overrides, None)?).checked()?)
}

/// Refuses a model that only a compiled provider can run.
pub fn require_no_rust(model: &Model) -> Result<()> {
    let hooks = model.hooks.keys().map(|name| format!("the hook `{name}`"));
    let calls =
        model.hook_operations.values().map(|it| format!("a call of `{}` in `uses`", it.operation.name));
    let needs: Vec<_> = hooks.chain(calls).collect();
    ensure!(
        needs.is_empty(),
        "the overrides name Rust code ({}), which only a compiled provider has. \
         Build one: run `tfsmith init` if there is no crate yet, then `tfsmith generate` and `cargo run -- install`. \
         To test it, pass it to `tfsmith test --provider`",
        needs.join(", ")
    );
    Ok(())
}

/// The link's file, if this program is an installed copy.
pub fn link_beside_this_program() -> Option<PathBuf> {
    let program = env::current_exe().and_then(fs::canonicalize).ok()?;
    Some(program.with_file_name(LINK_FILE)).filter(|link| link.exists())
}

/// Serves Terraform the provider that the link leads to, or else the reason why there is none.
pub fn serve(link: &Path) -> ExitCode {
    match Link::read(link).and_then(|link| follow(&link)) {
        Ok(model) => tfsmith_runtime::serve(model.provider, tfsmith_runtime::Extensions::default),
        Err(error) => {
            // Terraform wraps every line that isn't indented, which would tear an excerpt from its marker.
            let detail: String = format!("{error:#}").lines().map(|line| format!("\n  {line}")).collect();
            tfsmith_runtime::refuse(Diagnostic::error("tfsmith can't run these overrides", detail + "\n"))
        }
    }
}

fn follow(Link { overrides, source, .. }: &Link) -> Result<Model> {
    ensure!(
        overrides.exists(),
        "{} is gone. Run `tfsmith install` where the overrides are now",
        overrides.display()
    );
    let model = load(overrides)?;
    require_no_rust(&model)?;
    ensure!(
        model.provider.source == source,
        "{} was installed as {source}, and is now {}. Run `tfsmith install` again",
        overrides.display(),
        model.provider.source
    );
    Ok(model)
}
