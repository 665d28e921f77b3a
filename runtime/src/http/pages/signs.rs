//! What an answer shows about its list by the usual names, whether or not the document declares them. A sign can
//! keep a list from ending, but never ends one.

use tfsmith_model::{Value, first_step};

use crate::http::answer::Answer;

/// Names are in lower case and without punctuation, so that `hasmore` is both `has_more` and `hasMore`.
#[rustfmt::skip]
mod usual {
    /// Objects that are about the list. A `total` in another, such as `summary`, may count anything.
    pub const ABOUT_LIST: &[&str] = &["meta", "metadata", "paging", "pagination", "page", "pageinfo", "links"];
    pub const MORE: &[&str] = &["hasmore", "hasnext", "hasnextpage", "istruncated", "moreresults"];
    pub const TOTAL: &[&str] = &[
        "total", "totalcount", "totalentries", "totalitems", "totalresults", "totalelements", "count", "odatacount",
    ];
    pub const PAGES: &[&str] = &["totalpages", "pagecount", "numpages"];
    pub const NEXT: &[&str] = &[
        "next", "nexturl", "nextlink", "odatanextlink", "nextpage", "nextpageurl", "nextcursor", "nexttoken",
        "nextpagetoken",
    ];
}

pub struct Signs {
    /// A flag says that a page follows.
    pub has_more: bool,
    /// A field names a next page, by a link, a cursor or a number.
    pub names_next: bool,
    /// The next page's URL.
    pub link: Option<String>,
    /// All pages hold at least this many items.
    pub items: Option<usize>,
    /// How many pages there are.
    pub pages: Option<usize>,
}

impl Signs {
    /// `items` is the pointer to the list in the answer.
    pub fn of(answer: &Answer, items: &str) -> Self {
        let fields = fields_around(&answer.body, items);
        let named = |names: &'static [&str]| {
            fields.iter().filter(move |(name, _)| names.contains(&name.as_str())).map(|(_, value)| *value)
        };
        let largest = |names| named(names).filter_map(|value| value.text().parse::<usize>().ok()).max();
        let by_relation =
            named(&["links"]).flat_map(Value::items).filter(|it| it["rel"].as_str() == Some("next"));
        let link = named(usual::NEXT)
            .chain(by_relation)
            .filter_map(|next| next.as_str().or(next["href"].as_str()))
            .find(|text| ["https://", "http://", "/", "?"].iter().any(|start| text.starts_with(start)));
        let is_cursor = |next: &Value| {
            next.as_str().is_some_and(|text| !text.is_empty())
                || next.as_i64().is_some_and(|number| number > 0)
        };
        Self {
            has_more: named(usual::MORE).any(|flag| *flag == Value::Bool(true)),
            names_next: named(usual::NEXT).any(is_cursor),
            link: link.map(str::to_owned),
            items: largest(usual::TOTAL).max(range_total(answer)),
            pages: largest(usual::PAGES).or_else(|| answer.header("x-total-pages")?.parse().ok()),
        }
    }
}

/// The 7 of `Content-Range: items 0-2/7`.
fn range_total(answer: &Answer) -> Option<usize> {
    let range = answer.header("content-range").filter(|range| !range.starts_with("bytes"))?;
    range.rsplit_once('/')?.1.parse().ok()
}

/// The fields of the envelopes that hold the list, and of their objects that are about it.
fn fields_around<'a>(body: &'a Value, items: &str) -> Vec<(String, &'a Value)> {
    let mut pending = Vec::new();
    let (mut holder, mut pointer) = (body, items);
    while let Some((step, rest)) = first_step(pointer) {
        // What has an id is no envelope: the `total` beside an order's lines is its price.
        if holder["id"].is_null() {
            pending.push(holder);
        }
        (holder, pointer) = (&holder[&*step], rest);
    }
    let mut fields = Vec::new();
    while let Some(object) = pending.pop() {
        for (name, value) in object.entries() {
            let name = name.replace(|letter: char| !letter.is_alphanumeric(), "").to_lowercase();
            if usual::ABOUT_LIST.contains(&name.as_str()) {
                pending.push(value);
            }
            fields.push((name, value));
        }
    }
    fields
}
