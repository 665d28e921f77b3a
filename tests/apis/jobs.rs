//! Writes that answer with a job, as Hetzner's do with an action.

use std::collections::BTreeMap;

use axum::response::Response;
use serde_json::{Value, json};
use tfsmith_harness::{Action, Authored, Project};

use crate::provider::acme;
use crate::stand_in::{Heard, StandIn, merge, refuse, reply};

const VOLUME: &str = "acme_volume.a";
/// A job to make a larger volume fails.
const LARGEST: u64 = 100;

#[derive(Default)]
struct Cloud {
    volumes: BTreeMap<u64, Value>,
    /// An action's id is its place here.
    actions: Vec<Job>,
    /// While this is set, no action ends.
    is_stalled: bool,
}

struct Job {
    volume: u64,
    /// What it does to the volume when it ends. Null deletes it.
    changes: Value,
    polls: u32,
    status: &'static str,
}

impl Cloud {
    fn begin(&mut self, volume: u64, changes: Value) -> Value {
        self.actions.push(Job { volume, changes, polls: 0, status: "running" });
        json!({ "id": self.actions.len() - 1, "status": "running" })
    }

    /// An action ends on its second poll.
    fn poll(&mut self, id: usize) -> Value {
        let job = &mut self.actions[id];
        job.polls += 1;
        if job.status == "running" && job.polls >= 2 && !self.is_stalled {
            job.status = if job.changes["size"].as_u64() > Some(LARGEST) { "error" } else { "success" };
            match &job.changes {
                _ if job.status == "error" => {}
                Value::Null => drop(self.volumes.remove(&job.volume)),
                changes => {
                    merge(self.volumes.entry(job.volume).or_insert(json!({ "id": job.volume })), changes)
                }
            }
        }
        let error = (job.status == "error").then(|| json!({ "message": "no disk is that large" }));
        let made = (job.status == "success").then(|| json!({ "id": job.volume }));
        json!({ "id": id, "status": job.status, "error": error, "made": made })
    }

    fn is_idle(&self) -> bool {
        self.actions.iter().all(|job| job.status != "running")
    }
}

fn answer(cloud: &mut Cloud, heard: &Heard) -> Response {
    let (steps, body) = (heard.steps(), &heard.body);
    let id = steps.get(1).map_or(500 + cloud.actions.len() as u64, |id| id.parse().unwrap());
    let answer = match (heard.method.as_str(), &steps[..]) {
        ("GET", ["actions", _]) => json!({ "action": cloud.poll(id as usize) }),
        ("POST", ["volumes"]) => {
            let volume =
                json!({ "id": id, "name": body["name"], "size": body["size"], "status": "creating" });
            cloud.volumes.insert(id, volume.clone());
            let action = cloud.begin(id, json!({ "status": "formatting", "size": body["size"] }));
            let next = cloud.begin(id, json!({ "status": "available" }));
            json!({ "volume": volume, "action": action, "next_actions": [next] })
        }
        ("POST", ["volume_orders"]) => json!({ "action": cloud.begin(id, body.clone()) }),
        _ if !cloud.volumes.contains_key(&id) => return refuse(404, "not_found"),
        ("GET", _) => json!({ "volume": cloud.volumes[&id] }),
        ("DELETE", _) => json!({ "action": cloud.begin(id, Value::Null) }),
        _ if !cloud.is_idle() => return refuse(423, "locked"),
        ("PUT", _) => {
            merge(cloud.volumes.get_mut(&id).unwrap(), body);
            json!({ "volume": cloud.volumes[&id] })
        }
        _ => json!({ "action": cloud.begin(id, body.clone()) }),
    };
    reply(200, answer)
}

fn cloud(create: &str) -> (StandIn<Cloud>, Authored, Project) {
    let server = StandIn::start(Cloud::default(), answer);
    let jobs = "jobs:
  read: get_action
  until: { status: success }
  fail: { status: error }
  message: error.message
  creates: made.id";
    let volume = format!(
        "envelope: volume
operations: {{ create: {create}, read: get_volume, update: [replace_volume, resize_volume], delete: delete_volume }}"
    );
    let authored = acme(include_str!("cloud.yaml"), jobs, &[("resources/volume", &volume)]);
    let project = authored.project(&server.url).build();
    (server, authored, project)
}

fn volume(name: &str, size: u64) -> String {
    format!("resource \"acme_volume\" \"a\" {{\n name = \"{name}\"\n size = {size}\n}}\n")
}

#[test]
fn every_write_waits_for_its_actions_and_a_volume_resizes_in_place() {
    let (server, _authored, project) = cloud("create_volume");
    project.config(volume("data", 10)).apply();
    assert_eq!(project.state().resource(VOLUME)["status"], "available");

    server.heard();
    project.config(volume("data", 20)).plan().assert_action(VOLUME, Action::Update).apply();
    assert_eq!(server.writes(), ["POST /volumes/500/actions/resize"]);
    project.config(volume("logs", 30)).apply();
    assert_eq!(server.writes(), ["PUT /volumes/500", "POST /volumes/500/actions/resize"]);
    assert_eq!(
        server.state().volumes[&500],
        json!({ "id": 500, "name": "logs", "size": 30, "status": "available" })
    );

    project.config(volume("huge", LARGEST + 1)).try_apply().error("no disk is that large");
    let state = project.state();
    assert_eq!(
        (&state.resource(VOLUME)["name"], &state.resource(VOLUME)["size"]),
        (&json!("huge"), &json!(30))
    );

    project.destroy();
    assert!(server.state().volumes.is_empty());
}

#[test]
fn a_create_whose_action_fails_leaves_the_object_in_state() {
    let (_server, _authored, project) = cloud("create_volume");
    project.config(volume("huge", LARGEST + 1)).try_apply().error("no disk is that large");
    assert!(project.state().is_tainted(VOLUME));
    assert_eq!(project.state().resource(VOLUME)["id"], 500);
}

#[cfg(unix)]
fn interrupt_apply(server: &StandIn<Cloud>, project: &Project) {
    server.state().is_stalled = true;
    let mut apply = project.spawn(&["apply", "-json", "-auto-approve"]);
    apply.wait_until(|| server.state().actions.iter().any(|job| job.status == "running" && job.polls > 0));
    apply.interrupt();
    apply.finish();
    server.state().is_stalled = false;
}

#[cfg(unix)]
#[test]
fn the_run_after_ctrl_c_waits_for_the_same_job() {
    // An order tells the volume's id only when it ends.
    for create in ["create_volume", "order_volume"] {
        let (server, _authored, project) = cloud(create);
        interrupt_apply(&server, project.config(volume("data", 10)));
        project.apply();
        assert!(server.state().is_idle());
        assert_eq!(project.state().resource(VOLUME)["id"], 500);

        interrupt_apply(&server, project.config(volume("data", 20)));
        project.plan().assert_empty();
        assert_eq!(server.writes().len(), 2, "one create and one resize");
    }
}

#[cfg(unix)]
#[test]
fn a_create_that_fails_after_ctrl_c_is_replaced() {
    let (server, _authored, project) = cloud("create_volume");
    interrupt_apply(&server, project.config(volume("huge", LARGEST + 1)));
    project.plan().assert_action(VOLUME, Action::Replace);
}
