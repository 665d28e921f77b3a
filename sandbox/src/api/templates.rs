//! The account's templates, and how a request takes settings from one.

use serde_json::{Value, json};

use super::{Answer, Call, Outcome, container, hub};
use crate::json::{copy, copy_sorted, has, merge, text};
use crate::problem::{Problem, refuse_if};
use crate::store::{Kind, Object, Store};

pub fn create(call: &mut Call) -> Outcome {
    let mut template = call.draft(Kind::Template, container::defaults());
    set_defaults(&mut template);
    write(call, template, call.body)
}

pub fn set_defaults(template: &mut Object) {
    let shown = json!({
        "mounts": {}, "serverless": false, "public": false, "category": "NVIDIA",
        "startSsh": true, "startJupyter": true, "allowedCudaVersions": [],
    });
    merge(&mut template.shown, &shown);
    merge(
        &mut template.hidden,
        &json!({"readme": "", "earned": 0.0, "isRunpod": false, "runtimeInMin": 0, "config": {}}),
    );
}

pub fn update(call: &mut Call) -> Outcome {
    let template = call.target(Kind::Template)?.clone();
    write(call, template, call.body)
}

/// Applies the fields of a REST request to a template, and stores it.
pub fn write(call: &mut Call, mut template: Object, request: &Value) -> Outcome {
    let shown = &mut template.shown;
    container::apply(call.store, shown, None, request)?;
    copy(shown, request, &["name", "serverless", "public", "category", "startSsh", "startJupyter"]);
    copy_sorted(shown, request, &["allowedCudaVersions"]);
    copy(&mut shown["mounts"], &request["mounts"], &["persistent"]);
    refuse_if!(call.store.has_namesake(&template), "template name must be unique");
    Ok(call.save(template))
}

pub fn delete(call: &mut Call) -> Outcome {
    let template = call.target(Kind::Template)?;
    let in_use = call.store.is_used_by(&[Kind::Pod], template.id()) || call.now < template.locked_until;
    refuse_if!(in_use, "template is in use by a pod or an endpoint");
    call.delete(Kind::Template)
}

/// A template with no readme reads like one that doesn't exist.
pub fn readme(template: &Object) -> Outcome<Answer> {
    let readme = text(&template.hidden["readme"]);
    refuse_if!(readme.is_empty(), 404 => "readme not found");
    Ok(Answer::Markdown(readme.into()))
}

/// One of the account's templates, or a public one.
pub fn readable<'a>(store: &'a Store, id: &str) -> Outcome<&'a Object> {
    store
        .find(Kind::Template, id)
        .or_else(|missing| hub::TEMPLATES.iter().find(|template| template.id() == id).ok_or(missing))
}

/// The template that a request's `templateId` names, which must be of the right sort.
pub fn requested<'a>(store: &'a Store, request: &Value, serverless: bool) -> Outcome<Option<&'a Value>> {
    let Some(id) = request["templateId"].as_str() else { return Ok(None) };
    let template = &readable(store, id)?.shown;
    if template["serverless"] != serverless {
        let must = if serverless { "must" } else { "must not" };
        return Err(Problem::invalid(vec![format!("$.templateId: {must} be a serverless template")]));
    }
    Ok(Some(template))
}

/// A GPU request with no CUDA constraint of its own takes the template's.
pub fn inherit_cuda(gpu: &mut Value, template: &Value) {
    if gpu.is_object() && !has(gpu, "allowedCudaVersions") && !has(gpu, "minCudaVersion") {
        copy(gpu, template, &["allowedCudaVersions"]);
    }
}
