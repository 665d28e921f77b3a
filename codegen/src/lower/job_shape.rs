//! Recognises a job in the answer to a write.

use std::rc::Rc;

use tfsmith_model::leak_str;

use super::fields;
use crate::openapi::{Document, Kind, Shape};

pub struct JobShape {
    pub shape: Rc<Shape>,
    /// The pointer to its id.
    pub id: String,
    /// The dotted path at which answers hold only its id.
    pub named_by: Option<&'static str>,
    /// Whether it tells the key of the object that it makes.
    pub names_object: bool,
}

impl JobShape {
    /// Pointers to the id of each job that the reply is, holds or names.
    pub fn ids_in(&self, document: &Document, reply: &Rc<Shape>) -> Vec<&'static str> {
        if reply.is_like(&self.shape) {
            return vec![leak_str(&self.id)];
        }
        let held = reply.fields.values().filter_map(|field| {
            let shape = document.shape(field);
            let (each, shape) = match shape.element.as_ref().filter(|_| shape.kind == Kind::Array) {
                Some(element) => ("/*", document.shape(element)),
                None => ("", shape.clone()),
            };
            shape.is_like(&self.shape).then(|| leak_str(format!("{}{each}{}", field.places[0], self.id)))
        });
        let named =
            self.named_by.and_then(|path| fields::find(document, reply, &fields::steps(path, &[reply])));
        held.chain(named.map(|found| found.pointer())).collect()
    }
}
