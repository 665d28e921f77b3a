//! The guide that says what the provider leaves out of the API, and why.

use serde_json::json;

use super::job::{Job, job};
use super::markdown::Templates;
use crate::lower::{Coverage, Model};

pub fn guide<'a>(model: &'a Model, templates: &'a Templates) -> Option<Job<'a>> {
    let Coverage { used, left_out, undecided } = &model.coverage;
    let context = json!({ "used": used, "left_out": left_out, "undecided": undecided });
    let print = move || templates.render("coverage.md.jinja", context);
    (!left_out.is_empty()).then(|| job("docs/guides/coverage.md", print))
}
