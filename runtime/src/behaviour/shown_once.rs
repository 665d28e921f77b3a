//! Values that only the answer to a write holds, such as a generated password. A read has nothing in their place.

use tfsmith_model::{Resource, Value};

use crate::engine::{Apply, Behaviour, Reading};
use crate::mapping::from_api;

pub struct ShownOnce;

impl Behaviour for ShownOnce {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.attributes.iter().any(|attribute| attribute.shown_once.is_some())
    }

    /// An update may answer with a new value too, in the same place.
    fn read_answer(&self, apply: &mut Apply, body: &Value) {
        for attribute in apply.resource.schema.attributes {
            let Some(pointer) = attribute.shown_once else { continue };
            let shown = from_api::value(attribute, &body.at(pointer), &Value::Null);
            if !shown.is_empty() && apply.planned[attribute.name].is_unknown() {
                apply.state.set(attribute.name, shown);
            }
        }
    }

    fn observe(&self, reading: &mut Reading) {
        for attribute in reading.resource.schema.attributes.iter().filter(|it| it.shown_once.is_some()) {
            let held = &reading.prior[attribute.name];
            if reading.state[attribute.name].is_empty() && held.is_known() && !held.is_null() {
                reading.keep_prior(attribute.name);
            }
        }
    }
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
