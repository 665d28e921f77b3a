//! A filesystem mirror: a folder in which `terraform init` and `tofu init` find providers.
//!
//! ```text
//! MIRROR/HOST/NAMESPACE/NAME/VERSION/OS_ARCH/terraform-provider-NAME_vVERSION
//! ```

use std::env::{self, consts};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A source address without a host means the first to Terraform and the second to OpenTofu.
pub const HOSTS: [&str; 2] = ["registry.terraform.io", "registry.opentofu.org"];

/// Terraform finds a provider's program by this prefix.
pub const PROGRAM_PREFIX: &str = "terraform-provider-";

/// One version of a provider.
#[derive(Clone, Copy, Debug)]
pub struct Package<'a> {
    /// `NAMESPACE/NAME`.
    pub source: &'a str,
    pub version: &'a str,
}

impl<'a> Package<'a> {
    pub fn name(self) -> &'a str {
        self.source.rsplit('/').next().unwrap_or_default()
    }

    /// The name of the provider's crate and of what it builds.
    pub fn program(self) -> String {
        format!("{PROGRAM_PREFIX}{}", self.name())
    }

    /// The program's name in a mirror or a release.
    pub fn file_name(self) -> String {
        format!("{}_v{}{}", self.program(), self.version, consts::EXE_SUFFIX)
    }

    /// The name of a file of its release, such as the one that ends in `SHA256SUMS`.
    pub fn asset(self, suffix: &str) -> String {
        format!("{}_{}_{suffix}", self.program(), self.version)
    }
}

pub struct Mirror {
    pub root: PathBuf,
}

impl Mirror {
    /// The given folder, or else one that Terraform and OpenTofu both search without any setting.
    pub fn at_or_default(folder: Option<PathBuf>) -> io::Result<Self> {
        let root = folder.or_else(default_root);
        Ok(Self { root: root.ok_or(io::Error::other("there is no home folder; name a folder with --dir"))? })
    }

    /// For each host, the folder that holds the package for this platform.
    pub fn folders(&self, package: Package) -> [PathBuf; 2] {
        HOSTS.map(|host| self.root.join(host).join(package.source).join(package.version).join(platform()))
    }

    /// Makes the running program, with `companions` as files beside it, the whole of the package.
    pub fn install_self(&self, package: Package, companions: &[(&str, &[u8])]) -> io::Result<()> {
        // Opened once, since the first copy may replace this very program.
        let mut program = File::open(env::current_exe()?)?;
        self.folders(package).iter().try_for_each(|folder| {
            fill(folder, &package.file_name(), &mut program, companions).map_err(failure("write to", folder))
        })
    }

    /// Removes the package, and the folders that only held it. Returns whether it was there.
    pub fn remove(&self, package: Package) -> io::Result<bool> {
        let folders: Vec<_> = self.folders(package).into_iter().filter(|it| it.exists()).collect();
        for folder in &folders {
            fs::remove_dir_all(folder).map_err(failure("remove", folder))?;
            for parent in folder.ancestors().skip(1).take_while(|it| *it != self.root) {
                // Only an empty folder can be removed, which is exactly when it should be.
                let _ = fs::remove_dir(parent);
            }
        }
        Ok(!folders.is_empty())
    }

    /// What to tell someone who has installed the package.
    pub fn installed_notice(&self, Package { source, version }: Package) -> String {
        format!(
            "Installed {source} {version} for Terraform and OpenTofu in {}.\n\n\
             In a new project, run `terraform init` or `tofu init`.\n\
             In one that already uses {source}, run `init -upgrade`.\n\
             Until you run `uninstall`, `init` doesn't look for {source} in a registry.\n",
            self.root.display()
        )
    }

    /// What to tell someone who has removed the package.
    pub fn removed_notice(&self, Package { source, version }: Package) -> String {
        let others = HOSTS.iter().map(|host| self.root.join(host).join(source)).filter(|it| it.exists());
        let others: String = others.map(|folder| format!("  {}\n", folder.display())).collect();
        let next = if others.is_empty() {
            "In each project that used it, run `init -upgrade`.\n".to_owned()
        } else {
            format!("Other builds of it still keep `init` from looking in a registry:\n{others}")
        };
        format!("Removed {source} {version} from {}.\n{next}", self.root.display())
    }
}

/// Replaces each file in one step, so that a copy that is running stays whole.
fn fill(folder: &Path, name: &str, program: &mut File, companions: &[(&str, &[u8])]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for (name, content) in companions {
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(content)?;
        file.persist(folder.join(name))?;
    }
    let mut copy = tempfile::NamedTempFile::new_in(folder)?;
    io::Seek::rewind(program)?;
    io::copy(program, copy.as_file_mut())?;
    copy.as_file().set_permissions(program.metadata()?.permissions())?;
    copy.persist(folder.join(name))?;

    // A lock file's checksum covers the whole folder, so nothing of an earlier install may stay.
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_ours = entry.file_name() == name || companions.iter().any(|(it, _)| entry.file_name() == *it);
        if !is_ours && entry.file_type()?.is_file() {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn failure(action: &str, folder: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("can't {action} {}: {error}", folder.display()))
}

/// Not `~/.terraform.d`: once that exists, OpenTofu stops reading its credentials from `XDG_CONFIG_HOME`.
fn default_root() -> Option<PathBuf> {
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

/// This machine in Go's words, such as `linux_amd64`.
pub fn platform() -> String {
    let os = if consts::OS == "macos" { "darwin" } else { consts::OS };
    let arch = match consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "x86" => "386",
        other => other,
    };
    format!("{os}_{arch}")
}
