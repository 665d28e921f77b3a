//! `edits`: a list that an update changes entry by entry.

use tfsmith_model::{Attribute, Check, UpdateStyle};

use crate::overrides::Edits;

pub fn lower(attribute: &mut Attribute, edits: &Edits) {
    let key = edits.key.value;
    let members: Vec<_> = attribute.kind.members().iter().map(|member| member.name).collect();
    if !members.contains(&key) {
        edits.key.place.unknown("nested attribute", key, &members);
    }
    attribute.update_style = UpdateStyle::Edits(key, edits.remove.value);
    attribute.unordered = true;
    attribute.checks = [attribute.checks, &[Check::UniqueBy(key)]].concat().leak();
}
