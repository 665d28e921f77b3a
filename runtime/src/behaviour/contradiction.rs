//! An answer that contradicts what a write sent, or what it was meant to leave alone.

use async_trait::async_trait;
use tfsmith_model::{Attribute, UpdateStyle, Value};

use crate::engine::{Apply, Behaviour, Edit, Verb};
use crate::mapping::equivalence::equivalent;
use crate::{Diagnostic, Result, words};

pub struct Contradiction;

#[async_trait]
impl Behaviour for Contradiction {
    /// Some APIs empty every field that an update leaves out. Then the update is sent again, with everything.
    fn review_update(&self, apply: &mut Apply, observed: &Value) -> Vec<Edit> {
        let resource = apply.resource;
        let was_reset = |attribute: &&Attribute| {
            let is_left_alone = !attribute.update.is_empty() && !apply.changes(attribute.name);
            is_left_alone
                && !is_initial(attribute, &apply.planned[attribute.name])
                && is_initial(attribute, &observed[attribute.name])
        };
        let reset: Vec<_> = contradicted(apply, observed).into_iter().filter(was_reset).collect();
        let Some(first) = reset.first() else { return Vec::new() };
        let summary = format!("An update reset part of {}", words::describe(resource, &apply.state));
        let detail = format!(
            "The API emptied {}, which the update left out, so the update is sent again with every field. The \
             provider's author can make that the rule with `send_all: true`.",
            words::names(&reset)
        );
        apply.diagnostics.push(Diagnostic::warning(summary, detail).on(first.name));

        let is_in_same_call = |attribute: &&Attribute| {
            !attribute.update.is_empty() && resource.update_for(attribute) == resource.update_for(first)
        };
        let edit = |attribute: &'static Attribute| {
            let value = apply.planned[attribute.name].clone();
            let can_be_sent =
                attribute.update_style == UpdateStyle::Whole && value.is_known() && !value.is_null();
            can_be_sent.then_some(Edit { attribute, value })
        };
        resource.schema.attributes.iter().filter(is_in_same_call).filter_map(edit).collect()
    }

    /// State must hold what was planned, so only this tells the user before the next plan does.
    async fn finish(&self, apply: &mut Apply, observed: &mut Value) -> Result<()> {
        let attributes = contradicted(apply, observed);
        if let Some(first) = attributes.first().filter(|_| !apply.resource.is_imperative()) {
            let object = words::describe(apply.resource, &apply.state);
            let summary = format!("The API did not keep {} of {object}", words::names(&attributes));
            let warning =
                Diagnostic::warning(summary, words::both_values(&attributes, observed, &apply.planned));
            let outlook =
                "The next plan will show the difference. If the two mean the same, write the API's.";
            apply.diagnostics.push(warning.and(outlook).on(first.name));
        }
        Ok(())
    }
}

/// The arguments that the API reports otherwise than they were planned.
fn contradicted(apply: &Apply, observed: &Value) -> Vec<&'static Attribute> {
    let expected = apply.planned_with(observed);
    let differs = |attribute: &&Attribute| {
        let name = attribute.name;
        let was_written = match apply.verb {
            Verb::Create => attribute.is_sent(),
            _ => !attribute.update.is_empty(),
        };
        // Where nothing was planned, the API's value contradicts nothing.
        let was_stated = !expected[name].is_null() || apply.changes(name);
        was_written
            && was_stated
            && attribute.is_read_back()
            && attribute.update_style == UpdateStyle::Whole
            && !equivalent(attribute, &expected[name], &observed[name])
    };
    apply.resource.schema.attributes.iter().filter(differs).collect()
}

/// Whether a server would give the attribute this value for lack of another.
fn is_initial(attribute: &Attribute, value: &Value) -> bool {
    match attribute.default {
        Some(default) if default.value() == *value => true,
        Some(_) => value.is_empty(),
        None => value.is_empty() || *value == false.into() || value.as_i64() == Some(0),
    }
}

#[cfg(test)]
mod tests {
    use tfsmith_model::Literal;

    use super::*;

    #[test]
    fn a_reset_field_has_its_default_or_else_the_zero_of_its_type() {
        let on_by_default = Attribute { default: Some(Literal::Bool(true)), ..Attribute::BLANK };
        assert!(is_initial(&on_by_default, &true.into()) && !is_initial(&on_by_default, &false.into()));
        let values: [Value; 5] = ["".into(), false.into(), 0.into(), "0".into(), true.into()];
        assert_eq!(
            values.map(|value| is_initial(&Attribute::BLANK, &value)),
            [true, true, true, false, false]
        );
    }
}
