//! The URLs that Runpod documents and its API doesn't report.

use generated::resources::{runpod_pod, runpod_serverless_endpoint};
use tfsmith_runtime::async_trait;
use tfsmith_runtime::engine::{Behaviour, Plan, Reading, Verb};
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::Session;

pub const PROXY_SETTING: &str = "pod_proxy_url";
const RUNPOD_PROXY: &str = "https://{id}-{port}.proxy.runpod.net";

/// An attribute that follows from the object's id and from one argument.
pub struct Urls {
    resource: &'static Resource,
    attribute: &'static str,
    argument: &'static str,
    derive: fn(&Session, id: &str, argument: &Value) -> Value,
}

pub static OF_PODS: Urls = Urls {
    resource: &runpod_pod::DECLARATION,
    attribute: "proxy_urls",
    argument: "ports",
    derive: proxy_urls,
};

pub static OF_ENDPOINTS: Urls = Urls {
    resource: &runpod_serverless_endpoint::DECLARATION,
    attribute: "openai_base_url",
    argument: "endpoint_type",
    derive: openai_base_url,
};

impl Urls {
    fn value(&self, session: &Session, state: &Value) -> Value {
        match (state["id"].as_str(), &state[self.argument]) {
            (Some(id), argument) if argument.is_known() => (self.derive)(session, id, argument),
            _ => Value::Unknown,
        }
    }
}

#[async_trait]
impl Behaviour for Urls {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == self.resource.schema.name
    }

    fn observe(&self, reading: &mut Reading) {
        match self.value(reading.session, &reading.state) {
            Value::Unknown => {}
            value => reading.state.set(self.attribute, value),
        }
    }

    async fn amend_plan(&self, plan: &mut Plan) {
        let is_changed =
            plan.verb == Verb::Update && plan.intent.state[self.argument] != plan.prior[self.argument];
        if plan.verb == Verb::Create || is_changed {
            let value = self.value(plan.session, &plan.intent.state);
            plan.intent.state.set(self.attribute, value);
        }
    }
}

pub fn proxy_url(session: &Session, id: &str, port: &str) -> String {
    let template = session.settings[PROXY_SETTING].as_str().unwrap_or(RUNPOD_PROXY);
    template.trim_end_matches('/').replace("{id}", id).replace("{port}", port)
}

fn proxy_urls(session: &Session, id: &str, ports: &Value) -> Value {
    if session.settings[PROXY_SETTING].is_unknown() {
        return Value::Unknown;
    }
    let http_ports = ports.items().iter().filter_map(|port| port.as_str()?.strip_suffix("/http"));
    http_ports.map(|port| (port, proxy_url(session, id, port).into())).collect()
}

/// Behind a load balancer, the paths are the worker's own.
fn openai_base_url(_: &Session, id: &str, endpoint_type: &Value) -> Value {
    match endpoint_type.as_str() {
        Some("LOAD_BALANCER") => Value::Null,
        _ => format!("https://api.runpod.ai/v2/{id}/openai/v1").into(),
    }
}
