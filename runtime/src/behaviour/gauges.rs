//! Attributes that cost a request for each object, which `live_attributes = false` leaves null.

use tfsmith_model::{Attribute, Value};

use crate::engine::{Behaviour, Reading};

pub struct Gauges;

impl Behaviour for Gauges {
    fn observe(&self, reading: &mut Reading) {
        if !reading.session.wants_live_attributes() {
            drop_live(reading.resource.schema.attributes, &mut reading.state);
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
