//! Roles, groups, members and invitations.

use std::fs;

use runpod_sandbox::Kind;
use serde_json::{Value, json};
use tfsmith_harness::{Action, Feature};

use crate::data_sources::assert_reads;
use crate::hcl::{import, resource};
use crate::world::{World, repository};

const TYPES: [&str; 5] = ["group", "group_member", "invite", "member", "role"];

fn team(on_member: &str) -> String {
    let role = "role_id = runpod_organization_role.a.id";
    resource("organization_role", "a", "")
        + &resource("organization_group", "a", "")
        + &resource("organization_invite", "a", &format!(r#"email = "new@example.com"; {role}"#))
        + &resource(
            "organization_member",
            "a",
            &format!(r#"user_id = "user"; role_id = "builtin:dev"; {on_member}"#),
        )
        + &resource(
            "organization_group_member",
            "a",
            r#"user_id = "user"; group_id = runpod_organization_group.a.id"#,
        )
}

#[test]
fn a_team_is_made_imported_and_removed_and_nobody_is_expelled_unasked() {
    let world = World::organization();
    world.seed(Kind::Member, &["user"]);
    world.converge(team(""));
    let user = || world.sandbox.object(Kind::Member, "user");
    assert_eq!([&user().unwrap()["role"]["id"], &user().unwrap()["groups"][0]["name"]], ["builtin:dev", "a"]);
    assert_eq!(world.server("runpod_organization_invite.a")["role"]["name"], "a");

    let state = world.state();
    let addresses = TYPES.map(|kind| format!("runpod_organization_{kind}.a"));
    world.run(&[&["state", "rm"], &addresses.each_ref().map(String::as_str)[..]].concat()).success();
    let imports: String = addresses.iter().map(|it| import(it, &state.id(it))).collect();
    assert_eq!(world.converge(imports + &team("")), Vec::<Value>::new());

    world.config(team("")).destroy();
    assert_eq!(user().unwrap()["groups"], json!([]));
    assert!(
        [Kind::Role, Kind::Group, Kind::Invite].iter().all(|kind| world.sandbox.objects(*kind).is_empty())
    );
    world.config(team("remove_on_destroy = true")).apply();
    world.destroy();
    assert_eq!(user(), None);
}

#[test]
fn an_invitation_is_sent_again_if_it_expired_and_not_if_it_was_accepted() {
    let world = World::organization();
    let invite = |name: &str| {
        resource(
            "organization_invite",
            name,
            &format!(r#"email = "{name}@example.com"; role_id = "builtin:dev""#),
        )
    };
    world.config(invite("accepted") + &invite("expired")).apply();
    for name in ["accepted", "expired"] {
        world.sandbox.remove(Kind::Invite, &world.state().id(&format!("runpod_organization_invite.{name}")));
    }
    world.seed(Kind::Member, &["accepted"]);
    assert_eq!(
        world.plan().actions(),
        [("runpod_organization_invite.expired".to_owned(), Action::Create)].into()
    );
    world.destroy();
    assert!(world.state().addresses().is_empty() && world.sandbox.object(Kind::Member, "accepted").is_some());
}

#[test]
fn the_organization_is_read_and_listed() {
    let world = World::organization();
    world.seed(Kind::Member, &["user"]);
    world.seed(Kind::Group, &["group"]);
    world.seed_with(Kind::Role, "role", json!({"capabilities": ["POD:READ"]}));
    let invite = json!({"email": "new@example.com", "role": {"id": "role"}});
    world.console("POST", "/v2/organization/invites", invite);
    world.console("PUT", "/v2/organization/groups/group/members/user", Value::Null);
    assert_reads(
        &world,
        r#"
        organization | ; | it.role.id | "builtin:admin"
        organization_members | email = "user@example.com" | [it.members[*].id, it.members[0].groups[*].name] | [["user"], ["group"]]
        organization_members | role_id = "builtin:dev" | it.members | []
        organization_invites | ; | it.invites[*].role.name | ["role"]
        organization_roles | ; | length(it.roles) | 5
        organization_group | name = "group" | it.member_count | 1
        organization_capabilities | family = ["POD"]; verb = ["READ"] | it.families | [{"family": "POD", "verbs": ["READ"]}]
    "#,
    );

    for kind in ["group", "invite", "member", "role"] {
        let example = format!("examples/list-resources/runpod_organization_{kind}/list-resource.tfquery.hcl");
        world.write(format!("{kind}.tfquery.hcl"), fs::read(repository(&example)).unwrap());
    }
    let run = world.config(r#"provider "runpod" {}"#).run(&["query", "-json"]);
    if !world.cli().supports(Feature::Query) {
        return drop(run.failure());
    }
    let found = run.success().events("list_resource_found");
    let mut names: Vec<_> =
        found.iter().filter_map(|it| it["list_resource_found"]["display_name"].as_str()).collect();
    names.sort_unstable();
    let owner = world.console("GET", "/v2/account", Value::Null);
    names.retain(|name| owner["email"] != *name);
    assert_eq!(names, ["group", "new@example.com", "role", "user@example.com"]);
}
