//! `shim`: an attribute that a second read fills.

use std::rc::Rc;

use tfsmith_model::{Shim, child_pointer, leak};

use crate::lower::fields::{self, Found};
use crate::lower::keys::Keys;
use crate::lower::lowering::Lowering;
use crate::lower::needs::Role;
use crate::openapi::{Field, Kind, Shape};
use crate::overrides::{At, Call, Text};

/// The field that `OPERATION.FIELD` names, placed where the runtime attaches that operation's answer.
pub fn field(lowering: &mut Lowering, shim: Text) -> Option<Found> {
    let Some((operation, path)) = shim.value.split_once('.') else {
        shim.place.error("a shim names an operation and one of its fields", "write `shim: OPERATION.FIELD`");
        return None;
    };
    let context = lowering.context;
    if !lowering.shims.contains_key(operation) {
        let call = leak(Call::named(At::new(operation, shim.place))?);
        lowering.shims.insert(operation, context.usage(call, Role::Other, None)?);
    }
    let usage = &lowering.shims[operation];
    let reply =
        if usage.call.operation.answers_with_text { text() } else { usage.reply.clone().unwrap_or_default() };
    let mut found = fields::named(&context.document, &reply, At::new(path, shim.place))?;
    found.places = vec![format!("{}{}", child_pointer("", &format!("@{operation}")), found.places[0])];
    Some(found)
}

/// An answer that is not JSON has the one field `text`.
fn text() -> Rc<Shape> {
    let mut answer = Shape::of(Kind::Object);
    answer
        .fields
        .insert("text".to_owned(), Field::from_shape("/text".to_owned(), Rc::new(Shape::of(Kind::String))));
    Rc::new(answer)
}

/// The calls of all of a type's shims.
pub fn calls(lowering: &mut Lowering, keys: &Keys) -> &'static [Shim] {
    let shims = std::mem::take(&mut lowering.shims);
    let calls = shims.into_iter().map(|(name, usage)| Shim { name, call: lowering.bare_call(&usage, keys) });
    calls.collect::<Vec<_>>().leak()
}
