//! The server behind forge.yaml, with a quirk of some real API at every turn.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::stand_in::{Heard, empty, merge, refuse, reply, with_header};

#[derive(Default)]
pub struct Forge {
    /// By path.
    pub objects: BTreeMap<String, Value>,
    /// Deleted objects, and how many more reads still show each.
    pub lingering: BTreeMap<String, u32>,
    /// How many writes are still turned away with a 503.
    pub busy_for: u32,
    /// A missing issue gets a 404 that is not JSON.
    pub says_bare_not_found: bool,
    pub last_id: u64,
}

pub fn answer(forge: &mut Forge, heard: &Heard) -> Response {
    let (path, body) = (&heard.path, &heard.body);
    if heard.method != "GET" && forge.busy_for > 0 {
        forge.busy_for -= 1;
        return refuse(503, "The database is locked.");
    }
    if heard.method == "POST" {
        return forge.create(heard);
    }
    if forge.lingering.get(path) == Some(&0) {
        forge.objects.remove(path);
    }
    let Some(object) = forge.objects.get_mut(path) else {
        return match heard.steps()[..] {
            ["labels", _] => refuse(410, "It was deleted."),
            ["repos", _, "issues", _] if forge.says_bare_not_found => {
                (StatusCode::NOT_FOUND, "Not Found").into_response()
            }
            _ => refuse(404, "There is no such thing."),
        };
    };
    match (heard.method.as_str(), &heard.steps()[..]) {
        ("DELETE", ["labels", _]) => {
            forge.lingering.insert(path.clone(), 2);
            empty(202)
        }
        ("DELETE", _) => {
            forge.objects.remove(path);
            empty(204)
        }
        ("PUT", ["labels", _]) => {
            *object = label(&object["id"], body);
            empty(204)
        }
        ("PATCH", ["apps", _]) => {
            object["homepage"] = json!("");
            merge(object, body);
            reply(200, json!({ "app": shown_app(object) }))
        }
        ("PATCH", ["repos", _]) => {
            let mut renamed = forge.objects.remove(path).unwrap();
            merge(&mut renamed, body);
            forge.objects.insert(format!("/repos/{}", renamed["name"].as_str().unwrap()), renamed.clone());
            reply(200, renamed)
        }
        (_, ["apps", _]) => reply(200, json!({ "app": shown_app(object) })),
        _ => {
            merge(object, body);
            forge.lingering.entry(path.clone()).and_modify(|reads| *reads -= 1);
            reply(200, object.clone())
        }
    }
}

impl Forge {
    fn create(&mut self, heard: &Heard) -> Response {
        self.last_id += 1;
        let mut object = heard.body.clone();
        object["id"] = json!(self.last_id);
        let mut key = self.last_id.to_string();
        let response = match heard.steps()[..] {
            ["labels"] => {
                object = label(&object["id"], &heard.body);
                with_header(empty(201), "location", format!("/api/labels/{key}"))
            }
            ["apps"] => {
                let mut app = shown_app(&object);
                app["client_secret"] = json!("shown-once");
                reply(201, json!({ "app": app, "setup_token": "beside-the-envelope" }))
            }
            ["repos"] => {
                key = object["name"].as_str().unwrap().to_owned();
                reply(201, object.clone())
            }
            _ => {
                let number = self.objects.keys().filter(|path| path.starts_with(&heard.path)).count() + 1;
                (key, object["number"]) = (number.to_string(), json!(number));
                reply(201, object.clone())
            }
        };
        self.objects.insert(format!("{}/{key}", heard.path), object);
        response
    }
}

/// The colour loses its `#` and its capitals, the time is given in UTC, and a long name is cut short.
fn label(id: &Value, sent: &Value) -> Value {
    let name: String = sent["name"].as_str().unwrap().chars().take(8).collect();
    let color = sent["color"].as_str().map(|color| color.trim_start_matches('#').to_lowercase());
    let due = sent["due"].as_str().map(|time| time.parse::<jiff::Timestamp>().unwrap().to_string());
    json!({ "id": id, "name": name, "color": color, "due": due })
}

fn shown_app(stored: &Value) -> Value {
    let mut config = stored["config"].clone();
    config.as_object_mut().map(|entries| entries.remove("secret"));
    json!({
        "id": stored["id"],
        "name": stored["name"],
        "homepage": stored["homepage"],
        "password": stored["password"].as_str().map(|_| "********"),
        "client_secret": "",
        "team": stored["team"].as_str().map(|name| json!({ "id": name.len(), "name": name })),
        "owner": stored["owner_id"].as_u64().map(|id| json!({ "id": id, "login": "ada" })),
        "config": config,
    })
}
