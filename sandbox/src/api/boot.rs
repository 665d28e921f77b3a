//! A Pod's runs: its status and live details, worked out from the time of each read.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Call, Outcome, View};
use crate::faults::Fault;
use crate::json::{after, items, number, remove, text, time};
use crate::store::{Kind, Object, Store, token};

/// An address reserved for documentation, so that nothing can connect to it by mistake.
const PUBLIC_IP: &str = "203.0.113.10";
/// HTTP ports are mapped to an address that only Runpod's proxy can reach.
const PROXIED_IP: &str = "100.65.0.10";

/// How a Pod's boot ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fate {
    /// It comes up.
    Runs,
    /// It never comes up, and is stopped: `EXITED`, with no reason kept.
    Fails,
    /// It never comes up, and reaches `ERROR`.
    Errors,
    /// It says `RUNNING` and never has a `runtime`.
    Hangs,
    /// It comes up on a host that has no public address, so no TCP port is ever mapped.
    NoDirectAddress,
    /// It comes up with no GPU, and reads with a count of 0.
    ZeroGpus,
    /// It comes up with no GPU, and reads without `gpu`.
    NoGpu,
}

impl Fate {
    pub(crate) fn comes_up(self) -> bool {
        !matches!(self, Self::Fails | Self::Errors | Self::Hangs)
    }
}

/// The timetable of a container's current run.
#[derive(Clone, Copy)]
pub struct Boot {
    /// Counts a Pod's runs from 0. Each has other public ports.
    number: u64,
    starting: Timestamp,
    running: Timestamp,
    /// When it first has a `runtime`, or fails.
    reporting: Timestamp,
    ports_mapped: Timestamp,
    exited: Option<Timestamp>,
    pub fate: Fate,
    previous: Option<Lingering>,
}

/// The run before this one, which reads go on showing for a while.
#[derive(Clone, Copy)]
struct Lingering {
    until: Timestamp,
    report: Report,
}

/// What a `runtime` is made from.
#[derive(Clone, Copy)]
struct Report {
    run: u64,
    uptime: i64,
    http_mapped: bool,
    tcp_mapped: bool,
}

impl Boot {
    pub fn holds_gpus(self) -> bool {
        self.exited.is_none() && !matches!(self.fate, Fate::Fails | Fate::ZeroGpus | Fate::NoGpu)
    }

    /// What this run itself reports at a time, or did when it stopped.
    fn report(self, now: Timestamp) -> Option<Report> {
        let now = self.exited.map_or(now, |exited| exited.min(now));
        let mapped = self.ports_mapped <= now;
        (self.fate.comes_up() && self.reporting <= now).then(|| Report {
            run: self.number,
            uptime: now.duration_since(self.reporting).as_secs(),
            http_mapped: mapped,
            tcp_mapped: mapped && self.fate != Fate::NoDirectAddress,
        })
    }
}

/// How the containers that a request boots from this image end.
pub fn fate(call: &Call, image: &str) -> Fate {
    let injected = call.faults.iter().find_map(|fault| match *fault {
        Fault::PodFails => Some(Fate::Fails),
        Fault::PodHangs => Some(Fate::Hangs),
        Fault::PodFate { fate } => Some(fate),
        _ => None,
    });
    let is_broken = call.options.broken_image.iter().any(|broken| broken == image);
    injected.unwrap_or(if is_broken { Fate::Fails } else { Fate::Runs })
}

/// Boots a new container, after provisioning if it is the Pod's first.
pub fn start(call: &Call, pod: &mut Object) {
    let options = call.options;
    let starting = after(call.now, if pod.boot.is_none() { options.provisioning_ms } else { 0 });
    let running = after(starting, options.starting_ms);
    let reporting = after(running, options.runtime_ms);
    let last_report = pod.boot.and_then(|boot| boot.report(call.now));
    pod.boot = Some(Boot {
        number: pod.boot.map_or(0, |boot| boot.number + 1),
        starting,
        running,
        reporting,
        ports_mapped: after(reporting, options.ports_ms),
        exited: None,
        fate: fate(call, text(&pod.shown["image"])),
        previous: last_report.map(|report| Lingering { until: after(call.now, options.linger_ms), report }),
    });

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
    let started_at = pod.shown["startedAt"].clone();
    start(call, pod);
    if call.options.restart_keeps_started_at {
        pod.shown["startedAt"] = started_at;
    }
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
    let Some(boot) = pod.boot else { return "PROVISIONING" };
    // Strictly later, so that even with no delays the answer to the boot's own request says RUNNING.
    let is_over = now > boot.reporting;
    match boot.fate {
        _ if boot.exited.is_some_and(|exited| exited <= now) => "EXITED",
        _ if now < boot.starting => "PROVISIONING",
        _ if now < boot.running => "STARTING",
        Fate::Fails if is_over => "EXITED",
        Fate::Errors if is_over => "ERROR",
        _ => "RUNNING",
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
    let Some(boot) = pod.boot.filter(|_| status != "PROVISIONING") else {
        shown["startedAt"] = Value::Null;
        return;
    };
    match boot.fate {
        Fate::ZeroGpus if shown["gpu"].is_object() => shown["gpu"]["count"] = json!(0),
        Fate::NoGpu => remove(shown, "gpu"),
        _ => {}
    }
    let user = format!("{}-{}", pod.id(), token(!pod.serial, 8));
    let command = format!("ssh {user}@ssh.runpod.io");
    shown["ssh"]["proxy"] =
        json!({"host": "ssh.runpod.io", "port": 22, "username": user, "command": command});

    let lingering = boot.previous.filter(|previous| view.now < previous.until);
    let Some(report) = lingering.map(|previous| previous.report).or_else(|| boot.report(view.now)) else {
        return;
    };
    let ports: Vec<_> =
        items(&pod.shown["ports"]).iter().filter_map(|port| mapping(view, pod, report, text(port))).collect();
    let has_just_stopped = boot.exited.is_some_and(|exited| view.now < after(exited, view.options.linger_ms));
    let ssh = ports.iter().find(|port| port["private"] == 22 && port["type"] == "tcp");
    if let Some(ssh) = ssh.filter(|_| status == "RUNNING" || has_just_stopped) {
        let command = format!("ssh root@{} -p {}", text(&ssh["ip"]), ssh["public"]);
        shown["ssh"]["direct"] =
            json!({"host": ssh["ip"], "port": ssh["public"], "username": "root", "command": command});
    }
    if status == "RUNNING" {
        let load = if view.options.moving_gauges { view.now.as_millisecond() % 101 } else { 60 };
        let gpus =
            vec![json!({"util": load, "memoryUtil": load / 2}); number(&shown["gpu"]["count"]) as usize];
        shown["runtime"] = json!({
                   "uptime": if view.options.still_uptime { 0 } else { report.uptime },
        "gpus": gpus, "cpu": {"util": load / 3}, "memory": {"util": load / 4},
                   "ports": ports,
               });
    }
}

/// Takes away what the service looks up live, as it does in lists and whenever that look-up fails.
pub fn hide_runtime(shown: &mut Value) {
    shown["runtime"] = Value::Null;
    shown["ssh"]["direct"] = Value::Null;
}

/// The runtime's entry for a port such as `22/tcp`, once it is mapped.
fn mapping(view: View, pod: &Object, report: Report, port: &str) -> Option<Value> {
    let (private, protocol) = port.split_once('/')?;
    let private: u16 = private.parse().ok()?;
    let (ip, is_mapped) =
        if protocol == "http" { (PROXIED_IP, report.http_mapped) } else { (PUBLIC_IP, report.tcp_mapped) };
    let public = 10_000 + (pod.serial * 101 + report.run * 7 + u64::from(private)) % 50_000;
    let (ip, public) = match view.options.tcp_address.filter(|_| protocol != "http") {
        Some(address) => (address.ip().to_string(), address.port().into()),
        None => (ip.to_owned(), public),
    };
    is_mapped.then(|| json!({"private": private, "type": protocol, "public": public, "ip": ip}))
}
