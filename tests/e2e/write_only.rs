//! Write-only values reach the server, and neither state, a plan file nor a log.

use std::fs::{self, File};
use std::io;

use serde_json::{Value, json};
use tfsmith_harness::Feature;

use crate::hcl::{endpoint, pod, resource};
use crate::world::{API_KEY, World};

/// Every secret starts with this, and comes from the environment since a plan file holds the configuration.
const MARK: &str = "hush-hush";
const VARIABLE: &str = "variable \"secret\" {\n  type = string\n  ephemeral = true\n}\n";
const MAPS: [&str; 3] = ["runpod_pod.a", "runpod_serverless_endpoint.a", "runpod_template.a"];

pub fn is_refused_as_too_old(world: &World) -> bool {
    let is_old = !world.cli().supports(Feature::WriteOnly);
    if is_old {
        let error = world.config(pod("a", r#"env_wo = { A = "1" }"#)).try_plan().error("Terraform 1.11");
        assert_eq!(error.attribute.as_deref(), Some("env_wo"));
    }
    is_old
}

/// Plans and applies with this secret, and searches all that Terraform wrote.
fn apply_unseen(world: &mut World, secret: u32, config: &str) {
    world.project.set_env("TF_VAR_secret", format!("{MARK}-{secret}"));
    world.config(VARIABLE.to_owned() + config);
    let runs = [&["plan", "-out=saved.tfplan"][..], &["apply", "saved.tfplan"], &["apply", "-auto-approve"]]
        .map(|args| {
            let mut command = world.command(args);
            tfsmith_harness::Run::capture(command.env("TF_LOG", "trace")).unwrap().success()
        });
    assert!(runs[2].stdout.contains("No changes."), "{}", runs[2].stdout);
    assert!(runs[1].stderr.contains("terraform-provider-runpod"));
    let mut written: Vec<_> =
        runs.into_iter().flat_map(|run| [run.stdout, run.stderr].map(String::into_bytes)).collect();
    written
        .extend(fs::read_dir(world.path()).unwrap().filter_map(|file| fs::read(file.unwrap().path()).ok()));
    let mut plan = zip::ZipArchive::new(File::open(world.path().join("saved.tfplan")).unwrap()).unwrap();
    for index in 0..plan.len() {
        let mut member = Vec::new();
        io::copy(&mut plan.by_index(index).unwrap(), &mut member).unwrap();
        written.push(member);
    }
    for text in written.iter().map(|bytes| String::from_utf8_lossy(bytes)) {
        assert_eq!(text.lines().find(|line| line.contains(MARK) || line.contains(API_KEY)), None);
    }
}

#[test]
fn write_only_values_are_sent_kept_and_rotated_and_never_stored() {
    let mut world = World::new().needing_graphql();
    if is_refused_as_too_old(&world) {
        return;
    }
    let config = |version: u32, env: &str| {
        let env = format!("env = {env}; env_wo = {{ KEY = var.secret }}; env_wo_version = {version}");
        pod("a", &env)
            + &endpoint("a", &env)
            + &resource("template", "a", &format!(r#"{env}; readme = "v{version}""#))
            + &resource(
                "registry",
                "a",
                &format!("password = null; password_wo = var.secret; password_wo_version = {version}"),
            )
            + &resource(
                "secret",
                "a",
                &format!("value = null; value_wo = var.secret; value_wo_version = {version}"),
            )
    };
    // The second step has a new secret but the old version, so only `env` changes.
    for (secret, version, env, sent) in [(1, 1, "null", 1), (2, 1, r#"{ A = "1" }"#, 1), (3, 2, "null", 3)] {
        apply_unseen(&mut world, secret, &config(version, env));
        let sent = format!("{MARK}-{sent}");
        let mut expected = json!({"KEY": sent, "TF_WRITE_ONLY_KEY": format!("v{version}")});
        if env != "null" {
            expected["A"] = "1".into();
        }
        MAPS.iter().for_each(|address| assert_eq!(world.server(address)["env"], expected, "{address}"));
        assert_eq!(world.server("runpod_registry.a")["hidden"]["password"], sent);
        assert_eq!(world.server("runpod_secret.a")["hidden"]["value"], sent);
    }
}

#[test]
fn a_value_moves_to_its_write_only_form_without_a_write() {
    let world = World::new();
    if is_refused_as_too_old(&world) {
        return;
    }
    world.converge(
        pod("a", &format!(r#"env = {{ A = "1", KEY = "{MARK}" }}"#))
            + &resource("registry", "a", &format!("password = {MARK:?}")),
    );
    let moved =
        pod("a", &format!(r#"env = {{ A = "1" }}; env_wo = {{ KEY = "{MARK}" }}; env_wo_version = 1"#))
            + &resource(
                "registry",
                "a",
                &format!("password = null; password_wo = {MARK:?}; password_wo_version = 1"),
            );
    assert_eq!(world.converge(moved), Vec::<Value>::new());
    assert!(!world.read("terraform.tfstate").contains(MARK));

    let renamed =
        format!(r#"username = "new"; password = null; password_wo = {MARK:?}; password_wo_version = 1"#);
    let login = json!({"username": "new", "password": MARK});
    assert!(world.converge(resource("registry", "a", &renamed)).contains(&login));

    let both = pod("a", r#"env = { KEY = "1" }; env_wo = { KEY = "2" }"#);
    assert_eq!(world.config(both).try_validate().error("in both").attribute.as_deref(), Some("env_wo"));
}

#[test]
fn a_write_only_key_that_was_deleted_elsewhere_is_sent_again() {
    let mut world = World::new();
    if is_refused_as_too_old(&world) {
        return;
    }
    let config = pod("a", "env_wo = { KEY = var.secret }; env_wo_version = 1");
    apply_unseen(&mut world, 1, &config);
    let path = format!("/v2/pods/{}", world.state().id("runpod_pod.a"));
    world.console("PATCH", &path, json!({ "env": { "THEIRS": "1" } }));
    apply_unseen(&mut world, 1, &config);
    assert_eq!(
        world.server("runpod_pod.a")["env"],
        json!({ "KEY": format!("{MARK}-1"), "TF_WRITE_ONLY_KEY": "v1", "THEIRS": "1" })
    );
}

#[test]
fn ignored_write_only_values_are_left_alone() {
    let mut world = World::new();
    if is_refused_as_too_old(&world) {
        return;
    }
    let config = |name: &str, key: &str| {
        let ignored = "lifecycle { ignore_changes = [env_wo] }; env_wo_version = 1";
        pod("a", &format!(r#"{ignored}; name = "{name}"; env_wo = {{ {key} = var.secret }}"#))
    };
    apply_unseen(&mut world, 1, &config("a", "FIRST"));
    apply_unseen(&mut world, 2, &config("b", "SECOND"));
    let pod = world.server("runpod_pod.a");
    assert_eq!(pod["env"], json!({ "FIRST": format!("{MARK}-1"), "TF_WRITE_ONLY_FIRST": "v1" }));
    assert_eq!(pod["hidden"]["restarts"], 0);
}

#[test]
fn a_secret_is_referred_to_by_name() {
    let world = World::new();
    world.converge(
        resource("secret", "token", "") + &pod("a", "env = { TOKEN = runpod_secret.token.reference }"),
    );
    assert_eq!(world.server("runpod_pod.a")["env"], json!({"TOKEN": "{{ RUNPOD_SECRET_token }}"}));
}
