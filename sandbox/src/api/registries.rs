//! Registry credentials and ECR delegations.

use serde_json::{Value, json};

use super::{Call, Outcome};
use crate::json::{copy, text, time};
use crate::problem::{Problem, refuse_if};
use crate::store::{Key, Kind, Store};

pub fn create(call: &mut Call) -> Outcome {
    let mut registry = call.draft(Kind::Registry, json!({"name": call.body["name"]}));
    copy(&mut registry.hidden, call.body, &["username", "password"]);
    refuse_if!(call.store.has_namesake(&registry), "registry credential name must be unique");
    Ok(call.save(registry))
}

pub fn update(call: &mut Call) -> Outcome {
    let mut registry = call.target(Kind::Registry)?.clone();
    copy(&mut registry.hidden, call.body, &["username", "password"]);
    Ok(call.save(registry))
}

pub fn delete(call: &mut Call) -> Outcome {
    let id = call.target(Kind::Registry)?.id().to_owned();
    refuse_if!(call.store.is_used_by(&[Kind::Pod], &id), "registry credential is in use by a pod");
    // An endpoint's settings live in a template of its own, so both silently lose the reference.
    for kind in [Kind::Template, Kind::Endpoint] {
        for mut user in call.store.matching(kind, Key::Using(id.clone())).cloned().collect::<Vec<_>>() {
            user.shown["registry"] = Value::Null;
            call.store.put(user);
        }
    }
    call.delete(Kind::Registry)
}

pub fn delegate(call: &mut Call) -> Outcome {
    let parts: Vec<_> = text(&call.body["resource"]).splitn(6, ':').collect();
    let not_an_arn = || Problem::bad_request("resource must be the ARN of an ECR repository");
    let ["arn", _, "ecr", region, account, resource] = parts[..] else { return Err(not_an_arn()) };
    let path = resource.strip_prefix("repository/").filter(|path| !path.is_empty()).ok_or_else(not_an_arn)?;
    let (repository, tag) = path.split_once(':').unwrap_or((path, "latest"));
    let shown = json!({
        "name": call.body["name"], "delegatorUserId": call.store.owner, "awsUser": account, "awsRegion": region,
        "repository": repository, "tag": tag, "createdAt": time(call.now),
        "dockerRegistryUri": format!("{account}.dkr.ecr.{region}.amazonaws.com"),
    });
    let mut delegation = call.draft(Kind::Delegation, shown);
    copy(&mut delegation.hidden, call.body, &["resource"]);
    Ok(call.save(delegation))
}

/// A private ECR image that comes with no credential needs a delegation for its repository.
pub fn check_ecr_access(store: &Store, image: &str) -> Outcome<()> {
    let Some((host, path)) = image.split_once('/').filter(|(host, _)| host.contains(".dkr.ecr.")) else {
        return Ok(());
    };
    let repository = path.split([':', '@']).next().unwrap_or(path);
    let mut delegations = store.all(Kind::Delegation).map(|delegation| &delegation.shown);
    let covered =
        delegations.any(|shown| shown["dockerRegistryUri"] == host && shown["repository"] == repository);
    refuse_if!(!covered, "no registry credential or delegation covers {host}/{repository}");
    Ok(())
}
