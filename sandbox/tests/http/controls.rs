//! The binary, and the controls under `/_sandbox/`.

use std::process::{Command, Stdio};

use crate::*;

const BINARY: &str = env!("CARGO_BIN_EXE_runpod-sandbox");

#[test]
fn the_binary_prints_its_url_and_takes_flags() {
    let flags = ["--port", "0", "--page-size", "2", "--quota", "5/60"];
    let mut child = Command::new(BINARY).args(flags).stdout(Stdio::piped()).spawn().unwrap();
    let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let options = send("GET", &format!("{url}/_sandbox/options"), &[], &NONE).map(read);
    let second = Command::new(BINARY).args(["--port", url.rsplit(':').next().unwrap()]).output();
    child.kill().unwrap();
    child.wait().unwrap();

    let (_, options) = options.unwrap();
    assert_eq!((&options["pageSize"], &options["quota"]), (&json!(2), &json!([{"calls": 5, "seconds": 60}])));
    assert!(String::from_utf8_lossy(&second.unwrap().stderr).contains("cannot listen on"));
}

#[test]
fn the_controls_work_over_http() {
    let api = Api::start();
    let control = |method, path: &str, body| api.ok(method, &format!("/_sandbox/{path}"), body);
    control("PUT", "objects/registry/r", json!({"name": "r", "username": "u", "password": "p"}));
    assert_eq!(control("GET", "objects/registry/r", NONE)["hidden"]["password"], "p");
    control("DELETE", "objects/registry/r", NONE);
    assert_eq!(control("GET", "objects/registry", NONE), json!([]));

    let ids = control("POST", "objects/pod", json!([pod(json!({}))]));
    let id = ids[0].as_str().unwrap();
    control("PUT", &format!("fate/{id}"), json!("fails"));
    control("PUT", &format!("logs/{id}"), json!(1));
    control("POST", &format!("logs/{id}"), json!("more"));
    let call = |path: String| control("POST", "call", json!({"method": "GET", "path": path}))["body"].clone();
    assert_eq!(call(format!("/v2/pods/{id}"))["status"], "EXITED");
    assert_eq!(column(&call(format!("/v2/pods/{id}/logs")), "line"), json!(["line 1", "more"]));

    control("PUT", "stock/NVIDIA%20L4", json!(0));
    api.refuses(
        "POST",
        "/v2/pods",
        pod(json!({"gpu": {"id": "NVIDIA L4", "count": 1}})),
        400,
        "No machine matched",
    );
    let fault = json!({"status": {"status": 502, "when": "after"}});
    control("POST", "faults", json!({"on": "getAccount", "fault": fault, "times": null}));
    control("PUT", "chaos", json!({"probability": 1, "on": "listPods", "faults": ["lowBalance"]}));
    api.refuses("GET", "/v2/account", NONE, 502, "upstream");
    api.refuses("GET", "/v2/pods", NONE, 402, "balance");
    control("DELETE", "faults", NONE);
    api.get("/v2/account");
    assert_eq!(column(&control("GET", "requests", NONE), "status"), json!([400, 502, 402, 200]));
    control("DELETE", "requests", NONE);
    assert!(api.requests().is_empty());

    control("PATCH", "options", json!({"startingMs": 7}));
    assert_eq!(control("GET", "options", NONE)["startingMs"], 7);
    api.refuses("PATCH", "/_sandbox/options", json!({"startMs": 7}), 400, "unknown field");
    assert_eq!(control("GET", "violations", NONE), json!([]));
}
