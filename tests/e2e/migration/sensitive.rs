//! A sensitive value that moves to another attribute makes Terraform plan an update.

use runpod_sandbox::Kind;
use serde_json::json;

use super::awkward::old_pod;
use super::{OLD_PIN, migrate, setting, writes};

const VARIABLES: &str =
    "variable \"token\" {\n  default = \"s3cr3t\"\n  sensitive = true\n}\nvariable \"plain\" {}\n";
const TRIGGERED: &str =
    "resource \"terraform_data\" \"job\" {\n  lifecycle { replace_triggered_by = [runpod_pod.web] }\n}\n";
const READER: &str = "data \"runpod_pod\" \"read\" { id = runpod_pod.web.id }\n";

fn pod(argument: &str) -> String {
    format!(
        "resource \"runpod_pod\" \"web\" {{\nimage_name = \"a:1\"\ngpu_type_id = \"NVIDIA A40\"\n{argument}\n}}\n"
    )
}

#[test]
fn the_steps_that_are_given_keep_a_dependent_from_being_replaced() {
    let (sandbox, mut project, state) = old_pod(Some("pod1"), json!({ "docker_args": "run s3cr3t" }));
    let pod = json!({
        "name": "web", "image": "nginx:1", "gpu": { "id": "NVIDIA A40", "count": 1 },
        "ports": ["8888/http", "22/tcp"], "args": "run s3cr3t",
    });
    sandbox.seed(Kind::Pod, "pod1", pod);
    project.set_env("TF_VAR_plain", "");
    project.config(project.read("main.tf").replace("s3cr3t", "${var.token}") + VARIABLES + TRIGGERED);
    state.store(&project);
    let mut state: serde_json::Value = serde_json::from_str(&project.read("terraform.tfstate")).unwrap();
    state["resources"][0]["instances"][0]["sensitive_attributes"] =
        json!([[{ "type": "get_attr", "value": "docker_args" }]]);
    state["resources"].as_array_mut().unwrap().push(json!({
        "mode": "managed", "type": "terraform_data", "name": "job",
        "provider": "provider[\"terraform.io/builtin/terraform\"]",
        "instances": [{ "schema_version": 0, "attributes": { "id": "kept" } }],
    }));
    project.write("terraform.tfstate", state.to_string());

    let run = migrate(&project, &["--write"]);
    let text = run.text();
    assert!(run.code == Some(2) && text.contains("replaces `terraform_data.job`"), "{text}");
    assert!(text.contains("Next: do what is left"), "{text}");
    project.run(&["init", "-upgrade"]).success();
    for step in ["-refresh-only", "-target=runpod_pod.web"] {
        assert!(text.contains(&format!("apply {step}")), "{text}");
        project.run(&["apply", "-auto-approve", step]).success();
    }
    project.plan().assert_empty();
    assert_eq!(project.state().id("terraform_data.job"), "kept");
    assert_eq!(writes(&sandbox), Vec::<String>::new());
}

#[test]
fn they_are_given_only_where_a_mark_may_move_and_an_update_does_harm() {
    let (_sandbox, project) = setting();
    let others = "locals { line = \"run ${var.token}\" }\nresource \"random_password\" \"p\" {}\n";
    let waiting = "data \"runpod_gpu_types\" \"all\" { depends_on = [runpod_pod.web] }\n";
    let by_id = TRIGGERED.replace("web]", "web.id]");
    for (argument, dependent, is_listed) in [
        ("docker_args = local.line", READER, true),
        ("docker_args = sensitive(var.plain)", waiting, true),
        ("env = [\"A=${random_password.p.result}\"]", TRIGGERED, true),
        ("docker_args = var.plain", TRIGGERED, false),
        ("name = var.token", TRIGGERED, false),
        ("docker_args = var.token", &by_id, false),
        ("docker_args = var.token", "", false),
    ] {
        project.config(pod(argument) + VARIABLES + others + dependent);
        let text = migrate(&project, &[]).text();
        assert_eq!(text.contains("-target=runpod_pod.web"), is_listed, "{argument}\n{dependent}\n{text}");
    }

    project.write("m/versions.tf", OLD_PIN);
    project.write("m/main.tf", pod("docker_args = var.line") + READER + "variable \"line\" {}\n");
    project.config(format!("{VARIABLES}module \"m\" {{\n  source = \"./m\"\n  line = var.token\n}}\n"));
    let text = migrate(&project, &[]).text();
    assert!(text.contains("-target=module.m.runpod_pod.web"), "{text}");
}
