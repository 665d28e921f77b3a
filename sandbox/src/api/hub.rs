//! What others have published: public templates and Hub repositories. All of it is made up.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{Answer, Call, Outcome, container, lists, templates};
use crate::contract::Operation;
use crate::json::{has, id, items, lists, merge, number, remove, text};
use crate::problem::{Problem, refuse_if};
use crate::store::{Kind, Object, Store};

const PUBLISHED_AT: &str = "2026-01-01T00:00:00Z";
/// The line of versions whose only current tag is the template `runpod-torch`.
const TORCH_LINE: &str = "runpod-torch-line";

/// Other accounts' templates: two in the official slice, and one in each other.
pub static TEMPLATES: LazyLock<Vec<Object>> = LazyLock::new(|| {
    let torch = "runpod/pytorch:1.0.2-cu1281-torch280-ubuntu2404";
    let rows = [
        ("official", "runpod-torch", "Runpod PyTorch", torch, false, 900),
        ("official", "runpod-vllm", "Serverless vLLM", "runpod/worker-v1-vllm:stable", true, 500),
        ("verified", "verified-notebook", "Notebook", "example/notebook:1", false, 40),
        ("community", "community-trainer", "Trainer", "example/trainer:1", false, 3),
    ];
    let public = |(source, id, name, image, serverless, deployers): (_, _, _, _, bool, u32)| {
        let mut template = Store::default().draft(Kind::Template, Some(id), container::defaults());
        templates::set_defaults(&mut template);
        let ports: &[&str] = if serverless { &[] } else { &["22/tcp", "8888/http"] };
        let shown =
            json!({"name": name, "image": image, "serverless": serverless, "public": true, "ports": ports});
        merge(&mut template.shown, &shown);
        let hidden = json!({
            "source": source, "isRunpod": source == "official", "readme": format!("# {name}"),
            "deployers": deployers,
        });
        merge(&mut template.hidden, &hidden);
        template
    };
    rows.map(public).into()
});

fn health(is_scored: bool) -> Value {
    if is_scored {
        json!({"tier": "VERIFIED", "reliability": 0.98, "computedAt": PUBLISHED_AT})
    } else {
        json!({"tier": "UNVERIFIED", "reliability": null, "computedAt": null})
    }
}

fn any_gpu() -> Value {
    json!({
        "recommendedGpuTypeIds": [], "incompatibleGpuTypeIds": [], "allowedCudaVersions": [],
        "minVramInGb": null, "minCudaVersion": null,
    })
}

fn show_template(template: &Object) -> Value {
    let (source, deployers) =
        (text(&template.hidden["source"]), number(&template.hidden["deployers"]) as u64);
    let is_versioned = template.id() == "runpod-torch";
    let mut shown = json!({
        "type": if is_versioned { "VERSIONED" } else { "SINGLE" },
        "versionedTemplateId": is_versioned.then_some(TORCH_LINE), "currentVersion": is_versioned.then_some("2.8"),
        "official": source == "official", "verified": matches!(source, "official" | "verified"),
        "products": [if template.shown["serverless"] == true { "SERVERLESS" } else { "POD" }],
        "health": health(source == "official"), "gpuCompatibility": any_gpu(),
        "stats": {"deployers": deployers, "deployersLast30Days": deployers / 10},
        "createdAt": PUBLISHED_AT, "updatedAt": PUBLISHED_AT,
    });
    merge(&mut shown, &template.shown);
    shown
}

/// The list hides the caller's own templates.
pub fn list_templates(call: &Call, operation: &Operation) -> Outcome {
    let source = call.query["source"].as_str().unwrap_or("official");
    let listed = TEMPLATES.iter().filter(|template| template.hidden["source"] == source).map(show_template);
    let found = search(&call.query, listed, &["name", "image"], "deployers")?;
    lists::page_of(call, operation, "templates", found)
}

/// Any public template, the caller's own included, by its id or its line's.
pub fn public_template<'a>(call: &'a Call) -> Outcome<&'a Object> {
    let id = if call.ids[0] == TORCH_LINE { "runpod-torch" } else { &call.ids[0] };
    let template = templates::readable(call.store, id)?;
    if template.shown["public"] == true { Ok(template) } else { Err(Kind::Template.not_found()) }
}

pub fn get_template(call: &Call) -> Outcome {
    let mut shown = show_template(public_template(call)?);
    let tag = json!({"templateId": shown["id"], "name": "cuda-12.8", "image": shown["image"], "channel": "CURRENT"});
    let version = json!({
        "id": "torch-2.8", "version": "2.8", "name": "PyTorch 2.8", "changelog": "First release.",
        "channel": "CURRENT", "deprecatedAt": null, "createdAt": PUBLISHED_AT, "tags": [tag],
    });
    shown["versions"] = if shown["type"] == "VERSIONED" { json!([version]) } else { json!([]) };
    Ok(shown)
}

/// The repositories, as a read by id shows them.
fn repos() -> impl Iterator<Item = Value> {
    let rows = [
        ("repo-vllm", "vLLM", "runpod-workers", "language", "runpod/worker-v1-vllm:stable", 700),
        ("repo-painter", "Painter", "example", "image", "example/painter:1", 20),
    ];
    rows.into_iter().map(|(id, name, owner, category, image, deploys)| {
        let deploy = json!({
            "computeType": "GPU", "endpointType": "QUEUE", "cpu": null, "gpuTypeIds": ["NVIDIA L40S"],
            "gpuCount": 1, "containerDiskInGb": 80, "gpuCompatibility": any_gpu(), "volume": null,
            "env": [{"key": "MODEL_NAME", "default": null, "description": "The model.", "required": true}],
        });
        let official = owner == "runpod-workers";
        json!({
            "id": id, "name": name, "description": format!("Serves {category} models."),
            "products": ["SERVERLESS"], "category": category, "tags": [category, "inference"], "official": official,
            "repository": {
                "owner": owner, "name": id, "url": format!("https://example.com/{owner}/{id}"), "ownerAvatarUrl": null,
            },
            "health": health(official), "stats": {"deploys": deploys, "stars": deploys / 2, "views": deploys * 9},
            "license": "MIT", "createdAt": PUBLISHED_AT, "updatedAt": PUBLISHED_AT,
            "latestRelease": {
                "id": format!("{id}-1"), "tag": "v1", "releasedAt": PUBLISHED_AT, "image": image, "deployable": true,
                "name": "v1", "notes": "First release.", "deploy": deploy,
            },
        })
    })
}

pub fn list_repos(call: &Call, operation: &Operation) -> Outcome {
    let query = &call.query;
    let wanted = |repo: &Value| {
        let owner = text(&repo["repository"]["owner"]);
        query["source"].as_str().is_none_or(|source| repo["official"] == (source == "official"))
            && query["owner"].as_str().is_none_or(|wanted| wanted.eq_ignore_ascii_case(owner))
            && items(&query["tags"]).iter().all(|tag| lists(&repo["tags"], &text(tag).to_lowercase()))
    };
    let mut found =
        search(query, repos().filter(wanted), &["name", "description", "tags", "repository"], "deploys")?;
    for repo in &mut found {
        remove(repo, "license");
        ["name", "notes", "deploy"].iter().for_each(|detail| remove(&mut repo["latestRelease"], detail));
    }
    lists::page_of(call, operation, "repos", found)
}

pub fn get_repo(call: &Call) -> Outcome {
    repos().find(|repo| id(repo) == call.ids[0]).ok_or_else(|| Problem::new(404, "repo not found"))
}

pub fn repo_readme(call: &Call) -> Outcome<Answer> {
    Ok(Answer::Markdown(format!("# {}", text(&get_repo(call)?["name"]))))
}

/// Applies the filters and the order that both lists have. `popularity` is the field of `stats` that ranks.
fn search(
    query: &Value,
    all: impl Iterator<Item = Value>,
    searched: &[&str],
    popularity: &str,
) -> Outcome<Vec<Value>> {
    refuse_if!(query["orderBy"] == "RELEVANCE" && !has(query, "search"), "orderBy=RELEVANCE needs search");
    let words = text(&query["search"]).to_lowercase();
    let wanted = |item: &Value| {
        let content = searched.iter().map(|field| item[field].to_string()).collect::<String>().to_lowercase();
        let equals =
            |field| query[field].as_str().is_none_or(|it| it.eq_ignore_ascii_case(text(&item[field])));
        let reliability = item["health"]["reliability"].as_f64();
        words.split_whitespace().all(|word| content.contains(word))
            && ["type", "category"].into_iter().all(equals)
            && (!has(query, "product")
                || items(&item["products"]).iter().any(|it| lists(&query["product"], text(it))))
            && query["minReliability"].as_f64().is_none_or(|least| reliability >= Some(least))
    };
    let mut found: Vec<_> = all.filter(wanted).collect();
    let order = text(&query["orderBy"]);
    let is_ascending =
        query["orderDirection"].as_str().map_or(order == "NAME", |direction| direction == "ASC");
    found.sort_by(|one, other| {
        let by_number =
            |field: &str, member: &str| number(&one[field][member]).total_cmp(&number(&other[field][member]));
        let ascending = match order {
            "NAME" => text(&one["name"]).to_lowercase().cmp(&text(&other["name"]).to_lowercase()),
            "UPDATED" => text(&one["updatedAt"]).cmp(text(&other["updatedAt"])),
            "HEALTH" => by_number("health", "reliability"),
            _ => by_number("stats", popularity),
        };
        (if is_ascending { ascending } else { ascending.reverse() }).then(id(one).cmp(id(other)))
    });
    Ok(found)
}
