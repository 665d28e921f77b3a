//! Recognises how a list pages, by the names of its parameters and fields.

use std::collections::VecDeque;
use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::{Check, Literal, NextPage, PageSize, Paging, dotted, leak_str};

use super::{Document, Kind, Shape};

#[rustfmt::skip]
mod usual {
    /// Parameters that are nothing but a cursor.
    pub const CURSOR: &[&str] = &[
        "cursor", "page_token", "continue", "continuation_token", "next_token", "next_page_token", "next_cursor",
        "page_cursor", "start_cursor", "pagination_token", "continuation", "skiptoken", "skip_token",
    ];
    /// Parameters that take a cursor if the answer has one, and else the last item's id.
    pub const AFTER: &[&str] = &[
        "starting_after", "start_after", "after_id", "since_id", "last_id", "marker", "page_after", "after",
    ];
    /// These take the last item's id only beside a page size, and if nothing says that they take a time.
    pub const LOOSE_AFTER: &[&str] = &["max_id", "since"];
    pub const TIME_WORDS: &[&str] = &["time", "timestamp", "date", "epoch", "unix", "seconds", "milliseconds"];
    /// This counts pages only beside a page size.
    pub const LOOSE_PAGE: &[&str] = &["p"];
    pub const PAGE: &[&str] = &["page", "page_number", "page_num", "page_no", "page_index", "current_page"];
    pub const OFFSET: &[&str] = &["offset", "skip", "page_offset", "start_index", "start_at", "first_result"];
    /// These count items only beside a page size. Alone, they may well bound a time.
    pub const LOOSE_OFFSET: &[&str] = &["start", "first", "from"];
    pub const LIMIT: &[&str] = &[
        "limit", "page_size", "per_page", "pagelen", "page_limit", "max_results", "max_items", "items_per_page",
        "max", "top", "take",
    ];
    /// These are a page's size only beside a way to the next page. Alone, they may well be a filter.
    pub const LOOSE_LIMIT: &[&str] = &["size", "count", "ps"];

    pub const NEXT_CURSOR: &[&str] = &[
        "next_cursor", "next_page_token", "next_token", "next_page_cursor", "next_marker", "continuation_token",
        "end_cursor", "continue", "continuation", "after", "next", "cursor", "page_token", "pagination_token",
    ];
    pub const NEXT_NUMBER: &[&str] = &["next_page", "next_offset"];
    pub const NEXT_URL: &[&str] = &[
        "next_url", "next_link", "next_page_url", "next_page_uri", "next_uri", "odata_next_link", "next_href",
        "next_page", "next",
    ];
    pub const MORE: &[&str] = &["has_next_page", "has_more", "has_next", "more", "is_truncated", "more_results"];
    pub const TOTAL: &[&str] = &[
        "total_count", "total_entries", "total_items", "total_results", "total_elements", "total_size", "total",
    ];
}

/// How deep in an answer its paging fields are looked for, as in `meta.pagination.next_page`.
const DEPTH: usize = 3;
/// A larger maximum is more likely the range of an integer than an offer.
const LARGEST_PAGE: u64 = 1000;
/// For an API that demands a size and suggests none.
const PLAIN_PAGE: u64 = 50;

/// Names that are tried before the usual ones.
#[derive(Clone, Copy, Default)]
pub struct PagingNames {
    pub cursor: Option<&'static str>,
    pub page: Option<&'static str>,
    pub offset: Option<&'static str>,
    pub after: Option<&'static str>,
    pub limit: Option<&'static str>,
    pub next: Option<&'static str>,
    pub next_url: Option<&'static str>,
    pub last: Option<&'static str>,
    pub more: Option<&'static str>,
    pub total: Option<&'static str>,
}

/// Half of a way to page. A list that is read in part would hide objects, so it is not guessed at.
pub enum Unclear {
    NextCursor,
    CursorParameter,
    LastField,
}

/// A list's operation, and what the overrides say about it.
pub struct Listing<'a> {
    pub document: &'a Document,
    pub request: &'a Shape,
    pub reply: &'a Rc<Shape>,
    pub item: Option<Rc<Shape>>,
    pub has_link_header: bool,
    pub names: PagingNames,
}

/// A parameter or a field.
#[derive(Clone)]
struct Candidate {
    name: String,
    pointer: &'static str,
    shape: Rc<Shape>,
    is_required: bool,
    description: &'static str,
}

impl Candidate {
    fn is_time(&self) -> bool {
        self.description.to_snake_case().split('_').any(|word| usual::TIME_WORDS.contains(&word))
    }

    /// Its dotted path, and the last step of that.
    fn spellings(&self) -> [String; 2] {
        [dotted(self.pointer), dotted(&self.pointer[self.pointer.rfind('/').unwrap_or_default()..])]
    }
}

impl Listing<'_> {
    pub fn paging(&self) -> Result<Paging, Unclear> {
        let (parameters, fields, names) = (self.parameters(), self.fields(self.reply), self.names);
        let limit = find(&parameters, names.limit, usual::LIMIT, is_count);
        let loose_limit = find(&parameters, None, usual::LOOSE_LIMIT, is_count);
        let next = self.next_page(&parameters, &fields, limit.or(loose_limit).is_some())?;
        let is_paged = next != NextPage::Undeclared;
        let size = limit.or(loose_limit.filter(|_| is_paged)).map(page_size);
        let more = find(&fields, names.more, usual::MORE, |shape| shape.kind == Kind::Bool);
        let total = find(&fields, names.total, usual::TOTAL, is_count).filter(|_| is_paged || size.is_some());
        Ok(Paging { next, size, more: more.map(|it| it.pointer), total: total.map(|it| it.pointer) })
    }

    /// For an operation that is not known to be a list, which takes a cursor's plainest names to show.
    pub fn cursor_paging(&self) -> Option<Paging> {
        let declared = self.names.cursor.map(ToSnakeCase::to_snake_case);
        let is_cursor = |name: String| usual::CURSOR.contains(&name.as_str()) || declared == Some(name);
        let mut in_query =
            self.request.fields.iter().filter(|(_, field)| field.places[0].starts_with("/query/"));
        in_query.find(|(name, _)| is_cursor(name.to_snake_case()))?;
        self.paging().ok().filter(|paging| matches!(paging.next, NextPage::Cursor(..)))
    }

    /// The path of a parameter that sizes or chooses a page, whatever its type.
    pub fn page_parameter(&self) -> Option<String> {
        let usual = [usual::LIMIT, usual::PAGE].concat();
        find(&self.parameters(), self.names.limit, &usual, |_| true).map(|it| dotted(it.pointer))
    }

    /// What the overrides may call a parameter.
    pub fn parameter_names(&self) -> Vec<String> {
        self.parameters().iter().flat_map(Candidate::spellings).collect()
    }

    /// What the overrides may call a field of the reply or of an item.
    pub fn field_names(&self, shape: &Shape) -> Vec<String> {
        self.fields(shape).iter().flat_map(Candidate::spellings).collect()
    }

    /// The ways in which the API names its next page come first, since counting can miss an item.
    fn next_page(
        &self,
        parameters: &[Candidate],
        fields: &[Candidate],
        has_size: bool,
    ) -> Result<NextPage, Unclear> {
        let names = self.names;
        // Once the overrides name the parameter, no other is considered.
        let declared = [names.cursor, names.page, names.offset, names.after];
        let is_declared = declared.into_iter().any(|name| find(parameters, name, &[], is_scalar).is_some());
        let parameter = |name, usual: &[&str], fits: fn(&Shape) -> bool| {
            find(parameters, name, if is_declared { &[] } else { usual }, fits)
        };
        let cursor = parameter(names.cursor, usual::CURSOR, is_scalar);
        let after = parameter(names.after, usual::AFTER, is_scalar)
            .filter(|it| is_declared || has_size || it.name != "after");
        let page =
            parameter(names.page, usual::PAGE, is_scalar)
                .or(parameter(None, usual::LOOSE_PAGE, is_count).filter(|_| has_size));
        let loose_after =
            parameter(None, usual::LOOSE_AFTER, is_count).filter(|it| has_size && !it.is_time());
        let item_fields = self.item.as_ref().map(|item| self.fields(item)).unwrap_or_default();
        let last = find(&item_fields, names.last.or(Some("id")), &[], is_scalar);
        let offset = parameter(names.offset, usual::OFFSET, is_scalar).or(parameter(
            None,
            usual::LOOSE_OFFSET,
            is_count,
        )
        .filter(|_| has_size));

        if let Some(url) = find(fields, names.next_url, &[], is_text) {
            return Ok(NextPage::Url(url.pointer));
        }
        let next_cursor = find(fields, names.next, usual::NEXT_CURSOR, is_scalar);
        let next_number = find(fields, names.next, usual::NEXT_NUMBER, is_scalar);
        let next_url = find(fields, None, usual::NEXT_URL, is_text);
        // Beside a total, an `offset` in the answer is more likely an echo of the request's.
        let has_total = find(fields, names.total, usual::TOTAL, is_count).is_some();
        let handed_out =
            find(fields, None, &["offset"], |shape| shape.kind == Kind::String).filter(|_| !has_total);
        let named_by_answer = [
            cursor.or(after.filter(|_| names.last.is_none())).zip(next_cursor.or(next_url)),
            page.or(offset).zip(next_number.or(next_url)),
            // A page that is text is a token.
            page.or(offset).filter(|it| is_text(&it.shape)).zip(next_cursor),
            offset.filter(|it| is_text(&it.shape)).zip(handed_out),
        ];
        if let Some((parameter, field)) = named_by_answer.into_iter().flatten().next() {
            return Ok(NextPage::Cursor(parameter.pointer, field.pointer));
        }
        Ok(match (page, offset, after) {
            (Some(page), ..) => NextPage::Number(page.pointer, first_page(page)),
            (_, Some(offset), _) => NextPage::Offset(offset.pointer, first_offset(offset)),
            _ if let Some(url) = next_url => NextPage::Url(url.pointer),
            _ if self.has_link_header && names.last.is_none() => NextPage::Link,
            (.., Some(after)) => NextPage::After(after.pointer, last.ok_or(Unclear::LastField)?.pointer),
            _ if cursor.is_some() => return Err(Unclear::NextCursor),
            _ if next_cursor.is_some_and(|it| it.name.starts_with("next_")) => {
                return Err(Unclear::CursorParameter);
            }
            _ if let Some((after, last)) = loose_after.zip(last.filter(|it| is_count(&it.shape))) => {
                NextPage::After(after.pointer, last.pointer)
            }
            _ => NextPage::Undeclared,
        })
    }

    fn parameters(&self) -> Vec<Candidate> {
        let mut found = self.fields(self.request);
        // Inside an object, as in a `filter`, only one that is about paging counts.
        found.retain(|it| {
            let path = dotted(it.pointer).to_lowercase();
            let is_direct = it.pointer.matches('/').count() == 2;
            path.starts_with("query.") && is_direct
                || path.starts_with("body.") && (is_direct || path.starts_with("body.pag"))
        });
        found
    }

    /// The fields outside any list, the shallowest first.
    fn fields(&self, root: &Shape) -> Vec<Candidate> {
        let mut found = Vec::new();
        let mut pending = VecDeque::from([(String::new(), Rc::new(root.clone()), 1)]);
        while let Some((parent, shape, depth)) = pending.pop_front() {
            for (name, field) in &shape.fields {
                let (mut pointer, mut shape) =
                    (format!("{parent}{}", field.places[0]), self.document.shape(field));
                if let Some(href) = shape.fields.get("href") {
                    (pointer, shape) = (pointer + &href.places[0], self.document.shape(href));
                }
                if depth < DEPTH && !shape.fields.is_empty() {
                    pending.push_back((pointer.clone(), shape.clone(), depth + 1));
                }
                found.push(Candidate {
                    name: name.to_snake_case(),
                    pointer: leak_str(pointer),
                    description: field.description.or(shape.description).unwrap_or_default(),
                    is_required: field.required,
                    shape,
                });
            }
        }
        found
    }
}

/// The one that is `declared`, by its name or its dotted path, or else the first of the `usual` that `fits`.
fn find<'a>(
    candidates: &'a [Candidate],
    declared: Option<&str>,
    usual: &[&str],
    fits: fn(&Shape) -> bool,
) -> Option<&'a Candidate> {
    let by_declaration = declared.and_then(|name| {
        candidates.iter().find(|it| dotted(it.pointer) == name || it.name == name.to_snake_case())
    });
    let by_custom = |name: &&str| candidates.iter().find(|it| it.name == *name && fits(&it.shape));
    by_declaration.or_else(|| usual.iter().find_map(by_custom))
}

fn is_scalar(shape: &Shape) -> bool {
    is_text(shape) || is_count(shape)
}

fn is_text(shape: &Shape) -> bool {
    matches!(shape.kind, Kind::String | Kind::Any) && !shape.checks.contains(&Check::Timestamp)
}

fn is_count(shape: &Shape) -> bool {
    shape.kind == Kind::Number
}

fn default_of(shape: &Shape) -> Option<u64> {
    if let Some(Literal::Int(default)) = shape.default { default.try_into().ok() } else { None }
}

fn page_size(limit: &Candidate) -> PageSize {
    let default = default_of(&limit.shape).filter(|size| *size > 0);
    let largest = limit.shape.checks.iter().find_map(|check| match check {
        Check::Max(most) => Some(*most as u64).filter(|most| *most <= LARGEST_PAGE),
        _ => None,
    });
    let asked = if limit.is_required {
        largest.or(default).or(Some(PLAIN_PAGE))
    } else {
        largest.filter(|largest| Some(*largest) != default)
    };
    PageSize { parameter: limit.pointer, default, asked }
}

fn first_page(page: &Candidate) -> Option<u64> {
    let counts_from_one =
        page.shape.checks.contains(&Check::Min(1.0)) || page.description.contains("1-based");
    let stated = if counts_from_one { Some(1) } else { default_of(&page.shape).filter(|first| *first <= 1) };
    let least = if page.shape.checks.contains(&Check::Min(0.0)) { 0 } else { 1 };
    stated.or(page.is_required.then_some(least))
}

/// SCIM's `startIndex` counts from 1.
fn first_offset(offset: &Candidate) -> u64 {
    let counts_from_one = default_of(&offset.shape) == Some(1)
        || offset.shape.checks.contains(&Check::Min(1.0))
        || offset.description.contains("1-based");
    counts_from_one.into()
}
