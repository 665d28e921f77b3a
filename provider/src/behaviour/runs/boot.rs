//! How far one Pod's boot has come, in the user's words.

use std::time::Duration;

use generated::operations::{GET_POD, GET_POD_LOGS};
use tfsmith_runtime::engine::{Apply, Verdict};
use tfsmith_runtime::http::events::Bounds;
use tfsmith_runtime::http::{Patience, Request, redact};
use tfsmith_runtime::model::{Operation, Value, setting};
use tfsmith_runtime::{ApiError, Diagnostic};
use tokio::time::Instant;

/// Some hosts have no public address, so a port that hasn't come after this long is taken never to come.
const LONGEST_MAPPING: Duration = Duration::from_secs(60);
const LOG_LINES: usize = 15;
const LOG_LINE_LENGTH: usize = 300;

pub const USUAL_CAUSES: &str = "Runpod keeps no reason. The usual ones are an image that doesn't exist, a private \
    image whose `registry` credential is missing or wrong, an image that needs a newer CUDA version than the host \
    has, and a command that exits at once.";

pub fn is_stopped(pod: &Value) -> bool {
    matches!(pod["status"].as_str(), Some("EXITED" | "ERROR"))
}

pub fn is_up(pod: &Value) -> bool {
    pod["status"].as_str() == Some("RUNNING") && !pod["runtime"].is_null()
}

pub fn wants_ssh(pod: &Value) -> bool {
    pod["ports"].items().contains(&"22/tcp".into())
}

/// The verdict on a read that is known to be of the awaited run. `subject` starts a sentence.
pub fn verdict(subject: &str, pod: &Value) -> Verdict {
    let status = pod["status"].text();
    if is_stopped(pod) {
        Verdict::Failed(format!("{subject} stopped without having come up: its status is {status}."))
    } else if is_up(pod) {
        Verdict::Ready
    } else {
        Verdict::Pending(format!(
            "{subject} is {status}, but its container is not up yet. Pulling a large image can take many minutes."
        ))
    }
}

/// The bounded wait for ports, which are mapped some time after the container is up.
#[derive(Default)]
pub struct Mapping(Option<Instant>);

impl Mapping {
    /// For ports that are still missing. The Pod works without them, so running out of time is only a warning.
    pub fn verdict(&mut self, apply: &mut Apply, pod_id: &Value) -> Verdict {
        let waited = self.0.get_or_insert_with(Instant::now).elapsed();
        if waited < LONGEST_MAPPING && Instant::now() < apply.deadline {
            return Verdict::Pending("The container is up, and its ports are not mapped yet.".to_owned());
        }
        apply.diagnostics.push(Diagnostic::warning(
            format!("Pod {} has no direct address", pod_id.text()),
            "It is up, but Runpod has not mapped its ports, as on hosts with no public IP address. The direct SSH \
             address stays null until a refresh finds one. `ssh.proxy` of the Pod works without it.",
        ));
        Verdict::Ready
    }
}

pub fn about(operation: &'static Operation, id: &Value) -> Request {
    let mut request = Request::new(operation);
    request.parts.put("/path/id", id.clone());
    request
}

pub async fn read(apply: &Apply, pod_id: &Value) -> Result<Value, ApiError> {
    apply.session.send(&about(&GET_POD, pod_id).with(Patience::Brief)).await
}

/// A paragraph with the end of the Pod's log, without the values of its environment.
pub async fn last_lines(apply: &Apply, pod: &Value) -> String {
    let mut request = about(&GET_POD_LOGS, &pod["id"]).with(Patience::Brief);
    request.parts.put("/query/tail", (LOG_LINES as f64).into());
    for secret in
        [&pod["env"], &pod["args"], &apply.config["env_wo"], &apply.session.settings[setting::API_KEY]]
    {
        request.keep_secret(secret);
    }
    let secrets = request.secrets.clone();
    let bounds = Bounds { count: LOG_LINES, idle: Duration::from_millis(750), total: Duration::from_secs(5) };
    let events = async { apply.session.client(&GET_POD_LOGS)?.events(request, bounds).await };
    let events = match events.await {
        Ok((events, _)) if events.is_empty() => return "Its log is empty.".to_owned(),
        Ok((events, _)) => events,
        Err(error) => return format!("Its log could not be read. {error}"),
    };
    let line = |data: String| {
        let text = serde_json::from_str(&data).map_or(data, |event: Value| event["line"].text().into_owned());
        let hidden = redact(&text, secrets.iter());
        let shown: String = hidden.chars().filter(|it| !it.is_control()).take(LOG_LINE_LENGTH).collect();
        format!("\n  {shown}")
    };
    format!(
        "Its log ends with:{}",
        events.into_iter().filter_map(|event| event.data).map(line).collect::<String>()
    )
}
