//! Guards an object whose state comes from the provider that this one replaces.
//!
//! That provider stored values that it never sent. So a difference between the object and its configuration is
//! more likely an old discrepancy than a wish, and must not destroy anything unasked.
//!
//! An upgrade can't write private state, so it marks the state itself. The first refresh moves the mark into
//! private state, where it changes no plan.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tfsmith_model::history::UPGRADED_FROM;
use tfsmith_model::setting::ACCEPT_UPGRADE_CHANGES;
use tfsmith_model::{Attribute, OnChange, Resource, Value};

use super::asked_replacement;
use super::merged_map;
use crate::engine::{
    Apply, Behaviour, Comparison, Decision, Occasion, Plan, Private, Reading, Slot, Step, Verb,
};
use crate::mapping::{from_api, keys};
use crate::session::{Command, Purpose};
use crate::{Diagnostic, words};

const UPGRADE: Slot<Option<Upgrade>> = Slot::named("upgrade");

/// What the guard goes by once the mark has left the state.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Upgrade {
    /// What people call the releases that stored the state.
    from: String,
    /// Whether a plan followed the last refresh. If that refresh was stored, the plan passed the guard.
    was_compared: bool,
}

pub struct Upgraded;

#[async_trait]
impl Behaviour for Upgraded {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.history.predecessor.is_some()
    }

    /// A map that was never read back holds just the keys that were configured.
    fn recall(&self, resource: &'static Resource, state: &Value, private: &mut Private) {
        let origins = resource.schema.history.origins;
        let is_as_configured = |map: &&Attribute| {
            origins
                .iter()
                .any(|origin| origin.attribute == map.name && origin.sources.iter().any(|it| it.never_read))
        };
        if !state[UPGRADED_FROM].is_null() && private.is_inherited() {
            for map in merged_map::maps(resource).filter(is_as_configured) {
                merged_map::claim(private, map, &state[map.name]);
            }
        }
    }

    fn observe(&self, reading: &mut Reading) {
        if reading.occasion != Occasion::Refresh {
            return;
        }
        let upgrade = Upgrade::of(reading.prior, reading.private).filter(|upgrade| !upgrade.was_compared);
        let noted =
            |upgrade| Upgrade { was_compared: Command::current().purpose == Purpose::Plan, ..upgrade };
        reading.private.set(&UPGRADE, upgrade.map(noted));
        reading.state.set(UPGRADED_FROM, Value::Null);
    }

    fn observe_call(&self, reading: &mut Reading) {
        if reading.prior[UPGRADED_FROM].is_null() && reading.private.get(&UPGRADE).is_none() {
            return;
        }
        // The plan fills these in, and would otherwise be an update for that alone.
        for attribute in reading.resource.schema.attributes {
            if let Some(value) = from_api::derived(attribute, &reading.state) {
                reading.state.set(attribute.name, value);
            }
        }
        self.observe(reading);
    }

    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        let Comparison { resource, prior, config, private } = *comparison;
        // The call was made under the earlier provider, and must not be made again.
        let was_called = resource.is_imperative() && Upgrade::of(prior, private).is_some();
        let would_call_again = decision.step.is_some() && attribute.on_change == OnChange::InPlace;
        if was_called && would_call_again && !config[attribute.name].is_null() {
            decision.step = attribute.is_sent().then_some(Step::Adopt);
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        Vec::from_iter(if plan.verb == Verb::Update { guard(plan) } else { None })
    }

    /// A mark that is still in the state stays there, since no read has checked the stored values yet.
    fn remember(&self, _: &Apply, private: &mut Private) {
        private.set(&UPGRADE, None);
    }
}

impl Upgrade {
    fn of(state: &Value, private: &Private) -> Option<Self> {
        let unread = |from: &str| Self { from: from.to_owned(), was_compared: false };
        state[UPGRADED_FROM].as_str().map(unread).or_else(|| private.get(&UPGRADE))
    }
}

fn guard(plan: &Plan) -> Option<Diagnostic> {
    let Plan { session, resource, prior, ref intent, ref private, .. } = *plan;
    let upgrade = Upgrade::of(prior, private)?;
    let id = if resource.keys.is_empty() {
        prior["id"].text().into_owned()
    } else {
        keys::import_id(resource, prior)
    };
    let accepted = session.settings[ACCEPT_UPGRADE_CHANGES].items();
    if accepted.contains(&"all".into()) || accepted.contains(&id.as_str().into()) {
        return None;
    }
    let (causes, effect) = if plan.is_in_place() {
        // A value that is still unknown is judged when Terraform plans again during the apply.
        let disruptive = intent.sent().filter(|(attribute, value)| attribute.disruptive && value.is_known());
        (disruptive.map(|(attribute, _)| attribute).collect(), format!("change it. {}", resource.disruption?))
    } else {
        (plan.replacing(), format!("replace it. {}", resource.data_loss.map_or("", |(_, loss)| loss)))
    };

    let variable = session.provider.environment_variable(ACCEPT_UPGRADE_CHANGES);
    let or_variable =
        variable.map(|variable| format!(", or {variable}={id} in the environment")).unwrap_or_default();
    let summary = format!("The first plan after the upgrade would harm {}", words::describe(resource, prior));
    let detail = format!(
        "The object differs from its configuration, perhaps because {} stored a value without sending it. \
         Making them agree would {}",
        upgrade.from,
        effect.trim_end()
    );
    let ways_forward = format!(
        "To keep the object as it is, set each argument to what the object has, or remove it, or list it in \
         `ignore_changes`. To accept the change, set `{ACCEPT_UPGRADE_CHANGES} = [{id:?}]` in the provider \
         block{or_variable}."
    );
    let values = words::both_values(&causes, prior, &intent.state);
    let error = Diagnostic::error(summary, detail).and(values).and(ways_forward).on(causes.first()?.name);
    Some(asked_replacement::waive(plan, error))
}
