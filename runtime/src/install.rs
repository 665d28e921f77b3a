//! The `install` command: copies the running binary to where a plain `init` finds it.

use std::env::{self, consts};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use tfsmith_model::Provider;

/// A source address without a host means the first to Terraform and the second to OpenTofu.
const REGISTRIES: [&str; 2] = ["registry.terraform.io", "registry.opentofu.org"];

/// Installs into `mirror`, or else into a folder that Terraform and OpenTofu both search by default.
pub fn install(provider: &Provider, mirror: Option<PathBuf>) -> ExitCode {
    match copy_into(provider, mirror) {
        Ok([terraform, opentofu]) => {
            let Provider { source, version, .. } = provider;
            println!(
                "Installed {source} {version} for Terraform and OpenTofu.\n\n\
                 In a new project, run `terraform init` or `tofu init`.\n\
                 In one that already uses {source}, run `init -upgrade`.\n\
                 While this copy is installed, `init` doesn't look for {source} in a registry.\n\n\
                 To undo this, delete these folders and run `init -upgrade`:\n  {}\n  {}",
                terraform.display(),
                opentofu.display()
            );
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Returns the folders that hold this version.
fn copy_into(provider: &Provider, mirror: Option<PathBuf>) -> Result<[PathBuf; 2], String> {
    let mirror = mirror.or_else(default_mirror).ok_or("there is no home folder; name a folder with --dir")?;
    let folders = REGISTRIES.map(|host| mirror.join(host).join(provider.source).join(provider.version));
    let name =
        format!("terraform-provider-{}_v{}{}", provider.schema.name, provider.version, consts::EXE_SUFFIX);
    for folder in &folders {
        let folder = folder.join(platform());
        copy_self(&folder, &name).map_err(|error| format!("can't write to {}: {error}", folder.display()))?;
    }
    Ok(folders)
}

/// Replaces the file in one step, so that a copy that is running, or is this very program, stays whole.
fn copy_self(folder: &Path, name: &str) -> io::Result<()> {
    let mut program = File::open(env::current_exe()?)?;
    fs::create_dir_all(folder)?;
    let mut copy = tempfile::NamedTempFile::new_in(folder)?;
    io::copy(&mut program, copy.as_file_mut())?;
    copy.as_file().set_permissions(program.metadata()?.permissions())?;
    copy.persist(folder.join(name))?;
    Ok(())
}

/// Not `~/.terraform.d`: once that exists, OpenTofu stops reading its credentials from `XDG_CONFIG_HOME`.
fn default_mirror() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let data = match consts::OS {
        "windows" => variable("APPDATA")?.join("HashiCorp").join("Terraform"),
        "macos" => env::home_dir()?.join("Library/Application Support/io.terraform"),
        _ => variable("XDG_DATA_HOME")
            .or_else(|| Some(env::home_dir()?.join(".local/share")))?
            .join("terraform"),
    };
    Some(data.join("plugins"))
}

/// In Go's words.
fn platform() -> String {
    let arch = [("x86_64", "amd64"), ("aarch64", "arm64"), ("x86", "386")]
        .into_iter()
        .find(|it| it.0 == consts::ARCH);
    format!("{}_{}", consts::OS.replace("macos", "darwin"), arch.map_or(consts::ARCH, |(_, go)| go))
}
