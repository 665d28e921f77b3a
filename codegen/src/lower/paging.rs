//! Recognises cursor paging by its names. A list that is read only in part would hide objects, so half a
//! match is an error.

use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::{Check, Paging, first_step, leak_str};

use super::context::Context;
use crate::openapi::Shape;
use crate::overrides::Place;

const CURSOR: &[&str] = &["cursor", "page_token"];
const LIMIT: &[&str] = &["limit", "page_size"];
const NUMBER: &[&str] = &["page", "page_number", "offset", "skip"];
const NEXT: &[&str] = &["next_cursor", "next_page_token"];
const MORE: &[&str] = &["has_next_page", "has_more"];

impl Context {
    /// Takes the paging fields out of the request and the reply.
    pub(super) fn paging(
        &self,
        operation: &str,
        place: Place,
        request: &mut Shape,
        reply: &mut Rc<Shape>,
    ) -> Option<Paging> {
        let names = self.overrides.provider.api.paging.as_ref();
        let is = |declared: Option<&str>, usual: &[&str], name: &str| {
            let name = name.to_snake_case();
            declared.map_or(usual.contains(&name.as_str()), |declared| declared.to_snake_case() == name)
        };
        let parameter = |request: &Shape, key, usual| {
            query_names(request).find(|name| is(key, usual, name)).map(leak_str)
        };
        let answer = |key, usual| {
            reply.fields.iter().find_map(|(name, field)| {
                let inner = self.document.shape(field);
                let nested = || inner.fields.iter().find(|(name, _)| is(key, usual, name));
                let rest = if is(key, usual, name) { "" } else { &nested()?.1.places[0] };
                Some(leak_str(format!("{}{rest}", field.places[0])))
            })
        };
        let (cursor, next) = match (
            parameter(request, names.and_then(|it| it.cursor), CURSOR),
            answer(names.and_then(|it| it.next), NEXT),
        ) {
            (Some(cursor), Some(next)) => (cursor, next),
            (None, None) => return None,
            (cursor, _) => {
                let (lacking, key) = match cursor {
                    Some(_) => ("which field holds the next cursor", "next: FIELD"),
                    None => ("which parameter takes its cursor", "cursor: PARAMETER"),
                };
                let help = format!("add `paging: {{ {key} }}` to provider.yaml");
                place.error(format!("`{operation}` answers in pages, but it is unclear {lacking}"), help);
                return None;
            }
        };
        let more = answer(names.and_then(|it| it.more), MORE);
        let limit = parameter(request, names.and_then(|it| it.limit), LIMIT).and_then(|name| {
            let checks = &self.document.shape(&request.fields.remove(name)?).checks;
            checks.iter().find_map(|check| {
                if let Check::Max(most) = check { Some((name, *most as u64)) } else { None }
            })
        });
        request.fields.remove(cursor);
        for (name, _) in [Some(next), more].into_iter().flatten().filter_map(first_step) {
            Rc::make_mut(reply).fields.remove(&*name);
        }
        Some(Paging { cursor, next, more, limit })
    }

    /// The parameter that numbers a list's pages, of which only the first is read.
    pub(super) fn page_number(&self, operation: &str, request: &Shape) -> Option<&'static str> {
        let name = query_names(request).find(|name| NUMBER.contains(&name.to_snake_case().as_str()))?;
        self.report
            .notice(format!("`{operation}` pages by `{name}`, which is not followed, so one page is read"));
        Some(leak_str(name))
    }
}

fn query_names(request: &Shape) -> impl Iterator<Item = &str> {
    let in_query = request.fields.iter().filter(|(_, field)| field.places[0].starts_with("/query/"));
    in_query.map(|(name, _)| name.as_str())
}
