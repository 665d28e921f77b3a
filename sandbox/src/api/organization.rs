//! The organization: its members, invitations, roles and groups.

use jiff::SignedDuration;
use serde_json::{Value, json};

use super::volumes::trimmed;
use super::{Call, Outcome, lists};
use crate::contract::Operation;
use crate::json::{copy_sorted, has, id, items, lists, text, time};
use crate::problem::{Problem, refuse_if};
use crate::store::{Key, Kind, Object, Store};

const ADMIN: &str = "builtin:admin";
const BUILT_IN_ROLES: [(&str, &str); 4] =
    [(ADMIN, "Admin"), ("builtin:dev", "Dev"), ("builtin:billing", "Billing"), ("builtin:basic", "Basic")];
/// Made up, in the documented form.
const FAMILIES: [&str; 4] = ["BILLING", "POD", "SERVERLESS", "TEMPLATE"];
const VERBS: [&str; 4] = ["CREATE", "DELETE", "READ", "UPDATE"];

/// Refuses a personal account, and makes the account's owner the first admin.
pub fn enter(call: &mut Call) -> Outcome<()> {
    refuse_if!(!call.options.organization, 404 => "organization not found");
    if call.store.all(Kind::Member).next().is_none() {
        let (owner, email) = (call.store.owner.clone(), call.store.email());
        let member = call.store.draft(Kind::Member, Some(&owner), json!({"email": email}));
        call.store.put(Object { hidden: json!({"role": ADMIN, "groups": []}), ..member });
    }
    Ok(())
}

pub fn read(call: &Call) -> Outcome {
    let caller = call.view().of(call.store.find(Kind::Member, &call.store.owner)?);
    Ok(json!({"id": "org_sandbox", "name": "Sandbox", "role": caller["role"], "groups": caller["groups"]}))
}

pub fn seed_member(call: &mut Call) -> Outcome {
    enter(call)?;
    let mut member = call.draft(Kind::Member, json!({"email": call.body["email"]}));
    member.hidden = json!({"role": "builtin:basic", "groups": []});
    write_member(call, member)
}

pub fn update_member(call: &mut Call) -> Outcome {
    let member = call.target(Kind::Member)?.clone();
    if has(call.body, "role") && id(&call.body["role"]) != ADMIN {
        keep_an_admin(call.store, &member)?;
    }
    write_member(call, member)
}

fn write_member(call: &mut Call, mut member: Object) -> Outcome {
    if let Some(wanted) = call.body.get("role") {
        member.hidden["role"] = role(call.store, id(wanted))?["id"].take();
    }
    if let Some(groups) = call.body.get("groups") {
        let found =
            items(groups).iter().map(|group| Ok(json!(call.store.find(Kind::Group, id(group))?.id())));
        member.hidden["groups"] = found.collect::<Outcome>()?;
    }
    Ok(call.save(member))
}

pub fn delete_member(call: &mut Call) -> Outcome {
    keep_an_admin(call.store, call.target(Kind::Member)?)?;
    call.delete(Kind::Member)
}

fn keep_an_admin(store: &Store, leaving: &Object) -> Outcome<()> {
    let mut admins = store.all(Kind::Member).filter(|member| member.hidden["role"] == ADMIN);
    refuse_if!(admins.all(|admin| admin.serial == leaving.serial), 409 => "the last admin must stay one");
    Ok(())
}

pub fn invite(call: &mut Call) -> Outcome {
    let email = text(&call.body["email"]).to_lowercase();
    let mut known = call.store.all(Kind::Invite).chain(call.store.all(Kind::Member));
    let is_known = known.any(|person| person.shown["email"] == email);
    drop(known);
    refuse_if!(is_known, 409 => "{email} is already invited, or a member");
    let expires = call.now + SignedDuration::from_hours(7 * 24);
    let shown = json!({"email": email, "createdAt": time(call.now), "expiresAt": time(expires)});
    let mut invite = call.draft(Kind::Invite, shown);
    invite.hidden["role"] = role(call.store, id(&call.body["role"]))?["id"].take();
    Ok(call.save(invite))
}

fn built_in_roles() -> impl Iterator<Item = Value> {
    BUILT_IN_ROLES.into_iter().map(|(id, name)| {
        let verbs = if id == ADMIN { &VERBS[..] } else { &["READ"] };
        let all = FAMILIES.iter().flat_map(|family| verbs.iter().map(move |verb| format!("{family}:{verb}")));
        json!({"id": id, "name": name, "type": "builtin", "capabilities": all.collect::<Vec<_>>()})
    })
}

pub fn role(store: &Store, id: &str) -> Outcome {
    let built_in = built_in_roles().find(|role| role["id"] == id);
    built_in.map_or_else(|| Ok(store.find(Kind::Role, id)?.shown.clone()), Ok)
}

pub fn list_roles(call: &Call) -> Value {
    let custom = call.store.all(Kind::Role).map(|role| role.shown.clone());
    json!({"roles": built_in_roles().chain(custom).collect::<Value>()})
}

pub fn capabilities(call: &Call) -> Value {
    let kept = |filter, all: [&'static str; 4]| {
        all.into_iter().filter(move |one| !has(&call.query, filter) || lists(&call.query[filter], one))
    };
    let verbs: Vec<_> = kept("verb", VERBS).collect();
    let families = kept("family", FAMILIES).map(|family| json!({"family": family, "verbs": verbs}));
    json!({"version": 1, "families": families.collect::<Value>()})
}

pub fn create_role(call: &mut Call) -> Outcome {
    let role = call.draft(Kind::Role, json!({"type": "custom", "createdAt": time(call.now)}));
    write_named(call, role)
}

pub fn update_role(call: &mut Call) -> Outcome {
    let role = custom_role(call)?.clone();
    write_named(call, role)
}

pub fn delete_role(call: &mut Call) -> Outcome {
    let id = custom_role(call)?.id();
    let is_held = |kind| call.store.all(kind).any(|holder| holder.hidden["role"] == id);
    refuse_if!(is_held(Kind::Member) || is_held(Kind::Invite), 409 => "role is in use");
    call.delete(Kind::Role)
}

fn custom_role<'a>(call: &'a Call) -> Outcome<&'a Object> {
    if BUILT_IN_ROLES.iter().any(|(id, _)| *id == call.ids[0]) {
        return Err(Problem::bad_request("a built-in role cannot be changed"));
    }
    call.target(Kind::Role)
}

pub fn create_group(call: &mut Call) -> Outcome {
    let group = call.draft(Kind::Group, json!({"createdAt": time(call.now)}));
    write_named(call, group)
}

pub fn update_group(call: &mut Call) -> Outcome {
    let group = call.target(Kind::Group)?.clone();
    write_named(call, group)
}

/// Writes a role or a group, whose trimmed name is unique.
fn write_named(call: &mut Call, mut object: Object) -> Outcome {
    if let Some(name) = call.body.get("name") {
        object.shown["name"] = trimmed(name)?;
    }
    copy_sorted(&mut object.shown, call.body, &["capabilities"]);
    object.shown["updatedAt"] = time(call.now);
    refuse_if!(call.store.has_namesake(&object), 409 => "this name is taken");
    Ok(call.save(object))
}

pub fn list_groups(call: &Call, operation: &Operation) -> Outcome {
    let search = text(&call.query["name"]).to_lowercase();
    let wanted = |group: &Object| text(&group.shown["name"]).to_lowercase().contains(&search);
    lists::page(call, operation, "groups", (Kind::Group, Key::All), wanted)
}

fn members_of<'a>(store: &'a Store, group: &'a Object) -> impl Iterator<Item = &'a Object> {
    store.all(Kind::Member).filter(|member| lists(&member.hidden["groups"], group.id()))
}

pub fn list_group_members(call: &Call, operation: &Operation) -> Outcome {
    let members = members_of(call.store, call.target(Kind::Group)?).map(|member| member.shown.clone());
    lists::page_of(call, operation, "members", members.collect())
}

/// Puts the member that the path names second into the group, or takes them out.
pub fn set_membership(call: &mut Call, belongs: bool) -> Outcome {
    let group = call.target(Kind::Group)?.id();
    let mut member = call.store.find(Kind::Member, &call.ids[1])?.clone();
    refuse_if!(!belongs && !lists(&member.hidden["groups"], group), 404 => "member not found");
    let others = items(&member.hidden["groups"]).iter().map(text).filter(|other| *other != group);
    member.hidden["groups"] = others.chain(belongs.then_some(group)).collect();
    call.store.put(member);
    Ok(Value::Null)
}

pub fn show(store: &Store, object: &Object, shown: &mut Value) {
    if let Ok(role) = role(store, text(&object.hidden["role"])) {
        shown["role"] = json!({"id": role["id"], "type": role["type"], "name": role["name"]});
    }
    if object.kind == Kind::Member {
        let groups = items(&object.hidden["groups"]).iter().filter_map(|id| store.get(Kind::Group, text(id)));
        shown["groups"] =
            groups.map(|group| json!({"id": group.id(), "name": group.shown["name"]})).collect();
    }
    if object.kind == Kind::Group {
        shown["memberCount"] = members_of(store, object).count().into();
    }
}
