//! What an answer says about the rest of its list.

use reqwest::Url;
use tfsmith_model::{Operation, Value};

use super::signs::Signs;
use crate::http::answer::Answer;

const TOTAL_HEADERS: [&str; 2] = ["x-total-count", "x-total"];

pub struct Evidence {
    /// Whether a page follows, if it says.
    pub more: Option<bool>,
    /// How many items all pages hold.
    pub total: Option<usize>,
    /// The `Link` header's next page.
    pub link: Option<String>,
    pub signs: Signs,
}

impl Evidence {
    pub fn of(operation: &Operation, answer: &Answer) -> Self {
        let paging = operation.paging;
        let field =
            |pointer: Option<&str>| pointer.map(|it| answer.body.at(it).into_owned()).unwrap_or_default();
        let link = answer.link("next").map(str::to_owned);
        let looks_back = ["prev", "first"].iter().any(|relation| answer.link(relation).is_some());
        let more = match field(paging.more) {
            Value::Bool(more) => Some(more),
            _ if link.is_some() => Some(true),
            _ => looks_back.then_some(false),
        };
        let in_header = || TOTAL_HEADERS.iter().find_map(|name| answer.header(name)?.parse().ok());
        let signs = Signs::of(answer, operation.items.unwrap_or_default());
        Self { more, total: field(paging.total).text().parse().ok().or_else(in_header), link, signs }
    }

    /// Whether it says that there are more items than were `seen`.
    pub fn promises_more_than(&self, seen: usize) -> bool {
        self.more.unwrap_or(self.total.is_some_and(|total| total > seen))
    }
}

/// The value of a query parameter in a link, such as `2` for `page` in `/gears?page=2`.
pub fn parameter_in(link: &str, from: &Url, name: &str) -> Option<String> {
    let url = from.join(link).ok().filter(|_| link.contains('?'))?;
    url.query_pairs().find(|(found, _)| found == name).map(|(_, value)| value.into_owned())
}
