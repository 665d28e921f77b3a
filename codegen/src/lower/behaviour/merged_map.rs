//! `merge`: a map of which the configuration owns only some keys.

use tfsmith_model::{Attribute, Source, Type, UpdateStyle};

use crate::lower::lowering::Lowering;
use crate::overrides::{At, Enabled, Merge};

pub fn lower(lowering: &mut Lowering, attribute: &mut Attribute, declared: &'static At<Enabled<Merge>>) {
    if !matches!((attribute.kind, attribute.source), (Type::Map(_), Source::Api(_))) {
        declared.place.error("only a map that is read back can be merged", "remove `merge`");
    }
    let Enabled(merge) = &declared.value;
    attribute.update_style = UpdateStyle::Merge;
    attribute.configured_flag = merge.configured_flag;
    attribute.refilled_by = merge.refilled_by.as_ref().and_then(|call| lowering.keyed_call(call));
}
