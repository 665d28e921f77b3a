//! What a configuration asks of an object, attribute by attribute. Nothing here calls the API.

use tfsmith_model::{Attribute, Freshness, Mode, OnRemoval, Resource, Value};

use super::behaviour::Chain;
use super::context::{Change, Comparison, Decision, Intent, comes_from_api, fill_object};
use crate::mapping::from_api;

/// For an object that does not exist yet.
pub fn creation(resource: &Resource, config: &Value) -> Intent {
    let mut state = fill_object(resource.schema.attributes, config, &Value::Null);
    derive(resource, config, &mut state);
    Intent { changes: Vec::new(), state }
}

pub fn update(chain: &Chain, comparison: &Comparison) -> Intent {
    let mut intent = Intent::default();
    for attribute in comparison.resource.schema.attributes {
        let Decision { planned, step } = decide(chain, comparison, attribute);
        intent.state.set(attribute.name, planned);
        intent.changes.extend(step.map(|step| Change { attribute, step }));
    }
    mark_what_may_change(comparison, &mut intent);
    derive(comparison.resource, comparison.config, &mut intent.state);
    intent
}

pub fn decide(chain: &Chain, comparison: &Comparison, attribute: &Attribute) -> Decision {
    let mut decision = match attribute.mode {
        Mode::WriteOnly => Decision::plan(Value::Null),
        Mode::Computed => Decision::plan(comparison.prior[attribute.name].clone()),
        _ if comparison.config[attribute.name].is_null() => {
            Decision::plan(unconfigured(comparison, attribute))
        }
        _ => configured(comparison, attribute),
    };
    for behaviour in chain {
        behaviour.decide(comparison, attribute, &mut decision);
    }
    decision
}

fn configured(comparison: &Comparison, attribute: &Attribute) -> Decision {
    let Comparison { resource, prior, private, .. } = *comparison;
    let held = &prior[attribute.name];
    let Some(wanted) = comparison.new_value(attribute) else {
        // Planning the prior value is how a provider says that two spellings are equal.
        return Decision::plan(if held.is_null() { comparison.wanted(attribute) } else { held.clone() });
    };
    let is_trigger = resource.schema.attributes.iter().any(|other| other.send_with.contains(&attribute.name));
    // Writing `backups = false` changes nothing if it was left out at creation, and false is the default.
    let was_left_out = held.is_null() && !private.was_configured(&attribute.write_only_name());
    let spells_out_default = was_left_out
        && !attribute.is_read_back()
        && !resource.is_imperative()
        && attribute.default.is_some_and(|default| default.value() == wanted);
    let needs_request = (attribute.is_sent() || is_trigger) && !spells_out_default;
    Decision { step: needs_request.then(|| comparison.step_to(attribute, wanted.clone())), planned: wanted }
}

fn unconfigured(comparison: &Comparison, attribute: &Attribute) -> Value {
    let exists = attribute.only_when.test(comparison.config);
    let is_local_default = attribute.send_default && !attribute.is_sent();
    match exists {
        Some(false) if attribute.only_when.holds(comparison.prior) => Value::Null,
        Some(true) | None if is_local_default => attribute.default.map(|it| it.value()).unwrap_or_default(),
        _ if !attribute.is_computed() => Value::Null,
        None if matches!(attribute.on_removal, OnRemoval::Reset(_)) => Value::Unknown,
        _ => comparison.prior[attribute.name].clone(),
    }
}

/// Makes unknown each value that the configuration leaves to the API and that this update may change.
fn mark_what_may_change(comparison: &Comparison, intent: &mut Intent) {
    let sent: Vec<_> = intent.sent().map(|(attribute, _)| attribute.name).collect();
    let follows_sent = |attribute: &Attribute| match attribute.freshness {
        Freshness::Follows(others) => others.iter().any(|other| sent.contains(other)),
        Freshness::Volatile | Freshness::Stable => false,
    };
    for attribute in comparison.resource.schema.attributes {
        let name = attribute.name;
        let drifts = attribute.freshness == Freshness::Volatile && !sent.is_empty() && !sent.contains(&name);
        let is_left_to_api =
            comparison.config[name].is_null() && comes_from_api(attribute, comparison.config);
        if is_left_to_api && (drifts || follows_sent(attribute)) {
            intent.state.set(name, Value::Unknown);
        } else if attribute.mode == Mode::Computed && matches!(intent.state[name], Value::Map(_)) {
            for member in attribute.kind.members().iter().filter(|member| follows_sent(member)) {
                intent.state.put(&format!("/{name}/{}", member.name), Value::Unknown);
            }
        }
    }
}

fn derive(resource: &Resource, config: &Value, state: &mut Value) {
    for attribute in resource.schema.attributes.iter().filter(|attribute| config[attribute.name].is_null()) {
        if let Some(value) = from_api::derived(attribute, state) {
            state.set(attribute.name, value);
        }
    }
}
