//! The names by which an API pages its lists.

use super::form::Form;
use super::place::Place;
use super::value::{At, Value};
use crate::openapi::PagingNames;

keys! {
    pub struct Paging {
        /// The parameter that takes the cursor.
        pub cursor: Option<&'static str>,
        /// The field that holds the next cursor, page number or offset. It may be a dotted path, like all fields here.
        pub next: Option<&'static str>,
        /// The parameter for the size of a page.
        pub limit: Option<&'static str>,
        /// The field that says whether a page follows.
        pub more: Option<&'static str>,
        /// The parameter that counts pages.
        ///
        /// ```yaml
        /// # data-sources/shafts.yaml
        /// operations: { list: { operation: listShafts, paging: { page: sheet } } }
        /// ```
        pub page: Option<&'static str>,
        /// The parameter that counts the items to pass over.
        ///
        /// ```yaml
        /// # data-sources/shafts.yaml
        /// operations: { list: { operation: listShafts, paging: { offset: omit } } }
        /// ```
        pub offset: Option<&'static str>,
        /// The field that counts the items on all pages.
        ///
        /// ```yaml
        /// # data-sources/shafts.yaml
        /// operations: { list: { operation: listShafts, paging: { offset: omit, total: stock } } }
        /// ```
        pub total: Option<&'static str>,
        /// The parameter that takes the last item's `id`.
        ///
        /// ```yaml
        /// # data-sources/shafts.yaml
        /// operations: { list: { operation: listShafts, paging: { after: past } } }
        /// ```
        pub after: Option<&'static str>,
        /// The field of the last item that `after` takes, if not `id`.
        ///
        /// ```yaml
        /// # data-sources/shafts.yaml
        /// operations: { list: { operation: listShafts, paging: { after: past, last: serial } } }
        /// ```
        pub last: Option<&'static str>,
        /// The field that holds the next page's URL, which must be on the same host.
        ///
        /// ```yaml
        /// # data-sources/shafts.yaml
        /// operations: { list: { operation: listShafts, paging: { next_url: onward } } }
        /// ```
        pub next_url: Option<&'static str>,
    }
}

impl Paging {
    pub fn names(&self) -> PagingNames {
        let Self { cursor, page, offset, after, limit, next, next_url, last, more, total } = *self;
        PagingNames { cursor, page, offset, after, limit, next, next_url, last, more, total }
    }
}

/// How one call pages.
pub enum CallPaging {
    None,
    Link,
    Named(Box<At<Paging>>),
}

impl Value for CallPaging {
    fn form() -> Form {
        Form::Either(vec![Form::Words(vec!["link", "none"]), Paging::form()])
    }

    fn read(place: Place) -> Option<Self> {
        match place.json().as_str() {
            Some("none") => Some(Self::None),
            Some("link") => Some(Self::Link),
            Some(other) => {
                place.unknown("way to page", other, &["link", "none"]);
                None
            }
            None => At::read(place).map(Box::new).map(Self::Named),
        }
    }
}
