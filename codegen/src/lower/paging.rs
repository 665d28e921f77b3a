//! Decides how a call pages, and takes the paging fields out of its request and its reply.

use std::rc::Rc;

use tfsmith_model::{NextPage, Paging, dotted, first_step};

use super::context::Context;
use crate::openapi::{Listing, PagingNames, Shape, Unclear};
use crate::overrides::{self, At, CallPaging};

impl Context {
    /// `items` is the path to the list and the shape of its items, for a call that is used as a list. Any other
    /// call pages only by a cursor.
    pub(super) fn paging(
        &self,
        declared: &overrides::Call,
        request: &mut Shape,
        reply: &mut Rc<Shape>,
        items: Option<(&[String], Option<Rc<Shape>>)>,
    ) -> Option<Paging> {
        let At { value: operation, place, .. } = declared.operation;
        let route = self.document.routes.get(operation);
        let usual = self.overrides.provider.api.paging.as_ref().map(|it| it.names()).unwrap_or_default();
        let mut open = request.clone();
        open.fields.retain(|name, _| !declared.send.contains_key(name.as_str()));
        let listing = Listing {
            document: &self.document,
            request: &open,
            reply,
            item: items.as_ref().and_then(|(_, item)| item.clone()),
            has_link_header: route.is_some_and(|route| self.document.answers_with_header(route, "Link")),
            names: match &declared.paging {
                Some(CallPaging::Named(own)) => own.names(),
                _ => usual,
            },
        };
        let paging = match &declared.paging {
            Some(CallPaging::None) => return Some(Paging { next: NextPage::Never, ..Paging::BLANK }),
            Some(CallPaging::Link) => {
                Ok(Paging { next: NextPage::Link, ..listing.paging().unwrap_or(Paging::BLANK) })
            }
            _ if route.is_none() => return Some(Paging::BLANK),
            None if items.is_none() => Ok(listing.cursor_paging().unwrap_or(Paging::BLANK)),
            None => listing.paging(),
            Some(CallPaging::Named(own)) => {
                refuse_strangers(&listing, own);
                listing.paging()
            }
        };
        let paging = paging.map_err(|unclear| {
            let (lacking, key) = match unclear {
                Unclear::NextCursor => ("which field holds the next cursor", "next: FIELD"),
                Unclear::CursorParameter => ("which parameter takes its cursor", "cursor: PARAMETER"),
                Unclear::LastField => ("which field of the last item to go on from", "last: FIELD"),
            };
            let help = format!(
                "add `paging: {{ {key} }}` to the call or to provider.yaml, or `paging: link` to the call"
            );
            place.error(format!("`{operation}` answers in pages, but it is unclear {lacking}"), help);
        });
        let paging = paging.ok()?;
        let reads_one_page = items.is_some() && paging.next == NextPage::Undeclared;
        if let Some(parameter) = listing.page_parameter().filter(|_| reads_one_page) {
            self.report.notice(format!(
                "`{operation}` takes `{parameter}`, but no way to its next page is known: add `paging` to the call"
            ));
        }
        take_fields(&paging, request, reply, items.and_then(|(path, _)| path.first()));
        Some(paging)
    }
}

/// A call's own names must all be found. The provider's apply only where they are.
fn refuse_strangers(listing: &Listing, own: &At<overrides::Paging>) {
    let PagingNames { cursor, page, offset, after, limit, next, next_url, last, more, total } = own.names();
    let groups = [
        ("parameter", listing.parameter_names(), vec![cursor, page, offset, after, limit]),
        ("field", listing.field_names(listing.reply), vec![next, next_url, more, total]),
        ("field", listing.item.iter().flat_map(|item| listing.field_names(item)).collect(), vec![last]),
    ];
    for (noun, known, names) in groups {
        for name in names.into_iter().flatten().filter(|name| !known.iter().any(|it| it == name)) {
            own.place.unknown(noun, name, &known);
        }
    }
}

/// `list` is the field of the reply that holds the items, which stays whatever else is in it.
fn take_fields(paging: &Paging, request: &mut Shape, reply: &mut Rc<Shape>, list: Option<&String>) {
    let (parameter, next) = match paging.next {
        // A lone `limit` stays an argument.
        NextPage::Undeclared | NextPage::Never => return,
        NextPage::Link => (None, None),
        NextPage::Url(field) => (None, Some(field)),
        NextPage::Cursor(parameter, field) => (Some(parameter), Some(field)),
        NextPage::Number(parameter, _) | NextPage::Offset(parameter, _) | NextPage::After(parameter, _) => {
            (Some(parameter), None)
        }
    };
    for parameter in [parameter, paging.size.map(|size| size.parameter)].into_iter().flatten() {
        let is_within =
            |place: &str| format!("{}.", dotted(parameter)).starts_with(&format!("{}.", dotted(place)));
        request.fields.retain(|_, field| !is_within(&field.places[0]));
    }
    for (name, _) in [next, paging.more].into_iter().flatten().filter_map(first_step) {
        if list.is_none_or(|list| *list != name) {
            Rc::make_mut(reply).fields.remove(&*name);
        }
    }
}
