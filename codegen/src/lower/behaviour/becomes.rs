//! `becomes`: an object that ends by turning into another.

use tfsmith_model::Successor;

use crate::lower::fields;
use crate::lower::keys::Keys;
use crate::lower::lowering::Lowering;
use crate::lower::needs::Role;
use crate::overrides::Becomes;

pub fn lower(
    lowering: &mut Lowering,
    declared: &'static Becomes,
    label: Option<&'static str>,
    keys: &Keys,
) -> Option<Successor> {
    let context = lowering.context;
    let list = context.usage(&declared.list, Role::List, None)?;
    let at = fields::pointer(&context.document, &context.item_shape(&list)?, declared.field)?;
    if label.is_none() {
        declared.field.place.error("nothing says which attribute this field repeats", "add `label`");
    }
    Some(Successor { list: lowering.bare_call(&list, keys), at, label: label? })
}
