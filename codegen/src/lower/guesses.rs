//! Holds overrides to the document's evidence, so that no key is guessed and no likely secret is shown.

use heck::ToSnakeCase;
use tfsmith_model::{Attribute, Type, dotted};

use super::binding::Binding;
use super::level::Level;
use super::lowering::Lowering;
use super::operations::Usage;
use crate::evidence::key::{self, Finding};
use crate::evidence::secret;
use crate::openapi::Shape;

/// Hides a likely secret until the overrides say what it is.
pub fn hide_secret(lowering: &Lowering, attribute: &mut Attribute, binding: &Binding, level: &Level) {
    if attribute.sensitive || binding.declared.is_some_and(|it| it.secrets.sensitive.is_some()) {
        return;
    }
    // What a path holds is in every id and error anyway.
    if attribute.create.iter().any(|target| target.at.starts_with("/path/")) {
        return;
    }
    // The items of a data source's list are what the type is named after.
    let is_own = level.depth <= usize::from(!level.is_managed);
    let owner = if is_own { lowering.name } else { level.pointer.rsplit('/').next().unwrap_or_default() };
    let document = &lowering.context.document;
    if binding.all_fields().any(|found| secret::is_likely(document, owner, attribute.name, &found.shape)) {
        attribute.sensitive = true;
        let name = dotted(&level.inside(attribute.name).pointer);
        let notice = format!(
            "{}.{name} looks like a secret, so plans hide it; `sensitive` settles that",
            lowering.name
        );
        lowering.context.report.notice(notice);
    }
}

/// An object's `id` stands in for a path parameter only where the document shows that it is meant.
pub fn check_id_as_key(lowering: &Lowering, addressing: &Usage, object: &Shape) {
    let document = &lowering.context.document;
    let Some(route) = document.routes.get(addressing.call.operation.name) else { return };
    let Some(parameter) = route.parameters().last() else { return };
    if addressing.declared.keys.contains_key(parameter)
        || !object.fields.keys().any(|it| it.to_snake_case() == "id")
    {
        return;
    }
    let candidates = match key::find_own(document, route, object) {
        Some(Finding::Field(found, _)) if found.name != "id" => vec![found],
        Some(Finding::Unclear(candidates)) => candidates,
        _ => return,
    };
    let lines: Vec<_> = candidates.iter().map(|it| format!("`key: {}`", it.name)).collect();
    addressing.declared.place.error(
        format!("nothing shows that `{{{parameter}}}` is the object's `id`, and a wrong key addresses another object"),
        format!("add {}", if lines.is_empty() { "`key: ATTRIBUTE`".to_owned() } else { lines.join(" or ") }),
    );
}

/// A path holds text, and Terraform refuses an identity that holds an object.
pub fn check_plain_keys(lowering: &Lowering, keys: &[&str], attributes: &[Attribute]) {
    let is_plain = |it: &Attribute| it.kind.element().is_none() && !matches!(it.kind, Type::Object(_));
    for Attribute { name, .. } in attributes.iter().filter(|it| keys.contains(&it.name) && !is_plain(it)) {
        lowering.place.error(
            format!("`{name}` is a parameter of the object's path, but holds more than one value"),
            format!("name the field inside it, as in `attributes: {{ {name}: {{ api: {name}.name }} }}`"),
        );
    }
}
