//! `keep_trying`: on request, a refused call is sent again until its timeout.

use tfsmith_model::{Attribute, KeepTrying, Mode, Type};

use super::{fallback, wait};
use crate::lower::lowering::Lowering;
use crate::overrides;

/// Adds the argument that asks for it.
pub fn lower(
    lowering: &Lowering,
    declared: Option<&overrides::KeepTrying>,
    attributes: &mut Vec<Attribute>,
) -> Option<KeepTrying> {
    let declared = declared?;
    wait::require_timeouts(lowering);
    if declared.on.is_empty() {
        declared.on.place.useless("keep_trying", "it names no hint");
    }
    let argument = Attribute {
        name: fallback::new_name(declared.argument),
        kind: Type::Bool,
        mode: Mode::Optional,
        description: declared.description.0,
        ..Attribute::BLANK
    };
    lowering.add(attributes, argument);
    let on: Vec<_> = declared.on.iter().map(|name| fallback::hint(lowering, *name)).collect();
    Some(KeepTrying { argument: argument.name, on: on.leak() })
}
