//! Tells what a Pod or an endpoint has because of its template, or of Runpod, from what somebody configured.

use generated::resources::{runpod_pod, runpod_serverless_endpoint};
use tfsmith_runtime::behaviour::{inherited, write_only};
use tfsmith_runtime::engine::{Behaviour, Likeness, Occasion, Plan, Reading};
use tfsmith_runtime::mapping::equivalence::equivalent;
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::Session;
use tfsmith_runtime::{Diagnostic, async_trait};

use super::known::{self, ENV, SETTINGS, TEMPLATE_ID};

/// What `start_ssh` and `start_jupyter` add to `env`.
const PLATFORM_KEYS: [&str; 2] = ["JUPYTER_PASSWORD", "PUBLIC_KEY"];

pub struct Copies;

/// The template that these attributes name. Null if there is none, and unknown if it can't be read.
async fn template_of(session: &Session, attributes: &Value) -> Value {
    match attributes[TEMPLATE_ID].as_str() {
        Some(id) => known::current(session, id).await.unwrap_or(Value::Unknown),
        None => Value::Null,
    }
}

fn is_copied(resource: &Resource, name: &str, template: &Value, value: &Value) -> bool {
    resource.schema.attribute(name).is_some_and(|attribute| equivalent(attribute, &template[name], value))
}

fn is_given_entry(template: &Value, key: &str, value: &Value) -> bool {
    PLATFORM_KEYS.contains(&key) || write_only::is_mark(key) || template[ENV][key] == *value
}

#[async_trait]
impl Behaviour for Copies {
    fn applies_to(&self, resource: &Resource) -> bool {
        [&runpod_pod::DECLARATION, &runpod_serverless_endpoint::DECLARATION]
            .iter()
            .any(|it| it.schema.name == resource.schema.name)
    }

    async fn supplement(&self, reading: &mut Reading) {
        if reading.occasion != Occasion::Refresh || !inherited::is_open(reading.private) {
            return;
        }
        let template = template_of(reading.session, reading.prior).await;
        let is_explained = |name: &&str| {
            template.is_unknown() || is_copied(reading.resource, name, &template, &reading.object[name])
        };
        let mut explained: Vec<_> = SETTINGS.into_iter().filter(is_explained).collect();
        if reading.object[ENV].entries().iter().all(|(key, value)| is_given_entry(&template, key, value)) {
            explained.push(ENV);
        }
        explained.into_iter().for_each(|name| inherited::explain(reading.private, name));
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let is_new = plan.config[TEMPLATE_ID] != plan.prior[TEMPLATE_ID];
        let copied = plan.config[TEMPLATE_ID].as_str().filter(|_| is_new && plan.config[ENV].is_null());
        Vec::from_iter(copied.and_then(|id| known::would_leak(plan, id)))
    }

    async fn tell_apart(&self, likeness: &mut Likeness) {
        let Likeness { session, resource, wanted, found, ref mut differences } = *likeness;
        let template = template_of(session, wanted).await;
        for name in SETTINGS.into_iter().filter(|name| wanted[name].is_unknown() && !template.is_null()) {
            differences.remove(name);
            if !is_copied(resource, name, &template, &found[name]) {
                differences.insert(name);
            }
        }
        let is_expected = |(key, value): (&String, &Value)| {
            wanted[ENV][key.as_str()] == *value || is_given_entry(&template, key, value)
        };
        let has_copied_keys = template[ENV].entries().keys().all(|key| !found[ENV][key.as_str()].is_null());
        if !has_copied_keys || !found[ENV].entries().iter().all(is_expected) {
            differences.insert(ENV);
        }
    }
}
