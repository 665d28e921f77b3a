//! `tfsmith dist`: this platform's zip, and the files that registries and mirrors need beside it.

mod build;
mod load;
mod mirror;
pub mod seal;
mod sign;

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tfsmith_mirror::{Package, platform};
use zip::write::{SimpleFileOptions, ZipWriter};

use self::seal::Signing;
use crate::repo::Repo;

/// Builds this platform's release zip in target/dist, with the manifest, the checksums and a mirror
#[derive(clap::Args)]
pub struct Dist {
    /// The Rust target, such as x86_64-unknown-linux-musl. This machine must be able to run it
    #[arg(long, value_name = "TRIPLE", conflicts_with = "binaries")]
    target: Option<String>,
    /// Pack the program in this folder, and build nothing
    #[arg(long, value_name = "DIR")]
    binaries: Option<PathBuf>,
    #[command(flatten)]
    signing: Signing,
}

impl Dist {
    pub fn run(self, repo: &Repo) -> Result<()> {
        repo.require_fresh()?;
        let declared = repo.declared()?;
        let package = declared.package();
        let binaries = match self.binaries {
            Some(given) => given,
            None => build::release(&repo.root, &package.program(), self.target.as_deref())?,
        };

        // The zip reaches target/dist only once Terraform has loaded it.
        let folder = repo.sh.create_dir(repo.output("dist"))?;
        let staging = tempfile::tempdir_in(&folder)?;
        let name = package.asset(&format!("{}.zip", platform()));
        let zip = staging.path().join(&name);
        pack(repo, package, &binaries.join(package.program() + EXE_SUFFIX), &zip)?;
        load::check(repo, package, &zip)?;
        fs::rename(zip, folder.join(name))?;

        for asset in seal::seal(repo, package, &self.signing)? {
            println!("{}", asset.display());
        }
        println!("{}", folder.join(mirror::FOLDER).display());
        Ok(())
    }
}

/// Entries carry no time, so that the same binary gives the same zip.
fn pack(repo: &Repo, package: Package, binary: &Path, path: &Path) -> Result<()> {
    let license = repo.root.join("LICENSE");
    let license = license.exists().then(|| ("LICENSE".to_owned(), license.as_path(), 0o644));
    let mut zip = ZipWriter::new(File::create(path)?);
    for (name, source, mode) in [(package.file_name(), binary, 0o755)].into_iter().chain(license) {
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        zip.start_file(name, options.unix_permissions(mode))?;
        let mut file = File::open(source).with_context(|| format!("can't read {}", source.display()))?;
        io::copy(&mut file, &mut zip)?;
    }
    zip.finish()?;
    Ok(())
}
