//! `transitions`: an attribute that is reached through calls such as start and stop.

use std::rc::Rc;

use tfsmith_model::{Attribute, Call, Check, Literal, RunState, Transition, leak};

use crate::lower::keys::Keys;
use crate::lower::lowering::Lowering;
use crate::lower::needs::Role;
use crate::lower::{conditions, fields};
use crate::openapi::Shape;
use crate::overrides::Transitions;

pub fn lower(
    lowering: &mut Lowering,
    attribute: &mut Attribute,
    declared: &'static Transitions,
    object: &Rc<Shape>,
    keys: &Keys,
    envelope: Option<&'static str>,
) -> Option<RunState> {
    let context = lowering.context;
    let status = fields::named(&context.document, object, declared.status)?;
    let mut transitions = Vec::new();
    for (goal, transition) in declared.to.iter() {
        let to = Literal::Str(goal);
        let from = transition.from.as_slice();
        conditions::check_literals(transition.from.place, &[from, &[to]].concat(), status.shape.allowed());
        let Some(usage) = context.usage(&transition.call, Role::Other, envelope) else { continue };
        let call = Call { returns: usage.returns(object), ..lowering.bare_call(&usage, keys) };
        transitions.push(Transition { to, from, call, data_loss: transition.data_loss.map(|loss| loss.0) });
    }
    let goals: Vec<_> = transitions.iter().map(|transition| transition.to).collect();
    attribute.checks = leak([Check::OneOf(goals.leak())]);
    Some(RunState { attribute: attribute.name, status: status.pointer(), transitions: transitions.leak() })
}
