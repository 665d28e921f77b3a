//! The names by which an API pages its lists.

keys! {
    pub struct Paging {
        /// The parameter that takes the cursor.
        pub cursor: Option<&'static str>,
        /// The parameter for the size of a page.
        pub limit: Option<&'static str>,
        /// The field that holds the next cursor.
        pub next: Option<&'static str>,
        /// The field that says whether a page follows.
        pub more: Option<&'static str>,
    }
}
