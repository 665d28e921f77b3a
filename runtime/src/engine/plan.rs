//! Plans a change, and refuses one that is bound to fail.

use tfsmith_model::{Attribute, Mode, Resource, Value};

use super::behaviour::Chain;
use super::context::{Comparison, Intent, Plan, Private, Verb};
use super::intent;
use crate::Diagnostic;
use crate::mapping::keys;
use crate::session::Session;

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
    prior: &Value,
    config: Value,
    private: Private,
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
        private,
        intent: Intent::default(),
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
