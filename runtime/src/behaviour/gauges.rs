//! Values that move by themselves, such as an uptime, and those that cost a request for each object.
//!
//! | `live_attributes` | A `gauge` | Anything `live` |
//! |---|---|---|
//! | unset | Is as of the last write or start, so an untouched object shows no drift | Is read if it may have changed |
//! | `true` | Is refreshed | Is read |
//! | `false` | Is refreshed, unless it is `live` | Is null |

use tfsmith_model::{Attribute, Value};

use crate::engine::{Behaviour, Occasion, Reading};
use crate::mapping::from_api;
use crate::session::LiveAttributes;

pub struct Gauges;

/// Whether stored gauges stand.
pub fn are_kept(reading: &Reading) -> bool {
    let is_renewed = |marker: &'static Attribute| {
        let current = from_api::attributes(std::slice::from_ref(marker), &reading.object, reading.prior);
        current[marker.name] != reading.prior[marker.name]
    };
    let marker = reading.resource.gauges_renewed_by.and_then(|name| reading.resource.schema.attribute(name));
    reading.occasion == Occasion::Refresh
        && reading.session.live_attributes() == LiveAttributes::WhenChanged
        && !marker.is_some_and(is_renewed)
}

impl Behaviour for Gauges {
    fn observe(&self, reading: &mut Reading) {
        let declared = reading.resource.schema.attributes;
        if reading.session.live_attributes() == LiveAttributes::Never {
            drop_live(declared, &mut reading.state);
        } else if are_kept(reading) {
            keep_gauges(declared, reading.prior, &mut reading.state);
        }
    }
}

fn keep_gauges(declared: &[Attribute], prior: &Value, object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in declared.iter().filter(|attribute| !prior[attribute.name].is_null()) {
        match entries.get_mut(attribute.name) {
            Some(value) if attribute.gauge => *value = prior[attribute.name].clone(),
            Some(value) => keep_gauges(attribute.kind.members(), &prior[attribute.name], value),
            None => {}
        }
    }
}

fn drop_live(declared: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in declared {
        match entries.get_mut(attribute.name) {
            Some(value) if attribute.live => *value = Value::Null,
            Some(value) => drop_live(attribute.kind.members(), value),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::behaviour::fixture::Case;

    #[test]
    fn a_gauge_stands_until_its_marker_changes() {
        let mut case = Case::applied(json!({}), json!({ "wear": 1, "size": 1 }));
        case.refresh(json!({ "wear": 2, "size": 1 }));
        assert_eq!(case.state["wear"].as_i64(), Some(1));
        case.refresh(json!({ "wear": 3, "size": 2 }));
        assert_eq!(case.state["wear"].as_i64(), Some(3));
    }
}
