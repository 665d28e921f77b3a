//! The command as a user meets it: files, exit status and messages.

use serde_json::json;

use super::old_state::OldState;
use super::{OLD_PIN, migrate, setting};

const VOLUME: &str = "resource \"runpod_network_volume\" \"a\" {\n  name           = \"a\"\n  size           = 10\n  data_center_id = \"EU-RO-1\"\n}\n";

fn endpoint(gpu_type: &str) -> String {
    format!(
        "resource \"runpod_endpoint\" \"a\" {{\n  name = \"a\"\n  template_id = \"t\"\n  gpu_type_ids = [\"{gpu_type}\"]\n}}\n"
    )
}

#[test]
fn without_write_it_prints_a_diff() {
    let (sandbox, project) = setting();
    project.config(VOLUME);
    let text = migrate(&project, &[]).success().text();
    assert!(
        text.contains("+++ main.tf")
            && text.contains("+ data_center = \"EU-RO-1\"")
            && text.contains("+ version = \"~> 2.0\""),
        "{text}"
    );
    assert!(text.contains("state pull"), "{text}");
    assert_eq!(
        (project.read("main.tf"), project.read("versions.tf")),
        (VOLUME.to_owned(), OLD_PIN.to_owned())
    );
    assert!(sandbox.requests().is_empty());
}

#[test]
fn an_error_anywhere_leaves_every_file_alone() {
    let (_sandbox, project) = setting();
    project.config(VOLUME);
    let no_pool = endpoint("Tesla V100-SXM2-16GB");
    let both = VOLUME.replace("  size", "  data_center = \"EU-RO-1\"\n  size");
    for (text, message) in [
        ("locals {\n  a = 1\n  b = = 2\n}\n", "other.tf:3: This doesn't parse"),
        (&no_pool, "other.tf:4: \"Tesla V100-SXM2-16GB\" has no `pool`"),
        (&endpoint("NVIDIA Z1"), "doesn't list \"NVIDIA Z1\""),
        (
            &both.replace("\"a\" {", "\"b\" {"),
            "other.tf:5: `data_center_id` has become `data_center`, which is set too",
        ),
    ] {
        project.write("other.tf", text);
        let run = migrate(&project, &["--write"]);
        assert!(run.code == Some(1) && run.text().contains(message), "{}", run.text());
        assert_eq!(
            (project.read("main.tf"), project.read("versions.tf")),
            (VOLUME.to_owned(), OLD_PIN.to_owned())
        );
    }
}

#[test]
fn a_file_that_cannot_be_written_stops_them_all() {
    let (_sandbox, project) = setting();
    project.config(VOLUME);
    let last = project.path().join("versions.tf");
    let mut permissions = last.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(last, permissions).unwrap();
    assert!(migrate(&project, &["--write"]).failure().text().contains("versions.tf: This can't be written"));
    assert_eq!(project.read("main.tf"), VOLUME);
    assert_eq!(project.path().read_dir().unwrap().count(), 2);
}

#[test]
fn what_needs_a_person_is_listed_on_every_run() {
    let (_sandbox, project) = setting();
    project.config(
        r#"resource "runpod_pod" "spot" {
  name = "spot"
  image_name = "a"
  gpu_type_id = "NVIDIA A40"
  interruptible = true
  ports = "22/tcp"
}
resource "runpod_endpoint_job" "warm" {
  endpoint_id = "e"
}
resource "runpod_pod" "anywhere" {
  name = "anywhere"
  image_name = "a"
  ports = "22/tcp"
}
data "runpod_gpu_types" "all" {}
output "cores" {
  value = data.runpod_gpu_types.all.gpu_types[0].cuda_cores
}
"#,
    );
    project.write(
        "made.tf.json",
        "{ \"resource\": { \"runpod_template\": { \"t\": {\n  \"image_name\": \"a\"\n} } } }\n",
    );
    for _ in 0..2 {
        let run = migrate(&project, &["--write"]);
        let text = run.text();
        assert_eq!(run.code, Some(2), "{text}");
        for item in [
            "main.tf:5: `interruptible` can no longer be set",
            "main.tf:8: `runpod_endpoint_job` is gone",
            "main.tf:11:",
            "main.tf:18: `runpod_gpu_types` no longer reports `cuda_cores`",
            "made.tf.json:2: JSON files are not rewritten. `image_name` has become `image`",
        ] {
            assert!(text.contains(item), "{item} is not in: {text}");
        }
        assert!(
            project
                .read("main.tf")
                .contains("  image = \"a\"\n  gpu_type_id = \"NVIDIA A40\"\n  interruptible = true\n")
        );
    }
}

#[test]
fn it_goes_by_the_source_address() {
    let (_sandbox, project) = setting();
    let requirements = "runpod = { source = \"decentralized-infrastructure/runpod\", version = \"1.0.1\" }\n    ours = { source = \"RunPod/runpod\" }";
    project.write(
        "versions.tf",
        format!("terraform {{\n  required_providers {{\n    {requirements}\n  }}\n}}\n"),
    );
    let ours = VOLUME.replace("\"a\" {", "\"b\" {\n  provider = ours\n");
    project.config(format!("{VOLUME}{ours}locals {{\n  both = [runpod_network_volume.a.data_center_id, runpod_network_volume.b.data_center_id]\n}}\n"));
    migrate(&project, &["--write"]).success();
    let main = project.read("main.tf");
    assert!(
        main.starts_with(VOLUME)
            && main.contains("[runpod_network_volume.a.data_center_id, runpod_network_volume.b.data_center]"),
        "{main}"
    );
    assert!(
        project.read("versions.tf").contains(
            "version = \"1.0.1\" }\n    ours = { source = \"RunPod/runpod\", version = \"~> 2.0\" }"
        )
    );
}

#[test]
fn the_catalog_is_read_once_with_the_configurations_own_key_and_url() {
    let (sandbox, mut project) = setting();
    let (elsewhere, _) = setting();
    sandbox.configure(|options| options.api_key = Some("from-tfvars".to_owned()));
    project.set_env("RUNPOD_API_BASE_URL", elsewhere.url());
    project.config(endpoint("NVIDIA A40") + &endpoint("NVIDIA L4").replace("\"a\" {", "\"b\" {"));
    let provider = |url: &str| {
        format!(
            "variable \"key\" {{}}\nprovider \"runpod\" {{\n  api_key = var.key\n  base_url = {url}\n}}\n"
        )
    };

    project.write("provider.tf", provider("lower(\"HTTP://LOCALHOST\")"));
    assert!(migrate(&project, &[]).failure().text().contains("--offline"));
    assert!(migrate(&project, &["--offline"]).text().contains("data \"runpod_gpu_types\""));

    project.write("provider.tf", provider(&format!("\"{}\"", sandbox.url())));
    project.write("secret.auto.tfvars", "key = \"from-tfvars\"\n");
    let text = migrate(&project, &["--write"]).success().text();
    assert!(
        project.read("main.tf").contains("excluded_types = [\"NVIDIA RTX A6000\"]")
            && !text.contains("from-tfvars")
    );
    assert_eq!((sandbox.requests().len(), elsewhere.requests().len()), (1, 0));
}

#[test]
fn a_url_of_the_users_own_is_not_swapped_for_the_default() {
    let (sandbox, mut project) = setting();
    project.remove_env("RUNPOD_API_BASE_URL");
    let provider = format!("provider \"runpod\" {{\n  base_url = \"{}/v1\"\n}}\n", sandbox.url());
    project.config(&provider);
    let run = migrate(&project, &["--write", "--offline"]);
    assert!(run.code == Some(2) && run.text().contains("main.tf:2: Check `base_url`"), "{}", run.text());
    assert_eq!(project.read("main.tf"), provider);
}

#[test]
fn remote_state_is_checked_from_a_copy() {
    let (_sandbox, project) = setting();
    project.config(format!("terraform {{\n  backend \"s3\" {{}}\n}}\n{VOLUME}"));
    OldState::default().add("module.m.runpod_pod.a[\"it's\"]", json!({})).tainted().store(&project);
    assert!(migrate(&project, &[]).success().text().contains("--state state.json"));
    let run = migrate(&project, &["--state", "terraform.tfstate", "--tofu-version", "1.9.1"]);
    assert!(
        run.code == Some(2) && run.text().contains(r#"tofu untaint "module.m.runpod_pod.a[\"it's\"]""#),
        "{}",
        run.text()
    );
}

#[test]
fn an_unpinned_module_takes_its_age_from_the_lock_file() {
    let (_sandbox, project) = setting();
    project.write(
        "versions.tf",
        OLD_PIN.replace("  = \"runpod/runpod\"\n      version = \"1.0.8\"", " = \"runpod/runpod\""),
    );
    project.config("variable \"id\" {}\ndata \"runpod_pod\" \"a\" {\n  id = var.id\n}\noutput \"ports\" {\n  value = data.runpod_pod.a.ports\n}\n");
    assert!(migrate(&project, &["--write"]).success().text().contains("No file needs changing."));
    OldState::default().store(&project);
    for _ in 0..2 {
        migrate(&project, &["--write"]).success();
        assert!(
            project.read("main.tf").contains("value = try(join(\",\", data.runpod_pod.a.ports), null)\n")
        );
        assert_eq!(project.read("versions.tf"), OLD_PIN.replace("1.0.8", "~> 2.0"));
    }
}

#[test]
fn an_override_file_gets_nothing_that_was_implied() {
    let (_sandbox, project) = setting();
    project.config(endpoint("NVIDIA A40"));
    let block = |arguments| format!("resource \"runpod_endpoint\" \"a\" {{\n{arguments}\n}}\n");
    project.write("override.tf", block("scaler_value = 9\nenv = {}\nnetwork_volume_id = \"v\""));
    let run = migrate(&project, &["--write", "--terraform-version", "1.7"]);
    assert!(
        run.code == Some(2) && run.text().contains("override.tf:4: `network_volumes` is made of several"),
        "{}",
        run.text()
    );
    assert_eq!(
        project.read("override.tf"),
        block("scaling_value = 9\nenv = null\nnetwork_volumes = [\"v\"]")
    );
}

#[test]
fn mocks_and_overrides_in_test_files_follow() {
    let (_sandbox, project) = setting();
    project.config(endpoint("NVIDIA A40"));
    let test = |kind: &str, timeout: &str| {
        format!(
            "mock_provider \"runpod\" {{\n  mock_resource \"{kind}\" {{\n    defaults = {{ {timeout} = 1 }}\n  }}\n}}\n\
             run \"a\" {{\n  override_resource {{\n    target = {kind}.a\n    values = {{ {timeout} = 2 }}\n  }}\n}}\n"
        )
    };
    project.write("a.tftest.hcl", test("runpod_endpoint", "execution_timeout_ms"));
    migrate(&project, &["--write", "--terraform-version", "1.8"]).success();
    assert_eq!(project.read("a.tftest.hcl"), test("runpod_serverless_endpoint", "timeout"));
}
