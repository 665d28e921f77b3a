//! Objects that aren't created, read, updated or deleted in the plain way.

use serde_json::json;
use tfsmith_harness::{Action, Authored, Project};

use crate::forge::{self, Forge};
use crate::provider::acme;
use crate::stand_in::StandIn;

/// A provider with the one resource `acme_NAME`, which has these overrides beside its four operations.
fn managing(name: &str, overrides: &str) -> (StandIn<Forge>, Authored, Project) {
    let server = StandIn::start(Forge::default(), forge::answer);
    let noun = name[..1].to_uppercase() + &name[1..];
    let operations =
        format!("{{ create: create{noun}, read: get{noun}, update: update{noun}, delete: delete{noun} }}");
    let resource = (&*format!("resources/{name}"), &*format!("operations: {operations}\n{overrides}\n"));
    let authored = acme(include_str!("forge.yaml"), "errors: { busy: [503] }", &[resource]);
    let project = authored.project(&server.url).build();
    (server, authored, project)
}

fn block(name: &str, arguments: &[&str]) -> String {
    format!("resource \"acme_{name}\" \"a\" {{\n{}\n}}\n", arguments.join("\n"))
}

#[test]
fn a_label_is_found_by_its_location_and_keeps_its_spelling_until_it_is_really_gone() {
    let (server, _authored, project) =
        managing("label", "attributes: { color: { optional_prefix: '#', ignore_case: true } }");
    *server.state() = Forge { last_id: 40, busy_for: 2, ..Forge::default() };
    let config = block(
        "label",
        &[r#"name = "bug""#, r##"color = "#00AABB""##, r#"due = "2030-01-01T09:00:00+02:00""#],
    );
    assert!(project.config(&config).apply().warnings().iter().all(|it| !it.mentions("acme_label")));
    let stored = json!({ "id": 41, "name": "bug", "color": "00aabb", "due": "2030-01-01T07:00:00Z" });
    assert_eq!(Vec::from_iter(server.state().objects.values()), [&stored]);
    assert_eq!(project.state().resource("acme_label.a")["id"], 41);
    project.plan().assert_empty();

    server.state().objects.clear();
    project.plan().assert_action("acme_label.a", Action::Create).apply();
    project.destroy();
    assert!(server.state().objects.is_empty(), "the destroy ended before the label was gone");
}

#[test]
fn a_put_also_carries_fields_that_are_immutable_or_ignored() {
    let overrides = "attributes: { color: { immutable: true } }\nignore: { due: Set elsewhere. }";
    let (server, _authored, project) = managing("label", overrides);
    project.config(block("label", &[r#"name = "one""#, r#"color = "00aabb""#])).apply();
    server.state().objects.get_mut("/labels/1").unwrap()["due"] = json!("2030-01-01T07:00:00Z");
    project.config(block("label", &[r#"name = "two""#, r#"color = "00aabb""#])).apply();
    let expected = json!({ "id": 1, "name": "two", "color": "00aabb", "due": "2030-01-01T07:00:00Z" });
    assert_eq!(server.state().objects["/labels/1"], expected);
    let recolored = block("label", &[r#"name = "two""#, r#"color = "ffffff""#]);
    project.config(recolored).plan().assert_action("acme_label.a", Action::Replace);
}

#[test]
fn a_value_that_the_api_did_not_keep_is_reported() {
    let (_server, _authored, project) = managing("label", "");
    let warning =
        project.config(block("label", &[r#"name = "far too long""#])).apply().warning("did not keep");
    assert!(warning.mentions(r#""far too ""#), "{warning}");
    assert_eq!(warning.attribute.as_deref(), Some("name"));
}

const APP: [&str; 5] = [
    r#"homepage = "https://example.com""#,
    r#"password = "hunter2""#,
    r#"team = "core""#,
    "owner_id = 7",
    r#"config = { url = "u", secret = "s" }"#,
];

fn app(name: &str) -> String {
    block("app", &[&[&*format!("name = \"{name}\"")], &APP[..]].concat())
}

#[test]
fn an_app_keeps_what_no_read_shows() {
    let overrides = "envelope: app\nsend_all: true\nattributes: { config: { unread_keys: [secret] } }";
    let (server, _authored, project) = managing("app", overrides);
    project.config(app("one")).apply();
    project.plan().assert_empty();

    project.config(app("two").replace("password =", "# password =")).apply();
    let stored = server.state().objects["/apps/1"].clone();
    assert_eq!((&stored["name"], &stored["homepage"]), (&json!("two"), &json!("https://example.com")));
    assert_eq!((&stored["password"], &stored["config"]["secret"]), (&json!("hunter2"), &json!("s")));
    let state = project.state();
    assert_eq!(state.resource("acme_app.a")["client_secret"], "shown-once");
    assert_eq!(state.resource("acme_app.a")["setup_token"], "beside-the-envelope");

    let changes = json!({ "team": "other", "owner_id": 8 });
    crate::stand_in::merge(server.state().objects.get_mut("/apps/1").unwrap(), &changes);
    let plan = project.plan();
    let before = &plan.change("acme_app.a")["before"];
    assert_eq!((&before["team"], &before["owner_id"]), (&json!("other"), &json!(8)));
    assert_eq!(plan.change("acme_app.a")["after_sensitive"]["setup_token"], true);
}

#[test]
fn an_update_that_resets_what_it_was_not_sent_is_mended_and_reported() {
    let (server, _authored, project) =
        managing("app", "envelope: app\nattributes: { config: { unread_keys: [secret] } }");
    project.config(app("one")).apply();
    let warning = project.config(app("two")).apply().warning("`homepage`");
    assert!(warning.mentions("send_all"), "{warning}");
    let stored = server.state().objects["/apps/1"].clone();
    assert_eq!((&stored["name"], &stored["homepage"]), (&json!("two"), &json!("https://example.com")));
}

#[test]
fn a_key_is_renamed_in_place() {
    let (server, _authored, project) = managing("repo", "key: name");
    project.config(block("repo", &[r#"name = "old""#])).apply();
    project
        .config(block("repo", &[r#"name = "new""#]))
        .plan()
        .assert_action("acme_repo.a", Action::Update)
        .apply();
    assert_eq!(server.writes(), ["POST /repos", "PATCH /repos/old"]);
    project.plan().assert_empty();
    project.destroy();
    assert_eq!(server.writes(), ["DELETE /repos/new"]);
}

const ISSUE: [&str; 2] = [r#"repo = "r""#, r#"title = "Mine""#];

#[test]
fn nothing_is_written_on_a_key_that_leads_to_another_object() {
    let (server, _authored, project) = managing("issue", "key: id");
    let theirs = json!({ "id": 900, "number": 1, "title": "Theirs" });
    server.state().objects.insert("/repos/r/issues/1".to_owned(), theirs.clone());
    // Ours gets the id 1 and the number 2.
    project.config(block("issue", &ISSUE)).try_apply();
    let unrefreshed = |command| project.run(&[command, "-json", "-auto-approve", "-refresh=false"]);
    unrefreshed("destroy").error("not the object that was asked for");
    project.config(block("issue", &ISSUE).replace("Mine", "Changed"));
    unrefreshed("apply").error("not the object that was asked for");
    assert_eq!(server.writes(), ["POST /repos/r/issues"]);
    assert_eq!(server.state().objects["/repos/r/issues/1"], theirs);
}

#[test]
fn a_key_that_leads_nowhere_does_not_make_a_second_object() {
    let (server, _authored, project) = managing("issue", "key: id\ntimeouts: { create: 1s }");
    server.state().objects.insert("/repos/r".to_owned(), json!({ "name": "r" }));
    server.state().last_id = 70;
    project.config(block("issue", &ISSUE)).try_apply().error("does not find it by");
    project.try_apply().failure();
    assert_eq!(server.writes(), ["POST /repos/r/issues"]);
}

#[test]
fn a_missing_object_with_no_list_is_confirmed_through_its_parent() {
    let (server, _authored, project) = managing("issue", "key: number");
    server.state().objects.insert("/repos/r".to_owned(), json!({ "name": "r" }));
    project.config(block("issue", &ISSUE)).apply();
    server.state().objects.remove("/repos/r/issues/1");
    server.heard();
    project.plan().assert_action("acme_issue.a", Action::Create);
    let paths: Vec<_> = server.heard().into_iter().map(|heard| heard.path).collect();
    assert_eq!(paths, ["/repos/r/issues/1", "/repos/r"]);

    // Any server can say that, so it counts only while the parent answers.
    server.state().says_bare_not_found = true;
    project.plan().assert_action("acme_issue.a", Action::Create);
    server.state().objects.clear();
    project.try_plan().error("not the API's own");
}
