//! `deletion_protection`: an argument under which no plan may destroy or replace the object.

use tfsmith_model::{Attribute, DELETION_PROTECTION, Mode, Resource, Type};

use crate::lower::lowering::Lowering;
use crate::overrides::At;

/// Whether the resource has the argument.
pub fn lower(
    lowering: &Lowering,
    declared: Option<At<bool>>,
    resource: &Resource,
    attributes: &mut Vec<Attribute>,
) -> bool {
    let Some(declared) = declared.filter(|flag| flag.value) else { return false };
    if resource.delete.is_none() {
        declared.place.useless(DELETION_PROTECTION, "the resource has no `delete`");
    }
    let argument = Attribute {
        name: DELETION_PROTECTION,
        kind: Type::Bool,
        mode: Mode::Optional,
        description: "Once `true` is applied, a plan that destroys or replaces the object fails, even if its block \
                      was deleted. It binds only Terraform.",
        ..Attribute::BLANK
    };
    lowering.add(attributes, argument);
    true
}
