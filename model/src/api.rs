//! The remote API: its operations, and how a type calls them.
//!
//! A request is one [`Value`](crate::Value) with the members `path`, `query`, `header` and `body`.
//! A GraphQL operation takes its variables from `path` and `body`.

use crate::{Blank, Condition, Jobs, Literal, Paging};

record! {
    pub struct Api {
        pub auth: Auth,
        /// Holds for an error body that the API itself wrote, as opposed to a proxy.
        pub own_error: Condition,
        /// The pointer to an error body's explanation.
        pub error_detail: Option<&'static str>,
        /// The pointer to an error body's list of faults.
        pub error_list: Option<&'static str>,
        /// What stands before a field's name in a fault: `$.` for `$.size: too large`.
        pub field_prefix: Option<&'static str>,
        pub hints: &'static [Hint],
        /// The statuses which say that an object does not exist.
        pub gone: &'static [u16],
        /// The statuses which say that nothing was done, so that even a create can be sent again.
        pub busy: &'static [u16],
        /// What an object that is missing from state does to its owner, such as "may be billing".
        pub orphan_risk: Option<&'static str>,
        pub jobs: Option<Jobs>,
        /// Where GraphQL is served below the base URL, unless a setting says otherwise.
        pub graphql_path: Option<&'static str>,
    }

    /// What to try after a known kind of error.
    pub struct Hint {
        pub name: &'static str,
        pub status: u16,
        /// The error's detail holds this text.
        pub contains: &'static str,
        pub advice: &'static str,
        /// The error points at the first of these attributes that is set.
        pub attributes: &'static [&'static str],
    }

    pub struct Operation {
        /// The name that the document or the overrides give it.
        pub name: &'static str,
        /// The name in snake case, unique in the provider.
        pub constant: &'static str,
        pub method: Method,
        /// The path, with `{parameter}` placeholders. Empty for GraphQL.
        pub path: &'static str,
        /// The server that the document names for this operation alone.
        pub server: Option<&'static str>,
        /// What a key must be allowed in order to call it, such as `gears:write`.
        pub scope: Option<&'static str>,
        /// Whether its answer is plain text, which then stands for an object with the one field `text`.
        pub answers_with_text: bool,
        /// Query parameters whose lists are joined with commas instead of being repeated.
        pub joined: &'static [&'static str],
        /// Whether it takes a JSON body even when there is nothing to put in it.
        pub needs_body: bool,
        pub graphql: Option<GraphQl>,
        /// The pointer to the list in its answer, if it lists.
        pub items: Option<&'static str>,
        /// The document allows an answer to leave that list out.
        pub items_optional: bool,
        pub paging: Paging,
        /// Pointers to the ids of the jobs that its answer names.
        pub jobs: &'static [&'static str],
    }

    pub struct GraphQl {
        pub mutation: bool,
        /// Names and GraphQL types.
        pub variables: &'static [(&'static str, &'static str)],
        /// One root field with its arguments and selection.
        pub selection: &'static str,
        /// The pointer to the result inside the root field's value.
        pub result: &'static str,
    }

    /// An operation as one type uses it.
    pub struct Call {
        pub operation: &'static Operation,
        /// Each path parameter, and the attribute that fills it.
        pub keys: &'static [(&'static str, &'static str)],
        /// Pointers into the request, and the values that they always have.
        pub fixed: &'static [(&'static str, Literal)],
        pub returns: Returns,
        /// The call is skipped unless this holds for the attributes.
        pub when: Condition,
    }

    /// A list of the values that an attribute may take.
    pub struct Catalog {
        /// What one entry is called, such as "GPU type".
        pub noun: &'static str,
        pub list: &'static Operation,
        /// The pointer to the value in an entry.
        pub value: &'static str,
        /// Pointers to other names that people know an entry by.
        pub labels: &'static [&'static str],
    }
}

choice! {
    pub enum Auth = None {
        None,
        Bearer,
        Header(name: &'static str),
        /// The key in a header, after a word and a space, as in `Authorization: token KEY`.
        Prefixed(header: &'static str, prefix: &'static str),
        Query(name: &'static str),
        Basic,
        /// OAuth access tokens. A token URL that is not absolute is relative to the base URL.
        ClientCredentials(token_url: &'static str, scopes: &'static [&'static str]),
        /// The provider's own code signs each request with a key and a secret.
        Signed,
    }

    pub enum Method = Get {
        Get,
        Post,
        Put,
        Patch,
        Delete,
    }

    /// What a call's answer says about the object.
    pub enum Returns = Whole {
        /// It is the object.
        Whole,
        /// The object is at this pointer.
        Inside(pointer: &'static str),
        /// The new object's key is at this pointer.
        Key(pointer: &'static str),
        /// The job that it names will tell the new object's key.
        KeyInJob,
        Nothing,
    }
}

impl Blank for &'static Operation {
    const BLANK: Self = &Operation::BLANK;
}

impl std::fmt::Display for Auth {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::None => write!(formatter, "none"),
            Self::Bearer => write!(formatter, "a bearer token"),
            Self::Header(name) => write!(formatter, "the header `{name}`"),
            Self::Prefixed(name, prefix) => write!(formatter, "the header `{name}: {prefix} KEY`"),
            Self::Query(name) => write!(formatter, "the query parameter `{name}`"),
            Self::Basic => write!(formatter, "Basic authentication"),
            Self::ClientCredentials(url, _) => write!(formatter, "OAuth client credentials from `{url}`"),
            Self::Signed => write!(formatter, "signed requests"),
        }
    }
}

impl Method {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
            Self::Put => "PUT",
            Self::Patch => "PATCH",
            Self::Delete => "DELETE",
        }
    }
}

impl Operation {
    /// The names in its path, in order.
    pub fn path_parameters(&self) -> impl Iterator<Item = &'static str> {
        self.path.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
    }

    /// Whether it changes nothing.
    pub fn is_read(&self) -> bool {
        let is_search = self.method == Method::Post && self.items.is_some();
        self.graphql.map_or(self.method == Method::Get || is_search, |graphql| !graphql.mutation)
    }

    /// Whether sending it twice has the effect of sending it once.
    pub fn is_repeatable(&self) -> bool {
        self.is_read() || matches!(self.method, Method::Put | Method::Delete)
    }
}
