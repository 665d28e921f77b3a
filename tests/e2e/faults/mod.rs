//! The provider under faults: no orphaned object, no lost state and no leaked secret.

mod answers;
mod create;
mod credentials;
mod errors;
mod gone;
#[cfg(unix)]
mod handshake;
mod pacing;
mod secrets;
#[cfg(unix)]
mod signals;
mod tainted;
mod transport;
mod update;

use std::panic::resume_unwind;
use std::thread;

use runpod_sandbox::{Fault, Kind, LoggedRequest, Rule, When};
use serde_json::{Value, json};

use crate::world::World;

const POD: &str = "runpod_pod.a";
const VOLUME: &str = "runpod_network_volume.a";
const GPU: &str = "NVIDIA GeForce RTX 4090";
/// Ends the search for a lost create, or a wait, soon. Unlike `request_timeout`, it fails no slow request.
const IMPATIENT: &str = r#"timeouts = { create = "1s" }"#;

/// A Pod named "trainer", with more arguments.
fn pod(arguments: &str) -> String {
    format!(
        "resource \"runpod_pod\" \"a\" {{\n name = \"trainer\"\n image = \"trainer:1\"\n \
         gpu_type_id = \"{GPU}\"\n {arguments}\n}}\n"
    )
}

/// The create request of a Pod that can't be told from [`pod`].
fn twin() -> Value {
    json!({"name": "trainer", "image": "trainer:1", "gpu": {"id": GPU, "count": 1}})
}

/// A network volume named "data", with more arguments.
fn volume(arguments: &str) -> String {
    format!(
        "resource \"runpod_network_volume\" \"a\" {{\n name = \"data\"\n size = 10\n \
         data_center = \"EU-RO-1\"\n {arguments}\n}}\n"
    )
}

fn status(status: u16, when: When) -> Fault {
    Fault::Status { status, when }
}

/// Runs every case at once, since each mostly waits. A failure names its case.
fn each<T: std::fmt::Debug + Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    thread::scope(|scope| {
        let start =
            |case| thread::Builder::new().name(format!("{case:?}")).spawn_scoped(scope, || test(case));
        for running in cases.into_iter().map(start).collect::<Vec<_>>() {
            running.unwrap().join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
}

/// What these tests ask of the sandbox again and again.
trait Faulty {
    fn once(&self, target: &str, fault: Fault) -> &Self;
    fn always(&self, target: &str, fault: Fault) -> &Self;
    /// The requests for an operation or a GraphQL root field.
    fn sent(&self, target: &str) -> Vec<LoggedRequest>;
    fn ids_of(&self, kind: Kind) -> Vec<String>;
    /// The account's one object of this kind is the one in state.
    fn assert_tracks(&self, address: &str, kind: Kind);
}

impl Faulty for World {
    fn once(&self, target: &str, fault: Fault) -> &Self {
        self.sandbox.inject(Rule::on(target, fault));
        self
    }

    fn always(&self, target: &str, fault: Fault) -> &Self {
        self.sandbox.inject(Rule::on(target, fault).always());
        self
    }

    fn sent(&self, target: &str) -> Vec<LoggedRequest> {
        let is_for = |it: &LoggedRequest| it.operation == target || it.fields.iter().any(|it| it == target);
        self.sandbox.requests().into_iter().filter(is_for).collect()
    }

    fn ids_of(&self, kind: Kind) -> Vec<String> {
        self.sandbox.objects(kind).iter().map(|object| object["id"].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    fn assert_tracks(&self, address: &str, kind: Kind) {
        assert_eq!(self.ids_of(kind), [self.state().id(address)], "{address}");
    }
}
