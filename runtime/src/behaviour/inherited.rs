//! What an object has that no apply of this configuration gave it: after an import, from another provider's
//! state, or from a change by hand that the configuration then took up.
//!
//! Removing an argument resets it only if it is on record as configured, and Terraform stores nothing when an
//! apply changes nothing. So an empty plan has to imply a true record:
//!
//! 1. An inherited object is assumed to be configured with all that it has.
//! 2. A plan that finds the record or the assumption wrong is an update, if need be one that makes no request.
//! 3. If the refresh before a plan was stored and no update followed, the assumption held, and becomes the record.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tfsmith_model::history::UPGRADED_FROM;
use tfsmith_model::{Attribute, EVERY_UPDATE, Freshness, OnChange, Resource, Value};

use super::asked_replacement;
use super::merged_map;
use super::removal::would_reset;
use crate::engine::{
    Apply, Behaviour, Comparison, Decision, Names, Occasion, Plan, Private, Reading, Slot, Step,
};
use crate::session::{Command, Purpose};
use crate::{Diagnostic, words};

const INHERITANCE: Slot<Inheritance> = Slot::named("inheritance");
/// Version 2.1 counted refreshes here and assumed nothing. Its users have seen empty plans that prove nothing,
/// so those objects stay as they are until an apply changes them.
const UNCOMPARED_SINCE_2_1: Slot<Option<u8>> = Slot::named("refreshes");

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Inheritance {
    /// Whether a plan followed the last refresh.
    was_compared: bool,
    /// Whether state may lack arguments that the object was made with.
    is_incomplete: bool,
    /// Arguments whose values need no configuration to explain them.
    explained: Names,
}

pub struct Inherited;

/// Notes, during the refresh of an inherited object, that the object would have this value unconfigured too.
pub fn explain(private: &mut Private, name: &str) {
    private.edit(&INHERITANCE, |inheritance| inheritance.explained.extend([name.to_owned()]));
}

/// Whether an argument that state lacks and the API can't report is taken as true, instead of being sent.
pub fn adopts(comparison: &Comparison, attribute: &Attribute) -> bool {
    let Comparison { resource, prior, config, private } = *comparison;
    if !private.is_inherited() || resource.is_imperative() {
        return false;
    }
    let may_have_it =
        private.imported || private.get(&INHERITANCE).is_incomplete || !prior[UPGRADED_FROM].is_null();
    let follows_it = |other: &Attribute| {
        other.is_settable()
            && matches!(other.freshness, Freshness::Follows(names) if names.contains(&attribute.name))
    };
    let is_given =
        |other: &Attribute| !config[other.name].is_null() || !config[&other.write_only_name()].is_null();
    let is_missing_companion = |other: &Attribute| {
        other.send_with.iter().any(|name| [attribute.name, EVERY_UPDATE].contains(name))
            && !other.is_read_back()
            && !is_given(other)
    };
    // Sending a password again makes it true at no cost.
    let is_harmless_to_send = attribute.on_change == OnChange::InPlace
        && !attribute.disruptive
        && !resource.schema.attributes.iter().any(|other| follows_it(other) || is_missing_companion(other));
    private.get(&UNCOMPARED_SINCE_2_1).is_some() || (may_have_it && !is_harmless_to_send)
}

#[async_trait]
impl Behaviour for Inherited {
    async fn supplement(&self, reading: &mut Reading) {
        let Reading { resource, prior, occasion, ref mut private, .. } = *reading;
        if occasion != Occasion::Refresh || !is_open(private) {
            return;
        }
        let inheritance = private.get(&INHERITANCE);
        if inheritance.was_compared {
            let assumed = assumed(resource, prior, private);
            for map in assumed.iter().filter(|attribute| merged_map::is_merged(attribute)) {
                merged_map::claim(private, map, &prior[map.name]);
            }
            private.configured = Some(assumed.iter().map(|attribute| attribute.name.to_owned()).collect());
            private.imported = false;
            return;
        }
        let is_incomplete = inheritance.is_incomplete || !prior[UPGRADED_FROM].is_null();
        let was_compared = Command::current().purpose == Purpose::Plan;
        private.set(&INHERITANCE, Inheritance { was_compared, is_incomplete, ..inheritance });
    }

    fn observe(&self, reading: &mut Reading) {
        let Reading { resource, prior, occasion, ref state, ref mut private, .. } = *reading;
        if occasion != Occasion::Refresh {
            return;
        }
        let is_open = is_open(private);
        private.edit(&INHERITANCE, |Inheritance { explained, .. }| {
            // An explanation is of one value.
            explained.retain(|name| {
                !state[name.as_str()].is_empty()
                    && (prior[name.as_str()].is_null() || prior[name.as_str()] == state[name.as_str()])
            });
            let needs_no_configuration = |attribute: &&Attribute| {
                // Of two arguments that say the same, either may be the configured one.
                let is_repeated = attribute.repeats.is_some_and(|other| !state[other].is_empty());
                // The replaced provider stored each configured argument, so what it lacks came from the API.
                let was_unset = !prior[UPGRADED_FROM].is_null() && prior[attribute.name].is_null();
                attribute.is_settable() && !state[attribute.name].is_empty() && (is_repeated || was_unset)
            };
            if is_open {
                explained.extend(
                    resource
                        .schema
                        .attributes
                        .iter()
                        .filter(needs_no_configuration)
                        .map(|it| it.name.to_owned()),
                );
            }
        });
    }

    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        let is_unknowable =
            attribute.is_sent() && !attribute.is_read_back() && comparison.prior[attribute.name].is_null();
        if is_unknowable && comparison.new_value(attribute).is_some() && adopts(comparison, attribute) {
            decision.step = Some(Step::Adopt);
        }
    }

    async fn amend_plan(&self, plan: &mut Plan) {
        if plan.is_in_place() && (!left_out(plan).is_empty() || !taken_up(plan).is_empty()) {
            plan.needs_apply = true;
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        if !plan.is_in_place() {
            return Vec::from_iter(guard(plan));
        }
        [adoption(plan), correction(plan)].into_iter().flatten().collect()
    }

    fn remember(&self, _: &Apply, private: &mut Private) {
        private.set(&INHERITANCE, Inheritance::default());
        private.set(&UNCOMPARED_SINCE_2_1, None);
    }
}

/// Whether the object is inherited, and no plan is known to have agreed with it.
pub fn is_open(private: &Private) -> bool {
    private.is_inherited() && private.get(&UNCOMPARED_SINCE_2_1).is_none()
}

fn is_being_compared(private: &Private) -> bool {
    is_open(private) && private.get(&INHERITANCE).was_compared
}

fn assumed(resource: &Resource, state: &Value, private: &Private) -> Vec<&'static Attribute> {
    let Inheritance { explained, is_incomplete, .. } = private.get(&INHERITANCE);
    let is_flagged_as_unset = |attribute: &Attribute| {
        let has_flag = attribute.configured_flag.is_some() && !private.imported && !is_incomplete;
        has_flag && merged_map::owned(private, attribute).is_none()
    };
    let is_assumed = |attribute: &&Attribute| {
        let value = &state[attribute.name];
        !value.is_null()
            && would_reset(attribute, value)
            && !explained.contains(attribute.name)
            && !is_flagged_as_unset(attribute)
    };
    resource.schema.attributes.iter().filter(is_assumed).collect()
}

/// What is assumed to be configured, and isn't.
fn left_out(plan: &Plan) -> Vec<&'static Attribute> {
    if !is_being_compared(&plan.private) {
        return Vec::new();
    }
    let mut assumed = assumed(plan.resource, plan.prior, &plan.private);
    assumed.retain(|attribute| plan.config[attribute.name].is_null());
    assumed
}

/// What is configured and not on record. Under `ignore_changes`, a plan can't tell what is really configured.
fn taken_up(plan: &Plan) -> Vec<&'static Attribute> {
    let private = &plan.private;
    if plan.resource.is_imperative()
        || !plan.is_as_written
        || (private.is_inherited() && !is_being_compared(private))
    {
        return Vec::new();
    }
    let assumed =
        if private.is_inherited() { assumed(plan.resource, plan.prior, private) } else { Vec::new() };
    let is_unrecorded = |attribute: &&Attribute| {
        let wanted = &plan.config[attribute.name];
        if wanted.is_null() || !would_reset(attribute, wanted) {
            return false;
        }
        let is_recorded = match merged_map::is_merged(attribute) {
            true => merged_map::owned(&plan.private, attribute)
                .is_some_and(|owned| owned.is_superset(&merged_map::keys(wanted))),
            false => plan.private.was_configured(attribute.name),
        };
        !is_recorded
            && !assumed.contains(attribute)
            && !private.get(&INHERITANCE).explained.contains(attribute.name)
    };
    plan.resource.schema.attributes.iter().filter(is_unrecorded).collect()
}

/// Explains an update that only corrects the record.
fn correction(plan: &Plan) -> Option<Diagnostic> {
    if !plan.needs_apply || plan.intent.state != *plan.prior {
        return None;
    }
    let summary = format!("The update of {} changes only state", plan.object());
    let left_alone = Plan::warn_of(&left_out(plan), summary.clone(), |names| {
        format!("It records that the configuration doesn't set {names}, so the object keeps what it has.")
    });
    left_alone.or_else(|| {
        Plan::warn_of(&taken_up(plan), summary, |names| {
            format!("It records that the configuration now sets {names}, which the object has already.")
        })
    })
}

fn adoption(plan: &Plan) -> Option<Diagnostic> {
    let adopted: Vec<_> = plan.intent.with_step(Step::Adopt).collect();
    if adopted.is_empty() {
        return None;
    }
    Plan::warn_of(
        &adopted,
        format!("Recording arguments of {} without sending them", plan.object()),
        |names| {
            format!(
                "The API can't report {names}, and the object was imported or upgraded, so the configured value is \
             taken as true, and later changes are enforced. If it is not true, use `terraform apply -replace`."
            )
        },
    )
}

/// Refuses to import an object only to destroy it.
fn guard(plan: &Plan) -> Option<Diagnostic> {
    let causes = plan.replacing();
    let first = causes.first().filter(|_| plan.private.imported && is_open(&plan.private))?;
    let summary = format!("The first plan after importing {} would replace it", plan.object());
    let error = Diagnostic::error(summary, words::both_values(&causes, plan.prior, &plan.intent.state));
    let ways_forward = "To keep the object, set each argument to what it has and apply; later changes are planned as \
         usual. If you do want it replaced, add `-replace=ADDRESS`, or run `terraform taint ADDRESS` first.";
    Some(asked_replacement::waive(plan, error.and(ways_forward).on(first.name)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::behaviour::fixture::Case;

    #[test]
    fn an_assumption_becomes_the_record_only_after_a_plan() {
        let object = json!({ "color": "red", "labels": { "a": "1" } });
        for was_compared in [false, true] {
            let mut case = Case::imported(object.clone());
            case.private.set(&INHERITANCE, Inheritance { was_compared, ..Inheritance::default() });
            case.refresh(object.clone());
            assert_eq!(case.step("color", json!({})).is_some(), was_compared);
            assert_eq!(case.step("labels", json!({ "labels": {} })).is_some(), was_compared);
        }
    }

    #[test]
    fn an_unreported_value_is_sent_if_that_is_harmless() {
        let mut case = Case::imported(json!({}));
        assert_eq!(case.step("pin", json!({ "pin": "1" })), Some(Step::Send("1".into())));
        assert_eq!(case.step("mould", json!({ "mould": "a" })), Some(Step::Adopt));
        case.private.imported = false;
        assert_eq!(case.step("mould", json!({ "mould": "a" })), Some(Step::Replace));
    }
}
