//! Guesses about one Pod, from its first boot to its deletion.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, ensure};
use reqwest::Method;
use serde_json::{Value, json};

use super::{Finding, Guess, guess};
use crate::api::{Answer, items};
use crate::lab::{IMAGE, Lab, Made};

pub const GUESSES: &[Guess] = &[
    guess("Uptime", "It counts from when `runtime` appears", uptime_starts_with_runtime),
    guess("Defaults", "A global volume mounts at `/global`", |lab| {
        let path = &lab.get(&lab.pod()?.path)?["mounts"]["global"][0]["path"];
        Finding::holds_if(*path == "/global", path)
    }),
    guess("Defaults", "A cluster's `disk` is 50", |_| {
        Ok(Finding::NotProbed("a cluster costs too much".into()))
    }),
    guess("`exec`", "`echo` prints, `false` fails, `sleep` times out, and `true` is silent", commands_run),
    guess("Billing", "A Pod is billed for the whole of a bucket that has begun", |lab| {
        let (billed, hour) = (billed(lab)?, lab.hardware.gpu.per_hour);
        Finding::holds_if(billed >= hour * 0.99, format!("${billed} so far, at ${hour} an hour"))
    }),
    guess("Uptime", "It stands still while an old run lingers", old_uptime_stands_still),
    guess("Pod PATCH", "A container setting restarts the Pod, even with the same value", same_value_restarts),
    guess("Pod PATCH", "`globalNetworking` shows at the next start", networking_waits_for_a_start),
    guess("Locked Pod", "A restarting PATCH is a 400", |lab| {
        Finding::status(&while_locked(lab, Method::PATCH, json!({ "env": { "LOCKED": "1" } }))?, 400)
    }),
    guess("Locked Pod", "A DELETE is a 400", |lab| {
        Finding::status(&while_locked(lab, Method::DELETE, Value::Null)?, 400)
    }),
    guess("Billing", "A deleted Pod is not billed", deleted_pod_is_not_billed),
];

fn uptime(pod: &Value) -> Option<f64> {
    pod["runtime"]["uptime"].as_f64()
}

/// The Pod, once it has been up for some seconds.
fn up(lab: &Lab, seconds: f64) -> Result<Value> {
    lab.read_until(&lab.pod()?, |it| uptime(it) >= Some(seconds))?.context("the Pod didn't come up in time")
}

fn uptime_starts_with_runtime(lab: &Lab) -> Result<Finding> {
    let pod = lab.pod()?;
    let mut last_without = pod.since;
    let first = lab.wait_for(|| {
        let asked = Instant::now();
        let uptime = uptime(&lab.get(&pod.path)?);
        if uptime.is_none() {
            last_without = asked;
        }
        Ok(uptime)
    })?;
    let (first, at_most) =
        (first.context("the Pod didn't come up in time")?, last_without.elapsed().as_secs_f64());
    Finding::holds_if(first <= at_most + 1.0, format!("it read {first} s within {at_most:.0} s of appearing"))
}

fn commands_run(lab: &Lab) -> Result<Finding> {
    up(lab, 0.0)?;
    let path = format!("{}/exec", lab.pod()?.path);
    let run =
        |command: &[&str]| lab.send(Method::POST, &path, json!({ "command": command, "timeoutSeconds": 2 }));
    let (echo, failure, sleep, silence) =
        (run(&["echo", "hi"])?, run(&["false"])?, run(&["sleep", "9"])?, run(&["true"])?);
    let seen = json!([
        echo["stdout"],
        failure["exitCode"],
        sleep["timedOut"],
        silence["exitCode"],
        silence["stdout"]
    ]);
    Finding::holds_if(seen == json!(["hi\n", 1, true, 0, ""]), format!("they gave {seen}"))
}

fn restart(lab: &Lab, pod: &Made) -> Result<Value> {
    lab.send(Method::POST, &format!("{}/action", pod.path), json!({ "action": "restart" }))
}

fn same_value_restarts(lab: &Lab) -> Result<Finding> {
    let (before, pod) = (up(lab, 0.0)?, lab.pod()?);
    let has_restarted =
        || Ok::<_, Error>(lab.read_until(&pod, |now| now["startedAt"] != before["startedAt"])?.is_some());
    lab.patch(&pod, json!({ "image": IMAGE }))?;
    if has_restarted()? {
        return Ok(Finding::Holds);
    }
    restart(lab, &pod)?;
    ensure!(has_restarted()?, "`startedAt` doesn't change at a restart, so there is no telling");
    Ok(Finding::Differs("it kept running".into()))
}

fn old_uptime_stands_still(lab: &Lab) -> Result<Finding> {
    // A new run starts from 0, so only the old one can read this much just after the restart.
    let (before, pod) = (uptime(&up(lab, 2.0)?), lab.pod()?);
    restart(lab, &pod)?;
    let first = uptime(&lab.get(&pod.path)?);
    thread::sleep(Duration::from_millis(1200));
    let second = uptime(&lab.get(&pod.path)?);
    ensure!(first >= before && second >= before, "the old run didn't linger for two reads");
    Finding::holds_if(first == second, "it went on counting")
}

fn networking_waits_for_a_start(lab: &Lab) -> Result<Finding> {
    let is_on = |pod: &Value| pod["globalNetworking"]["enabled"] == true;
    let (pod, name) = (lab.pod()?, lab.name());
    up(lab, 0.0)?;
    lab.patch(&pod, json!({ "globalNetworking": true, "name": name }))?;
    if is_on(&lab.read_until(&pod, |it| it["name"] == name)?.context("the PATCH never showed")?) {
        return Ok(Finding::Differs("it showed at once".into()));
    }
    restart(lab, &pod)?;
    Finding::holds_if(lab.read_until(&pod, is_on)?.is_some(), "it didn't show after a restart either")
}

fn while_locked(lab: &Lab, method: Method, body: Value) -> Result<Answer> {
    let pod = lab.pod()?;
    lab.patch(&pod, json!({ "locked": true }))?;
    let answer = lab.call(method, &pod.path, body)?;
    // It is no failure if the Pod is gone.
    lab.call(Method::PATCH, &pod.path, json!({ "locked": false }))?;
    Ok(answer)
}

/// In this hour and the one before.
fn billed(lab: &Lab) -> Result<f64> {
    let report = lab.get(&format!("/v2/billing/pods?bucketSize=hour&lastN=2&podId={}", lab.pod()?.id))?;
    Ok(items(&report["records"])
        .iter()
        .filter_map(|it| it["totalAmount"].as_f64())
        .fold(0.0, |sum, it| sum + it))
}

fn deleted_pod_is_not_billed(lab: &Lab) -> Result<Finding> {
    let before = billed(lab)?;
    lab.call(Method::DELETE, &lab.pod()?.path, Value::Null)?;
    let after = billed(lab)?;
    ensure!(before > 0.0 || after > 0.0, "the report didn't have the Pod yet");
    Finding::holds_if(after == 0.0, format!("the report still has ${after}"))
}
