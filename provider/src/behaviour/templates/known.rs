//! What this run knows of each template: what it has, and what the plan will change in it.

use std::collections::{HashMap, HashSet};

use generated::operations::GET_TEMPLATE;
use generated::resources::runpod_template;
use parking_lot::Mutex;
use tfsmith_runtime::behaviour::{merged_map, write_only};
use tfsmith_runtime::engine::{Apply, Behaviour, Plan, Reading};
use tfsmith_runtime::http::Request;
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::{Session, Store};
use tfsmith_runtime::{ApiError, Diagnostic, Result, async_trait};
use tokio::sync::OnceCell;

pub const TEMPLATE_ID: &str = "template_id";
pub const ENV: &str = "env";
/// What a template gives besides `env`. Each is an attribute, and a field of the same name in the API.
pub const SETTINGS: [&str; 5] = ["args", "disk", "image", "ports", "registry"];

/// Terraform visits a template before anything that refers to it, so one in the configuration needs no request.
const SEEN: Store<Mutex<Seen>> = Store::named("templates of this configuration");
/// For each id of a template that is managed elsewhere.
const FETCHED: Store<OnceCell<Result<Value, ApiError>>> = Store::named("other templates");

#[derive(Default)]
struct Seen {
    objects: HashMap<String, Value>,
    planned_changes: HashMap<String, Value>,
    /// Those that would pass on write-only entries as plain ones.
    unmarked: HashSet<String>,
}

/// The API's template, or null if there is none.
pub async fn current(session: &Session, id: &str) -> Result<Value, ApiError> {
    if let Some(object) = SEEN.get(session).lock().objects.get(id) {
        return Ok(object.clone());
    }
    let fetch = || async {
        let mut request = Request::new(&GET_TEMPLATE);
        request.parts.put("/path/id", id.into());
        session
            .send(&request)
            .await
            .or_else(|error| if error.is_not_found() { Ok(Value::Null) } else { Err(error) })
    };
    FETCHED.get_for(session, id).get_or_init(fetch).await.clone()
}

/// The template as the plan leaves it. An `env` that changes is unknown, since it may have write-only entries.
pub async fn as_planned(session: &Session, id: &str) -> Result<Value, ApiError> {
    let mut template = current(session, id).await?;
    if let Some(changes) = SEEN.get(session).lock().planned_changes.get(id) {
        template.entries_mut().extend(changes.entries().clone());
    }
    Ok(template)
}

/// A refusal to copy a template whose write-only entries lack their marks.
pub fn would_leak(plan: &Plan, id: &str) -> Option<Diagnostic> {
    let seen = SEEN.get(plan.session);
    let seen = seen.lock();
    let gets_marks = seen.planned_changes.get(id).is_some_and(|changes| !changes[ENV].is_null());
    let detail = "The template doesn't say which keys of its environment are write-only, so a copy would store \
                  them. Raise its `env_wo_version`, which sends them again with their marks.";
    (seen.unmarked.contains(id) && !gets_marks)
        .then(|| Diagnostic::error("Write-only values would reach state", detail).on(TEMPLATE_ID))
}

pub struct Templates;

#[async_trait]
impl Behaviour for Templates {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_template::DECLARATION.schema.name
    }

    fn observe(&self, reading: &mut Reading) {
        let id = reading.state["id"].text().into_owned();
        let seen = SEEN.get(reading.session);
        let mut seen = seen.lock();
        let mut maps = merged_map::maps(reading.resource);
        if maps.any(|map| write_only::has_unmarked_keys(reading.private, map, &reading.object)) {
            seen.unmarked.insert(id.clone());
        }
        seen.objects.insert(id, reading.object.clone());
    }

    async fn amend_plan(&self, plan: &mut Plan) {
        if plan.is_in_place() && !plan.intent.changes.is_empty() {
            let changed = SETTINGS.into_iter().filter(|name| plan.intent.state[name] != plan.prior[name]);
            let mut changes: Value = changed.map(|name| (name, plan.intent.state[name].clone())).collect();
            if plan.intent.sends(ENV) {
                changes.set(ENV, Value::Unknown);
            }
            SEEN.get(plan.session)
                .lock()
                .planned_changes
                .insert(plan.prior["id"].text().into_owned(), changes);
        }
    }

    /// Terraform plans a template again just before it applies it, and then plans those that refer to it.
    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        SEEN.get(&apply.session).lock().planned_changes.remove(&*apply.prior["id"].text());
        Ok(())
    }
}
