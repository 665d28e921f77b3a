//! An update of an endpoint ends when its workers have moved to the new release, and fails if they can't run it.

use generated::operations::LIST_ENDPOINT_WORKERS;
use generated::resources::runpod_serverless_endpoint;
use tfsmith_runtime::async_trait;
use tfsmith_runtime::engine::{Apply, Behaviour, Verb, Verdict, Watch};
use tfsmith_runtime::http::{Patience, Request};
use tfsmith_runtime::model::{Resource, Value};

pub struct Rollouts;

impl Behaviour for Rollouts {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_serverless_endpoint::DECLARATION.schema.name
    }

    /// The version moves with each release, and not with scaling. The API may leave it out.
    fn watch(&self, apply: &Apply, answer: &Value) -> Option<Box<dyn Watch>> {
        let version = answer["version"].as_i64();
        let may_have_released = version.is_none() || version != apply.prior["version"].as_i64();
        (apply.verb == Verb::Update && may_have_released).then(|| Box::new(Rollout { version }) as _)
    }
}

struct Rollout {
    version: Option<i64>,
}

#[async_trait]
impl Watch for Rollout {
    async fn judge(&mut self, apply: &mut Apply, endpoint: &Value, verdict: &mut Verdict) {
        if endpoint["version"].as_i64().zip(self.version).is_some_and(|(shown, new)| shown < new) {
            *verdict = Verdict::Pending("The API still shows the previous release.".to_owned());
            return;
        }
        let mut request = Request::new(&LIST_ENDPOINT_WORKERS).with(Patience::Brief);
        request.parts.put("/path/id", apply.state["id"].clone());
        *verdict = match apply.session.send(&request).await {
            Ok(answer) => self.verdict(answer["workers"].items()),
            Err(error) => Verdict::Pending(error.to_string()),
        };
    }

    async fn explain(&self, _: &Apply) -> Vec<String> {
        let advice = "The endpoint has the new settings, and state holds them. The `runpod_endpoint_worker_logs` data \
                      source has each worker's log. To go back, restore the previous settings and apply.";
        vec![advice.to_owned()]
    }
}

impl Rollout {
    fn verdict(&self, workers: &[Value]) -> Verdict {
        let is_new = |worker: &&Value| match worker["version"].as_i64().zip(self.version) {
            Some((version, new)) => version >= new,
            None => worker["isStale"] != true.into(),
        };
        // A throttled worker has no GPU, so it neither serves the old release nor can try the new one.
        let active = workers.iter().filter(|worker| worker["status"] != "THROTTLED".into());
        let (new, old): (Vec<_>, Vec<_>) = active.partition(is_new);
        let with_status =
            |status: &str| new.iter().filter(|worker| worker["status"] == status.into()).collect::<Vec<_>>();
        let (unhealthy, starting) = (with_status("UNHEALTHY"), with_status("INITIALIZING").len());
        let healthy = new.len() - unhealthy.len() - starting;

        // One bad host among good ones is no fault of the release.
        if healthy == 0 && unhealthy.len() > starting {
            let ids: Vec<_> = unhealthy.iter().map(|worker| worker["id"].text()).collect();
            Verdict::Failed(format!(
                "The new release's workers are unhealthy: {}. The usual causes are an image that can't be pulled and \
                 a handler that exits.",
                ids.join(", ")
            ))
        } else if old.is_empty() && starting == 0 {
            Verdict::Ready
        } else {
            Verdict::Pending(format!(
                "{healthy} of {} workers are ready on the new release.",
                old.len() + new.len()
            ))
        }
    }
}
