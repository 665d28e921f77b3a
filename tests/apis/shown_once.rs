//! Secrets that only the create's answer shows, wherever it has them.

use axum::response::Response;
use serde_json::json;

use crate::provider::acme;
use crate::stand_in::{Heard, StandIn, empty, reply};

const DOCUMENT: &str = r#"
openapi: 3.1.0
info: { title: Bots, version: "1" }
paths:
  /bots:
    post:
      operationId: create
      requestBody: &body
        content:
          application/json:
            schema: { required: [name], properties: { name: &text { type: string } } }
      responses:
        "201":
          description: ok
          content:
            application/json:
              schema:
                properties:
                  id: *text
                  name: *text
                  mail: &login { properties: { user: *text, password: *text } }
                  shell: *login
                  client: { properties: { client_id: *text, client_secret: *text } }
                  recovery_codes: { type: array, items: *text }
  /bots/{id}:
    parameters: [{ name: id, in: path, required: true, schema: *text }]
    get:
      operationId: read
      responses: &answers
        "200":
          description: ok
          content:
            application/json:
              schema: { properties: { id: *text, name: *text, mail: *login, shell: { properties: { user: *text } } } }
    patch: { operationId: update, requestBody: *body, responses: *answers }
    delete: { operationId: delete, responses: { "204": { description: gone } } }
"#;

fn answer(name: &mut serde_json::Value, heard: &Heard) -> Response {
    if heard.body["name"].is_string() {
        *name = heard.body["name"].clone();
    }
    let mut bot = json!({ "id": "1", "name": name, "mail": { "user": "m" }, "shell": { "user": "s" } });
    match heard.method.as_str() {
        "DELETE" => return empty(204),
        "POST" => {
            bot["mail"]["password"] = json!("for-mail");
            bot["shell"]["password"] = json!("for-shell");
            bot["client"] = json!({ "client_id": "c", "client_secret": "for-client" });
            bot["recovery_codes"] = json!(["for-recovery"]);
        }
        _ => {}
    }
    reply(200, bot)
}

#[test]
fn nested_secrets_outlast_a_refresh_and_an_update() {
    let server = StandIn::start(json!(null), answer);
    let overrides = "operations: { create: create, read: read, update: update, delete: delete }\nkey: id";
    let authored = acme(DOCUMENT, "", &[("resources/bot", overrides)]);
    let project = authored.project(&server.url).build();
    for name in ["first", "second"] {
        project.config(format!("resource \"acme_bot\" \"a\" {{ name = \"{name}\" }}")).apply();
        project.refresh();
        let state = project.state();
        let bot = state.resource("acme_bot.a");
        assert_eq!(bot["mail"], json!({ "user": "m", "password": "for-mail" }));
        assert_eq!(bot["shell_password"], "for-shell");
        assert_eq!(bot["client"]["client_secret"], "for-client");
        assert_eq!(bot["recovery_codes"], json!(["for-recovery"]));
    }
    assert!(!project.run(&["show"]).success().text().contains("for-"));
}
