//! The calls below an object's path that do something to it, such as `POST /volumes/{}/actions/resize`.

use tfsmith_model::Method;

use super::paths::{self, Paths};
use crate::lower::{Survey, Usage};
use crate::openapi::{Location, Shape};
use crate::words::mentions;

/// A verb with one of these words sets fields. Others, such as `attach` or `rebuild`, do more than that.
const SETTING: [&str; 7] = ["change", "edit", "modify", "resize", "scale", "set", "update"];

pub struct Verb<'a> {
    pub operation: &'a str,
    /// The path after the object's, without a step such as `actions`.
    pub name: &'a str,
}

pub fn below<'a>(paths: &'a Paths, item: &str) -> Vec<Verb<'a>> {
    let verb = |pattern: &'a str| {
        let rest = &pattern[item.len() + 1..];
        let is_place = paths.operation(Method::Get, pattern).is_some() || paths.has_items(pattern);
        // `/repos/{}/hooks/reorder` is about hooks, and not about the repository.
        let owns_objects = |(child, _): (&str, &str)| {
            paths.operation(Method::Delete, &format!("{item}/{child}/{{}}")).is_some()
        };
        let is_place = is_place || rest.split_once('/').is_some_and(owns_objects);
        let operation = paths.operation(Method::Post, pattern).or(paths.operation(Method::Put, pattern))?;
        let name = rest.strip_prefix("actions/").or(rest.strip_prefix("action/")).unwrap_or(rest);
        (!is_place && !rest.contains(paths::PARAMETER)).then_some(Verb { operation, name })
    };
    paths.below(item).filter_map(verb).collect()
}

/// What a verb can do about the arguments that no update takes.
pub enum Effect {
    /// It sets these, and takes nothing else.
    Sets(Vec<String>),
    /// It takes these, but may do more than set them.
    MaySet(Vec<String>),
    None,
}

impl Verb<'_> {
    pub fn effect(&self, survey: &Survey, create: &Usage, update: Option<&Usage>, object: &Shape) -> Effect {
        let document = survey.document();
        let signature = document.signature(&document.routes[self.operation]);
        let Some(body) = signature.body.map(|body| document.shape(&body)) else { return Effect::None };
        let is_fixed = |name: &&String| {
            let is_same_kind = create
                .request
                .fields
                .get(*name)
                .is_some_and(|it| document.shape(it).kind == document.shape(&body.fields[*name]).kind);
            is_same_kind && update.is_none_or(|it| !it.request.fields.contains_key(*name))
        };
        let fields: Vec<_> = body.fields.keys().filter(is_fixed).cloned().collect();
        let takes_more = fields.len() < body.fields.len()
            || signature.parameters.iter().any(|it| it.location != Location::Path && it.field.required);
        let is_read_back = fields.iter().all(|name| object.fields.contains_key(name));
        if fields.is_empty() || !mentions(self.name, &SETTING) {
            Effect::None
        } else if takes_more || !is_read_back {
            Effect::MaySet(fields)
        } else {
            Effect::Sets(fields)
        }
    }
}
