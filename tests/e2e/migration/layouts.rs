//! Projects whose files are shared, shadowed, generated or pinned in some unusual way.

use runpod_sandbox::Kind;
use serde_json::json;
use tfsmith_harness::{Action, Feature, Project};

use super::old_state::OldState;
use super::{OLD_PIN, migrate, migrate_and_init, setting};

const ENDPOINT: &str = r#"resource "runpod_endpoint" "e" {
  name         = "e"
  template_id  = "runpod-vllm"
  gpu_type_ids = ["NVIDIA A40"]
  flashboot    = true
}
"#;

fn fast(endpoint: &str) -> String {
    format!("output \"fast\" {{\n  value = {endpoint}.flashboot == true\n}}\n")
}

/// Migrates each root by itself, twice over, and gives the `fast` that the last one plans.
fn fast_after_migrating(project: &Project, roots: [&str; 2]) -> serde_json::Value {
    for root in [roots, roots].concat() {
        migrate(project, &[root, "--write"]).success();
    }
    let last = format!("-chdir={}", roots[1]);
    project.run(&[&last, "init", "-upgrade"]).success();
    project.run(&[&last, "plan", "-out=plan"]).success();
    project.run(&[&last, "show", "-json", "plan"]).success().json()["output_changes"]["fast"]["after"].clone()
}

#[test]
fn a_module_that_another_root_has_migrated_is_read_as_it_is_now() {
    let (_sandbox, project) = setting();
    project
        .write("m/main.tf", format!("{OLD_PIN}{ENDPOINT}output \"e\" {{\n  value = runpod_endpoint.e\n}}\n"));
    let root = format!("module \"m\" {{\n  source = \"../m\"\n}}\n{}", fast("module.m.e"));
    project
        .write("dev/main.tf", format!("{OLD_PIN}{root}"))
        .write("prod/main.tf", format!("{OLD_PIN}{root}"));
    assert_eq!(fast_after_migrating(&project, ["dev", "prod"]), true);
    assert_eq!(project.read("prod/main.tf"), project.read("dev/main.tf"));

    project.write("unpinned/main.tf", &root);
    let run = migrate(&project, &["unpinned", "--write"]);
    assert!(run.code == Some(2) && run.text().contains("nothing tells which release"), "{}", run.text());
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_converted_once_whichever_files_are_shared() {
    let files = [
        ("versions.tf", OLD_PIN.to_owned()),
        ("main.tf", ENDPOINT.to_owned()),
        ("outputs.tf", fast("runpod_endpoint.e")),
    ];
    for shared in [&["main.tf"][..], &["main.tf", "outputs.tf"], &["main.tf", "versions.tf"]] {
        let (_sandbox, project) = setting();
        for root in ["dev", "prod"] {
            let address = format!("{}/runpod/runpod", project.cli().product.registry());
            project.write(
                format!("{root}/.terraform.lock.hcl"),
                format!("provider \"{address}\" {{\n  version = \"1.0.8\"\n}}\n"),
            );
            for (name, text) in &files {
                if shared.contains(name) {
                    project.write(format!("common/{name}"), text);
                    std::os::unix::fs::symlink(
                        format!("../common/{name}"),
                        project.path().join(root).join(name),
                    )
                    .unwrap();
                } else {
                    project.write(format!("{root}/{name}"), text);
                }
            }
        }
        assert_eq!(fast_after_migrating(&project, ["dev", "prod"]), true, "{shared:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_into_another_root_needs_that_root_in_the_same_run() {
    let (_sandbox, project) = setting();
    project
        .write("prod/main.tf", format!("{OLD_PIN}{ENDPOINT}"))
        .write("prod/outputs.tf", fast("runpod_endpoint.e"));
    project.write("dev/empty.tf", "");
    std::os::unix::fs::symlink("../prod/main.tf", project.path().join("dev/main.tf")).unwrap();
    assert!(migrate(&project, &["dev", "--write"]).failure().text().contains("in the same run"));
    migrate(&project, &["dev", "prod", "--write"]).success();
}

#[test]
fn a_file_that_shadows_another_gets_its_own_moved_block() {
    let (sandbox, project) = setting();
    let gpu = json!({ "pools": ["AMPERE_48"], "excludedTypes": ["NVIDIA RTX A6000"] });
    let scaling = json!({ "type": "QUEUE_DELAY", "queueDelay": 4 });
    let endpoint = json!({ "name": "e", "templateId": "runpod-vllm", "type": "QUEUE", "gpu": gpu, "scaling": scaling, "flashboot": "FLASHBOOT" });
    sandbox.seed(Kind::Endpoint, "ep1", endpoint);
    project.config(ENDPOINT).write("main.tofu", ENDPOINT);
    OldState::default()
        .add("runpod_endpoint.e", json!({ "id": "ep1", "name": "e", "template_id": "runpod-vllm" }))
        .store(&project);
    migrate_and_init(&project);
    assert_eq!(project.read("main.tofu"), project.read("main.tf"));
    assert_eq!(
        project.read("main.tofu").contains("moved {"),
        project.cli().supports(Feature::CrossTypeMoved)
    );
    assert!(project.plan().actions().values().all(|action| matches!(action, Action::Move | Action::NoOp)));
}

#[test]
fn required_version_allows_only_versions_that_can_move() {
    let (_sandbox, project) = setting();
    for (before, flag, after) in [
        (">= 1.6.0, < 2", "--terraform-version=1.15", Some(">= 1.8, < 2")),
        ("~> 1.6", "--tofu-version=1.11", Some("~> 1.10")),
        (">= 1.9", "--terraform-version=1.15", Some(">= 1.9")),
        ("~> 1.7.0", "--terraform-version=1.15", None),
        (">= 1.6.0", "--terraform-version=1.7", None),
    ] {
        let settings = |constraint| format!("terraform {{\n  required_version = \"{constraint}\"\n}}\n");
        project.config(ENDPOINT).write("versions.tf", OLD_PIN).write("terraform.tf", settings(before));
        let text = migrate(&project, &["--write", flag]).success().text();
        assert_eq!(project.read("terraform.tf"), settings(after.unwrap_or(before)));
        assert_eq!(project.read("main.tf").contains("moved {"), after.is_some());
        assert_eq!(
            text.contains("`required_version` is now"),
            after.is_some_and(|after| after != before),
            "{text}"
        );
    }
}

#[test]
fn an_unpinned_module_takes_its_age_from_its_state() {
    let (sandbox, project) = setting();
    super::awkward::seed_pod(&sandbox, "pod1");
    project.write("versions.tf", OLD_PIN.replace("version = \"1.0.8\"", ""));
    project.config("variable \"action\" { default = \"resume\" }\nresource \"runpod_pod_action\" \"a\" {\n  pod_id = \"pod1\"\n  action = var.action\n}\n");
    OldState::default()
        .add("runpod_pod_action.a", json!({ "pod_id": "pod1", "action": "resume", "status": "" }))
        .store(&project);
    project.remove(".terraform.lock.hcl");
    migrate_and_init(&project);
    project.plan().assert_empty();
}

#[test]
fn a_pin_that_shuts_out_this_release_is_widened() {
    let (_sandbox, project) = setting();
    let volume = "resource \"runpod_network_volume\" \"v\" {\n  name = \"v\"\n  size = 20\n  data_center = \"EU-RO-1\"\n}\n";
    for pin in ["= 2.0.0", "2.0.0", "~> 2.0.0", ">= 2.0, < 2.1"] {
        project.config(volume).write("versions.tf", OLD_PIN.replace("1.0.8", pin));
        let text = migrate(&project, &["--write"]).success().text();
        assert!(text.contains("terraform-provider-runpod install") && text.contains("keep a copy"), "{text}");
        assert!(text.contains("upgrade steps in the provider's CHANGELOG.md"), "{text}");
        assert_eq!(
            (project.read("versions.tf"), project.read("main.tf")),
            (OLD_PIN.replace("1.0.8", "~> 2.0"), volume.to_owned())
        );
    }
    project.run(&["init"]).success();
}

#[test]
fn a_pin_that_terragrunt_generates_and_an_order_of_gpus_get_notes() {
    let (_sandbox, project) = setting();
    project.config(ENDPOINT.replace("\"NVIDIA A40\"", "\"NVIDIA L4\", \"NVIDIA A40\""));
    let generate = |pin: &str| {
        format!("generate \"versions\" {{\n  path = \"versions.tf\"\n  contents = <<EOF\n{pin}EOF\n}}\n")
    };
    project.write("terragrunt.hcl", generate(OLD_PIN));
    let text = migrate(&project, &[]).success().text();
    assert!(
        text.contains("terragrunt.hcl:1: This Terragrunt") && text.contains("main.tf:4: The order of"),
        "{text}"
    );

    project.config(ENDPOINT).write("terragrunt.hcl", generate(&OLD_PIN.replace("1.0.8", "~> 2.0")));
    let text = migrate(&project, &[]).success().text();
    assert!(!text.contains("Terragrunt") && !text.contains("The order of"), "{text}");
}

#[test]
fn a_url_from_a_variable_stays_and_an_override_file_decides_where_the_catalog_is_read() {
    let (default, project) = setting();
    let (overriding, _) = setting();
    let provider = "variable \"url\" { default = \"https://rest.runpod.io/v1\" }\nprovider \"runpod\" {\n  base_url = var.url\n}\n";
    project.config(ENDPOINT).write("provider.tf", provider);
    let run = migrate(&project, &["--write"]);
    assert!(run.code == Some(2) && run.text().contains("provider.tf:3: Change the value"), "{}", run.text());
    assert_eq!(project.read("provider.tf"), provider);

    let pointing = |url: String| format!("provider \"runpod\" {{\n  base_url = \"{url}\"\n}}\n");
    project.config(ENDPOINT).write("provider.tf", pointing(default.url().to_string()));
    project.write("provider_override.tf", pointing(overriding.url().to_string()));
    migrate(&project, &[]).success();
    assert_eq!((default.requests().len(), overriding.requests().len()), (0, 1));
}

#[test]
fn a_test_with_a_mock_provider_still_passes() {
    let (_sandbox, project) = setting();
    project.config(format!(
        "variable \"gpus\" {{ default = [\"NVIDIA A40\"] }}\n{}",
        ENDPOINT.replace("[\"NVIDIA A40\"]", "var.gpus")
    ));
    project.write("tests/a.tftest.hcl", "mock_provider \"runpod\" {}\nrun \"a\" {\n  command = plan\n}\n");
    migrate_and_init(&project);
    project.run(&["test"]).success();
    // Against the real catalog, a type that has no pool is still refused.
    assert!(project.run(&["plan", "-var=gpus=[\"NVIDIA Z1\"]"]).failure().text().contains("NVIDIA Z1"));
}
