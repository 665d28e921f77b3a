//! Errors and warnings as Terraform shows them.

use std::fmt;

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq)]
pub struct Diagnostic {
    pub is_error: bool,
    pub summary: String,
    pub detail: String,
    /// The pointer to the attribute at fault.
    pub attribute: Option<String>,
}

impl Diagnostic {
    pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { is_error: true, summary: summary.into(), detail: detail.into(), attribute: None }
    }

    pub fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(summary, detail) }
    }

    /// Points at a top-level attribute.
    pub fn on(self, name: &str) -> Self {
        self.at(format!("/{name}"))
    }

    /// Points at an attribute at any depth.
    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self { attribute: Some(pointer.into()), ..self }
    }

    /// Adds a paragraph.
    pub fn and(mut self, paragraph: impl AsRef<str>) -> Self {
        self.detail = format!("{}\n\n{}", self.detail, paragraph.as_ref());
        self
    }

    pub(crate) fn unknown_type(name: &str) -> Self {
        Self::error("Unknown type", format!("This provider has nothing called {name}."))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.summary, self.detail)
    }
}

impl std::error::Error for Diagnostic {}
