//! What went wrong with a call, whether it may have taken effect, and how to tell the user.

use reqwest::StatusCode;
use tfsmith_model::{Api, Condition, Hint, Operation, Schema, Value, dotted};

use crate::diagnostic::Diagnostic;

#[derive(Debug, Clone)]
pub struct ApiError {
    pub operation: &'static Operation,
    pub failure: Failure,
    pub text: String,
    pub hint: Option<&'static Hint>,
    /// Says what this API means by a status.
    api: &'static Api,
    /// An earlier attempt of the same write may have taken effect.
    follows_doubt: bool,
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
    pub(super) fn new(
        api: &'static Api,
        operation: &'static Operation,
        failure: Failure,
        text: String,
    ) -> Self {
        Self { operation, failure, text, hint: None, api, follows_doubt: false }
    }

    pub fn invalid(operation: &'static Operation, text: impl Into<String>) -> Self {
        Self::new(&Api::BLANK, operation, Failure::Invalid, text.into())
    }

    pub fn unclear(operation: &'static Operation, text: impl Into<String>) -> Self {
        Self { failure: Failure::Unclear, ..Self::invalid(operation, text) }
    }

    /// The error to report for a call whose `earlier` attempt may have taken effect.
    pub(super) fn after(mut self, earlier: Option<Self>) -> Self {
        let Some(earlier) = earlier.filter(|_| !self.may_have_happened()) else { return self };
        // The last attempt never left, so it has nothing to add.
        if matches!(self.failure, Failure::Stopped | Failure::OutOfQuota) {
            return earlier;
        }
        if !self.operation.is_read() {
            self.text += &format!("\n\nAn earlier attempt may have taken effect. {earlier}");
            self.follows_doubt = true;
        }
        self
    }

    pub fn status(&self) -> Option<u16> {
        if let Failure::Refused(status) | Failure::Intercepted(status) = self.failure {
            Some(status)
        } else {
            None
        }
    }

    pub fn is_not_found(&self) -> bool {
        self.is_refused_with(self.api.gone)
    }

    /// Whether it is a "not found" that isn't JSON, from an API of which nothing says that it always writes JSON.
    pub fn may_be_not_found(&self) -> bool {
        let is_gone_status =
            matches!(self.failure, Failure::Intercepted(status) if self.api.gone.contains(&status));
        is_gone_status && self.api.own_error == Condition::ALWAYS
    }

    /// Whether the API did nothing, and wants the request again later.
    pub fn is_busy(&self) -> bool {
        self.is_refused_with(self.api.busy)
    }

    /// Whether the API knows the caller, and turns down this one request.
    pub fn is_declined(&self) -> bool {
        self.is_refused_with(&[400, 403, 405, 422])
    }

    pub fn is_rate_limited(&self) -> bool {
        self.failure == Failure::OutOfQuota || self.status() == Some(429)
    }

    /// The scope that the call needs, if the API refused it as it does when the key lacks one.
    pub fn missing_scope(&self) -> Option<&'static str> {
        self.operation.scope.filter(|_| self.is_refused_with(&[403]))
    }

    fn is_refused_with(&self, statuses: &[u16]) -> bool {
        matches!(self.failure, Failure::Refused(status) if statuses.contains(&status))
    }

    /// Whether the same request may well succeed a moment later.
    pub fn is_transient(&self) -> bool {
        matches!(self.failure, Failure::Unreachable | Failure::Unclear)
            || matches!(self.status(), Some(408 | 429 | 500 | 502..))
            || self.is_busy()
    }

    pub fn may_have_happened(&self) -> bool {
        match self.failure {
            _ if self.follows_doubt => true,
            _ if self.is_busy() => false,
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
        let prefix = self.api.field_prefix?;
        let places = schema.attributes.iter().flat_map(|attribute| {
            let targets = attribute.create.iter().chain(attribute.update);
            targets.filter_map(|target| Some((dotted(target.at.strip_prefix("/body")?), attribute.name)))
        });
        let named = places.filter(|(field, _)| {
            let field = format!("{prefix}{}", field.split(".*").next().unwrap_or(field));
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
        if let Some(scope) = self.missing_scope() {
            write!(formatter, "\n\nThis call needs the scope `{scope}`.")?;
        }
        self.hint.map_or(Ok(()), |hint| write!(formatter, "\n\n{}", hint.advice))
    }
}
