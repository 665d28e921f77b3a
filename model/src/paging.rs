//! How a list comes in pages. A *parameter* is a pointer into the request, and a *field* one into the answer.

record! {
    pub struct Paging {
        pub next: NextPage,
        pub size: Option<PageSize>,
        /// The field that says whether a page follows.
        pub more: Option<&'static str>,
        /// The field that counts the items on all pages.
        pub total: Option<&'static str>,
    }

    pub struct PageSize {
        pub parameter: &'static str,
        /// What the API does unless it is asked.
        pub default: Option<u64>,
        /// What to ask for instead.
        pub asked: Option<u64>,
    }
}

choice! {
    pub enum NextPage = Undeclared {
        /// The document shows no paging. A `Link` header is still followed, and a sign of more items is an error.
        Undeclared,
        /// Only the page that was asked for is wanted.
        Never,
        /// At the `Link` header's `next`.
        Link,
        /// At the URL in this field.
        Url(field: &'static str),
        /// The field's value goes into the parameter. It may be a token, a number, or a URL with that parameter.
        Cursor(parameter: &'static str, field: &'static str),
        /// Pages are counted, from 0 or from 1 if the document doesn't say which.
        Number(parameter: &'static str, first: Option<u64>),
        /// Items are counted.
        Offset(parameter: &'static str, first: u64),
        /// The parameter takes this field of the last item.
        After(parameter: &'static str, item_field: &'static str),
    }
}
