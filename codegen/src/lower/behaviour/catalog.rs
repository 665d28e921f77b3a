//! `catalog`: a list that the API keeps of the values that an argument may take.

use tfsmith_model::Catalog;

use crate::lower::context::Context;
use crate::lower::fields;
use crate::lower::needs::Role;
use crate::overrides::Text;

pub fn lower(context: &Context, name: Text) -> Option<Catalog> {
    context.catalogs.borrow_mut().insert(name.value);
    let catalogs = &context.overrides.provider.api.catalogs;
    let Some(declared) = catalogs.get(name.value).map(|declared| &declared.value) else {
        name.place.unknown("catalog", name.value, &Vec::from_iter(catalogs.keys()));
        return None;
    };
    let usage = context.usage(&declared.list, Role::Catalog, None)?;
    let item = context.item_shape(&usage)?;
    let pointer = |path: &Text| fields::pointer(&context.document, &item, *path);
    Some(Catalog {
        noun: declared.noun,
        list: usage.call.operation,
        labels: declared.labels.iter().filter_map(pointer).collect::<Vec<_>>().leak(),
        value: pointer(&declared.value)?,
    })
}
