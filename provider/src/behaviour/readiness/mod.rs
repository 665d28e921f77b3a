//! `ready_port` and `ready_path`: once a Pod's container is up, waits until the program in it answers.

mod probe;

use std::net::{IpAddr, SocketAddr};

use generated::resources::runpod_pod;
use reqwest::Url;
use tfsmith_runtime::engine::{Apply, Behaviour, Verb, Verdict, Watch};
use tfsmith_runtime::model::setting::BASE_URL;
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::Session;
use tfsmith_runtime::{Diagnostic, async_trait};

use super::urls;
use probe::Probe;

const PORT: &str = "ready_port";
const PATH: &str = "ready_path";

pub struct Readiness;

impl Behaviour for Readiness {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_pod::DECLARATION.schema.name
    }

    /// Unset, `ports` may come from a template, and only the wait can tell.
    fn validate(&self, _: &'static Resource, config: &Value) -> Vec<Diagnostic> {
        let (port, ports) = (&config[PORT], &config["ports"]);
        let can_tell = port.as_str().is_some() && ports.is_known() && !ports.is_null();
        let is_missing = can_tell && !ports.items().contains(port);
        Vec::from_iter(is_missing.then(|| Diagnostic::error("Invalid port", not_exposed(port)).on(PORT)))
    }

    fn watch(&self, apply: &Apply, _: &Value) -> Option<Box<dyn Watch>> {
        let boots = apply.verb == Verb::Create || apply.disrupted_at.is_some();
        let is_wanted = !apply.planned[PORT].is_null() && apply.planned["desired_state"] != "EXITED".into();
        (boots && is_wanted).then(|| Box::new(UntilItAnswers) as _)
    }
}

struct UntilItAnswers;

#[async_trait]
impl Watch for UntilItAnswers {
    async fn judge(&mut self, apply: &mut Apply, pod: &Value, verdict: &mut Verdict) {
        // Changing a stopped Pod leaves it stopped.
        if *verdict != Verdict::Ready || pod["status"] != "RUNNING".into() {
            return;
        }
        let port = &apply.planned[PORT];
        *verdict = if !pod["ports"].items().contains(port) {
            Verdict::Failed(not_exposed(port))
        } else if let Some(probe) = probe(apply, pod) {
            let pending = |why| Verdict::Pending(format!("The container is up, but {probe} {why}."));
            probe.send().await.map_or_else(pending, |()| Verdict::Ready)
        } else {
            Verdict::Pending(format!("The container is up, but port {port} has no public address."))
        };
    }
}

fn not_exposed(port: &Value) -> String {
    format!("`{PORT}` is {port}, which the Pod does not expose. Add it to `ports`.")
}

/// `None` while a TCP port is not mapped.
fn probe(apply: &Apply, pod: &Value) -> Option<Probe> {
    let (port, protocol) = apply.planned[PORT].as_str()?.split_once('/')?;
    let path = apply.planned[PATH].as_str();
    if protocol == "http" {
        return Some(Probe::Get(proxy(&apply.session, &pod["id"].text(), port) + path.unwrap_or("/")));
    }
    let is_it = |mapping: &&Value| mapping["private"].text() == port && mapping["type"] == "tcp".into();
    let mapping = pod["runtime"]["ports"].items().iter().find(is_it)?;
    let address =
        SocketAddr::new(mapping["ip"].as_str()?.parse().ok()?, mapping["public"].text().parse().ok()?);
    Some(path.map_or(Probe::Connect(address), |path| Probe::Get(format!("http://{address}{path}"))))
}

/// An API on this machine is a stand-in, whose Pods Runpod's proxy knows nothing of. It serves its own.
fn proxy(session: &Session, id: &str, port: &str) -> String {
    let base_url = session.settings[BASE_URL].text();
    if session.settings[urls::PROXY_SETTING].is_null() && is_loopback(&base_url) {
        format!("{}/proxy/{id}/{port}", base_url.trim_end_matches('/'))
    } else {
        urls::proxy_url(session, id, port)
    }
}

fn is_loopback(url: &str) -> bool {
    let Ok(url) = Url::parse(url) else { return false };
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
}
