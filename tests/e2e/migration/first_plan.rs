//! What the first plans after an upgrade do, and what they refuse.

use runpod_sandbox::Kind;
use serde_json::json;
use tfsmith_harness::Action;

use super::awkward::{old_pod, seed_pod};
use super::old_state::OldState;
use super::{migrate, migrate_and_init, setting, writes};

#[test]
fn an_object_that_matches_plans_no_change_and_later_changes_are_not_guarded() {
    let (sandbox, project, state) = old_pod(Some("pod1"), json!({ "env": ["A=1", "B=2"] }));
    let pod = json!({
        "name": "web", "image": "nginx:1", "gpu": { "id": "NVIDIA A40", "count": 1 }, "ports": ["8888/http", "22/tcp"],
        "env": { "A": "1", "B": "2", "PUBLIC_KEY": "theirs" },
    });
    sandbox.seed(Kind::Pod, "pod1", pod);
    project.write(
        "dependents.tf",
        r#"data "runpod_pod" "read" { id = runpod_pod.web.id }
resource "terraform_data" "counted" { count = data.runpod_pod.read.status == "RUNNING" ? 1 : 0 }
"#,
    );
    state.store(&project);
    migrate_and_init(&project);
    let plan = project.plan();
    plan.assert_action("runpod_pod.web", Action::NoOp)
        .assert_action("terraform_data.counted[0]", Action::Create)
        .apply();
    assert_eq!(project.state().resource("runpod_pod.web")["upgraded_from"], json!(null));
    assert_eq!(writes(&sandbox), Vec::<String>::new());

    project
        .remove("dependents.tf")
        .config(project.read("main.tf").replace("nginx:1", "nginx:2").replace("B = \"2\"", ""));
    project.apply();
    let pod = sandbox.object(Kind::Pod, "pod1").unwrap();
    assert_eq!(
        (&pod["image"], &pod["env"]),
        (&json!("nginx:2"), &json!({ "A": "1", "PUBLIC_KEY": "theirs" }))
    );
}

#[test]
fn the_guard_outlasts_runs_that_compare_nothing() {
    let (sandbox, project, state) = old_pod(Some("pod1"), json!({ "gpu_type_id": "NVIDIA L4" }));
    seed_pod(&sandbox, "pod1");
    state.store(&project);
    migrate_and_init(&project);
    // A rename gives the apply something to do.
    project.config(project.read("main.tf").replace("name = \"web\"", "name = \"site\""));
    project.run(&["apply", "-auto-approve", "-refresh=false"]).success();
    assert_eq!(sandbox.object(Kind::Pod, "pod1").unwrap()["name"], "site");
    project.try_plan().error("would replace it");
    project.refresh();
    project.refresh();
    project.try_plan().error("would replace it");
}

#[test]
fn a_namesake_is_not_taken_over_and_a_recovered_id_is_reported() {
    let (sandbox, project, _) = old_pod(None, json!({}));
    seed_pod(&sandbox, "other");
    let stored = |created_at| {
        let pod = json!({ "name": "web", "image_name": "nginx:1", "gpu_type_id": "NVIDIA A40", "created_at": created_at });
        OldState::default().add("runpod_pod.web", pod)
    };
    stored(json!("2020-01-01T00:00:00Z")).store(&project);
    migrate_and_init(&project);
    assert!(
        project
            .try_plan()
            .error("No object matches")
            .mentions("other has that `name`, but another `created_at`")
    );

    stored(sandbox.object(Kind::Pod, "other").unwrap()["createdAt"].clone()).store(&project);
    project.run(&["init", "-upgrade"]).success();
    project.try_plan().warning("Recovered the id of runpod_pod other");
}

#[test]
fn a_secret_in_a_command_that_was_never_sent_stays_hidden() {
    let (sandbox, project, state) = old_pod(Some("pod1"), json!({ "docker_args": "--token=s3cr3t" }));
    seed_pod(&sandbox, "pod1");
    project.config(project.read("main.tf").replace("s3cr3t", "${var.token}"));
    project.write("variables.tf", "variable \"token\" {\n  default = \"s3cr3t\"\n  sensitive = true\n}\n");
    state.store(&project);
    migrate_and_init(&project);
    let refused = project.run(&["plan"]).failure().text();
    let drift = project.run(&["plan", "-refresh-only"]).success().text();
    assert!(refused.contains("would harm") && drift.contains("args"), "{refused}{drift}");
    assert!(!refused.contains("s3cr3t") && !drift.contains("s3cr3t"), "{refused}{drift}");
}

#[test]
fn a_replacement_has_the_ports_and_the_disk_that_1_x_implied() {
    let (sandbox, project, state) = old_pod(Some("pod1"), json!({}));
    seed_pod(&sandbox, "pod1");
    state.store(&project);
    migrate_and_init(&project);
    project.run(&["apply", "-auto-approve", "-replace=runpod_pod.web"]).success();
    let pod = sandbox.object(Kind::Pod, &project.state().id("runpod_pod.web")).unwrap();
    assert_ne!(pod["id"], "pod1");
    assert_eq!((&pod["ports"], &pod["disk"]), (&json!(["22/tcp", "8888/http"]), &json!(50)));
}

#[test]
fn the_step_that_a_postcondition_needs_is_given_and_works() {
    let (sandbox, project) = setting();
    let postcondition =
        "lifecycle {\npostcondition {\ncondition = self.name != \"\"\nerror_message = \"No name.\"\n}\n}\n";
    project.config(format!(
        "resource \"runpod_pod\" \"web\" {{\ncount = 2\nname = \"web\"\nimage_name = \"nginx:1\"\ngpu_type_id = \"NVIDIA A40\"\n{postcondition}}}\n"
    ));
    let mut state = OldState::default();
    for (index, id) in ["pod0", "pod1"].into_iter().enumerate() {
        seed_pod(&sandbox, id);
        let pod = json!({ "id": id, "name": "web", "image_name": "nginx:1", "gpu_type_id": "NVIDIA A40" });
        state = state.add(&format!("runpod_pod.web[{index}]"), pod);
    }
    state.store(&project);
    let run = migrate(&project, &["--write"]);
    assert!(run.code == Some(2) && run.text().contains("apply -refresh-only"), "{}", run.text());

    let migrated = project.read("main.tf");
    project.config(migrated.replace(postcondition, "")).run(&["init", "-upgrade"]).success();
    project.refresh();
    project.config(migrated).plan().assert_empty();
}
