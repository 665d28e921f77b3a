//! What was seen on the live service, and that its document doesn't say.

use runpod_sandbox::{Fate, Fault, Graphql, Kind, Rule};

use crate::pods::act;
use crate::*;

fn ssh_pod() -> Value {
    pod(json!({"ports": ["22/tcp", "8888/http"]}))
}

#[test]
fn a_create_already_runs_and_has_no_default_disk_or_ports() {
    let api = Api(Sandbox::start(Options { runtime_ms: HOUR_MS, ..Options::default() }));
    let diskless = json!({"name": "p", "image": "i", "gpu": {"id": GPU, "count": 1}});
    api.refuses("POST", "/v2/pods", diskless, 400, "template id or pod configuration");
    let created = api.ok("POST", "/v2/pods", pod(json!({})));
    assert_eq!(
        [&created["status"], &created["runtime"], &created["ports"]],
        [&json!("RUNNING"), &NONE, &json!([])]
    );
}

#[test]
fn the_old_run_lingers_after_a_restart_and_the_new_one_has_other_ports() {
    let api = Api::start();
    let (_, path) = api.create("/v2/pods", ssh_pod());
    let port = || api.get(&path)["ssh"]["direct"]["port"].as_u64();
    let first = port().unwrap();
    api.ok("PATCH", &path, json!({"registry": null}));
    let second = port().unwrap();
    assert_ne!(first, second);

    api.configure(|options| (options.linger_ms, options.restart_keeps_started_at) = (HOUR_MS, true));
    let started_at = api.get(&path)["startedAt"].clone();
    assert_eq!(api.ok("POST", &format!("{path}/action"), act("restart"))["startedAt"], started_at);
    assert_eq!(port(), Some(second));
}

#[test]
fn ports_come_late_vanish_for_a_read_or_never_come() {
    let api = Api::start();
    let (id, path) = api.create("/v2/pods", ssh_pod());
    api.inject(Rule::on("getPod", Fault::RuntimeMissing));
    assert_eq!(api.get(&path)["runtime"], NONE);
    assert_eq!(column(&api.get(&path)["runtime"]["ports"], "ip"), json!(["203.0.113.10", "100.65.0.10"]));
    api.set_fate(&id, Fate::NoDirectAddress);
    assert_eq!(column(&api.get(&path)["runtime"]["ports"], "type"), json!(["http"]));
    api.configure(|options| options.ports_ms = HOUR_MS);
    assert_eq!(api.ok("POST", "/v2/pods", ssh_pod())["runtime"]["ports"], json!([]));
}

#[test]
fn a_broken_image_stops_a_pod_and_sickens_new_workers() {
    let api = Api::start();
    api.configure(|options| options.broken_image = vec!["bad".into()]);
    let (_, path) = api.create("/v2/pods", pod(json!({"image": "bad"})));
    assert_eq!(api.get(&path)["status"], "EXITED");
    assert!(api.events(&format!("{path}/logs")).nth(1).unwrap().contains("error pulling"));

    let (id, path) = api.create("/v2/serverless", endpoint(json!({"workers": {"min": 1}})));
    let worker = || api.get(&format!("{path}/workers"))["workers"][0].clone();
    assert_eq!(api.ok("PATCH", &path, json!({"image": "bad"}))["version"], 2);
    assert_eq!(worker()["status"], "UNHEALTHY");
    api.configure(|options| options.rollout_ms = HOUR_MS);
    api.ok("PATCH", &path, json!({"image": "good"}));
    assert_eq!([&worker()["image"], &worker()["isStale"]], [&json!("bad"), &json!(true)]);
    assert_eq!(api.get(&format!("{path}/releases"))["rollout"]["inProgress"], true);

    api.let_idle(&id, 3);
    assert_eq!(api.get(&path)["workers"]["max"], 2);
}

#[test]
fn a_pod_can_run_with_no_gpu() {
    let api = Api::start();
    let (id, path) = api.create("/v2/pods", pod(json!({})));
    api.set_fate(&id, Fate::ZeroGpus);
    assert_eq!(api.get(&path)["gpu"]["count"], 0);
    api.set_fate(&id, Fate::NoGpu);
    assert_eq!(api.get(&path).get("gpu"), None);
}

#[test]
fn a_plan_limit_has_a_code_and_leaves_a_restarted_pod_stopped() {
    let api = Api::start();
    let (_, path) = api.create("/v2/pods", pod(json!({})));
    api.inject(Rule::on("podAction", Fault::PlanLimit { code: "GPU_CONCURRENCY_EXCEEDED".into() }));
    api.refuses("POST", &format!("{path}/action"), act("restart"), 409, "GPU_CONCURRENCY_EXCEEDED");
    assert_eq!(api.get(&path)["status"], "EXITED");
}

#[test]
fn reads_can_lag_a_write() {
    let api = Api::start();
    let (id, path) = api.create("/v2/pods", pod(json!({})));
    api.inject(Rule::on("updatePod", Fault::StaleReads { reads: 1 }));
    api.ok("PATCH", &path, json!({"name": "new"}));
    assert_eq!(api.get("/v2/pods")["pods"][0]["name"], "p");
    assert_eq!([&api.get(&path)["name"], &api.get(&path)["name"]], ["p", "new"]);

    api.configure(|options| options.read_lag_ms = HOUR_MS);
    api.ok("DELETE", &path, NONE);
    assert_eq!(api.get(&path)["name"], "new");
    assert_eq!(api.object(Kind::Pod, &id), None);
}

#[test]
fn retired_apis_answer_410() {
    let api = Api::start();
    api.refuses("GET", "/v1/pods", NONE, 410, "retired");
    api.configure(|options| options.graphql = Graphql::Off);
    api.refuses("POST", "/graphql", json!({"query": "{ myself { id } }"}), 410, "retired");
}
