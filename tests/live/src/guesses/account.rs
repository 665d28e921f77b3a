//! Guesses about keys, tags, the catalog and reports, and those that have to come last.

use anyhow::{Context, Result, ensure};
use reqwest::Method;
use serde_json::{Value, json};

use super::templates::template;
use super::{Finding, Guess, guess};
use crate::api::{Answer, items, text};
use crate::lab::{Lab, Made};

pub const GUESSES: &[Guess] = &[
    guess("Scopes", "Writing doesn't include reading", |lab| {
        Finding::status(&list_with_write_scope(lab)?, 403)
    }),
    guess("Scopes", "A 403 doesn't name the scope", |lab| {
        let answer = list_with_write_scope(lab)?;
        ensure!(answer.status == 403, "there was no 403");
        Finding::holds_if(!answer.body.to_string().contains("templates:read"), answer.detail())
    }),
    guess("Scopes", "GraphQL takes any key", |lab| {
        let answer =
            with_write_scope(lab, Method::POST, "/graphql", json!({ "query": "{ myself { id } }" }))?;
        let is_taken = answer.body["data"]["myself"]["id"].is_string();
        Finding::holds_if(
            is_taken,
            format!("{} {}", answer.status, text(&answer.body["errors"][0]["message"])),
        )
    }),
    guess("Tags", "Personal accounts have them too", |lab| {
        let is_organization = lab.call(Method::GET, "/v2/organization", Value::Null)?.is_success();
        ensure!(!is_organization, "this account is an organization");
        Finding::status(&lab.call(Method::GET, "/v2/tags", Value::Null)?, 200)
    }),
    guess("Tags", "Case matters", |lab| {
        let key = lab.name();
        tag(lab, &key, "value")?;
        let twin =
            lab.call(Method::POST, "/v2/tags", json!({ "key": key.to_uppercase(), "value": "VALUE" }))?;
        Finding::holds_if(
            twin.is_success() && twin.body["value"] == "VALUE",
            format!("{} {}", twin.status, twin.detail()),
        )
    }),
    guess("Tags", "A resource can have two values of one key", two_values_of_one_key),
    guess("Tags", "Deleting a resource detaches them", deleting_detaches),
    guess("Order", "SSH keys come back sorted", |lab| {
        let keys = lab.get("/v2/account/ssh-keys")?;
        let keys = items(&keys["keys"]);
        ensure!(keys.len() > 1, "the account has fewer than two keys, and the run never changes them");
        Finding::holds_if(keys.is_sorted_by_key(text), "they are not")
    }),
    guess("Catalog", "Every GPU is in every data center", |lab| {
        let (all, fewest) = lab.hardware.spread;
        Finding::holds_if(fewest == all, format!("one is in {fewest} of {all}"))
    }),
    guess("Catalog", "Prices are made up", |lab| {
        Ok(Finding::Recorded(lab.hardware.to_string().replace("- ", "").trim().replace('\n', "; ")))
    }),
    guess("Reports", "An audit entry's `action` is the `operationId`", audit_names_the_operation),
    guess("Reports", "The balance, metrics, capabilities and Hub are made up", |_| {
        Ok(Finding::NotProbed("they are an account's own figures, with nothing to compare".into()))
    }),
    guess("Statuses", "Deleting a mounted network volume is a 400", deleting_a_mounted_volume),
    guess("Wording", "Error texts are the sandbox's own", |lab| {
        let refusals = lab.refusals.borrow();
        let texts: Vec<_> = refusals.iter().map(|(status, detail)| format!("{status} {detail}")).collect();
        Ok(Finding::Recorded(texts.join("; ")))
    }),
];

fn with_write_scope(lab: &Lab, method: Method, path: &str, body: Value) -> Result<Answer> {
    let api = lab
        .write_only
        .context("set RUNPOD_WRITE_ONLY_KEY to a key with the scope `templates:write` alone")?;
    api.call(method, path, &body)
}

fn list_with_write_scope(lab: &Lab) -> Result<Answer> {
    with_write_scope(lab, Method::GET, "/v2/templates", Value::Null)
}

fn tag(lab: &Lab, key: &str, value: &str) -> Result<Made> {
    // A tag that can't be listed couldn't be cleaned up.
    lab.get("/v2/tags")?;
    Ok(lab.create("/v2/tags", json!({ "key": key, "value": value }))?.0)
}

fn attach(lab: &Lab, tag: &Made, endpoint: &Made) -> Result<Answer> {
    lab.call(Method::PUT, &format!("{}/resources/SERVERLESS_ENDPOINT/{}", tag.path, endpoint.id), Value::Null)
}

fn two_values_of_one_key(lab: &Lab) -> Result<Finding> {
    let (key, endpoint) = (lab.name(), lab.endpoint()?);
    attach(lab, &tag(lab, &key, "one")?, &endpoint)?.success()?;
    let second = attach(lab, &tag(lab, &key, "two")?, &endpoint)?;
    if !second.is_success() {
        return Ok(Finding::Differs(format!("{} {}", second.status, second.detail())));
    }
    let has_both =
        |endpoint: &Value| items(&endpoint["tags"]).iter().filter(|it| it["key"] == key).count() == 2;
    Finding::holds_if(lab.read_until(&endpoint, has_both)?.is_some(), "it kept only one")
}

fn deleting_detaches(lab: &Lab) -> Result<Finding> {
    let tag = tag(lab, &lab.name(), "value")?;
    let (endpoint, _) = lab.create("/v2/serverless", lab.endpoint_request(json!({})))?;
    attach(lab, &tag, &endpoint)?.success()?;
    lab.send(Method::DELETE, &endpoint.path, Value::Null)?;
    let resources = format!("{}/resources", tag.path);
    let detached = lab.wait_for(|| Ok(items(&lab.get(&resources)?["resources"]).is_empty().then_some(())))?;
    Finding::holds_if(detached.is_some(), "the tag still lists it")
}

fn audit_names_the_operation(lab: &Lab) -> Result<Finding> {
    let (template, _) = template(lab)?;
    let action = lab.wait_for(|| {
        let log = lab.get("/v2/audit-logs")?;
        let entry = items(&log["auditLogs"]).iter().find(|it| it["resourceId"] == template.id);
        Ok(entry.map(|it| it["action"].clone()))
    })?;
    let action = action.context("the log didn't show a new template in time")?;
    Finding::holds_if(action == "createTemplate", format!("`createTemplate` is logged as {action}"))
}

fn deleting_a_mounted_volume(lab: &Lab) -> Result<Finding> {
    lab.endpoint()?;
    let [volume, _] = lab.volumes()?;
    let delete = || lab.call(Method::DELETE, &volume.path, Value::Null);
    // In its first minutes any volume's delete is a 409, so only one that lasts is an answer.
    let answer = lab.wait_for(|| Ok(Some(delete()?).filter(|answer| answer.status != 409)))?;
    Finding::status(&answer.map_or_else(delete, Ok)?, 400)
}
