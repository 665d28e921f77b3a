//! The wait for a Pod's new run, and what state keeps of a run between reads.

use generated::resources::runpod_pod;
use tfsmith_runtime::behaviour::run_state;
use tfsmith_runtime::engine::{Apply, Behaviour, Occasion, Reading, Slot, Verb, Verdict, Watch};
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::{Result, async_trait};

use tfsmith_runtime::session::{LiveAttributes, Session};

use super::boot::{self, Mapping};
use super::old_run::OldRun;

/// Whether the Pod is stopped because a boot failed, and not because someone stopped it.
const FAILED_BOOT: Slot<bool> = Slot::named("failed_boot");

pub struct PodRuns;

#[async_trait]
impl Behaviour for PodRuns {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_pod::DECLARATION.schema.name
    }

    /// A list has no `runtime`. Within one run only a public address can come late or change, and only a TCP port has one.
    fn trusts_list(&self, session: &Session, prior: &Value, listed: Option<&Value>) -> bool {
        let is_running = |pod: &Value| pod["status"].as_str() == Some("RUNNING");
        let has_public_port = |pod: &Value| {
            pod["ports"].items().iter().any(|port| !port.text().to_lowercase().ends_with("/http"))
        };
        let is_stored_run =
            |pod: &Value| pod["startedAt"] == prior["started_at"] && !prior["runtime"].is_null();
        let needs_read = match listed {
            None => is_running(prior) && has_public_port(prior),
            Some(pod) => is_running(pod) && (has_public_port(pod) || !is_stored_run(pod)),
        };
        session.live_attributes() == LiveAttributes::WhenChanged && !needs_read
    }

    fn observe(&self, reading: &mut Reading) {
        if boot::is_up(&reading.object) {
            reading.private.set(&FAILED_BOOT, false);
        }
        if boot::is_stopped(&reading.object) && !reading.state["ssh"].is_null() {
            // It lingers after a stop, and leads nowhere.
            reading.state.put("/ssh/direct", Value::Null);
        }
        // Runpod looks `runtime` up live, and gives null whenever that fails.
        let is_same_run = reading.object["status"].as_str() == Some("RUNNING")
            && reading.state["started_at"] == reading.prior["started_at"];
        let is_refresh = reading.occasion == Occasion::Refresh
            && reading.session.live_attributes() != LiveAttributes::Never;
        if is_refresh
            && is_same_run
            && reading.object["runtime"].is_null()
            && !reading.prior["runtime"].is_null()
        {
            reading.keep_prior("runtime");
            reading.keep_prior("ssh");
        }
    }

    /// The change that mends a failed boot is shown as a restart, and Runpod would leave the Pod stopped.
    async fn follow_up(&self, apply: &mut Apply, pod: &mut Value) -> Result<()> {
        if is_mended(apply) {
            run_state::bring_to(apply, &"RUNNING".into(), pod).await?;
        }
        Ok(())
    }

    fn watch(&self, apply: &Apply, answer: &Value) -> Option<Box<dyn Watch>> {
        let wanted = apply.planned["desired_state"].as_str();
        let is_started = wanted == Some("RUNNING") && apply.changes("desired_state");
        // Changing a stopped Pod leaves it stopped.
        let is_restarted = apply.disrupted_at.is_some() && (!boot::is_stopped(answer) || is_mended(apply));
        let boots = wanted != Some("EXITED") && (apply.verb == Verb::Create || is_started || is_restarted);
        boots.then(|| NewRun::watch(apply, answer))
    }
}

fn is_mended(apply: &Apply) -> bool {
    apply.is_disrupted && apply.planned["desired_state"].is_null() && apply.private.get(&FAILED_BOOT)
}

pub struct NewRun {
    old: OldRun,
    mapping: Mapping,
    latest: Value,
}

impl NewRun {
    pub fn watch(apply: &Apply, answer: &Value) -> Box<dyn Watch> {
        let old = OldRun::new(answer, &apply.prior["runtime"]);
        Box::new(Self { old, mapping: Mapping::default(), latest: answer.clone() })
    }
}

#[async_trait]
impl Watch for NewRun {
    async fn judge(&mut self, apply: &mut Apply, pod: &Value, verdict: &mut Verdict) {
        self.latest = pod.clone();
        if apply.disrupted_at.is_some_and(|call| self.old.is_shown_by(pod, call.elapsed())) {
            *verdict = Verdict::Pending("Runpod still shows the Pod's previous run.".to_owned());
        } else if !boot::is_up(pod) {
            *verdict = boot::verdict("The Pod", pod);
            if matches!(verdict, Verdict::Failed(_)) {
                apply.private.set(&FAILED_BOOT, true);
            }
        } else if *verdict == Verdict::Ready && lacks_ports(pod) {
            *verdict = self.mapping.verdict(apply, &pod["id"]);
        }
    }

    async fn explain(&self, apply: &Apply) -> Vec<String> {
        let causes = boot::is_stopped(&self.latest).then(|| boot::USUAL_CAUSES.to_owned());
        [boot::last_lines(apply, &self.latest).await].into_iter().chain(causes).collect()
    }
}

fn lacks_ports(pod: &Value) -> bool {
    let has_none_mapped = !pod["ports"].is_empty() && pod["runtime"]["ports"].is_empty();
    has_none_mapped || boot::wants_ssh(pod) && pod["ssh"]["direct"].is_null()
}
