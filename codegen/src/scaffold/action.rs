//! Drafts an action from a verb below an object's path.

use serde_json::json;

use super::attributes::{self, View};
use super::draft::Draft;
use crate::lower::Survey;

pub fn draft(survey: &Survey, operation: &str, name: &str) -> Result<Draft, &'static str> {
    let usage = survey.usage(operation, false, None).ok_or("it can't be called")?;
    let mut draft = Draft::of_type(survey, vec![("invoke", json!(operation))]);
    draft.set("ignore", attributes::optional_headers([&usage.request]));
    draft.set("attributes", attributes::overrides(survey.document(), &[View::request(&usage.request)], name));
    Ok(draft)
}
