//! A stateful local stand-in for Runpod's API, as strict and as awkward as the service is documented to be.
//!
//! ```
//! use runpod_sandbox::{Fault, Kind, Options, Rule, Sandbox, When};
//! use serde_json::json;
//!
//! let sandbox = Sandbox::start(Options::default());
//! sandbox.seed(Kind::NetworkVolume, "vol1", json!({"name": "data", "size": 10, "dataCenter": "EU-RO-1"}));
//! sandbox.inject(Rule::on("createPod", Fault::Status { status: 502, when: When::After }));
//! // Point the client under test at `sandbox.url()`, then look at what it did.
//! assert_eq!(sandbox.objects(Kind::NetworkVolume).len(), 1);
//! assert!(sandbox.violations().is_empty());
//! ```

mod api;
mod contract;
mod faults;
mod graphql;
mod http;
mod json;
mod keys;
mod lag;
mod options;
mod problem;
mod quota;
mod store;
mod world;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::{io, thread};

use serde_json::Value;
use tokio::sync::oneshot;

pub use api::boot::Fate;
pub use faults::{Chaos, Fault, Rule, When};
pub use http::proxy::ProxiedRequest;
pub use keys::{ApiKey, MAIN_ACCOUNT};
pub use options::{Graphql, Options};
pub use quota::Quota;
pub use store::Kind;
pub use world::LoggedRequest;

use problem::Problem;
use world::Shared;

/// A running sandbox. It stops when dropped. Its controls act on the main account.
///
/// The controls are made for tests: one that is given an unknown id or an invalid object panics, saying why.
pub struct Sandbox {
    url: String,
    shared: Arc<Shared>,
    server: Option<(oneshot::Sender<()>, thread::JoinHandle<()>)>,
}

impl Sandbox {
    /// Starts on a free loopback port, in a thread of its own.
    pub fn start(options: Options) -> Self {
        Self::start_on(0, options).expect("a free loopback port")
    }

    /// Starts on this loopback port.
    pub fn start_on(port: u16, options: Options) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let url = format!("http://{}", listener.local_addr()?);
        let shared = Arc::new(Shared::new(options));
        let (stop, stopped) = oneshot::channel();
        let thread = http::spawn(listener, Arc::clone(&shared), stopped)?;
        Ok(Self { url, shared, server: Some((stop, thread)) })
    }

    /// The base URL, without `/v2` or a final slash.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Calls REST or `/graphql` unlogged, and exempt from faults and the quota. `Value::Null` is no body.
    pub fn call(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        self.call_as(MAIN_ACCOUNT, method, path, body)
    }

    /// Like [`Self::call`], for any account.
    pub fn call_as(&self, account: &str, method: &str, path: &str, body: Value) -> (u16, Value) {
        self.shared.world().call(account, method, path, body)
    }

    /// Declares a key of another account, or one with only some scopes. Declaring it again changes it.
    pub fn add_key(&self, key: ApiKey) {
        self.configure(|options| options.key.push(key));
    }

    /// Every object of a kind, oldest first, as a read shows it. The extra key `hidden` holds the rest.
    pub fn objects(&self, kind: Kind) -> Vec<Value> {
        self.shared.world().objects(kind)
    }

    /// One of [`Self::objects`].
    pub fn object(&self, kind: Kind, id: &str) -> Option<Value> {
        self.shared.world().object(kind, id).ok()
    }

    /// Creates an object with this id from the body of its create request, with all its delays already over.
    /// A worker or a build takes `endpointId` and any fields of its own; a machine takes any of its fields.
    #[track_caller]
    pub fn seed(&self, kind: Kind, id: &str, body: Value) -> Value {
        expect(self.shared.world().seed(kind, Some(id), &body))
    }

    /// Seeds one object for each body, and returns their new ids.
    #[track_caller]
    pub fn seed_many(&self, kind: Kind, bodies: impl IntoIterator<Item = Value>) -> Vec<String> {
        let seed =
            |body| self.shared.world().seed(kind, None, &body).map(|object| json::id(&object).to_owned());
        expect(bodies.into_iter().map(seed).collect())
    }

    /// Removes an object at once, even where the API would refuse.
    #[track_caller]
    pub fn remove(&self, kind: Kind, id: &str) {
        expect(self.shared.world().remove(kind, id));
    }

    /// Replaces the log of a Pod or a worker with `line 1` to `line {count}`, a second apart from 2026-01-01.
    #[track_caller]
    pub fn seed_logs(&self, id: &str, count: usize) {
        expect(api::logs::seed(self.shared.world().store_mut(), id, count));
    }

    /// Adds a container line to the log of a Pod or a worker. Open streams receive it.
    #[track_caller]
    pub fn append_log(&self, id: &str, line: &str) {
        expect(self.shared.append_log(id, line));
    }

    /// Changes how a Pod's current boot ends: breaks a running Pod, or frees a stuck one.
    #[track_caller]
    pub fn set_fate(&self, pod_id: &str, fate: Fate) {
        expect(api::boot::set_fate(self.shared.world().store_mut(), pod_id, fate));
    }

    /// Does to an endpoint what so many days without a request do.
    #[track_caller]
    pub fn let_idle(&self, endpoint_id: &str, days: u32) {
        expect(api::endpoints::let_idle(self.shared.world().store_mut(), endpoint_id, days));
    }

    /// Changes options. A delay that has already begun keeps its length.
    pub fn configure(&self, change: impl FnOnce(&mut Options)) {
        change(&mut self.shared.world().options);
    }

    /// Sets how many GPUs of a type exist, those in use included. `None` is unlimited.
    #[track_caller]
    pub fn set_stock(&self, gpu_type_id: &str, gpus: Option<u32>) {
        expect(self.shared.world().set_stock(gpu_type_id, gpus));
    }

    /// Adds a fault rule.
    #[track_caller]
    pub fn inject(&self, rule: Rule) {
        expect(self.shared.world().faults.add(rule));
    }

    /// Starts injecting faults at random.
    #[track_caller]
    pub fn chaos(&self, chaos: Chaos) {
        expect(self.shared.world().faults.set_chaos(chaos));
    }

    /// Drops every rule, ends random faults, and lands the writes that were still to land late.
    pub fn clear_faults(&self) {
        self.shared.world().clear_faults();
    }

    /// The requests received over HTTP, in order of arrival.
    pub fn requests(&self) -> Vec<LoggedRequest> {
        self.shared.world().requests.values().cloned().collect()
    }

    /// The requests that came to the Pods' HTTP proxy, in order of arrival.
    pub fn proxied_requests(&self) -> Vec<ProxiedRequest> {
        self.shared.world().proxied.clone()
    }

    /// Empties the request log.
    pub fn clear_requests(&self) {
        self.shared.world().requests.clear();
    }

    /// The sandbox's own answers that broke the OpenAPI document. Each was replaced by a 500.
    pub fn violations(&self) -> Vec<String> {
        self.shared.world().violations.clone()
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.server.take() {
            drop(stop);
            // A panic in that thread has already been printed.
            let _ = thread.join();
        }
    }
}

/// The `operationId` of every REST operation.
pub fn operations() -> impl Iterator<Item = &'static str> {
    contract::operations().iter().map(|operation| operation.id.as_str())
}

#[track_caller]
fn expect<T>(result: Result<T, Problem>) -> T {
    match result {
        Ok(value) => value,
        Err(problem) => panic!("the sandbox refused: {}", problem.body()),
    }
}
