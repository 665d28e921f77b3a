//! The key and sensitive values appear in no log and no error, and users' text stays text.

use runpod_sandbox::{Fault, Kind};
use serde_json::json;
use tfsmith_harness::{Feature, Run};

use super::{Faulty, POD, each, pod, twin};
use crate::world::{API_KEY, World};

/// Every secret holds this, before and after characters that an echo escapes.
const MARK: &str = "Zq7mK2xw9P";

const HOLDERS: &str = r#"
variable "secret" { sensitive = true }

resource "runpod_registry" "a" {
  name     = "registry"
  username = "robot"
  password = var.secret
}
resource "runpod_secret" "a" {
  name  = "token"
  value = var.secret
}
resource "runpod_template" "a" {
  name  = "template"
  image = "trainer:1"
  env   = { TOKEN = var.secret }
}
"#;

/// A world that logs all it can, with the secrets in their stored form or their write-only one.
fn holding_secrets(write_only: bool, version: u32) -> World {
    let mut world = World::new();
    world.project.set_env("TF_LOG", "trace");
    hold(&mut world, write_only, version);
    world
}

fn hold(world: &mut World, write_only: bool, version: u32) {
    world.project.set_env("TF_VAR_secret", format!("{MARK}\"<é>\\\n{MARK}{version}"));
    let mut config = HOLDERS.to_owned() + &pod("env = { TOKEN = var.secret }");
    for name in ["password", "value", "env"].into_iter().filter(|_| write_only) {
        config =
            config.replace(&format!(" {name} "), &format!(" {name}_wo_version = {version}\n {name}_wo "));
    }
    world.config(config);
}

fn forms() -> Vec<bool> {
    let has_write_only = tfsmith_harness::Cli::current().supports(Feature::WriteOnly);
    [false].into_iter().chain(has_write_only.then_some(true)).collect()
}

#[track_caller]
fn assert_silent(run: &Run, secrets: &[&str]) {
    assert!(run.stderr.contains("[TRACE]"), "nothing was logged");
    for line in run.stdout.lines().chain(run.stderr.lines()) {
        assert!(!secrets.iter().chain(&[API_KEY]).any(|secret| line.contains(secret)), "{line}");
    }
}

#[test]
fn a_trace_log_of_a_whole_life_holds_no_secret() {
    each(forms(), |write_only| {
        let mut world = holding_secrets(write_only, 1);
        let created = world.once("createPod", Fault::CutBody).apply();
        assert!(created.stderr.contains("createSecret: 201 Created"), "the provider logged nothing");
        assert!(world.sandbox.objects(Kind::Secret)[0]["hidden"]["value"].to_string().contains(MARK));
        hold(&mut world, write_only, 2);
        let updated = world.apply();
        assert_eq!(world.read("terraform.tfstate").contains(MARK), !write_only);
        for run in [created, updated, world.destroy()] {
            assert_silent(&run, &[MARK]);
        }
    });
}

#[test]
fn an_error_that_echoes_the_request_shows_no_secret() {
    each(forms(), |write_only| {
        let mut world = holding_secrets(write_only, 1);
        let assert_echoes = |world: &World, operations: &[&str]| {
            for operation in operations {
                world.once(operation, Fault::Echo { status: 400 });
            }
            let run = world.try_apply();
            for operation in operations {
                assert!(run.error(operation).mentions("Bearer (sensitive) and body {"), "{operation}");
            }
            assert_silent(&run, &[MARK]);
        };
        assert_echoes(&world, &["createRegistry", "createSecret", "createTemplate", "createPod"]);
        world.apply();
        hold(&mut world, write_only, 2);
        assert_echoes(&world, &["updateSecret", "updateTemplate", "updatePod"]);
        assert_eq!(world.read("terraform.tfstate").contains(MARK), !write_only);
    });
}

#[test]
fn an_error_that_echoes_the_request_hides_a_token_in_the_command() {
    let world = World::new();
    world
        .once("createPod", Fault::Echo { status: 400 })
        .config(pod(&format!(r#"args = "serve --token {MARK}""#)));
    let error = world.try_apply().error("createPod");
    assert!(error.mentions(r#""args":"(sensitive)""#) && !error.mentions(MARK), "{error}");
}

#[test]
fn a_graphql_error_that_echoes_the_request_shows_no_secret() {
    let world = holding_secrets(false, 1).needing_graphql();
    world.config(world.read("main.tf").replace("\"template\"", "\"template\"\n readme = \"Hello\""));
    let run = world.once("saveTemplate", Fault::Echo { status: 200 }).apply();
    run.warning("Bearer (sensitive)");
    assert!(world.sent("saveTemplate")[0].body.to_string().contains(MARK));
    assert_silent(&run, &[MARK]);
}

#[test]
fn a_cut_off_answer_is_not_quoted() {
    let mut world = World::new();
    world.project.set_env("TF_LOG", "trace");
    world.project.set_env("RUNPOD_MAX_RETRIES", "0");
    let mut theirs = twin();
    theirs["env"] = json!({"TOKEN": MARK});
    world.sandbox.seed_many(Kind::Pod, vec![theirs; 3]);
    let run = world.once("listPods", Fault::CutBody).config(r#"data "runpod_pods" "all" {}"#).try_plan();
    run.error("listPods");
    assert_silent(&run, &[MARK]);
}

#[test]
fn the_generated_jupyter_password_is_only_in_its_own_data_source() {
    let mut world = World::new();
    world.project.set_env("TF_LOG", "trace");
    let readers = r#"
        data "runpod_pod" "one" { id = runpod_pod.a.id }
        data "runpod_pods" "all" { depends_on = [runpod_pod.a] }
        output "pods" { value = [runpod_pod.a, data.runpod_pod.one, data.runpod_pods.all] }
    "#;
    let created = world.config(pod("start_jupyter = true") + readers).apply();
    let held = || world.sandbox.objects(Kind::Pod)[0]["env"]["JUPYTER_PASSWORD"].as_str().unwrap().to_owned();
    let password = held();
    assert!(!world.read("terraform.tfstate").contains(&password));

    // An update of `env` has to send the password back.
    world.config(pod("start_jupyter = true\nenv = { A = \"b\" }") + readers);
    let echoed = world.once("updatePod", Fault::Echo { status: 400 }).try_apply().failure();
    let reader = r#"data "runpod_pod_jupyter_password" "a" { pod_id = runpod_pod.a.id }"#;
    let read = world.write("password.tf", reader).apply();
    assert_eq!(held(), password);
    assert_eq!(world.state().resource(POD)["env"], json!({"A": "b"}));
    assert_eq!(world.state().resource("data.runpod_pod_jupyter_password.a")["password"], password);
    assert_eq!(world.read("terraform.tfstate").matches(&password).count(), 1);
    for run in [created, echoed, read] {
        assert_silent(&run, &[&password]);
    }

    world.write("output.tf", r#"output "a" { value = data.runpod_pod_jupyter_password.a.password }"#);
    world.try_plan().error("sensitive");
}

#[test]
fn an_import_leaves_the_jupyter_password_out_of_state() {
    let (world, mut notebook) = (World::new(), twin());
    notebook["startJupyter"] = true.into();
    assert!(world.sandbox.seed(Kind::Pod, "notebook", notebook)["env"]["JUPYTER_PASSWORD"].is_string());
    world.config(pod("")).import(POD, "notebook");
    assert_eq!(world.state().resource(POD)["env"], json!({}));
}

#[test]
fn an_id_is_one_encoded_segment_of_the_path() {
    let world = World::new();
    let read =
        |id: &str| world.config(format!("data \"runpod_pod\" \"a\" {{ id = {} }}", json!(id))).try_plan();
    read("../secrets?a=b#c %2F").error("404");
    read("..").error("can't be the `id`");
    let requests = world.sandbox.requests();
    let sent: Vec<_> =
        requests.iter().filter(|it| it.method == "GET").map(|it| (&*it.path, &*it.query)).collect();
    assert_eq!(sent, [("/v2/pods/..%2Fsecrets%3Fa%3Db%23c%20%252F", "")]);
}

#[test]
fn graphql_values_travel_as_variables() {
    let (world, name) = (World::new().needing_graphql(), r#"a" }) { id } $input \ #"#);
    world.config(format!("resource \"runpod_machine\" \"a\" {{ name = {} }}", json!(name))).apply();
    let id = world.state().id("runpod_machine.a");
    world.destroy();
    assert_eq!(world.sent("machineAdd")[0].body["variables"]["input"]["name"], name);
    for request in world.sandbox.requests().iter().filter(|request| request.path == "/graphql") {
        let query = request.body["query"].as_str().unwrap();
        assert!(!query.contains('"') && !query.contains(&id), "{query}");
    }
}
