//! What went wrong with a call, whether it may have taken effect, and how to tell the user.

use reqwest::StatusCode;
use tfsmith_model::{Hint, Operation, Schema, Value, dotted};

use super::redact::redact;
use super::{Client, Request};
use crate::Diagnostic;

/// How many characters of an answer an error quotes.
const QUOTE_LIMIT: usize = 4096;

#[derive(Debug, Clone)]
pub struct ApiError {
    pub operation: &'static Operation,
    pub failure: Failure,
    pub text: String,
    pub hint: Option<&'static Hint>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Failure {
    /// The API itself answered with this status.
    Refused(u16),
    /// Something answered with this status, but not in the API's words.
    Intercepted(u16),
    Unreachable,
    /// The request left, and no usable answer came back.
    Unclear,
    OutOfQuota,
    Stopped,
    /// The request could not be built, or its answer can't be right.
    Invalid,
}

impl ApiError {
    pub fn invalid(operation: &'static Operation, text: impl Into<String>) -> Self {
        Self { operation, failure: Failure::Invalid, text: text.into(), hint: None }
    }

    pub fn unclear(operation: &'static Operation, text: impl Into<String>) -> Self {
        Self { failure: Failure::Unclear, ..Self::invalid(operation, text) }
    }

    pub fn status(&self) -> Option<u16> {
        if let Failure::Refused(status) | Failure::Intercepted(status) = self.failure {
            Some(status)
        } else {
            None
        }
    }

    pub fn is_not_found(&self) -> bool {
        self.failure == Failure::Refused(404)
    }

    /// Whether the same request may well succeed a moment later.
    pub fn is_transient(&self) -> bool {
        matches!(self.failure, Failure::Unreachable | Failure::Unclear)
            || matches!(self.status(), Some(408 | 429 | 500 | 502..))
    }

    pub fn may_have_happened(&self) -> bool {
        match self.failure {
            Failure::Refused(429) | Failure::Intercepted(429) => false,
            Failure::Refused(status) => !(400..500).contains(&status) || status == 408,
            Failure::Intercepted(_) | Failure::Unclear => true,
            Failure::Unreachable | Failure::OutOfQuota | Failure::Stopped | Failure::Invalid => false,
        }
    }

    /// "Could not VERB TYPE", pointing at the attribute that the answer or the hint names.
    pub fn diagnostic(&self, verb: &str, schema: &Schema, attributes: &Value) -> Diagnostic {
        let diagnostic = Diagnostic::error(format!("Could not {verb} {}", schema.name), self.to_string());
        let hinted =
            self.hint.iter().flat_map(|hint| hint.attributes).find(|name| !attributes[name].is_empty());
        match hinted.copied().or_else(|| self.named_attribute(schema)) {
            Some(name) => diagnostic.on(name),
            None => diagnostic,
        }
    }

    /// The attribute whose field a validation fault such as `$.gpu.count: too large` starts with.
    fn named_attribute(&self, schema: &Schema) -> Option<&'static str> {
        let places = schema.attributes.iter().flat_map(|attribute| {
            let targets = attribute.create.iter().chain(attribute.update);
            targets.filter_map(|target| Some((dotted(target.at.strip_prefix("/body")?), attribute.name)))
        });
        let named = places.filter(|(field, _)| {
            let field = format!("$.{}", field.split(".*").next().unwrap_or(field));
            self.text.split(&field).skip(1).any(|rest| rest.starts_with([':', '.', '[']))
        });
        named.max_by_key(|(field, _)| field.len()).map(|(_, name)| name)
    }
}

impl std::fmt::Display for ApiError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Operation { name, method, path, .. } = self.operation;
        match self.operation.graphql {
            Some(_) => write!(formatter, "{name} (GraphQL) failed")?,
            None => write!(formatter, "{name} ({} {path}) failed", method.as_str())?,
        }
        if let Some(status) = self.status().and_then(|status| StatusCode::from_u16(status).ok()) {
            write!(formatter, " with {status}")?;
        }
        write!(formatter, ": {}", self.text)?;
        self.hint.map_or(Ok(()), |hint| write!(formatter, "\n\n{}", hint.advice))
    }
}

impl Client {
    /// Every error is made here, so that none can quote the key or a secret.
    pub(super) fn error(&self, request: &Request, failure: Failure, text: &str) -> ApiError {
        let mut text = redact(text, request.secrets.iter().chain([&self.connection.api_key]));
        if let Some((cut, _)) = text.char_indices().nth(QUOTE_LIMIT) {
            text.replace_range(cut.., "…");
        }
        ApiError { operation: request.operation, failure, text, hint: None }
    }

    pub(super) fn refusal(&self, request: &Request, status: u16, body: &str) -> ApiError {
        let json = if body.is_empty() { Some(Value::Null) } else { serde_json::from_str(body).ok() };
        let own = json.filter(|json| request.operation.graphql.is_some() || self.api.own_error.holds(json));
        let (failure, text) = match own {
            _ if (300..400).contains(&status) => {
                let text = "The server redirects elsewhere, and the key does not follow. Check `base_url`.";
                (Failure::Intercepted(status), text.to_owned())
            }
            Some(json) => {
                (Failure::Refused(status), self.explanation(&json).unwrap_or_else(|| body.to_owned()))
            }
            None => {
                // Nothing says how a stranger's page would spell a secret that it echoes.
                let page = if request.secrets.is_empty() { body } else { "" };
                let text =
                    format!("This answer is not the API's own; check `base_url` and any proxy.\n{page}");
                (Failure::Intercepted(status), text)
            }
        };
        let hint = self.api.hints.iter().find(|hint| hint.status == status && text.contains(hint.contains));
        ApiError { hint, ..self.error(request, failure, text.trim_end()) }
    }

    fn explanation(&self, error: &Value) -> Option<String> {
        let mut text = error.at(self.api.error_detail?).as_str()?.to_owned();
        for fault in self.api.error_list.map(|pointer| error.at(pointer)).unwrap_or_default().items() {
            text += &format!("\n  - {}", fault.text());
        }
        Some(text)
    }

    pub(super) fn transport_error(&self, request: &Request, error: &reqwest::Error) -> ApiError {
        let failure = match error {
            _ if error.is_builder() => Failure::Invalid,
            _ if error.is_connect() => Failure::Unreachable,
            _ => Failure::Unclear,
        };
        self.error(request, failure, &causes(error))
    }
}

pub(super) fn causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
