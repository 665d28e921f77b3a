//! Different texts that mean the same to the API.

use std::borrow::Cow;

record! {
    pub struct Spelling {
        pub ignore_case: bool,
        /// The API may add or drop it, as with the `#` of a colour.
        pub optional_prefix: &'static str,
        /// Likewise, as with the final dot of a domain name.
        pub optional_suffix: &'static str,
    }
}

impl Spelling {
    /// The one form that all equal texts have.
    pub fn plain<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = text.strip_prefix(self.optional_prefix).unwrap_or(text);
        let text = text.strip_suffix(self.optional_suffix).unwrap_or(text);
        if self.ignore_case { text.to_lowercase().into() } else { text.into() }
    }
}
