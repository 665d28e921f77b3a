//! What `scaffold` and `generate` conclude from a document, and what they refuse to guess.

use serde_json::{Value as Json, json};

use crate::folder::{Folder, assert_has};

const DRAFT: &str = "overrides/resources/ticket.yaml";

/// An API of tickets, which each test varies. Fields are `NAME`, or `NAME#` for a number.
struct Tickets {
    parameter: Json,
    object: Json,
    created: Json,
}

fn object(fields: &str) -> Json {
    let field = |field: &str| match field.strip_suffix('#') {
        Some(name) => (name.to_owned(), json!({ "type": "integer" })),
        None => (field.to_owned(), json!({ "type": "string" })),
    };
    json!({ "properties": fields.split(' ').map(field).collect::<Json>() })
}

fn content(schema: &Json) -> Json {
    json!({ "content": { "application/json": { "schema": schema } } })
}

impl Tickets {
    fn new(parameter: &str, description: &str, fields: &str) -> Self {
        let (name, schema) =
            object(parameter)["properties"].as_object().unwrap().clone().into_iter().next().unwrap();
        let parameter = json!({ "name": name, "in": "path", "required": true, "description": description, "schema": schema });
        let object = object(&format!("{fields} topic"));
        Self { parameter, created: content(&object), object }
    }

    fn document(&self) -> Json {
        let input = content(&object("topic"));
        json!({ "openapi": "3.0.3", "info": { "title": "Desk" }, "paths": {
            "/tickets": { "post": { "operationId": "open", "requestBody": input, "responses": { "201": self.created } } },
            self.path(): {
                "parameters": [self.parameter],
                "get": { "operationId": "show", "responses": { "200": content(&self.object) } },
                "delete": { "operationId": "drop", "responses": { "204": {} } },
            },
        } })
    }

    fn path(&self) -> String {
        format!("/tickets/{{{}}}", self.parameter["name"].as_str().unwrap())
    }
}

fn scaffold(document: &Json) -> (Folder, String) {
    let folder = Folder::empty();
    folder.write("api.json", &document.to_string());
    let report = folder.run("scaffold --spec api.json", 0);
    (folder, report)
}

fn draft(folder: &Folder) -> Json {
    serde_yaml::from_str(&folder.read(DRAFT)).unwrap()
}

#[test]
fn a_key_is_bound_on_evidence() {
    let cases = [
        ("ticket_id#", "", "id# number#", "id"),
        ("ticket_number#", "", "id# number#", "number"),
        ("tid#", "", "id# name", "id"),
        ("ticket", "The name of the ticket.", "id# name", "name"),
        ("ticket_id_or_name", "", "ticket_id# name", "ticket_id"),
        ("id#", "", "pk# name", "pk"),
        ("ticket_uuid", "", "pk name", "pk"),
        ("ticket_slug", "", "id slug", "slug"),
        ("ticket", "", "uuid", "uuid"),
        ("ticket_code", "", "id code", "code"),
        ("ticket_id", "The name of the ticket.", "name", "name"),
    ];
    for (parameter, description, fields, key) in cases {
        let (folder, report) = scaffold(&Tickets::new(parameter, description, fields).document());
        assert_has(&report, "Resources: 1.");
        assert_eq!(draft(&folder)["key"], key, "{parameter}");
    }
}

#[test]
fn a_key_without_evidence_is_asked_for_by_both_commands() {
    let cases = [
        ("index#", "", "id# number#"),
        ("ticket", "", "id name"),
        ("user_id#", "The ID of the user.", "id# name"),
    ];
    for (parameter, description, fields) in cases {
        let (folder, report) = scaffold(&Tickets::new(parameter, description, fields).document());
        assert_has(&report, "`key: id`");
        assert_has(&folder.run("generate", 0), "0 resources");

        folder.write(DRAFT, &folder.read(&format!("{DRAFT}.undecided")));
        assert_has(&folder.run("generate", 1), "`key: id`");
        folder.append(DRAFT, "key: id");
        assert_has(&folder.run("generate", 0), "1 resources");
        assert_has(&folder.run("scaffold", 0), "Examples: 1.");
    }
}

#[test]
fn a_key_may_lie_in_metadata() {
    let mut tickets = Tickets::new("name", "", "kind");
    tickets.object["properties"]["metadata"] = object("name uid");
    tickets.created = content(&tickets.object);
    let mut document = tickets.document();
    document["paths"]["/tickets"]["post"]["requestBody"] = tickets.created;
    let (folder, _) = scaffold(&document);
    assert_eq!(draft(&folder)["attributes"]["name"], json!({ "api": "metadata.name", "required": true }));
    folder.run("generate", 0);
}

#[test]
fn an_id_that_no_answer_holds_is_never_left_to_the_configuration() {
    let mut tickets = Tickets::new("id#", "", "id#");
    for (created, file) in
        [(json!({}), format!("{DRAFT}.undecided")), (json!({ "headers": { "Location": {} } }), DRAFT.into())]
    {
        tickets.created = created;
        let mut document = tickets.document();
        document["paths"]["/tickets"]["post"]["requestBody"] = content(&tickets.object);
        let text = scaffold(&document).0.read(&file);
        assert_has(&text, "create: { operation: open, id: Location }");
        assert_has(&text, "id: { computed: true }");
    }
}

#[test]
fn a_put_creates_only_if_the_document_says_so() {
    let tickets = Tickets::new("slug", "", "slug");
    let cases =
        [("Update a ticket", "200", false), ("Create or update a ticket", "200", true), ("", "201", true)];
    for (summary, status, creates) in cases {
        let mut document = tickets.document();
        document["paths"]["/tickets"] = json!({});
        document["paths"][tickets.path()]["put"] = json!({ "operationId": "save", "summary": summary, "requestBody": tickets.created, "responses": { status: tickets.created } });
        let (folder, report) = scaffold(&document);
        assert_eq!(folder.path(DRAFT).exists(), creates, "{summary}");
        assert_eq!(report.contains("`create: save`"), !creates, "{report}");
    }
}

#[test]
fn a_likely_secret_is_hidden_whoever_wrote_the_overrides() {
    let secrets = ["authorization_header", "credentials", "database_uri", "key", "root_password", "tsig_key"];
    let harmless = ["data", "next_token", "public_key", "secret_name", "token_count"];
    let mut tickets = Tickets::new("id", "", &format!("id {} {}#", secrets.join(" "), harmless.join(" ")));
    tickets.object["properties"]["key"]["description"] = json!("The secret, which is shown once.");
    tickets.object["properties"]["database_uri"]["example"] = json!("postgres://admin:hunter2@db/main");
    tickets.created = content(&tickets.object);
    let (folder, _) = scaffold(&tickets.document());
    let hidden = || {
        let schema: Json = serde_json::from_str(&folder.read("generated/schema.json")).unwrap();
        let resource =
            &schema["provider_schemas"]["registry.terraform.io/desk/desk"]["resource_schemas"]["desk_ticket"];
        let attributes = resource["block"]["attributes"].as_object().unwrap().clone();
        attributes
            .into_iter()
            .filter(|(_, it)| it["sensitive"] == true)
            .map(|(name, _)| name)
            .collect::<Vec<_>>()
    };
    assert!(!folder.run("generate", 0).contains("note:"));
    assert_eq!(hidden(), secrets);

    folder.write(DRAFT, "operations: { create: open, read: show, delete: drop }\n");
    assert_has(&folder.run("generate", 0), "desk_ticket.tsig_key");
    assert_eq!(hidden(), secrets);
    folder.append(DRAFT, "attributes: { tsig_key: { sensitive: false } }");
    assert!(!folder.run("generate", 0).contains("tsig_key"));
    assert_eq!(hidden(), secrets[..5]);
}

#[test]
fn only_notes_that_were_not_acknowledged_are_printed() {
    let mut tickets = Tickets::new("id", "", "id password");
    let (folder, _) = scaffold(&tickets.document());
    folder.write(DRAFT, "operations: { create: open, read: show, delete: drop }\n");
    assert_has(&folder.run("generate", 0), "desk_ticket.password");
    folder.run("generate --acknowledge", 0);
    let saved_on_windows =
        format!("\u{feff}{}", folder.read("overrides/acknowledged.txt").replace('\n', "\r\n"));
    folder.write("overrides/acknowledged.txt", &saved_on_windows);
    assert!(!folder.run("generate", 0).contains("note:"));

    tickets = Tickets::new("id", "", "id password token");
    folder.write("api.json", &tickets.document().to_string());
    let printed = folder.run("generate", 0);
    assert!(printed.contains("desk_ticket.token") && !printed.contains("desk_ticket.password"), "{printed}");
}

#[test]
fn a_key_that_terraform_could_not_load_is_refused() {
    let mut tickets = Tickets::new("owner", "", "id");
    tickets.object["properties"]["owner"] = object("id# login");
    tickets.created = content(&tickets.object);
    let (folder, _) = scaffold(&tickets.document());
    folder.write(DRAFT, "operations: { create: open, read: show, delete: drop }\nkey: owner\n");
    assert_has(&folder.run("generate", 1), "`owner`");
}

#[test]
fn jobs_waits_and_verbs_are_drafted_where_the_document_shows_them() {
    let mut tickets = Tickets::new("id", "", "id");
    tickets.object["properties"]["status"] =
        json!({ "type": "string", "enum": ["creating", "open", "failed"] });
    tickets.created = content(&tickets.object);
    let mut job = object("id message");
    job["properties"]["state"] = json!({ "type": "string", "enum": ["running", "success", "error"] });
    let operation = |name: &str| json!({ "operationId": name, "parameters": [tickets.parameter], "responses": { "200": content(&job) } });
    let mut document = tickets.document();
    document["paths"]["/tasks/{id}"]["get"] = operation("showTask");
    document["paths"]["/tickets/{id}/actions/escalate"]["post"] = operation("escalate");
    let mut setter = operation("changeTopic");
    setter["requestBody"] = content(&object("topic"));
    document["paths"]["/tickets/{id}/actions/change_topic"]["post"] = setter;

    let (folder, _) = scaffold(&document);
    assert_eq!(draft(&folder)["operations"]["update"], "changeTopic");
    let wait =
        json!({ "until": { "status": { "not": ["creating", "failed"] } }, "fail": { "status": "failed" } });
    assert_eq!(draft(&folder)["wait"], wait);
    let provider: Json = serde_yaml::from_str(&folder.read("overrides/provider.yaml")).unwrap();
    let jobs = json!({ "read": "showTask", "until": { "state": "success" }, "fail": { "state": "error" }, "message": "message" });
    assert_eq!(provider["jobs"], jobs);
    assert_has(&folder.read("overrides/actions/ticket_escalate.yaml"), "invoke: escalate");
    assert_has(&folder.run("generate", 0), "1 actions");
}

#[test]
fn a_parent_s_name_in_the_path_is_not_the_child_s_in_the_body() {
    let tickets = Tickets::new("id", "", "id name");
    let mut document = tickets.document();
    document["paths"]["/tickets"]["post"]["requestBody"] = content(&object("name"));
    let parent = json!({ "name": "name", "in": "path", "schema": { "type": "string" } });
    let below_a_queue = |(path, mut item): (String, Json)| {
        item["parameters"] =
            if path.contains('{') { json!([parent, tickets.parameter]) } else { json!([parent]) };
        (format!("/queues/{{name}}{path}"), item)
    };
    document["paths"] =
        document["paths"].as_object().unwrap().clone().into_iter().map(below_a_queue).collect();
    let (folder, _) = scaffold(&document);
    let example = folder.read("overrides/examples/resources/desk_queue_ticket/resource.tf");
    assert!(example.contains("  name ") && example.contains("  queue_name "), "{example}");
}
