//! `cargo xtask dist`: the files that the Terraform and OpenTofu registries require of a release.

mod load;
mod sign;

use std::env::consts::ARCH;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tfsmith_harness::{Plugin, install};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::repo::{Binaries, Repo, package};

/// Build this platform's release zip in target/dist, with the manifest and the checksums.
#[derive(clap::Args)]
pub struct Dist {
    /// The Rust target, such as x86_64-unknown-linux-musl. This machine must be able to run it.
    #[arg(long, value_name = "TRIPLE", conflicts_with = "binaries")]
    target: Option<String>,
    #[command(flatten)]
    binaries: Binaries,
    #[command(flatten)]
    signing: Signing,
}

#[derive(clap::Args)]
pub struct Signing {
    /// Sign the checksums with this exported GPG private key. GPG_PASSPHRASE unlocks it.
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
}

impl Dist {
    pub fn run(self, repo: &Repo) -> Result<()> {
        repo.require_fresh()?;
        let plugin = repo.plugin(&self.build(repo)?)?;

        // The zip reaches target/dist only once Terraform has loaded it.
        let folder = repo.sh.create_dir(repo.output("dist"))?;
        let staging = tempfile::tempdir_in(&folder)?;
        let name = format!("{}_{}.zip", stem(&plugin), install::platform());
        let zip = staging.path().join(&name);
        pack(repo, &plugin, &zip)?;
        load::check(repo, &plugin, &zip)?;
        std::fs::rename(zip, folder.join(name))?;

        for asset in seal(repo, &plugin, &self.signing)? {
            println!("{}", asset.display());
        }
        Ok(())
    }

    fn build(&self, repo: &Repo) -> Result<PathBuf> {
        let package = package(&repo.plugin(&repo.root)?);
        let mut args = vec!["--release", "--locked", "--bin", &package];
        let mut folder = PathBuf::new();
        if let Some(target) = &self.target {
            ensure!(target.starts_with(ARCH), "{target} must be built where it runs, and this is {ARCH}");
            args.extend(["--target", target]);
            folder.push(target);
        }
        self.binaries.get(repo, &args, folder.join("release"))
    }
}

/// Adds the manifest, the checksums and the signature to this version's zips. Returns every asset.
pub fn seal(repo: &Repo, plugin: &Plugin, signing: &Signing) -> Result<Vec<PathBuf>> {
    let folder = repo.sh.create_dir(repo.output("dist"))?;
    let prefix = format!("{}_", stem(plugin));
    let asset = |suffix: &str| folder.join(format!("{prefix}{suffix}"));

    let mut assets = repo.sh.read_dir(&folder)?;
    assets.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&prefix) && name.ends_with(".zip")
    });
    ensure!(!assets.is_empty(), "target/dist has no zip of {}: run `cargo xtask dist`", plugin.version);

    let [manifest, sums, signature] = ["manifest.json", "SHA256SUMS", "SHA256SUMS.sig"].map(asset);
    repo.sh.remove_path(&signature)?;
    repo.sh.copy_file("terraform-registry-manifest.json", &manifest)?;
    assets.push(manifest);

    let lines = assets.iter().map(|path| Ok(install::checksum_line(path)? + "\n"));
    repo.sh.write_file(&sums, lines.collect::<Result<String>>()?)?;
    assets.push(sums.clone());

    if let Some(key) = &signing.key {
        repo.sh.write_file(&signature, sign::detached(&repo.sh, key, &sums)?)?;
        assets.push(signature);
    }
    Ok(assets)
}

fn stem(plugin: &Plugin) -> String {
    format!("{}_{}", package(plugin), plugin.version)
}

/// Entries carry no time, so that the same binary gives the same zip.
fn pack(repo: &Repo, plugin: &Plugin, path: &Path) -> Result<()> {
    let entries = [
        (plugin.package().file_name(), &plugin.binary, 0o755),
        ("LICENSE".to_owned(), &repo.root.join("LICENSE"), 0o644),
    ];
    let mut zip = ZipWriter::new(File::create(path)?);
    for (name, source, mode) in entries {
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        zip.start_file(name, options.unix_permissions(mode))?;
        io::copy(
            &mut File::open(source).with_context(|| format!("can't read {}", source.display()))?,
            &mut zip,
        )?;
    }
    zip.finish()?;
    Ok(())
}
