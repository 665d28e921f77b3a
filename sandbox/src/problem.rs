//! The API's error answers.

use axum::http::StatusCode;
use serde_json::{Value, json};

/// An `application/problem+json` answer.
#[derive(Debug)]
pub struct Problem {
    pub status: u16,
    pub detail: String,
    pub errors: Vec<String>,
    /// Only a plan limit has one.
    pub code: Option<String>,
}

impl Problem {
    pub fn new(status: u16, detail: impl Into<String>) -> Self {
        Self { status, detail: detail.into(), errors: Vec::new(), code: None }
    }

    /// A broken cross-field rule, or a lack of capacity.
    pub fn bad_request(detail: impl Into<String>) -> Self {
        Self::new(400, detail)
    }

    /// A schema failure, whose `detail` says nothing.
    pub fn invalid(errors: Vec<String>) -> Self {
        Self { errors, ..Self::new(422, "Request validation failed.") }
    }

    pub fn plan_limit(code: &str) -> Self {
        Self { code: Some(code.into()), ..Self::new(409, "this is more than your plan allows") }
    }

    pub fn title(&self) -> &'static str {
        StatusCode::from_u16(self.status).ok().and_then(|status| status.canonical_reason()).unwrap_or("Error")
    }

    pub fn body(&self) -> Value {
        let mut body = json!({"title": self.title(), "status": self.status, "detail": self.detail});
        if !self.errors.is_empty() {
            body["errors"] = json!(self.errors);
        }
        if let Some(code) = &self.code {
            body["code"] = json!(code);
        }
        body
    }
}

/// Returns a problem with this status, 400 if none is given, when the condition holds.
macro_rules! refuse_if {
    ($condition:expr, $status:literal => $($detail:tt)+) => {
        if $condition {
            return Err($crate::problem::Problem::new($status, format!($($detail)+)));
        }
    };
    ($condition:expr, $($detail:tt)+) => {
        $crate::problem::refuse_if!($condition, 400 => $($detail)+)
    };
}
pub(crate) use refuse_if;
