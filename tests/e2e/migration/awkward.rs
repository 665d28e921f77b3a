//! The states that 1.0.8 left behind, and those of Runpod's 2.0.0.

use runpod_sandbox::{Kind, Sandbox};
use serde_json::{Value, json};
use tfsmith_harness::{Action, Project};

use super::old_state::OldState;
use super::{OLD_PIN, migrate, migrate_and_init, setting, writes};

/// A 1.x project with one Pod, to whose configuration and state `more` is added.
pub fn old_pod(id: Option<&str>, more: Value) -> (Sandbox, Project, OldState) {
    let (sandbox, project) = setting();
    let mut pod = json!({ "name": "web", "image_name": "nginx:1", "gpu_type_id": "NVIDIA A40" });
    pod.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let arguments: String =
        pod.as_object().unwrap().iter().map(|(name, value)| format!("  {name} = {value}\n")).collect();
    project.config(format!("resource \"runpod_pod\" \"web\" {{\n{arguments}}}\n"));
    pod["id"] = json!(id);
    (sandbox, project, OldState::default().add("runpod_pod.web", pod))
}

pub fn seed_pod(sandbox: &Sandbox, id: &str) {
    let pod = json!({ "name": "web", "image": "nginx:1", "gpu": { "id": "NVIDIA A40", "count": 1 }, "ports": ["8888/http", "22/tcp"] });
    sandbox.seed(Kind::Pod, id, pod);
}

#[test]
fn a_lost_id_stops_the_plan_unless_exactly_one_object_matches() {
    let (sandbox, project, state) = old_pod(None, json!({}));
    state.store(&project);
    migrate_and_init(&project);
    assert!(project.try_plan().error("No object matches").mentions("terraform import"));

    seed_pod(&sandbox, "first");
    seed_pod(&sandbox, "second");
    let error = project.try_apply().error("Several objects match");
    assert!(error.mentions("first") && error.mentions("second"));

    sandbox.remove(Kind::Pod, "first");
    project.apply();
    assert_eq!(project.state().id("runpod_pod.web"), "second");
    assert_eq!(writes(&sandbox), Vec::<String>::new());
}

#[test]
fn a_gpu_type_that_was_never_sent_does_not_replace_the_pod() {
    let (sandbox, mut project, state) = old_pod(Some("pod1"), json!({ "gpu_type_id": "NVIDIA L4" }));
    seed_pod(&sandbox, "pod1");
    state.store(&project);
    migrate_and_init(&project);
    let error = project.try_apply().error("would replace it");
    assert!(
        ["NVIDIA L4", "NVIDIA A40", "accept_upgrade_changes"].iter().all(|text| error.mentions(text)),
        "{error:?}"
    );
    assert_eq!(writes(&sandbox), Vec::<String>::new());

    project.set_env("RUNPOD_ACCEPT_UPGRADE_CHANGES", "pod1");
    project.plan().assert_action("runpod_pod.web", Action::Replace);
}

#[test]
fn ports_and_a_command_that_were_never_sent_do_not_restart_the_pod() {
    let (sandbox, project, state) = old_pod(
        Some("pod1"),
        json!({ "ports": "80/http", "docker_start_cmd": ["nginx", "-g", "daemon off;"] }),
    );
    seed_pod(&sandbox, "pod1");
    state.store(&project);
    migrate_and_init(&project);
    let error = project.try_apply().error("would harm");
    assert!(["80/http", "8888/http", "args"].iter().all(|text| error.mentions(text)), "{error:?}");
    assert_eq!(writes(&sandbox), Vec::<String>::new());

    project.write("provider.tf", "provider \"runpod\" {\n  accept_upgrade_changes = [\"pod1\"]\n}\n");
    project.apply();
    assert_eq!(sandbox.object(Kind::Pod, "pod1").unwrap()["cmd"], json!(["nginx", "-g", "daemon off;"]));
    project.plan().assert_empty();
}

#[test]
fn a_tainted_object_is_listed_with_the_command_that_keeps_it() {
    let (sandbox, project, state) = old_pod(Some("pod1"), json!({}));
    seed_pod(&sandbox, "pod1");
    state.tainted().store(&project);
    let run = migrate(&project, &["--write"]);
    assert_eq!(run.code, Some(2));
    assert!(
        run.text().contains(&format!("{} untaint runpod_pod.web", project.cli().product.program())),
        "{}",
        run.text()
    );

    project.run(&["init", "-upgrade"]).success();
    project.run(&["untaint", "runpod_pod.web"]).success();
    project.apply();
    assert_eq!(project.state().id("runpod_pod.web"), "pod1");
    assert_eq!(writes(&sandbox), Vec::<String>::new());
}

#[test]
fn an_action_does_not_fire_again() {
    let (sandbox, project) = setting();
    seed_pod(&sandbox, "pod1");
    seed_pod(&sandbox, "pod2");
    // An update under 1.x changed neither the Pod nor the state, so the two can differ in any way.
    project.config(
        "resource \"runpod_pod_action\" \"a\" {\n  pod_id = \"pod1\"\n  action = \"terminate\"\n}\n\
         resource \"runpod_pod_action\" \"b\" {\n  pod_id = \"pod2\"\n  action = \"reset\"\n}\n",
    );
    let state = OldState::default()
        .add("runpod_pod_action.a", json!({ "pod_id": "pod1", "action": "stop", "status": "EXITED" }));
    state
        .add("runpod_pod_action.b", json!({ "pod_id": "pod1", "action": "reset", "status": "" }))
        .store(&project);
    migrate_and_init(&project);
    assert!(project.try_apply().error("would replace it").mentions("pod2"));

    project.config(project.read("main.tf").replace("pod2", "pod1"));
    project.apply();
    project.plan().assert_empty();
    assert_eq!(writes(&sandbox), Vec::<String>::new());

    project.config(project.read("main.tf").replace("\"restart\"", "\"stop\""));
    project.apply();
    assert_eq!(sandbox.object(Kind::Pod, "pod1").unwrap()["status"], "EXITED");
}

#[test]
fn an_earlier_move_leads_on_to_the_new_type() {
    let (sandbox, project) = setting();
    sandbox.seed(Kind::Registry, "reg1", json!({ "name": "a", "username": "u", "password": "p" }));
    project.config(
        "resource \"runpod_container_registry_auth\" \"new\" {\n  count = 1\n  name = \"a\"\n  username = \"u\"\n  password = \"p\"\n}\n\
         moved {\n  from = runpod_container_registry_auth.old\n  to = runpod_container_registry_auth.new[0]\n}\n\
         output \"id\" {\n  value = runpod_container_registry_auth.new[0].id\n}\n",
    );
    let stored = json!({ "id": "reg1", "name": "a", "username": "u", "password": "p" });
    OldState::default().add("runpod_container_registry_auth.old", stored).store(&project);
    migrate_and_init(&project);
    project.apply();
    assert_eq!(project.output("id"), "reg1");
    assert_eq!(writes(&sandbox), Vec::<String>::new());
}

#[test]
fn data_sources_in_old_state_are_read_afresh() {
    let (sandbox, project) = setting();
    let template = json!({ "name": "t", "image": "nginx:1", "args": "nginx -v", "mounts": { "persistent": { "size": 20, "path": "/w" } } });
    sandbox.seed(Kind::Template, "tpl1", template);
    seed_pod(&sandbox, "pod1");
    project.config(
        "data \"runpod_template\" \"t\" {\n  id = \"tpl1\"\n}\ndata \"runpod_pod\" \"p\" {\n  id = \"pod1\"\n}\n\
         output \"read\" {\n  value = [data.runpod_template.t.docker_start_cmd, data.runpod_template.t.volume_in_gb, data.runpod_pod.p.ports]\n}\n",
    );
    let state = OldState::default().add(
        "data.runpod_template.t",
        json!({ "id": "tpl1", "image_name": "nginx:1", "docker_start_cmd": ["nginx", "-v"] }),
    );
    state
        .add("data.runpod_container_registry_auths.gone", json!({ "container_registry_auths": [] }))
        .store(&project);
    migrate_and_init(&project);
    project.apply();
    assert_eq!(project.output("read"), json!([["nginx", "-v"], 20, "22/tcp,8888/http"]));
    assert_eq!(project.state().addresses(), ["data.runpod_pod.p", "data.runpod_template.t"]);
}

#[test]
fn state_of_runpods_2_0_needs_no_change() {
    let (sandbox, project) = setting();
    seed_pod(&sandbox, "pod1");
    project.write("versions.tf", OLD_PIN.replace("1.0.8", "~> 2.0"));
    project.config(
        "resource \"runpod_pod\" \"web\" {\n  name = \"web\"\n  image = \"nginx:1\"\n  gpu_type_id = \"NVIDIA A40\"\n  ports = [\"8888/http\", \"22/tcp\"]\n}\n\
         resource \"runpod_pod_action\" \"a\" {\n  pod_id = runpod_pod.web.id\n  action = \"restart\"\n}\n",
    );
    let pod = json!({ "id": "pod1", "name": "web", "image": "nginx:1", "gpu_type_id": "NVIDIA A40", "ports": ["8888/http", "22/tcp"], "env": {} });
    let action =
        json!({ "id": "pod1", "pod_id": "pod1", "action": "restart", "status": "RUNNING", "triggers": null });
    OldState::default()
        .add_exactly("runpod_pod.web", pod)
        .add_exactly("runpod_pod_action.a", action)
        .store(&project);
    assert!(migrate(&project, &["--write"]).success().text().contains("No file needs changing."));
    project.run(&["init", "-upgrade"]).success();
    project.plan().assert_empty();
}

#[test]
fn the_provider_refuses_a_rest_v1_url() {
    let (sandbox, project) = setting();
    project.write("versions.tf", OLD_PIN.replace("1.0.8", "~> 2.0"));
    project.config(format!(
        "provider \"runpod\" {{\n  base_url = \"{}/v1\"\n}}\ndata \"runpod_gpu_types\" \"all\" {{}}\n",
        sandbox.url()
    ));
    project.run(&["init"]).success();
    project.try_plan().error("v1");
    assert!(sandbox.requests().is_empty());
}
