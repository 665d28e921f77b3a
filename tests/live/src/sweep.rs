//! Finds and deletes whatever has the run's prefix in its name, whether or not its create was answered.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use reqwest::{Method, Url};
use serde_json::{Value, json};

use crate::api::{Api, text};

/// Longer than the five minutes for which a new network volume can't be deleted.
pub const PATIENCE: Duration = Duration::from_secs(600);

const TAGS: &str = "/v2/tags";

/// Each list, its items and the field that names one. What costs most, and uses the rest, comes first.
const KINDS: [(&str, &str, &str); 9] = [
    ("/v2/pods", "pods", "name"),
    ("/v2/serverless", "endpoints", "name"),
    ("/v2/templates", "templates", "name"),
    ("/v2/registries", "registries", "name"),
    ("/v2/account/secrets", "secrets", "name"),
    ("/v2/cost-centers", "costCenters", "name"),
    (TAGS, "tags", "key"),
    ("/v2/global-volumes", "globalVolumes", "name"),
    ("/v2/network-volumes", "networkVolumes", "name"),
];

/// Deletes until two looks in a row find nothing, since a list may lag. Returns what is left.
pub fn clean(api: &Api, prefix: &str) -> Vec<String> {
    let (start, mut pause, mut was_clean) = (Instant::now(), Duration::from_millis(250), false);
    loop {
        // One list that fails must not keep the objects of the others running.
        let passes = KINDS.map(|kind| delete_all(api, kind, prefix));
        let is_hopeless = passes.iter().flatten().all(|it| it.is_refused_for_good);
        let left: Vec<_> = passes.into_iter().flatten().map(|it| it.description).collect();
        let is_done = if left.is_empty() { was_clean } else { is_hopeless || start.elapsed() > PATIENCE };
        if is_done {
            return left;
        }
        was_clean = left.is_empty();
        thread::sleep(pause);
        pause = (pause * 2).min(Duration::from_secs(15));
    }
}

/// Fails unless this key can see every kind of object that a run makes.
pub fn require_lists(api: &Api) -> Result<()> {
    KINDS.iter().try_for_each(|(path, items, _)| list(api, path, items).map(drop))
}

/// Something that this pass met, and so can't yet call gone.
struct Met {
    description: String,
    is_refused_for_good: bool,
}

fn delete_all(api: &Api, (path, items, label): (&str, &str, &str), prefix: &str) -> Vec<Met> {
    let objects = match list(api, path, items) {
        Ok(objects) => objects,
        Err(error) => {
            let description = format!("anything named {prefix}… that a list would show: {error:#}");
            return vec![Met { description, is_refused_for_good: false }];
        }
    };
    let is_ours = |object: &&Value| text(&object[label]).to_lowercase().starts_with(prefix);
    let delete = |object: &Value| {
        let path = format!("{path}/{}", text(&object["id"]));
        if object["locked"] == true {
            // If this fails so does the delete, and the next pass tries both again.
            let _ = api.call(Method::PATCH, &path, &json!({ "locked": false }));
        }
        let status = api.call(Method::DELETE, &path, &Value::Null).map(|answer| answer.status);
        let description = format!("{path} ({})", text(&object[label]));
        Met { description, is_refused_for_good: matches!(status, Ok(401 | 403)) }
    };
    objects.iter().filter(is_ours).map(delete).collect()
}

fn list(api: &Api, path: &str, field: &str) -> Result<Vec<Value>> {
    let (mut objects, mut page_path) = (Vec::new(), path.to_owned());
    loop {
        let answer = api.call(Method::GET, &page_path, &Value::Null)?;
        // That every account has tags is one of the guesses, and the run makes none where it has not.
        if path == TAGS && matches!(answer.status, 403 | 404) {
            return Ok(objects);
        }
        let page = answer.success().with_context(|| format!("GET {path}"))?;
        objects.extend_from_slice(
            page[field].as_array().with_context(|| format!("GET {path} has no `{field}`"))?,
        );
        let Some(cursor) = page["pagination"]["nextCursor"].as_str() else { return Ok(objects) };
        let url = Url::parse_with_params(api.base_url(), [("cursor", cursor)])?;
        let next = format!("{path}?{}", url.query().unwrap_or_default());
        ensure!(next != page_path, "GET {path} repeats its cursor");
        page_path = next;
    }
}
