//! Plans a change, and refuses one that is bound to fail.

use tfsmith_model::{Attribute, Freshness, Mode, Resource, Value};

use super::behaviour::Chain;
use super::context::{Comparison, Intent, Plan, Private, Verb, comes_from_api};
use super::intent;
use crate::Diagnostic;
use crate::mapping::keys;
use crate::session::{Command, Purpose, Session};

/// What Terraform asks a plan for.
pub struct Proposal<'a> {
    pub prior: &'a Value,
    pub config: Value,
    pub private: Private,
    pub is_as_written: bool,
}

#[derive(Default)]
pub struct Planned {
    pub state: Value,
    /// The attributes to mark as forcing a replacement.
    pub replace: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub private: Private,
}

pub async fn plan(
    chain: &Chain,
    session: &Session,
    resource: &'static Resource,
    Proposal { prior, config, private, is_as_written }: Proposal<'_>,
) -> Planned {
    let _question = session.activity.begin();
    let verb = match (prior, &config) {
        (_, Value::Null) => Verb::Delete,
        (Value::Null, _) => Verb::Create,
        _ => Verb::Update,
    };
    let mut plan = Plan {
        session,
        resource,
        verb,
        prior,
        config,
        is_as_written,
        private,
        intent: Intent::default(),
        needs_apply: false,
        predecessor: None,
    };
    if verb == Verb::Create {
        // When it plans the new half of a replacement, Terraform hands over the old half's private state.
        plan.predecessor = std::mem::take(&mut plan.private).planned_for;
    }

    let mut diagnostics = Vec::new();
    for behaviour in chain {
        diagnostics.extend(behaviour.prepare(&mut plan).await.err());
    }
    plan.intent = match verb {
        Verb::Delete => Intent::default(),
        Verb::Update => intent::update(
            chain,
            &Comparison { resource, prior, config: &plan.config, private: &plan.private },
        ),
        Verb::Create | Verb::Invoke => intent::creation(resource, &plan.config),
    };
    for behaviour in chain {
        behaviour.amend_plan(&mut plan).await;
    }
    for behaviour in chain {
        diagnostics.extend(behaviour.check_plan(&plan).await);
    }
    // A plan that is refused has no consequences to warn of.
    if diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
        diagnostics.retain(|diagnostic| diagnostic.is_error);
        // A destroy first plans every object as if it were to stay, and never applies that plan.
        if verb != Verb::Delete && Command::current().purpose == Purpose::Destroy {
            diagnostics.clear();
        }
    }
    let would_go_unseen = plan.intent.sent().next().is_some() && plan.intent.state == *prior;
    if plan.needs_apply || would_go_unseen {
        show_as_update(&mut plan);
    }

    let replace =
        plan.replacing().into_iter().flat_map(|attribute| shown_as(attribute, &plan.config)).collect();
    if verb == Verb::Update {
        plan.private.planned_for = Some(keys::key(resource, prior));
    }
    // Terraform plans again just before it applies, and by then every value is known.
    if plan.is_in_place() && plan.intent.state != *prior && plan.config.is_known() {
        plan.private.planned_config = without_write_only(resource, plan.config);
    }
    Planned { state: plan.intent.state, replace, diagnostics, private: plan.private }
}

/// Terraform applies only a plan in which some value changes, so this makes one unknown, if it can one that any
/// update makes unknown anyway.
fn show_as_update(plan: &mut Plan) {
    let is_free = |attribute: &&Attribute| {
        attribute.is_computed()
            && plan.config[attribute.name].is_null()
            && !plan.resource.keys.contains(&attribute.name)
    };
    let free = plan.resource.schema.attributes.iter().filter(is_free);
    let rank = |it: &&Attribute| {
        (it.is_settable(), it.freshness != Freshness::Volatile, !it.kind.members().is_empty())
    };
    if let Some(attribute) = free.filter(|it| comes_from_api(it, &plan.config)).min_by_key(rank) {
        plan.intent.state.set(attribute.name, Value::Unknown);
    }
}

/// Terraform replaces only for a path whose value changes, which a write-only one never does.
fn shown_as(attribute: &Attribute, config: &Value) -> Vec<String> {
    let version = attribute.write_only_version_name();
    let mut names = vec![attribute.name.to_owned()];
    names.extend((attribute.has_write_only && !config[&version].is_null()).then_some(version));
    names
}

/// A plan file holds private state, so each write-only value becomes `true`: it was given.
fn without_write_only(resource: &Resource, mut config: Value) -> Value {
    for attribute in resource.schema.attributes.iter().filter(|attribute| attribute.mode == Mode::WriteOnly) {
        if !config[attribute.name].is_null() {
            config.set(attribute.name, true);
        }
    }
    config
}
