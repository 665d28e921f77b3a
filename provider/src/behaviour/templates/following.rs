//! Endpoints follow their template: what changes in it is sent to each endpoint that doesn't set that itself.
//!
//! Private state has a digest of the template as the endpoint last took it. So only a change of the template is
//! deployed, and neither an old difference nor a change to the endpoint by hand is undone.

use std::collections::BTreeMap;

use generated::resources::runpod_serverless_endpoint;
use serde::{Deserialize, Serialize};
use tfsmith_runtime::behaviour::{merged_map, write_only};
use tfsmith_runtime::engine::{
    Apply, Behaviour, Comparison, Decision, Edit, Field, Names, Occasion, Plan, Private, Reading, Slot, Step,
    UpdateNews, Verb,
};
use tfsmith_runtime::mapping::equivalence::equivalent;
use tfsmith_runtime::model::{Attribute, Resource, Value};
use tfsmith_runtime::session::scope;
use tfsmith_runtime::{Diagnostic, Result, async_trait};

use super::known::{self, ENV, SETTINGS, TEMPLATE_ID};
use crate::behaviour::digest::digest;

const FOLLOW_TEMPLATE: &str = "follow_template";

const TAKEN: Slot<Option<Snapshot>> = Slot::named("template");
/// Only a plan sets it, for its apply.
const DUE: Slot<Deployment> = Slot::named("template_changes");

/// Digests, since a template may hold secrets.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Snapshot {
    id: String,
    settings: BTreeMap<String, String>,
    env: BTreeMap<String, String>,
    /// Whether an apply took it. An endpoint that is only found with a template gets one that it never took.
    is_applied: bool,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Deployment {
    values: BTreeMap<String, Value>,
    unknown: Names,
    changes_env: bool,
    /// What the endpoint will have taken.
    snapshot: Option<Snapshot>,
}

impl Snapshot {
    fn of(template: &Value, is_applied: bool) -> Option<Self> {
        let env = &template[ENV];
        // A write-only value is known by its mark, which changes with its version.
        let entry = |key: &String| {
            let mark = &env[&write_only::mark_of(key)];
            (key.clone(), digest(&[key, &if mark.is_null() { &env[key.as_str()] } else { mark }.text()]))
        };
        Some(Self {
            id: template["id"].as_str()?.to_owned(),
            settings: SETTINGS
                .map(|name| (name.to_owned(), digest(&[name, &setting(template, name).text()])))
                .into(),
            env: env.entries().keys().map(entry).collect(),
            is_applied,
        })
    }

    /// The keys that came, went or changed.
    fn changed_keys(&self, newer: &Self) -> Names {
        let keys = self.env.keys().chain(newer.env.keys());
        keys.filter(|key| self.env.get(*key) != newer.env.get(*key)).cloned().collect()
    }
}

/// A setting in the one spelling that the plan and the apply agree on, and that an update takes.
fn setting(template: &Value, name: &str) -> Value {
    match (name, &template[name]) {
        ("args", Value::Null) => "".into(),
        ("ports", ports) if ports.is_known() => {
            let mut ports = ports.items().to_vec();
            ports.sort_by_key(Value::to_string);
            Value::List(ports)
        }
        (_, value) if !value.is_known() => Value::Unknown,
        (_, value) => value.clone(),
    }
}

/// Whether the endpoint's own `env` or `env_wo` has the key, or the key that this one marks.
fn is_own(config: &Value, key: &str) -> bool {
    let mut own = config[ENV].entries().keys().chain(config["env_wo"].entries().keys());
    own.any(|own| own == key || write_only::mark_of(own) == key)
}

fn follows(attributes: &Value) -> bool {
    attributes[FOLLOW_TEMPLATE] != false.into()
}

pub struct Following;

#[async_trait]
impl Behaviour for Following {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_serverless_endpoint::DECLARATION.schema.name
    }

    /// An endpoint from before this feature, or from another provider, starts from the template as it is now.
    async fn supplement(&self, reading: &mut Reading) {
        if reading.occasion == Occasion::Refresh
            && follows(reading.prior)
            && let Some(id) = reading.prior[TEMPLATE_ID].as_str()
            && reading.private.get(&TAKEN).is_none_or(|taken| taken.id != id)
            && let Ok(template) = known::current(reading.session, id).await
        {
            reading.private.set(&TAKEN, Snapshot::of(&template, false));
        }
    }

    async fn prepare(&self, plan: &mut Plan) -> Result<()> {
        plan.private.set(&DUE, Deployment::default());
        let keeps_template = plan.verb == Verb::Update && plan.config[TEMPLATE_ID] == plan.prior[TEMPLATE_ID];
        let Some(id) = plan.config[TEMPLATE_ID].as_str().filter(|_| keeps_template && follows(&plan.config))
        else {
            return Ok(());
        };
        let template = match known::as_planned(plan.session, id).await {
            Ok(template) => template,
            Err(error) if error.missing_scope().is_some() => {
                let effect = "Endpoints don't follow their templates.";
                return scope::warn_once(plan.session, &error, effect).map_or(Ok(()), Err);
            }
            Err(error) => {
                let unread =
                    Diagnostic::error(format!("Could not read the template {id}"), error.to_string());
                return Err(
                    unread.and(format!("To plan without its changes, set `{FOLLOW_TEMPLATE} = false`."))
                );
            }
        };
        let taken = plan.private.get(&TAKEN).filter(|taken| taken.id == id);
        let before = known::current(plan.session, id).await.unwrap_or_default();
        if let Some(taken) = taken.or_else(|| Snapshot::of(&before, false)) {
            let deployment = deployment(plan, &taken, &template);
            plan.private.set(&TAKEN, Some(taken));
            plan.private.set(&DUE, deployment);
        }
        Ok(())
    }

    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        let name = attribute.name;
        if name != ENV && !SETTINGS.contains(&name) {
            return;
        }
        let mut due = comparison.private.get(&DUE);
        let held = &comparison.prior[name];
        match due.values.remove(name).or(due.unknown.contains(name).then_some(Value::Unknown)) {
            Some(value) if equivalent(attribute, &value, held) => *decision = Decision::plan(held.clone()),
            // Terraform would show `args` in the clear, even if the template's configuration has it as sensitive.
            Some(value) if attribute.unquoted => {
                *decision = Decision { planned: Value::Unknown, step: Some(Step::Send(value)) }
            }
            Some(value) => *decision = Decision { planned: value.clone(), step: Some(Step::Send(value)) },
            None if name == ENV && due.changes_env => *decision = merged_map::sending(comparison, attribute),
            None => {}
        }
    }

    /// If the endpoint has the new values already, that must be stored too, or a change back would go unseen.
    async fn amend_plan(&self, plan: &mut Plan) {
        plan.needs_apply |= !plan.private.get(&DUE).values.is_empty();
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        let is_unseen = plan.private.get(&DUE).changes_env && plan.intent.state[ENV] == plan.prior[ENV];
        let summary = format!("{} takes its template's new environment", plan.object());
        let detail =
            "State holds only the endpoint's own keys of `env`, so the plan can't show the template's.";
        Vec::from_iter(is_unseen.then(|| Diagnostic::warning(summary, detail).on(TEMPLATE_ID)))
    }

    async fn begin(&self, apply: &mut Apply) -> Result<()> {
        let mut due = apply.private.get(&DUE);
        for (name, value) in &due.values {
            if apply.planned[name.as_str()].is_unknown() {
                apply.planned.set(name, value.clone());
            }
        }
        if let Some(id) = apply.planned[TEMPLATE_ID].as_str()
            && apply.planned[TEMPLATE_ID] != apply.prior[TEMPLATE_ID]
            && let Ok(template) = known::current(&apply.session, id).await
        {
            due.snapshot = Snapshot::of(&template, true);
            apply.private.set(&DUE, due);
        }
        Ok(())
    }

    async fn encode(&self, apply: &Apply, field: &mut Field) -> Result<()> {
        let (Some(taken), Some(newer)) = (apply.private.get(&TAKEN), apply.private.get(&DUE).snapshot) else {
            return Ok(());
        };
        if field.attribute.name != ENV {
            return Ok(());
        }
        let template =
            known::current(&apply.session, &newer.id).await.map_err(|error| apply.failed(&error))?;
        let env = field.value.entries_mut();
        let mut keys = taken.changed_keys(&newer);
        // A key that the endpoint no longer sets goes back to the template's value.
        keys.extend(
            merged_map::owned(&apply.private, field.attribute)
                .into_iter()
                .flatten()
                .filter(|_| taken.is_applied),
        );
        let marks: Vec<_> = keys.iter().map(|key| write_only::mark_of(key)).collect();
        for key in keys.into_iter().chain(marks).filter(|key| !is_own(&apply.config, key)) {
            match &template[ENV][key.as_str()] {
                Value::Null => env.remove(&key),
                value => env.insert(key, value.clone()),
            };
        }
        Ok(())
    }

    /// The rollout may still fail, but the endpoint has taken the template.
    fn track_update(&self, apply: &mut Apply, edits: &[Edit], news: UpdateNews) {
        // An earlier call may only clear what a new template is about to set.
        let is_main_call =
            !apply.changes(TEMPLATE_ID) || edits.iter().any(|edit| edit.attribute.name == TEMPLATE_ID);
        if matches!(news, UpdateNews::Accepted(_)) && is_main_call {
            take(&mut apply.private);
        }
    }

    fn remember(&self, apply: &Apply, private: &mut Private) {
        take(private);
        if apply.planned[TEMPLATE_ID].is_null() {
            private.set(&TAKEN, None);
        }
    }
}

fn take(private: &mut Private) {
    if let Some(snapshot) = private.get(&DUE).snapshot {
        private.set(&TAKEN, Some(snapshot));
    }
    private.set(&DUE, Deployment::default());
}

fn deployment(plan: &Plan, taken: &Snapshot, template: &Value) -> Deployment {
    let Some(newer) = Snapshot::of(template, true) else { return Deployment::default() };
    let mut due = Deployment::default();
    for name in SETTINGS.into_iter().filter(|name| plan.config[name].is_null()) {
        let is_given_up = taken.is_applied && plan.private.was_configured(name);
        if is_given_up || taken.settings.get(name) != newer.settings.get(name) {
            match setting(template, name) {
                Value::Unknown => drop(due.unknown.insert(name.to_owned())),
                value => drop(due.values.insert(name.to_owned(), value)),
            }
        }
    }
    due.changes_env =
        template[ENV].is_unknown() || taken.changed_keys(&newer).iter().any(|key| !is_own(&plan.config, key));
    due.snapshot = Some(newer);
    due
}
