//! `stream`: a bounded read of server-sent events.

use std::rc::Rc;

use tfsmith_model::{Condition, Stream, child_pointer};

use crate::lower::lowering::Lowering;
use crate::lower::{fields, graphql};
use crate::openapi::{Field, Kind, Shape};
use crate::overrides;

const NEVER: Condition = Condition::Any(&[]);

/// The stream's bounds, and the shape of the document that the runtime makes of its events.
pub fn lower(lowering: &mut Lowering, declared: &overrides::Stream) -> (Stream, Rc<Shape>) {
    let event = graphql::shape(&declared.event);
    fields::named(&lowering.context.document, &event, declared.text);
    let stream = Stream {
        text: declared.text.value,
        limit: lowering.refer(declared.limit),
        unlimited_when: declared.unlimited_when.as_ref().map_or(NEVER, |when| lowering.condition(when)),
        idle: lowering.refer(declared.idle),
        deadline: lowering.refer(declared.deadline),
    };

    let mut events = Shape::of(Kind::Array);
    events.element = Some(Field::from_shape("/*".to_owned(), event));
    let mut document = Shape::of(Kind::Object);
    for (name, shape) in [("events", events), ("lastId", Shape::of(Kind::String))] {
        document.fields.insert(name.to_owned(), Field::from_shape(child_pointer("", name), Rc::new(shape)));
    }
    (stream, Rc::new(document))
}
