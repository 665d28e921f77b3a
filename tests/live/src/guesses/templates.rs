//! Guesses that a template or a registry credential can settle, at no cost.

use anyhow::{Result, ensure};
use reqwest::Method;
use serde_json::{Value, json};

use super::{Finding, Guess, guess};
use crate::api::items;
use crate::lab::{IMAGE, Lab, Made};

pub const GUESSES: &[Guess] = &[
    guess("Defaults", "A template's `disk` is 50", |lab| {
        let disk = &template(lab)?.1["disk"];
        Finding::holds_if(*disk == 50, disk)
    }),
    guess("Lagging reads", "A read shows the write before it", reads_follow_writes),
    guess("Statuses", "A repeated template name is a 400", |lab| {
        repeated(lab, "/v2/templates", json!({ "name": lab.name(), "image": IMAGE }))
    }),
    guess("Statuses", "A repeated registry name is a 400", |lab| {
        repeated(
            lab,
            "/v2/registries",
            json!({ "name": lab.name(), "username": "nobody", "password": "not a secret" }),
        )
    }),
    guess("`saveTemplate`", "It resets all that is left out, but the image and the readme", save_resets),
];

pub fn template(lab: &Lab) -> Result<(Made, Value)> {
    lab.create(
        "/v2/templates",
        json!({ "name": lab.name(), "image": IMAGE, "ports": ["80/http"], "category": "CPU" }),
    )
}

fn reads_follow_writes(lab: &Lab) -> Result<Finding> {
    const WRITES: u64 = 5;
    let (template, _) = template(lab)?;
    let mut stale = 0;
    for disk in (10..).take(WRITES as usize) {
        lab.patch(&template, json!({ "disk": disk }))?;
        stale += u64::from(lab.get(&template.path)?["disk"] != disk);
    }
    Finding::holds_if(stale == 0, format!("{stale} of {WRITES} reads were stale"))
}

fn repeated(lab: &Lab, collection: &str, request: Value) -> Result<Finding> {
    lab.create(collection, request.clone())?;
    Finding::status(&lab.call(Method::POST, collection, request)?, 400)
}

fn save_resets(lab: &Lab) -> Result<Finding> {
    let (template, made) = template(lab)?;
    let save = |input: &Value| -> Result<Value> {
        let query = "mutation($input: SaveTemplateInput) { saveTemplate(input: $input) { imageName readme ports category } }";
        let answer =
            lab.send(Method::POST, "/graphql", json!({ "query": query, "variables": { "input": input } }))?;
        ensure!(items(&answer["errors"]).is_empty(), "saveTemplate: {}", answer["errors"][0]["message"]);
        Ok(answer["data"]["saveTemplate"].clone())
    };
    let required = json!({ "id": template.id, "name": made["name"], "dockerArgs": "", "containerDiskInGb": 5, "volumeInGb": 0, "env": [] });
    let mut whole = required.clone();
    for (field, value) in [("readme", "Kept?"), ("ports", "80/http"), ("category", "CPU")] {
        whole[field] = value.into();
    }
    save(&whole)?;
    let saved = save(&required)?;
    let is_reset = saved["ports"] != whole["ports"] && saved["category"] != whole["category"];
    let is_kept = saved["imageName"] == IMAGE && saved["readme"] == whole["readme"];
    Finding::holds_if(is_reset && is_kept, format!("it left {saved}"))
}
