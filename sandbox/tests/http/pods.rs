//! The awkward ways of Pods.

use runpod_sandbox::{Fate, Kind};

use crate::*;

pub fn act(action: &str) -> Value {
    json!({"action": action})
}

#[test]
fn a_pod_passes_through_each_status_and_runs_before_it_has_a_runtime() {
    let api = Api::start();
    let create = || api.ok("POST", "/v2/pods", pod(json!({"ports": ["22/tcp"]})));
    assert_eq!(create()["ssh"]["direct"]["username"], "root");
    api.configure(|options| options.runtime_ms = HOUR_MS);
    let early = create();
    assert_eq!((&early["status"], &early["runtime"]), (&json!("RUNNING"), &NONE));
    api.configure(|options| options.starting_ms = HOUR_MS);
    assert_eq!(create()["status"], "STARTING");
    api.configure(|options| options.provisioning_ms = HOUR_MS);
    assert_eq!(create()["actions"], json!(["stop", "terminate"]));

    let listed = &api.get("/v2/pods")["pods"];
    assert_eq!(column(listed, "status"), json!(["PROVISIONING", "STARTING", "RUNNING", "RUNNING"]));
    assert_eq!((&listed[3]["runtime"], &listed[3]["ssh"]["direct"]), (&NONE, &NONE));
}

#[test]
fn env_is_merged_and_injected_on_create_and_replaced_by_a_patch_that_restarts() {
    let api = Api::start();
    api.ok("PUT", "/v2/account/ssh-keys", json!({"keys": ["ssh-rsa A"]}));
    let (template, _) =
        api.create("/v2/templates", json!({"name": "t", "image": "t", "env": {"A": "t", "B": "t"}}));
    let (id, path) = api.create("/v2/pods", pod(json!({"templateId": template, "env": {"B": "own"}})));
    let before = api.get(&path);
    let password = before["env"]["JUPYTER_PASSWORD"].as_str().unwrap();
    assert_eq!(
        before["env"],
        json!({"A": "t", "B": "own", "PUBLIC_KEY": "ssh-rsa A", "JUPYTER_PASSWORD": password})
    );
    assert_eq!(before["template"], NONE);

    let renamed = api.ok("PATCH", &path, json!({"name": "n", "globalNetworking": true}));
    assert_eq!(renamed, with(before.clone(), json!({"name": "n", "runtime": renamed["runtime"]})));
    api.ok("PATCH", &path, json!({"image": "i"}));
    api.configure(|options| options.starting_ms = HOUR_MS);
    let after = api.ok("PATCH", &path, json!({"env": {"C": "1"}}));
    assert_eq!((&after["env"], &after["status"]), (&json!({"C": "1"}), &json!("STARTING")));
    assert_eq!(after["globalNetworking"]["enabled"], true);
    assert_ne!(after["startedAt"], before["startedAt"]);
    assert_eq!(api.object(Kind::Pod, &id).unwrap()["hidden"]["restarts"], 2);
}

#[test]
fn actions_follow_the_status_the_lock_and_the_stock() {
    let api = Api::start();
    api.refuses(
        "POST",
        "/v2/pods",
        pod(json!({"gpu": {"id": GPU}})),
        400,
        "no longer any instances available",
    );
    api.set_stock(GPU, Some(1));
    let (id, path) = api.create("/v2/pods", pod(json!({})));
    let action = format!("{path}/action");
    api.refuses("POST", "/v2/pods", pod(json!({})), 400, "no longer any instances available");
    api.refuses("POST", &action, act("start"), 409, "RUNNING");
    api.ok("PATCH", &path, json!({"locked": true}));
    api.refuses("POST", &action, act("stop"), 400, "locked");
    api.refuses("PATCH", &path, json!({"disk": 9}), 400, "locked");
    api.refuses("POST", &action, act("terminate"), 400, "locked");
    api.refuses("DELETE", &path, NONE, 400, "locked");
    api.ok("PATCH", &path, json!({"locked": false}));
    api.set_fate(&id, Fate::Errors);
    assert_eq!(api.get(&path)["status"], "ERROR");
    assert_eq!(api.ok("POST", &action, act("start"))["status"], "RUNNING");
    assert_eq!(api.ok("POST", &action, act("stop"))["cost"], 0.69);
    api.create("/v2/pods", pod(json!({})));
    api.refuses("POST", &action, act("start"), 400, "not enough free GPUs on the host machine");
    assert_eq!(api.send("POST", &action, act("terminate")).0, 204);
    api.refuses("GET", &path, NONE, 404, "pod not found");
}

#[test]
fn a_patch_edits_mounts_volume_by_volume() {
    let api = Api::start();
    api.seed(Kind::NetworkVolume, "a", volume());
    api.seed(Kind::NetworkVolume, "b", volume());
    api.seed(Kind::NetworkVolume, "far", with(volume(), json!({"dataCenter": "US-KS-2"})));
    let network = |mounts| json!({"mounts": {"network": mounts}});
    let (_, path) = api.create("/v2/pods", pod(network(json!([{"volumeId": "b", "path": "/b"}]))));
    let mounted = |edits| column(&api.ok("PATCH", &path, network(edits))["mounts"]["network"], "volumeId");
    assert_eq!(mounted(json!([{"volumeId": "a", "path": "/a"}])), json!(["a", "b"]));
    assert_eq!(mounted(json!([{"volumeId": "b", "remove": true}])), json!(["a"]));
    for (edit, words) in [
        (json!({"volumeId": "b", "remove": true}), "not mounted"),
        (json!({"volumeId": "b"}), "path is required"),
        (json!({"volumeId": "b", "path": "/a/b"}), "overlaps"),
        (json!({"volumeId": "far", "path": "/far"}), "another data center"),
    ] {
        api.refuses("PATCH", &path, network(json!([edit])), 400, words);
    }
    api.refuses("PATCH", &path, json!({"mounts": {"persistent": {"size": 10}}}), 400, "cannot be combined");
    api.refuses("DELETE", "/v2/network-volumes/a", NONE, 400, "mounted");
    api.ok("DELETE", "/v2/network-volumes/b", NONE);
}

#[test]
fn args_entrypoint_and_cmd_are_one_value() {
    let api = Api::start();
    let (_, path) = api.create("/v2/pods", pod(json!({"args": "run 'a b'"})));
    assert_eq!(api.get(&path)["cmd"], json!(["run", "a b"]));
    let args = |change| api.ok("PATCH", &path, change)["args"].clone();
    assert_eq!(args(json!({"entrypoint": ["sh"]})), r#"{"entrypoint":["sh"],"cmd":["run","a b"]}"#);
    assert_eq!(args(json!({"entrypoint": []})), r#"{"cmd":["run","a b"]}"#);
    assert_eq!(args(json!({"args": "x", "cmd": ["x"]})), "x");
    api.refuses("PATCH", &path, json!({"args": "x", "cmd": ["y"]}), 400, "different command");
}

#[test]
fn a_log_stream_resumes_and_stays_open_for_new_lines() {
    let api = Api::start();
    api.seed(Kind::Pod, "p", pod(json!({})));
    assert_eq!(api.events("/v2/pods/p/logs?source=system&tail=1").next().unwrap(), "start container");
    api.seed_logs("p", 300);
    assert_eq!(api.events("/v2/pods/p/logs").next().unwrap(), "line 201");
    let since = "/v2/pods/p/logs?tail=1&since=2026-01-01T00:00:09Z";
    assert_eq!(api.events(since).next().unwrap(), "line 10");
    let headers = [("authorization", "Bearer k"), ("last-event-id", "2026-01-01T00:00:01Z/000000000002")];
    assert_eq!(
        lines_of(send("GET", &format!("{}{since}", api.url()), &headers, &NONE).unwrap()).next().unwrap(),
        "line 3"
    );

    let mut live = api.events("/v2/pods/p/logs?tail=0");
    api.append_log("p", "new");
    assert_eq!(live.next().unwrap(), "new");
    api.refuses("GET", "/v2/pods/p/logs?tail=5001", NONE, 422, "$.tail");
}
