//! What probes work with: the account, and the few objects that they share.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use reqwest::Method;
use serde_json::{Value, json};
use tfsmith_acceptance::Interrupt;

use crate::api::{Answer, Api, text};
use crate::hardware::{Hardware, WORKERS};

/// Small, public, and runs until it is stopped.
pub const IMAGE: &str = "nginx:1.27-alpine";

/// An object that the run made.
#[derive(Clone)]
pub struct Made {
    pub path: String,
    pub id: String,
    /// When its create was sent.
    pub since: Instant,
}

/// A create is never sent twice, since one that failed may still have made something that is billed.
type Shared<T> = OnceCell<Result<T, String>>;

pub struct Lab<'a> {
    api: &'a Api,
    /// A key with the scope `templates:write` alone.
    pub write_only: Option<&'a Api>,
    pub hardware: &'a Hardware,
    prefix: &'a str,
    interrupt: &'a Interrupt,
    patience: Duration,
    named: Cell<u32>,
    /// The status and the text of each refusal.
    pub refusals: RefCell<BTreeSet<(u16, String)>>,
    pod: Shared<Made>,
    endpoint: Shared<Made>,
    working_endpoint: Shared<Made>,
    volumes: Shared<[Made; 2]>,
}

impl<'a> Lab<'a> {
    pub fn new(
        api: &'a Api,
        write_only: Option<&'a Api>,
        hardware: &'a Hardware,
        prefix: &'a str,
        interrupt: &'a Interrupt,
        patience: Duration,
    ) -> Self {
        let (named, refusals, pod, endpoint, working_endpoint, volumes) = Default::default();
        Self {
            api,
            write_only,
            hardware,
            prefix,
            interrupt,
            patience,
            named,
            refusals,
            pod,
            endpoint,
            working_endpoint,
            volumes,
        }
    }

    pub fn call(&self, method: Method, path: &str, body: Value) -> Result<Answer> {
        ensure!(!self.interrupt.is_requested(), "the run was cut short");
        let answer = self.api.call(method, path, &body)?;
        if !answer.is_success() {
            self.refusals.borrow_mut().insert((answer.status, answer.detail().to_owned()));
        }
        Ok(answer)
    }

    /// A call that has to succeed.
    pub fn send(&self, method: Method, path: &str, body: Value) -> Result<Value> {
        let request = format!("{method} {path}");
        self.call(method, path, body)?.success().context(request)
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.send(Method::GET, path, Value::Null)
    }

    pub fn patch(&self, object: &Made, body: Value) -> Result<Value> {
        self.send(Method::PATCH, &object.path, body)
    }

    /// A new name that the sweep will find.
    pub fn name(&self) -> String {
        self.named.update(|count| count + 1);
        format!("{}-probe-{}", self.prefix, self.named.get())
    }

    /// Creates an object, and returns it as a read shows it.
    pub fn create(&self, collection: &str, body: Value) -> Result<(Made, Value)> {
        let since = Instant::now();
        let id = text(&self.send(Method::POST, collection, body)?["id"]).to_owned();
        ensure!(!id.is_empty(), "POST {collection} gave no id");
        let made = Made { path: format!("{collection}/{id}"), id, since };
        let read = self.wait_for(|| Ok(self.get(&made.path).ok()))?;
        Ok((made, read.with_context(|| format!("what POST {collection} made can't be read"))?))
    }

    /// Asks until `look` finds something. `None` if patience runs out.
    pub fn wait_for<T>(&self, mut look: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
        let (start, mut pause) = (Instant::now(), Duration::from_millis(50));
        loop {
            let is_last = start.elapsed() > self.patience;
            let found = look()?;
            if found.is_some() || is_last {
                return Ok(found);
            }
            ensure!(!self.interrupt.is_requested(), "the run was cut short");
            thread::sleep(pause);
            pause = (pause * 3 / 2).min(Duration::from_secs(3));
        }
    }

    /// Reads an object until `is_ready` holds for it.
    pub fn read_until(&self, object: &Made, is_ready: impl Fn(&Value) -> bool) -> Result<Option<Value>> {
        self.wait_for(|| Ok(Some(self.get(&object.path)?).filter(&is_ready)))
    }

    /// A GPU Pod, with a global volume that was given no path.
    pub fn pod(&self) -> Result<Made> {
        shared(&self.pod, || {
            let Hardware { gpu, gpu_data_center, .. } = self.hardware;
            let (volume, _) = self.create("/v2/global-volumes", json!({ "name": self.name() }))?;
            let request = json!({
                "name": self.name(), "image": IMAGE, "disk": 5, "ports": ["80/http"], "cloud": "SECURE",
                "gpu": { "id": gpu.id, "count": 1 }, "dataCenterIds": [gpu_data_center],
                "mounts": { "global": [{ "volumeId": volume.id }] },
            });
            let (pod, read) = self.create("/v2/pods", request)?;
            if read["cost"].as_f64().is_some_and(|cost| cost > gpu.per_hour + 0.01) {
                self.send(Method::DELETE, &pod.path, Value::Null)?;
                bail!(
                    "the Pod cost ${} an hour, more than the catalog said, so it was deleted",
                    read["cost"]
                );
            }
            Ok(pod)
        })
    }

    /// The request for an endpoint that can have no workers, and so costs nothing, with `more` fields.
    pub fn endpoint_request(&self, more: Value) -> Value {
        let mut request = json!({
            "name": self.name(), "image": IMAGE, "type": "QUEUE", "gpu": { "pools": [self.hardware.pool.id] },
            "scaling": { "type": "QUEUE_DELAY", "queueDelay": 4 }, "workers": { "min": 0, "max": 0 },
        });
        for (field, value) in more.as_object().into_iter().flatten() {
            request[field] = value.clone();
        }
        request
    }

    /// An endpoint with no workers and no `disk`, each of whose lists was sent in descending order.
    pub fn endpoint(&self) -> Result<Made> {
        shared(&self.endpoint, || {
            let Hardware { pool, other_pool, data_centers, .. } = self.hardware;
            let volumes = self.volumes()?.map(|volume| volume.id);
            let mounts: Vec<_> = descending(volumes).iter().map(|id| json!({ "volumeId": id })).collect();
            let request = self.endpoint_request(json!({
                "gpu": { "pools": descending([&pool.id, other_pool]), "allowedCudaVersions": ["12.8", "12.4"] },
                "dataCenterIds": descending(data_centers.each_ref()),
                "ports": ["9000/http", "8000/http"],
                "mounts": { "network": mounts },
            }));
            Ok(self.create("/v2/serverless", request)?.0)
        })
    }

    /// The only endpoint that has workers.
    pub fn working_endpoint(&self) -> Result<Made> {
        let request =
            || self.endpoint_request(json!({ "disk": 5, "workers": { "min": WORKERS, "max": WORKERS } }));
        shared(&self.working_endpoint, || Ok(self.create("/v2/serverless", request())?.0))
    }

    /// One in each of two data centers.
    pub fn volumes(&self) -> Result<[Made; 2]> {
        shared(&self.volumes, || {
            let [first, second] = self.hardware.data_centers.each_ref().map(|center| {
                self.create(
                    "/v2/network-volumes",
                    json!({ "name": self.name(), "size": 10, "dataCenter": center }),
                )
            });
            Ok([first?.0, second?.0])
        })
    }
}

fn shared<T: Clone>(cell: &Shared<T>, make: impl FnOnce() -> Result<T>) -> Result<T> {
    cell.get_or_init(|| make().map_err(|error| format!("{error:#}"))).clone().map_err(|error| anyhow!(error))
}

fn descending<T: Ord>(mut pair: [T; 2]) -> [T; 2] {
    pair.sort_by(|one, other| other.cmp(one));
    pair
}
