//! A Pod's status and live details, worked out from the time of each read.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, Outcome, View};
use crate::faults::Fault;
use crate::json::{after, items, number, text, time};
use crate::store::{Kind, Object, Store, token};

/// An address reserved for documentation, so that nothing can connect to it by mistake.
const PUBLIC_IP: &str = "203.0.113.10";

/// How a Pod's boot ends.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fate {
    /// It reaches `RUNNING`.
    Runs,
    /// It reaches `ERROR`.
    Fails,
    /// It stays `STARTING`.
    Hangs,
}

/// The timetable of a container's current life.
#[derive(Clone, Copy)]
pub struct Boot {
    starting: Timestamp,
    running: Timestamp,
    reporting: Timestamp,
    exited: Option<Timestamp>,
    fate: Fate,
}

impl Boot {
    pub fn is_stopped(self) -> bool {
        self.exited.is_some()
    }
}

/// Boots a new container, after provisioning if it is the Pod's first.
pub fn start(call: &Call, pod: &mut Object) {
    let starting = after(call.now, if pod.boot.is_none() { call.options.provisioning_ms } else { 0 });
    let running = after(starting, call.options.starting_ms);
    let fate = call.faults.iter().find_map(|fault| match fault {
        Fault::PodFails => Some(Fate::Fails),
        Fault::PodHangs => Some(Fate::Hangs),
        _ => None,
    });
    let reporting = after(running, call.options.runtime_ms);
    pod.boot = Some(Boot { starting, running, reporting, exited: None, fate: fate.unwrap_or(Fate::Runs) });

    // Two boots within a millisecond must still differ.
    let previous = text(&pod.shown["startedAt"]).parse().unwrap_or(Timestamp::UNIX_EPOCH);
    pod.shown["startedAt"] = time(starting.max(after(previous, 1)));
    pod.shown["globalNetworking"] = if pod.hidden["globalNetworking"] == true {
        let [.., high, low] = pod.serial.to_be_bytes();
        json!({
            "enabled": true, "ip": format!("10.1.{high}.{low}"),
            "internalDns": format!("{}.runpod.internal", pod.id()),
        })
    } else {
        json!({"enabled": false})
    };
}

pub fn restart(call: &Call, pod: &mut Object) {
    pod.hidden["restarts"] = json!(number(&pod.hidden["restarts"]) as u64 + 1);
    start(call, pod);
}

pub fn stop(call: &Call, pod: &mut Object) {
    if let Some(boot) = &mut pod.boot {
        boot.exited.get_or_insert(after(call.now, call.options.stopping_ms));
    }
}

pub fn set_fate(store: &mut Store, id: &str, fate: Fate) -> Outcome<()> {
    let mut pod = store.find(Kind::Pod, id)?.clone();
    pod.boot = pod.boot.map(|boot| Boot { fate, ..boot });
    store.put(pod);
    Ok(())
}

pub fn status(pod: &Object, now: Timestamp) -> &'static str {
    match pod.boot {
        None => "PROVISIONING",
        Some(Boot { exited: Some(exited), .. }) if exited <= now => "EXITED",
        Some(boot) if now < boot.starting => "PROVISIONING",
        Some(boot) if now < boot.running || boot.fate == Fate::Hangs => "STARTING",
        Some(Boot { fate: Fate::Fails, .. }) => "ERROR",
        Some(_) => "RUNNING",
    }
}

pub fn actions(status: &str) -> &'static [&'static str] {
    match status {
        "RUNNING" => &["stop", "restart", "terminate"],
        "EXITED" | "ERROR" => &["start", "terminate"],
        _ => &["stop", "terminate"],
    }
}

pub fn show(view: View, pod: &Object, shown: &mut Value) {
    let status = status(pod, view.now);
    shown["status"] = json!(status);
    shown["actions"] = json!(actions(status));
    shown["ssh"] = json!({"proxy": null, "direct": null});
    shown["runtime"] = Value::Null;
    if status == "PROVISIONING" {
        shown["startedAt"] = Value::Null;
        return;
    }
    let user = format!("{}-{}", pod.id(), token(!pod.serial, 8));
    let command = format!("ssh {user}@ssh.runpod.io");
    shown["ssh"]["proxy"] =
        json!({"host": "ssh.runpod.io", "port": 22, "username": user, "command": command});

    let Some(boot) = pod.boot.filter(|boot| status == "RUNNING" && boot.reporting <= view.now) else {
        return;
    };
    let ports: Vec<_> =
        items(&pod.shown["ports"]).iter().filter_map(|port| mapping(pod, text(port))).collect();
    if let Some(ssh) = ports.iter().find(|port| port["private"] == 22 && port["type"] == "tcp") {
        let command = format!("ssh root@{PUBLIC_IP} -p {}", ssh["public"]);
        shown["ssh"]["direct"] =
            json!({"host": PUBLIC_IP, "port": ssh["public"], "username": "root", "command": command});
    }
    let (uptime, load) = gauges(view, boot.running);
    let gpus =
        vec![json!({"util": load, "memoryUtil": load / 2}); number(&pod.shown["gpu"]["count"]) as usize];
    shown["runtime"] = json!({
        "uptime": uptime, "gpus": gpus, "cpu": {"util": load / 3}, "memory": {"util": load / 4},
        "ports": ports,
    });
}

/// Seconds of uptime, and a load in percent.
pub fn gauges(view: View, since: Timestamp) -> (i64, i64) {
    if view.options.moving_gauges {
        (view.now.duration_since(since).as_secs().max(0), view.now.as_millisecond() % 101)
    } else {
        (3600, 60)
    }
}

/// The runtime's entry for a port such as `22/tcp`. HTTP ports go through the proxy, so have no public side.
fn mapping(pod: &Object, port: &str) -> Option<Value> {
    let (private, protocol) = port.split_once('/')?;
    let private: u16 = private.parse().ok()?;
    let public = (protocol != "http").then(|| 10_000 + (pod.serial * 101 + u64::from(private)) % 50_000);
    Some(json!({"private": private, "type": protocol, "public": public, "ip": public.map(|_| PUBLIC_IP)}))
}
