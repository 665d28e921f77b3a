//! Objects that came by an import or from another provider, and so have no record of how they were configured.

use async_trait::async_trait;
use tfsmith_model::{Attribute, OnChange};

use crate::engine::{Apply, Behaviour, Comparison, Decision, Occasion, Plan, Private, Reading, Slot, Step};
use crate::{Diagnostic, words};

/// How many stored refreshes an inherited object has had, counting no further than matters.
const REFRESHES: Slot<Option<u8>> = Slot::named("refreshes");

pub struct Inherited;

/// An apply with no change tells a provider nothing, so a second refresh is the only sign that an inherited
/// object's first plan is over.
pub fn is_in_first_plan(private: &Private) -> bool {
    private.is_inherited() && private.get(&REFRESHES) < Some(2)
}

/// Whether a value that the API can't report is taken as true instead of being sent. What would replace the
/// object is still adopted after the first plan, since a refresh may have come before that.
pub fn adopts(private: &Private, attribute: &Attribute) -> bool {
    is_in_first_plan(private) || (private.is_inherited() && attribute.on_change != OnChange::InPlace)
}

#[async_trait]
impl Behaviour for Inherited {
    fn observe(&self, reading: &mut Reading) {
        if reading.occasion == Occasion::Refresh && reading.private.is_inherited() {
            let refreshes = match reading.private.get(&REFRESHES) {
                // An import's own read belongs to no plan.
                None if reading.private.imported => 0,
                None | Some(0) => 1,
                Some(_) => 2,
            };
            reading.private.set(&REFRESHES, Some(refreshes));
        }
    }

    fn decide(&self, comparison: &Comparison, attribute: &Attribute, decision: &mut Decision) {
        let is_unknowable = !comparison.resource.is_imperative()
            && attribute.is_sent()
            && !attribute.is_read_back()
            && comparison.prior[attribute.name].is_null();
        if is_unknowable && adopts(comparison.private, attribute) && comparison.new_value(attribute).is_some()
        {
            decision.step = Some(Step::Adopt);
        }
    }

    async fn check_plan(&self, plan: &Plan) -> Vec<Diagnostic> {
        Vec::from_iter(if plan.is_in_place() { adoption(plan) } else { guard(plan) })
    }

    fn remember(&self, _: &Apply, private: &mut Private) {
        private.set(&REFRESHES, None);
    }
}

fn adoption(plan: &Plan) -> Option<Diagnostic> {
    let adopted: Vec<_> = plan.intent.with_step(Step::Adopt).collect();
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
    let is_newly_imported = plan.private.imported && is_in_first_plan(&plan.private);
    let first = causes.first().filter(|_| is_newly_imported)?;
    let summary = format!("The first plan after importing {} would replace it", plan.object());
    let error = Diagnostic::error(summary, words::both_values(&causes, plan.prior, &plan.intent.state));
    let ways_forward = "To keep the object, set each argument to what it has and apply; later changes are planned as \
         usual. If it is in state already and you do want it replaced, run `terraform taint ADDRESS` first.";
    Some(error.and(ways_forward).on(first.name))
}
