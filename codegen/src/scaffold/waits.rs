//! Drafts waits where the document shows that a write takes time: a job to poll, or a status on the object.

use serde_json::{Value as Json, json};
use tfsmith_model::{Literal, Method};

use super::answers;
use super::paths::{self, Paths};
use crate::lower::Survey;
use crate::openapi::{Document, Kind, Shape};
use crate::words::{mentions, singular};

const JOBS: [&str; 5] = ["action", "job", "operation", "request", "task"];
const SUCCEEDED: [&str; 8] =
    ["complete", "completed", "done", "finished", "ok", "succeeded", "success", "successful"];
const FAILED: [&str; 8] =
    ["aborted", "canceled", "cancelled", "error", "errored", "failed", "failure", "timeout"];
/// States that an object leaves by itself. `pending` is not one, since an invitation may stay so for good.
#[rustfmt::skip]
const PASSING: [&str; 9] =
    ["building", "creating", "deploying", "initializing", "provisioning", "rebuilding", "resizing", "starting", "updating"];

/// `jobs` for provider.yaml: the read of an object that has an outcome, and that most of the writes answer with.
pub fn jobs(survey: &Survey, paths: &Paths) -> Option<Json> {
    let document = survey.document();
    let writes = document.routes.values().filter(|route| route.method != Method::Get);
    let replies: Vec<_> =
        writes.filter_map(|route| document.signature(route).reply).map(|it| document.shape(&it)).collect();
    let draft = |pattern: &str| {
        let (noun, read) = (singular(paths::noun(pattern)), paths.operation(Method::Get, pattern)?);
        let job = answers::object(survey, read, &noun).filter(|_| mentions(&noun, &JOBS))?;
        let (status, values) = status(document, &job)?;
        let (succeeded, failed) = (among(values, &SUCCEEDED)?, among(values, &FAILED)?);
        let holds_job = |reply: &&std::rc::Rc<Shape>| {
            reply.is_like(&job) || reply.fields.values().any(|it| document.shape(it).is_like(&job))
        };
        // A job that a single call starts is what that call makes, not how the API works.
        if replies.iter().filter(holds_job).count() < 2 {
            return None;
        }
        let mut keys = json!({ "read": read, "until": { status: succeeded }, "fail": { status: failed } });
        let is_text = |path: &&str| {
            document.field_at(&job, path).is_some_and(|it| document.shape(&it).kind == Kind::String)
        };
        if let Some(message) = ["error.message", "error", "message", "reason"].into_iter().find(is_text) {
            keys["message"] = json!(message);
        }
        Some(keys)
    };
    let mut items: Vec<_> =
        paths.patterns().filter(|it| paths::is_item(it) && paths::parameter_count(it) == 1).collect();
    items.sort_by_key(|pattern| pattern.len());
    items.into_iter().find_map(draft)
}

/// `wait` for an object whose status the API alone sets.
pub fn until_settled(document: &Document, object: &Shape, request: &Shape) -> Option<Json> {
    let (status, values) = status(document, object)?;
    if request.fields.get(status).is_some_and(|it| !document.shape(it).read_only) {
        return None;
    }
    let unsettled = among(values, &PASSING).and(among(values, &[&PASSING[..], &FAILED].concat()))?;
    let mut wait = json!({ "until": { status: { "not": unsettled } } });
    if let Some(failed) = among(values, &FAILED) {
        wait["fail"] = json!({ status: failed });
    }
    Some(wait)
}

fn status<'a>(document: &Document, object: &'a Shape) -> Option<(&'a str, &'static [Literal])> {
    let (name, field) = object.fields.get_key_value("status").or(object.fields.get_key_value("state"))?;
    Some((name, document.shape(field).allowed()?))
}

/// The values that are one of `words`, as a condition would name them.
fn among(values: &[Literal], words: &[&str]) -> Option<Json> {
    let texts = values.iter().filter_map(|it| if let Literal::Str(text) = it { Some(*text) } else { None });
    match &texts.filter(|text| words.contains(&text.to_lowercase().as_str())).collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(json!(only)),
        several => Some(json!(several)),
    }
}
