//! A folder that serves as a filesystem mirror, and, on any https server, as a network mirror.
//!
//! ```text
//! HOST/NAMESPACE/NAME/index.json, VERSION.json, terraform-provider-NAME_VERSION_OS_ARCH.zip
//! ```

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use sha2::{Digest, Sha256};
use tfsmith_mirror::{HOSTS, Package};
use xshell::Shell;

/// Its name in target/dist.
pub const FOLDER: &str = "mirror";

/// Such as `linux_amd64`, if the file is a zip of this package.
pub fn platform_of<'a>(package: Package, file: &'a Path) -> Option<&'a str> {
    file.file_name()?.to_str()?.strip_prefix(&package.asset(""))?.strip_suffix(".zip")
}

/// Makes `zips` this version's platforms. Other versions stay.
pub fn add(sh: &Shell, root: &Path, package: Package, zips: &[PathBuf]) -> Result<()> {
    let mut archives = BTreeMap::new();
    for zip in zips {
        let platform = platform_of(package, zip).unwrap_or_default();
        let hash = content_hash(zip).with_context(|| format!("can't read {}", zip.display()))?;
        archives
            .insert(platform, json!({ "url": package.asset(&format!("{platform}.zip")), "hashes": [hash] }));
    }
    for host in HOSTS {
        let folder = sh.create_dir(root.join(host).join(package.source))?;
        for earlier in sh.read_dir(&folder)?.iter().filter(|file| platform_of(package, file).is_some()) {
            sh.remove_path(earlier)?;
        }
        zips.iter().try_for_each(|zip| sh.copy_file(zip, &folder))?;
        let listing = json!({ "archives": archives });
        sh.write_file(folder.join(format!("{}.json", package.version)), format!("{listing:#}\n"))?;

        let files = sh.read_dir(&folder)?;
        let stems = files.iter().filter_map(|file| file.file_name()?.to_str()?.strip_suffix(".json"));
        let versions: BTreeMap<_, _> = stems.filter(|it| *it != "index").map(|it| (it, json!({}))).collect();
        sh.write_file(folder.join("index.json"), format!("{:#}\n", json!({ "versions": versions })))?;
    }
    Ok(())
}

/// What a lock file calls `h1`: the checksum of the lines `CHECKSUM  NAME` of the files in the zip, by name.
fn content_hash(zip: &Path) -> Result<String> {
    let mut archive = zip::ZipArchive::new(File::open(zip)?)?;
    let mut checksums = BTreeMap::new();
    for index in 0..archive.len() {
        let (mut entry, mut content) = (archive.by_index(index)?, Vec::new());
        entry.read_to_end(&mut content)?;
        checksums.insert(String::from_utf8(entry.name_raw().to_vec())?, hex::encode(Sha256::digest(content)));
    }
    let lines: String = checksums.iter().map(|(name, checksum)| format!("{checksum}  {name}\n")).collect();
    Ok(format!("h1:{}", BASE64_STANDARD.encode(Sha256::digest(lines))))
}
