//! A copy of the repository's inputs, committed and pushed, with a `gh` that only records its calls.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use tfsmith_harness::Run;
use xshell::{Shell, cmd};

const INPUTS: [&str; 6] = ["LICENSE", "examples", "generated", "guides", "overrides", "spec"];

/// Keeps its one release in `gh.release`, and fails an upload while `gh.down` exists.
const GH: &str = r#"#!/bin/sh
echo "$@" >>"$0.log"
case "$1 $2" in
  'pr create') cat >>"$0.log" ;;
  'release list') cat "$0.release" 2>/dev/null || echo '[]' ;;
  'release create') echo "[{\"tagName\": \"$3\", \"isDraft\": true}]" >"$0.release" ;;
  'release edit') echo "[{\"tagName\": \"$3\", \"isDraft\": false}]" >"$0.release" ;;
  'release upload') [ ! -e "$0.down" ] ;;
esac
"#;

pub struct Checkout {
    /// Starts in the copy.
    pub sh: Shell,
    pub version: String,
    /// Outside the copy.
    pub scratch: TempDir,
    environment: Vec<(&'static str, String)>,
}

impl Checkout {
    pub fn new() -> Self {
        let (sh, scratch) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
        let (origin, gh) = (scratch.path().join("origin.git"), scratch.path().join("gh"));
        sh.write_file(&gh, GH).unwrap();
        cmd!(sh, "chmod +x {gh}").quiet().run().unwrap();

        let mut environment = vec![
            ("PATH", format!("{}:{}", scratch.path().display(), sh.var("PATH").unwrap())),
            ("GIT_CONFIG_GLOBAL", "/dev/null".to_owned()),
            ("GPG_PASSPHRASE", "open sesame".to_owned()),
        ];
        environment
            .extend(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME", "EMAIL"].map(|name| (name, "test".to_owned())));
        environment.iter().for_each(|(name, value)| sh.set_var(name, value));

        let copy = sh.create_dir(scratch.path().join("checkout")).unwrap();
        sh.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        cmd!(sh, "cp -R {INPUTS...} {copy}").quiet().run().unwrap();
        sh.change_dir(copy);
        // The copy has had no release yet.
        sh.remove_path("overrides/released.json").unwrap();
        sh.write_file(".gitignore", "target/\n").unwrap();
        sh.write_file("docs/manual.md", "# Manual\n").unwrap();
        let provider: serde_yaml::Value =
            serde_yaml::from_str(&sh.read_file("overrides/provider.yaml").unwrap()).unwrap();
        let version = provider["version"].as_str().unwrap().to_owned();

        let checkout = Self { sh, version, scratch, environment };
        let origin = origin.to_str().unwrap();
        checkout.git(&["init", "--quiet", "--bare", origin]);
        checkout.git(&["init", "--quiet", "--initial-branch", "main"]);
        checkout.git(&["remote", "add", "origin", origin]);
        checkout.commit();
        checkout.git(&["push", "--quiet", "origin", "main"]);
        checkout
    }

    pub fn tfsmith(&self, args: &[&str]) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tfsmith"));
        command.envs(self.environment.clone()).arg("--root").arg(self.sh.current_dir()).args(args);
        Run::capture(&mut command).unwrap()
    }

    /// Runs a command on the provider that `cargo xtask test` built beside tfsmith.
    pub fn built(&self, args: &[&str]) -> Run {
        let binaries = Path::new(env!("CARGO_BIN_EXE_tfsmith")).parent().unwrap();
        let provider = binaries.join("terraform-provider-runpod");
        assert!(provider.exists(), "this test needs the whole workspace built: run `cargo xtask test`");
        self.tfsmith(&[args, &["--binaries", binaries.to_str().unwrap()]].concat())
    }

    pub fn git(&self, args: &[&str]) -> String {
        cmd!(self.sh, "git {args...}").read().unwrap()
    }

    pub fn commit(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--message", "Work"]);
    }

    pub fn gh_log(&self) -> String {
        self.sh.read_file(self.scratch.path().join("gh.log")).unwrap_or_default()
    }

    pub fn asset(&self, suffix: &str) -> PathBuf {
        self.sh.current_dir().join(format!("target/dist/terraform-provider-runpod_{}_{suffix}", self.version))
    }

    /// Puts a zip in target/dist, as the build of another platform would.
    pub fn add_zip(&self, platform: &str) {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("terraform-provider-runpod", zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(platform.as_bytes()).unwrap();
        self.sh
            .write_file(self.asset(&format!("{platform}.zip")), zip.finish().unwrap().into_inner())
            .unwrap();
    }

    /// Makes a key in a keyring that [`Self::gpg`] uses, and returns the file that it is exported to.
    pub fn key(&self, algorithm: &str) -> String {
        self.gpg(&["--quick-generate-key", algorithm, algorithm, "sign"]);
        let file = self.scratch.path().join(algorithm).display().to_string();
        self.gpg(&["--armor", "--output", &file, "--export-secret-keys", algorithm]);
        file
    }

    pub fn gpg(&self, args: &[&str]) {
        let home = self.scratch.path();
        let gpg =
            cmd!(self.sh, "gpg --homedir {home} --batch --pinentry-mode loopback --passphrase 'open sesame'");
        let ran = gpg.args(args).output();
        cmd!(self.sh, "gpgconf --homedir {home} --kill gpg-agent").quiet().run().unwrap();
        ran.unwrap();
    }
}
