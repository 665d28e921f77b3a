//! `tfsmith dist`.

use std::fs::File;

use tfsmith_harness::install::platform;
use tfsmith_harness::{Installation, Plugin, Project};
use xshell::cmd;

use crate::Checkout;

#[test]
fn builds_what_the_registries_require() {
    let checkout = Checkout::new();
    let sh = &checkout.sh;
    sh.write_file("target/dist/terraform-provider-runpod_0.0.1_linux_amd64.zip", "an older release").unwrap();
    checkout.built(&["dist", "--key", &checkout.key("rsa2048")]).success();

    let [zip, manifest, sums, signature] =
        [&format!("{}.zip", platform()), "manifest.json", "SHA256SUMS", "SHA256SUMS.sig"]
            .map(|it| checkout.asset(it));
    let mut archive = zip::ZipArchive::new(File::open(&zip).unwrap()).unwrap();
    let binary = format!("terraform-provider-runpod_v{}", checkout.version);
    assert_eq!(archive.len(), 2);
    assert_eq!(archive.by_name(&binary).unwrap().unix_mode(), Some(0o100_755));

    let declared: serde_json::Value = serde_json::from_str(&sh.read_file(&manifest).unwrap()).unwrap();
    assert_eq!(declared, serde_json::json!({ "version": 1, "metadata": { "protocol_versions": ["6.0"] } }));

    sh.change_dir("target/dist");
    let names = [&zip, &manifest].map(|path| path.file_name().unwrap());
    let sha256sum = if cfg!(target_os = "macos") { cmd!(sh, "shasum -a 256") } else { cmd!(sh, "sha256sum") };
    assert_eq!(sh.read_file(&sums).unwrap(), sha256sum.args(names).read().unwrap() + "\n");

    assert!(!sh.read_binary_file(&signature).unwrap().starts_with(b"-----"), "the signature is armored");
    checkout.gpg(&["--verify", signature.to_str().unwrap(), sums.to_str().unwrap()]);
}

#[test]
fn terraform_installs_and_locks_every_platform_from_the_mirror() {
    let checkout = Checkout::new();
    checkout.add_zip("windows_arm64");
    checkout.built(&["dist"]).success();

    let mirror = checkout.sh.current_dir().join("target/dist/mirror");
    let plugin = Plugin::new("runpod/runpod", &checkout.version, "");
    let project = Project::builder(plugin).installation(Installation::MirrorAt(mirror.clone())).build();
    let (from, here) = (format!("-fs-mirror={}", mirror.display()), format!("-platform={}", platform()));
    project.run(&["providers", "lock", &from, &here, "-platform=windows_arm64"]).success();
    project.run(&["init", "-lockfile=readonly"]).success();

    // What a network mirror would serve agrees with what Terraform worked out.
    let served = |file: &str| -> serde_json::Value {
        let folder = mirror.join(project.cli().product.registry()).join("runpod/runpod");
        serde_json::from_str(&checkout.sh.read_file(folder.join(file)).unwrap()).unwrap()
    };
    assert_eq!(served("index.json"), serde_json::json!({ "versions": { &checkout.version: {} } }));
    for platform in [&platform(), "windows_arm64"] {
        let archive = &served(&format!("{}.json", checkout.version))["archives"][platform];
        assert!(project.read(".terraform.lock.hcl").contains(&archive["hashes"][0].to_string()), "{archive}");
        assert!(checkout.asset(&format!("{platform}.zip")).ends_with(archive["url"].as_str().unwrap()));
    }
}

#[test]
fn refuses_stale_output() {
    let checkout = Checkout::new();
    checkout.sh.remove_path("generated/docs/index.md").unwrap();
    assert!(checkout.built(&["dist"]).failure().stderr.contains("generate --check"));
    assert!(!checkout.sh.path_exists("target/dist"));
}

#[test]
fn refuses_a_binary_that_terraform_cannot_load() {
    let checkout = Checkout::new();
    let folder = checkout.scratch.path();
    checkout.sh.write_file(folder.join("terraform-provider-runpod"), "#!/bin/sh\nexit 1\n").unwrap();
    let run = checkout.tfsmith(&["dist", "--binaries", folder.to_str().unwrap()]).failure();
    assert!(run.stderr.contains("can't load the packed provider"), "{run}");
    assert_eq!(checkout.sh.read_dir("target/dist").unwrap().len(), 0);
}

#[test]
fn refuses_a_binary_that_was_built_from_other_overrides() {
    let checkout = Checkout::new();
    checkout.sh.remove_path("overrides/resources/secret.yaml").unwrap();
    checkout.sh.remove_path("examples/resources/runpod_secret").unwrap();
    checkout.sh.remove_path("examples/list-resources/runpod_secret").unwrap();
    checkout.tfsmith(&["generate"]).success();
    let run = checkout.built(&["dist"]).failure();
    assert!(run.stderr.contains("differs from generated/schema.json at runpod_secret"), "{run}");
}
