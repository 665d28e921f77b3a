//! A release build whose bytes depend on the source and the toolchain, and not on where either is.

use std::env::{self, consts::ARCH};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tfsmith_terraform::{Run, tools};

/// Builds the crate in `root`, and returns the folder that holds `program`.
pub fn release(root: &Path, program: &str, target: Option<&str>) -> Result<PathBuf> {
    ensure!(
        root.join("Cargo.toml").exists(),
        "a release is compiled, and there is no crate: run `tfsmith init`"
    );
    let target = target.map_or_else(|| rustc_print(root, "host-tuple"), |given| Ok(given.to_owned()))?;
    ensure!(target.starts_with(ARCH), "{target} must be built where it runs, and this is {ARCH}");
    let layout = Layout::of(root)?;
    let flags = [layout.renamings(), platform_flags(&target)].concat();

    let mut cargo = tools::cargo();
    // Naming the target keeps the flags from build scripts, and the build apart from a plain `--release`.
    cargo.current_dir(root).args(["build", "--release", "--bin", program, "--target", &target]);
    cargo.args(root.join("Cargo.lock").exists().then_some("--locked"));
    // Flags in the environment would take the place of these.
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    tools::run(cargo.arg("--config").arg(format!("target.'cfg(all())'.rustflags = {}", json!(flags))))?;
    Ok(layout.target.join(target).join("release"))
}

fn platform_flags(target: &str) -> Vec<String> {
    // The C runtime's DLL is not part of Windows, and the linker would write the time into the program.
    let flags = ["-Ctarget-feature=+crt-static", "-Clink-arg=/Brepro"];
    if target.ends_with("-msvc") { flags.map(str::to_owned).into() } else { Vec::new() }
}

/// The folders whose paths would end up in the program, as the places of its panics.
struct Layout {
    cargo_home: Option<PathBuf>,
    toolchain: PathBuf,
    /// tfsmith's source, where the runtime is a path dependency.
    tfsmith: Option<PathBuf>,
    workspace: PathBuf,
    target: PathBuf,
}

impl Layout {
    fn of(root: &Path) -> Result<Self> {
        let mut metadata = tools::cargo();
        metadata.current_dir(root).args(["metadata", "--no-deps", "--format-version", "1"]);
        let metadata: Value = serde_json::from_str(&Run::capture(&mut metadata)?.check()?.stdout)?;
        let folder = |key: &str| metadata[key].as_str().map(PathBuf::from).context("Cargo names no folders");
        let packages = metadata["packages"].as_array().into_iter().flatten();
        let mut dependencies = packages.flat_map(|it| it["dependencies"].as_array()).flatten();
        let runtime =
            dependencies.find(|it| it["name"] == "tfsmith-runtime").and_then(|it| it["path"].as_str());
        Ok(Self {
            cargo_home: env::var_os("CARGO_HOME")
                .map(PathBuf::from)
                .or_else(|| Some(env::home_dir()?.join(".cargo"))),
            toolchain: rustc_print(root, "sysroot")?.into(),
            tfsmith: runtime.and_then(|path| Path::new(path).parent()).map(Path::to_owned),
            workspace: folder("workspace_root")?,
            target: folder("target_directory")?,
        })
    }

    fn renamings(&self) -> Vec<String> {
        let mut folders = [
            (self.cargo_home.as_ref(), "/cargo"),
            (Some(&self.toolchain), "/toolchain"),
            (self.tfsmith.as_ref(), "/tfsmith"),
            (Some(&self.workspace), "/provider"),
            (Some(&self.target), "/target"),
        ];
        // Of the folders that hold a file, rustc takes the last, which has to be the innermost.
        folders.sort_by_key(|(folder, _)| folder.map(|it| it.components().count()));
        let flag = |(folder, name): (Option<&PathBuf>, &str)| {
            Some(format!("--remap-path-prefix={}={name}", folder?.display()))
        };
        folders.into_iter().filter_map(flag).collect()
    }
}

fn rustc_print(root: &Path, what: &str) -> Result<String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    Ok(Run::capture(rustc.current_dir(root).args(["--print", what]))?.check()?.stdout.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Like the runtime, the crate includes code from its build script, whose path is absolute.
    #[test]
    fn two_folders_give_the_same_bytes() {
        let build = || {
            let (sh, folder) = (xshell::Shell::new().unwrap(), tempfile::tempdir().unwrap());
            let script = r#"fn main() {
                let code = "fn main() { println!(\"{}\", file!()) }";
                std::fs::write(std::env::var("OUT_DIR").unwrap() + "/main.rs", code).unwrap();
            }"#;
            sh.change_dir(folder.path());
            sh.write_file("Cargo.toml", "package = { name = 'small', edition = '2024' }\n[workspace]")
                .unwrap();
            sh.write_file("build.rs", script).unwrap();
            sh.write_file("src/main.rs", r#"include!(concat!(env!("OUT_DIR"), "/main.rs"));"#).unwrap();
            let program = release(folder.path(), "small", None).unwrap().join("small");
            std::fs::read(program.with_extension(env::consts::EXE_EXTENSION)).unwrap()
        };
        assert!(build() == build());
    }

    #[test]
    fn windows_needs_no_c_runtime_installed() {
        assert!(
            platform_flags("aarch64-pc-windows-msvc").contains(&"-Ctarget-feature=+crt-static".to_owned())
        );
        assert!(platform_flags("aarch64-apple-darwin").is_empty());
    }
}
