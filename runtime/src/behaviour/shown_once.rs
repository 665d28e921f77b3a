//! Values that only the answer to a write holds, such as a generated password. A read has nothing in their place.

use tfsmith_model::{Attribute, Resource, Type, Value, child_pointer};

use crate::engine::{Apply, Behaviour, Reading};
use crate::mapping::from_api;

pub struct ShownOnce;

impl Behaviour for ShownOnce {
    fn applies_to(&self, resource: &Resource) -> bool {
        !shown_once(resource.schema.attributes, "").is_empty()
    }

    /// An update may answer with a new value too, in the same place.
    fn read_answer(&self, apply: &mut Apply, body: &Value) {
        for Shown { attribute, in_state, in_answer } in shown_once(apply.resource.schema.attributes, "") {
            let shown = from_api::value(attribute, &body.at(in_answer), &Value::Null);
            if !shown.is_empty() && apply.planned.at(&in_state).is_unknown() {
                apply.state.put(&in_state, shown);
            }
        }
    }

    fn observe(&self, reading: &mut Reading) {
        for Shown { in_state, .. } in shown_once(reading.resource.schema.attributes, "") {
            let held = reading.prior.at(&in_state).into_owned();
            if reading.state.at(&in_state).is_empty() && held.is_known() && !held.is_null() {
                reading.state.put(&in_state, held);
            }
        }
    }
}

struct Shown {
    attribute: &'static Attribute,
    in_state: String,
    in_answer: &'static str,
}

fn shown_once(attributes: &'static [Attribute], parent: &str) -> Vec<Shown> {
    let within = |attribute: &'static Attribute| match (attribute.shown_once, &attribute.kind) {
        (Some(in_answer), _) => {
            vec![Shown { attribute, in_state: child_pointer(parent, attribute.name), in_answer }]
        }
        (None, Type::Object(members)) => shown_once(members, &child_pointer(parent, attribute.name)),
        (None, _) => Vec::new(),
    };
    attributes.iter().flat_map(within).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn a_read_without_the_value_keeps_it() {
        let mut case = Case::applied(json!({}), json!({ "serial": "s1" }));
        case.refresh(json!({ "serial": "" }));
        assert_eq!(case.state["serial"], "s1".into());
    }
}
