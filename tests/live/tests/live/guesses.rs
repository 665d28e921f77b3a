//! Each probe says "holds" of the sandbox, and "differs" of a server that does the opposite.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};
use tfsmith_harness::{Exchange, Proxy};

use crate::rig::Rig;

type Rewrite = fn(&mut Exchange);

/// Words of a guess, and how to turn it the other way: in the request, and in the answer.
const TURNS: &[(&str, Rewrite, Rewrite)] = &[
    ("template's `disk`", |it| fill_in(it, "POST /v2/templates", "disk", json!(20)), keep),
    ("write before it", keep, |it| {
        if it.is("GET /v2/templates/") && it.answer["disk"] == 12 {
            it.answer["disk"] = json!(11);
        }
    }),
    ("repeated template", keep, |it| restate(it, "template name must be unique", 409)),
    ("repeated registry", keep, |it| restate(it, "registry credential name must be unique", 409)),
    ("It resets all", keep, |it| set(it, "POST /graphql", "/data/saveTemplate/ports", json!("80/http"))),
    ("Ports", keep, |it| reverse(it, "/ports")),
    ("Pools", keep, |it| reverse(it, "/gpu/pools")),
    ("Data centers", keep, |it| reverse(it, "/dataCenterIds")),
    ("CUDA", keep, |it| reverse(it, "/gpu/allowedCudaVersions")),
    ("Mounts", keep, |it| reverse(it, "/mounts/network")),
    ("endpoint's `disk`", |it| fill_in(it, "POST /v2/serverless", "disk", json!(20)), keep),
    ("clears them", |it| fill_in(it, "PATCH /v2/serverless", "dataCenterIds", json!(["EU-RO-1"])), keep),
    ("unknown data center", keep, |it| restate(it, "XX-NONE-9", 422)),
    ("unknown volume", keep, |it| restate(it, "volume \"nosuchid00\"", 404)),
    ("unknown registry", keep, |it| restate(it, "credential \"nosuchid00\"", 404)),
    ("1,000", keep, |it| set(it, "GET /v2/account/limits", "/serverlessWorkers/limit", json!(10))),
    ("`workers.min`", keep, |it| {
        drop(it.answer.get_mut("workers").and_then(Value::as_array_mut).map(Vec::pop))
    }),
    ("together", keep, |it| set(it, "GET /v2/serverless", "/workers/0/version", json!(1))),
    ("counts from", keep, |it| add_uptime(it, 1000)),
    ("`/global`", keep, |it| set(it, "GET /v2/pods/", "/mounts/global/0/path", json!("/mnt"))),
    ("`echo`", keep, |it| set(it, "POST /v2/pods/", "/timedOut", json!(false))),
    ("stands still", keep, |it| {
        static READS: AtomicU64 = AtomicU64::new(0);
        // Only once it is past the first read, of which another guess speaks.
        if it.answer["runtime"]["uptime"].as_u64() >= Some(2) && READS.fetch_add(1, Ordering::SeqCst) > 0 {
            add_uptime(it, READS.load(Ordering::SeqCst));
        }
    }),
    ("whole of a bucket", keep, |it| {
        let records = it.answer.get_mut("records").and_then(Value::as_array_mut);
        records.into_iter().flatten().for_each(|record| record["totalAmount"] = json!(0.01));
    }),
    (
        "same value",
        |it| {
            if it.is("PATCH /v2/pods") && it.request["image"].is_string() {
                it.request = json!({ "locked": false });
            }
        },
        keep,
    ),
    ("next start", keep, |it| set(it, "GET /v2/pods/", "/globalNetworking/enabled", json!(true))),
    ("restarting PATCH", keep, |it| restate(it, "cannot be reset", 409)),
    ("A DELETE", keep, |it| restate(it, "cannot terminate", 409)),
    ("deleted Pod", keep, |it| {
        static LAST: Mutex<Value> = Mutex::new(Value::Null);
        match it.answer["records"].as_array().map(Vec::len) {
            Some(0) => it.answer = LAST.lock().unwrap().clone(),
            Some(_) => *LAST.lock().unwrap() = it.answer.clone(),
            None => {}
        }
    }),
    ("name the scope", keep, |it| {
        if it.status == Some(403) {
            it.answer["detail"] = json!("the key lacks templates:read");
        }
    }),
    ("include reading", keep, |it| {
        if it.is("GET /v2/templates") && it.status == Some(403) {
            it.status = Some(200);
        }
    }),
    ("any key", keep, |it| set(it, "POST /graphql", "/data/myself", Value::Null)),
    ("SSH keys", keep, |it| reverse(it, "/keys")),
    ("Case matters", |it| it.status = (it.request["value"] == "VALUE").then_some(409), keep),
    ("every data center", keep, |it| {
        set(it, "GET /v2/catalog/gpus", "/gpus/0/dataCenters", json!([{ "id": "none" }]))
    }),
    ("two values", keep, |it| {
        drop(it.answer.get_mut("tags").filter(|_| it.path.contains("serverless")).map(Value::take))
    }),
    ("Personal accounts", |it| it.status = it.path.starts_with("/v2/tags").then_some(403), keep),
    ("detaches", keep, |it| set(it, "GET /v2/tags/", "/resources", json!([{ "id": "gone" }]))),
    ("audit entry", keep, |it| {
        set(it, "GET /v2/audit-logs", "/auditLogs/0/action", json!("template.create"))
    }),
    ("mounted network volume", keep, |it| restate(it, "is mounted by", 422)),
];

fn keep(_: &mut Exchange) {}

fn fill_in(exchange: &mut Exchange, request: &str, field: &str, value: Value) {
    if exchange.is(request) && exchange.request[field].is_null() {
        exchange.request[field] = value;
    }
}

fn set(exchange: &mut Exchange, request: &str, pointer: &str, value: Value) {
    if let (true, Some(place)) = (exchange.is(request), exchange.answer.pointer_mut(pointer)) {
        *place = value;
    }
}

fn reverse(exchange: &mut Exchange, pointer: &str) {
    if let Some(Value::Array(list)) = exchange.answer.pointer_mut(pointer) {
        list.reverse();
    }
}

fn restate(exchange: &mut Exchange, detail: &str, status: u16) {
    if exchange.answer["detail"].as_str().is_some_and(|it| it.contains(detail)) {
        exchange.status = Some(status);
    }
}

fn add_uptime(exchange: &mut Exchange, seconds: u64) {
    if let Some(uptime) = exchange.answer.pointer_mut("/runtime/uptime") {
        *uptime = json!(uptime.as_u64().unwrap() + seconds);
    }
}

#[test]
fn the_provider_passes_and_each_guess_of_the_manual_holds_on_the_sandbox() {
    let rig = Rig::new();
    let provider = Path::new(env!("CARGO_BIN_EXE_runpod-live")).with_file_name("terraform-provider-runpod");
    assert!(provider.exists(), "this test needs the whole workspace built: run `cargo xtask test`");
    rig.run(rig.sandbox.url(), &["--yes", "--provider", provider.to_str().unwrap()]).success();
    rig.assert_account_is_as_it_was();
    assert_eq!(rig.sandbox.violations(), Vec::<String>::new());
    assert!(rig.report().contains("8 passed, 0 failed, 0 skipped"), "{}", rig.report());

    // Only a cluster and an account's own figures are out of reach, and every other guess has its opposite below.
    assert_eq!(rig.guesses("not probed").len(), 2, "{}", rig.report());
    let holding = rig.guesses("holds");
    for (_, claim) in &holding {
        assert_eq!(TURNS.iter().filter(|(words, ..)| claim.contains(words)).count(), 1, "{claim}");
    }
    assert_eq!(holding.len(), TURNS.len());

    let (_, section) = include_str!("../../../../docs/sandbox.md").split_once("## Where it guesses").unwrap();
    let rows = section
        .lines()
        .take_while(|it| !it.starts_with("## "))
        .filter_map(|it| it.strip_prefix("| "))
        .skip(1);
    let listed: BTreeSet<_> = rows.map(|row| row.split(" | ").next().unwrap().to_owned()).collect();
    let probed: BTreeSet<_> = rig.guesses("").into_iter().map(|(topic, _)| topic).collect();
    assert_eq!(probed, listed, "each guess of docs/sandbox.md needs a probe in tests/live/src/guesses");
}

/// Turns every other guess, so that each probe also shows that its neighbours don't sway it.
fn turn_half(first: usize) {
    let (rig, turns) = (Rig::new(), move || TURNS.iter().skip(first).step_by(2));
    let there = move |exchange: &mut Exchange| {
        // A later turn must not undo an answer that an earlier one gave.
        turns().try_for_each(|(_, there, _)| exchange.status.is_none().then(|| there(exchange)));
    };
    let proxy = Proxy::rewriting(rig.sandbox.url(), there, move |it| turns().for_each(|(.., back)| back(it)));
    let run = rig.run(&proxy.url, &["--yes", "--only", "guesses", "--patience", "3"]);
    assert_eq!(run.code, Some(2), "{run}");
    rig.assert_account_is_as_it_was();

    let words = |claim: &str| TURNS.iter().map(|(words, ..)| *words).find(|words| claim.contains(words));
    let differing: BTreeSet<_> =
        rig.guesses("DIFFERS").iter().filter_map(|(_, claim)| words(claim)).collect();
    assert_eq!(differing, turns().map(|(words, ..)| *words).collect(), "{}", rig.report());
}

#[test]
fn half_of_the_guesses_turned_the_other_way_differ() {
    turn_half(0);
}

#[test]
fn the_other_half_turned_the_other_way_differ() {
    turn_half(1);
}
