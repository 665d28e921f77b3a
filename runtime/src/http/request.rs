//! A call before it is sent, and its URL.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::header::{ACCEPT, CONTENT_TYPE};
use reqwest::{RequestBuilder, Url};
use tfsmith_model::{Call, Operation, Value};
use tokio::time::Instant;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Clone)]
pub struct Request {
    pub operation: &'static Operation,
    /// The members `path`, `query`, `header` and `body`.
    pub parts: Value,
    /// Text that must not appear when an error quotes the API.
    pub secrets: Vec<String>,
    pub patience: Patience,
    /// No attempt starts later than this.
    pub not_after: Option<Instant>,
    pub accept: &'static str,
    /// Where the document says that it is served, if not at the base URL.
    pub server: Option<&'static str>,
    /// The API's own link to the next page of a list, which stands in for the path and the query.
    pub(super) link: Option<Url>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    Normal,
    /// The caller can do without the answer.
    Brief,
    /// The answer keeps an object from being orphaned, so it is wanted even after Ctrl-C.
    Rescue,
}

impl Request {
    pub fn new(operation: &'static Operation) -> Self {
        let (parts, secrets) = Default::default();
        let accept = if operation.answers_with_text { "text/*" } else { "application/json" };
        Self {
            operation,
            parts,
            secrets,
            patience: Patience::Normal,
            not_after: None,
            accept,
            server: operation.server,
            link: None,
        }
    }

    /// The call with its path parameters taken from `attributes`, and its fixed values.
    pub fn for_call(call: &Call, attributes: &Value) -> Self {
        let mut request = Self::new(call.operation);
        for (parameter, attribute) in call.keys {
            request
                .parts
                .entries_mut()
                .entry("path".into())
                .or_default()
                .set(parameter, attributes[attribute].clone());
        }
        for (pointer, value) in call.fixed {
            request.parts.put(pointer, value.value());
        }
        request
    }

    pub fn with(mut self, patience: Patience) -> Self {
        self.patience = patience;
        self
    }

    /// Keeps every string in `value` out of error messages.
    pub fn keep_secret(&mut self, value: &Value) {
        self.secrets.extend(value.as_str().map(str::to_owned));
        value.items().iter().chain(value.entries().values()).for_each(|inner| self.keep_secret(inner));
    }

    pub(super) fn body(&self) -> Option<String> {
        match &self.parts["body"] {
            Value::Null => self.operation.needs_body.then(|| "{}".to_owned()),
            body => Some(body.to_string()),
        }
    }

    pub(super) fn url(&self, base_url: &Url) -> Result<Url, String> {
        if let Some(link) = &self.link {
            return Ok(link.clone());
        }
        let mut path = self.operation.path.to_owned();
        for (name, value) in self.parts["path"].entries() {
            // These would address the collection or its parent, however they are encoded.
            if value.is_empty() || matches!(value.as_str(), Some("." | "..")) {
                return Err(format!("{value} can't be the `{name}` of an object."));
            }
            path = path
                .replace(&format!("{{{name}}}"), &utf8_percent_encode(&value.text(), RESERVED).to_string());
        }
        let mut url = base_url.clone();
        url.set_path(&format!("{}{path}", base_url.path().trim_end_matches('/')));
        for (name, value) in self.parts["query"].entries().iter().filter(|(_, value)| !value.is_empty()) {
            let values = if let Value::List(items) = value { items } else { std::slice::from_ref(value) };
            let texts: Vec<_> = values.iter().map(Value::text).collect();
            if self.operation.joined.contains(&name.as_str()) {
                url.query_pairs_mut().append_pair(name, &texts.join(","));
            } else {
                url.query_pairs_mut().extend_pairs(texts.iter().map(|text| (name, text)));
            }
        }
        Ok(url)
    }

    pub(super) fn build(&self, http: &reqwest::Client, url: Url, body: Option<String>) -> RequestBuilder {
        let method = self.operation.method.as_str().parse().expect("the model's methods are valid");
        let mut builder = http.request(method, url).header(ACCEPT, self.accept);
        for (name, value) in self.parts["header"].entries().iter().filter(|(_, value)| !value.is_empty()) {
            builder = builder.header(name, &*value.text());
        }
        match body {
            Some(body) => builder.header(CONTENT_TYPE, "application/json").body(body),
            None => builder,
        }
    }
}
