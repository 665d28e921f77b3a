//! Answers that would lead a write to somebody else's object, or erase what no read shows.

use axum::response::Response;
use serde_json::{Value, json};
use tfsmith_harness::{Authored, Project};

use crate::provider::acme;
use crate::stand_in::{Heard, StandIn, empty, reply, with_header};

const DOCUMENT: &str = r#"
openapi: 3.1.0
info: { title: Sites, version: "1" }
paths:
  /sites:
    post:
      operationId: create
      requestBody: &body
        content:
          application/json:
            schema: &site
              required: [name]
              properties:
                id: { type: string, readOnly: true }
                name: { type: string }
                note: { type: string }
                password: { type: string, format: password }
      responses: { "201": &answer { description: ok, content: { application/json: { schema: *site } } } }
  /sites/{key}:
    parameters: [{ name: key, in: path, required: true, schema: { type: string } }]
    get: { operationId: read, responses: { "200": *answer } }
    put: { operationId: update, requestBody: *body, responses: { "200": *answer } }
    delete: { operationId: delete, responses: { "204": { description: gone } } }
"#;

/// Every key leads to a site of that name. A create gets the answer that the test has put in the state.
fn answer(created: &mut Value, heard: &Heard) -> Response {
    match (heard.method.as_str(), &heard.steps()[..]) {
        ("POST", _) if created.is_string() => with_header(empty(201), "location", created.as_str().unwrap()),
        ("POST", _) => reply(201, created.clone()),
        ("DELETE", _) => empty(204),
        (_, steps) => reply(200, json!({ "id": steps[1], "name": steps[1], "password": "********" })),
    }
}

fn site(key: &str, created: Value) -> (StandIn<Value>, Authored, Project) {
    let server = StandIn::start(created, answer);
    let overrides =
        format!("operations: {{ create: create, read: read, update: update, delete: delete }}\nkey: {key}");
    let authored = acme(DOCUMENT, "", &[("resources/site", &overrides)]);
    let project = authored.project(&server.url).build();
    project.config("resource \"acme_site\" \"a\" {\n  name = \"web\"\n  note = \"ours\"\n}\n");
    (server, authored, project)
}

#[test]
fn the_key_of_an_answer_about_another_object_is_not_stored() {
    let (server, _authored, project) = site("id", json!({ "id": "7", "name": "the parent" }));
    project.try_apply().error("another name");
    project.destroy();
    assert_eq!(server.writes(), ["POST /sites"]);
}

#[test]
fn a_location_with_another_name_wins_over_the_configured_one() {
    let (server, _authored, project) = site("name", json!("/sites/web-2"));
    project.try_apply().error("another key");
    project.destroy();
    assert_eq!(server.writes(), ["POST /sites", "DELETE /sites/web-2"]);
}

#[test]
fn a_put_does_not_erase_a_password_that_it_cannot_read() {
    let (server, _authored, project) = site("name", Value::Null);
    project.import("acme_site.a", "web");
    project.try_apply().error("would erase `password`");
    assert_eq!(server.writes(), [""; 0]);
}
