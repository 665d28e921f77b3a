//! Everything that follows from a version's zips: the manifest, the checksums, the signature and the mirror.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use tfsmith::init::REGISTRY_MANIFEST;
use tfsmith_mirror::Package;
use tfsmith_terraform::tools::checksum_line;

use super::{mirror, sign};
use crate::repo::Repo;

#[derive(clap::Args)]
pub struct Signing {
    /// Sign the checksums with this exported GPG private key. GPG_PASSPHRASE unlocks it
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
}

/// Returns the files that a registry takes.
pub fn seal(repo: &Repo, package: Package, signing: &Signing) -> Result<Vec<PathBuf>> {
    let sh = &repo.sh;
    let folder = sh.create_dir(repo.output("dist"))?;
    let mut assets = sh.read_dir(&folder)?;
    assets.retain(|path| mirror::platform_of(package, path).is_some());
    ensure!(!assets.is_empty(), "target/dist has no zip of {}: run `dist`", package.version);
    mirror::add(sh, &folder.join(mirror::FOLDER), package, &assets)?;

    let [manifest, sums, signature] =
        ["manifest.json", "SHA256SUMS", "SHA256SUMS.sig"].map(|suffix| folder.join(package.asset(suffix)));
    sh.remove_path(&signature)?;
    let (own_manifest, usual) = REGISTRY_MANIFEST;
    let declaration =
        if sh.path_exists(own_manifest) { sh.read_file(own_manifest)? } else { usual.to_owned() };
    sh.write_file(&manifest, declaration)?;
    assets.push(manifest);

    let lines = assets.iter().map(|path| Ok(checksum_line(path)? + "\n"));
    sh.write_file(&sums, lines.collect::<Result<String>>()?)?;
    assets.push(sums.clone());

    if let Some(key) = &signing.key {
        sh.write_file(&signature, sign::detached(sh, key, &sums)?)?;
        assets.push(signature);
    }
    Ok(assets)
}
