//! An attribute that the API derives from an argument, as a list of words from a command line. Terraform hides a
//! sensitive value only in the argument that it was given to, so the repetition stays out of state.

use tfsmith_model::{Resource, Value};

use crate::engine::{Behaviour, Reading};

pub struct Repeated;

impl Behaviour for Repeated {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.attributes.iter().any(|attribute| attribute.repeats.is_some())
    }

    fn observe(&self, reading: &mut Reading) {
        for attribute in reading.resource.schema.attributes {
            let Some(argument) = attribute.repeats else { continue };
            let private = &reading.private;
            let may_be_configured = private.is_inherited() && !attribute.is_settable();
            let is_only_a_copy = private.was_configured(argument) && !private.was_configured(attribute.name);
            if may_be_configured || is_only_a_copy {
                reading.state.set(attribute.name, Value::Null);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn a_copy_is_stored_only_if_nobody_configured_its_source() {
        let object = json!({ "color": "red", "shade": "RED" });
        assert!(Case::applied(json!({ "color": "red" }), object.clone()).state["shade"].is_null());
        assert_eq!(Case::applied(json!({}), object).state["shade"], "RED".into());
    }
}
