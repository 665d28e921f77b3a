//! Finds the programs that tasks need, or installs them from conda-forge or from their makers' release site.

use std::env::{self, consts};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use tempfile::TempDir;
pub use tfsmith_mirror::platform;

use crate::Run;

/// The folder `tools/NAME`, which `fill` fills the first time. Concurrent callers wait for the first.
///
/// It is in Cargo's build folder if this program is, and otherwise in `~/.cache/tfsmith`.
pub fn once(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = target_dir().ok().or_else(|| Some(env::home_dir()?.join(".cache").join("tfsmith")));
    let tools = cache.with_context(|| format!("there is no home folder to install {name} in"))?.join("tools");
    fs::create_dir_all(&tools)?;
    let lock = File::create(tools.join(format!("{name}.lock")))?;
    lock.lock()?;

    let folder = tools.join(name);
    let complete = folder.join(".complete");
    if !complete.exists() {
        eprintln!("Installing {name} in {}", folder.display());
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fill(&folder).with_context(|| format!("could not install {name}"))?;
        File::create(complete)?;
    }
    Ok(folder)
}

/// Cargo's build folder, which holds the running test or task as `PROFILE/NAME` or `PROFILE/deps/NAME`.
pub fn target_dir() -> Result<PathBuf> {
    let program = env::current_exe()?;
    let profile = program.ancestors().take(3).find(|folder| folder.join(".cargo-lock").exists());
    Ok(profile.and_then(Path::parent).context("this program is not in Cargo's build folder")?.to_owned())
}

/// Cargo, for a program that Cargo itself may have started.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // These describe this program's own package. Build scripts that watch them would rebuild for nothing.
    let is_own = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_own)) {
        cargo.env_remove(name);
    }
    cargo
}

/// Runs a command whose output the user sees, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("could not start {program}"))?;
    ensure!(status.success(), "{program} failed with {status}");
    Ok(())
}

/// A temporary folder that other users can't enter, for state and keys.
pub fn private_folder() -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(builder.prefix("tfsmith-").tempdir()?)
}

pub fn on_path(program: impl AsRef<OsStr>) -> Option<PathBuf> {
    let mut file = program.as_ref().to_owned();
    file.push(consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

/// Makes `prefix` an environment that holds `package`, given as `NAME=VERSION`.
pub fn from_conda_forge(package: &str, prefix: &Path) -> Result<()> {
    let mut command = Command::new("micromamba");
    command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]);
    Run::capture(command.arg("--prefix").arg(prefix).arg(package))?.check().map(drop)
}

/// A release laid out as HashiCorp and OpenTofu do: `STEM_OS_ARCH.zip` beside `STEM_SHA256SUMS`.
pub struct Release {
    pub base_url: String,
    pub stem: String,
}

/// Unpacks this platform's zip into `folder`, provided that it matches its published checksum.
pub fn from_release(Release { base_url, stem }: &Release, folder: &Path) -> Result<()> {
    let downloads = tempfile::tempdir()?;
    let download = |name: &str| -> Result<PathBuf> {
        let path = downloads.path().join(name);
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--silent", "--show-error", "--location", "--output"]).arg(&path);
        Run::capture(curl.arg(format!("{base_url}/{name}")))?.check()?;
        Ok(path)
    };
    let sums = fs::read_to_string(download(&format!("{stem}_SHA256SUMS"))?)?;
    let zip = download(&format!("{stem}_{}.zip", platform()))?;
    let line = checksum_line(&zip)?;
    ensure!(sums.lines().any(|it| it == line), "the download's checksum is not the published one: {line}");
    Ok(zip::ZipArchive::new(File::open(zip)?)?.extract(folder)?)
}

/// The file's line in a `SHA256SUMS` file.
pub fn checksum_line(path: &Path) -> Result<String> {
    let digest = Sha256::digest(fs::read(path)?);
    let name = path.file_name().context("a checksum needs a file")?;
    Ok(format!("{}  {}", hex::encode(digest), name.display()))
}
