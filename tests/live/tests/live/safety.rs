//! What a run may cost, leave behind and give away.

use std::sync::{Arc, Mutex};

use runpod_sandbox::{Kind, MAIN_ACCOUNT};
use serde_json::json;
use tfsmith_harness::{Exchange, Proxy, Running};

use crate::rig::{KEY, Rig};

const GUESSES: [&str; 3] = ["--yes", "--only", "guesses"];

#[test]
fn it_states_its_cost_and_writes_nothing_without_consent() {
    let rig = Rig::new();
    let proxy = Proxy::start(rig.sandbox.url(), |_| None);
    let unanswered = rig.run(&proxy.url, &[]).failure();
    let price = |list: &str, pointer: &str| {
        let (_, catalog) = rig.sandbox.call("GET", &format!("/v2/catalog/{list}"), json!(null));
        let prices = catalog[list].as_array().unwrap().iter().filter_map(|it| it.pointer(pointer)?.as_f64());
        prices.filter(|price| *price > 0.0).reduce(f64::min).unwrap()
    };
    let hourly = 2.0 * price("cpus", "/price/securePerVcpu")
        + price("gpus", "/price/secure")
        + 2.0 * price("gpus", "/price/serverless")
        + 0.05;
    let worst = (hourly * 55.0 / 60.0 * 100.0).ceil() / 100.0;
    assert!(unanswered.stdout.contains(&format!("55 minutes, it would cost ${worst:.2}")), "{unanswered}");
    assert!(unanswered.stderr.contains("nothing was created"), "{unanswered}");

    let dear = rig.run(&proxy.url, &["--yes", "--max-cost", &(worst - 0.01).to_string()]).failure();
    assert!(dear.stderr.contains("more than --max-cost"), "{dear}");
    assert!(proxy.requests().iter().all(|request| request.starts_with("GET ")));
}

#[test]
fn it_does_not_start_with_a_key_that_could_not_clean_up() {
    let rig = Rig::new();
    let proxy = Proxy::start(rig.sandbox.url(), |request| request.starts_with("GET /v2/pods").then_some(403));
    assert!(rig.run(&proxy.url, &GUESSES).failure().stderr.contains("can't list"));
    assert!(proxy.requests().iter().all(|request| request.starts_with("GET ")));
}

/// A Pod that never comes up, so that the run waits for it with all its patience.
fn never_up(rig: &Rig) -> Proxy {
    Proxy::rewriting(rig.sandbox.url(), |_| {}, |it| drop(it.answer.get_mut("runtime").map(|it| it.take())))
}

#[test]
fn the_time_limit_ends_the_run() {
    let rig = Rig::new();
    let run = rig.run(&never_up(&rig).url, &[&GUESSES[..], &["--time-limit", "2"]].concat());
    assert!(run.code == Some(1) && rig.report().contains("cut short"), "{run}");
    rig.assert_account_is_as_it_was();
}

#[cfg(unix)]
#[test]
fn ctrl_c_cleans_up_even_a_locked_pod() {
    let rig = Rig::new();
    let proxy = never_up(&rig);
    let mut running = Running::start(rig.command(&proxy.url, &GUESSES)).unwrap();
    running.wait_until(|| !rig.sandbox.objects(Kind::Pod).is_empty());
    let pod = format!("/v2/pods/{}", rig.sandbox.objects(Kind::Pod)[0]["id"].as_str().unwrap());
    assert_eq!(rig.sandbox.call("PATCH", &pod, json!({ "locked": true })).0, 200);
    running.interrupt();
    assert!(running.finish().failure().stdout.contains("Nothing is left"));
    rig.assert_account_is_as_it_was();
}

#[test]
fn a_lost_answer_is_swept_a_refused_delete_is_listed_and_the_report_names_nobody() {
    let (rig, pods) = (Rig::new(), Arc::new(Mutex::new(0)));
    let sent = pods.clone();
    let refuse = |it: &mut Exchange| it.status = it.is("DELETE /v2/registries").then_some(403);
    let proxy = Proxy::rewriting(rig.sandbox.url(), refuse, move |it| {
        if it.is("POST /v2/pods") {
            *sent.lock().unwrap() += 1;
            let detail =
                format!("{KEY} of {MAIN_ACCOUNT} in org_2xK9fQ7 (sandbox@example.com) from 203.0.113.7");
            (it.status, it.answer) = (Some(502), json!({ "detail": detail }));
        }
    });
    let run = rig.run(&proxy.url, &GUESSES);
    assert!(run.code == Some(1) && run.stdout.contains("THESE ARE LEFT"), "{run}");
    assert!(run.stdout.contains(rig.sandbox.objects(Kind::Registry)[0]["id"].as_str().unwrap()), "{run}");
    assert_eq!((*pods.lock().unwrap(), rig.sandbox.objects(Kind::Pod).len()), (1, 0));
    let redacted = "502 [redacted] of [redacted] in [redacted] ([redacted]) from [redacted]";
    assert!(rig.report().contains(redacted), "{}", rig.report());
}
